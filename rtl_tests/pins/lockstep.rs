//! Our own simulator against Verilator: every pin of a whole board, in every cycle.

use std::collections::BTreeSet;
use std::{fs, io};

use anyhow::{Result, ensure};

use super::{board, design};
use crate::flow::payload::{Mounted, Payload};
use crate::flow::sim::engine::Engine;
use crate::flow::sim::pins::{PinEngine, Setup, Source};
use crate::flow::sim::script::{Format, Runner, Script};
use crate::hdl::waveform::{self, WaveformFile};
use crate::rtl_tests::parts::assert_refused;
use crate::selftest::SelfTest;

const BOUNCING: Setup = Setup {
    bounce_seed: Some(1),
    raw_uart: false,
    outlasts_faults: false,
    leds: crate::peripherals::kit::levels::Levels(0),
};
const PADS: &str = "wait 3ms\npress left\npress up\nwait 20ms";

/// Each change of a pin, with its time to the nanosecond.
fn changes(
    design: &Mounted,
    source: Source,
    script: &str,
    setup: &Setup,
) -> Result<Vec<(u64, String, String)>> {
    let file = tempfile::NamedTempFile::new()?;
    let chip = source.load(design)?;
    let mut engine = PinEngine::power_up(
        chip,
        &design.board,
        setup,
        Some(WaveformFile {
            file: file.reopen()?,
            format: waveform::Format::Vcd,
        }),
    )?;
    Script::new("script", script.as_bytes()).for_each(|command| {
        Runner::new(&mut engine, Format::Json, &mut io::sink()).obey(command)
    })?;
    engine.flush()?;

    let mut waveform = vcd::Parser::new(io::BufReader::new(fs::File::open(file.path())?));
    let header = waveform.parse_header()?;
    let name_of = |wanted| {
        let pins = header
            .find_scope(&["pins"])
            .into_iter()
            .flat_map(|scope| &scope.children);
        pins.filter_map(|item| match item {
            vcd::ScopeItem::Var(pin) if pin.code == wanted => Some(pin.reference.clone()),
            _ => None,
        })
        .collect()
    };
    let (mut now, mut changes) = (0, Vec::new());
    for command in waveform {
        match command? {
            vcd::Command::Timestamp(time) => now = time,
            vcd::Command::ChangeScalar(pin, level) => {
                changes.push((now, name_of(pin), level.to_string()))
            }
            _ => {}
        }
    }
    Ok(changes)
}

/// Gives the pins that the script has moved.
pub(crate) fn compare(design: &Mounted, script: &str, setup: &Setup) -> Result<BTreeSet<String>> {
    let ours = changes(design, Source::Netlist, script, setup)?;
    let theirs = changes(design, Source::Verilog, script, setup)?;
    let alike = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
    let (next, other) = (ours.get(alike), theirs.get(alike));
    ensure!(
        next == other,
        "the board engine has {next:?}, and Verilator {other:?}"
    );
    let moves = ours.into_iter().filter(|(now, ..)| *now > 0);
    Ok(moves.map(|(_, pin, _)| pin).collect())
}

#[track_caller]
fn assert_alike(design: &dyn Payload, board_name: &str, script: &str, busy_pins: &[&str]) {
    let moved = compare(&design.mount(board(board_name)).unwrap(), script, &BOUNCING).unwrap();
    for pin in busy_pins {
        assert!(moved.contains(*pin), "{pin} is not among {moved:?}");
    }
}

#[test]
#[ignore = "needs Verilator"]
fn the_arcade_on_drained_contacts_with_every_driver() {
    let script = "switch 3 on\nknob 3\nwait 3ms\npress down\npress select\npress up\nwait 10ms";
    let busy_pins = [
        "button_down_driven",
        "switch_3",
        "digit_0",
        "vga_green",
        "matrix",
        "lcd_sda_driven",
        "potentiometer",
    ];
    assert_alike(&design("arcade"), "cu-io", script, &busy_pins);
}

#[test]
#[ignore = "needs Verilator"]
fn simon_on_the_charlieplex() {
    let busy_pins = ["node_a", "node_b_driven", "node_c"];
    assert_alike(&design("simon"), "tinysimon", PADS, &busy_pins);
}

#[test]
#[ignore = "needs Verilator"]
fn the_arcade_behind_a_pll() {
    assert_alike(&design("arcade"), "icebreaker", PADS, &["vga_hsync"]);
}

#[test]
#[ignore = "needs Verilator"]
fn colors_on_the_chips_own_oscillator() {
    assert_alike(&design("colors"), "upduino", PADS, &["lcd_scl"]);
}

#[test]
#[ignore = "needs Verilator"]
fn letters_with_a_video_converters_clock() {
    assert_alike(&design("letters"), "de1-soc", PADS, &["vga_vsync"]);
}

#[test]
#[ignore = "needs Verilator"]
fn the_self_test_with_its_serial_port() {
    assert_alike(&SelfTest, "go-board", PADS, &["uart_tx", "vga_vsync"]);
}

#[test]
#[ignore = "needs Verilator"]
fn a_tone_that_is_one_cycle_late_in_the_verilog_is_noticed() {
    let mut simon = design("simon").mount(board("lp384")).unwrap();
    let (prompt, late) = (
        "assign buzzer = buzzer_driver_pin;",
        "reg late = 0; always @(posedge clock) late <= buzzer_driver_pin; assign buzzer = late;",
    );
    assert!(compare(&simon, PADS, &BOUNCING).unwrap().contains("buzzer"));
    simon.modules = simon.modules.replace(prompt, late);
    assert_refused(
        compare(&simon, PADS, &BOUNCING),
        &["\"buzzer\"", "and Verilator"],
    );
}
