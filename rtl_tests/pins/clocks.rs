//! The PLL and the inner oscillator, in the Verilog and in the bitstream.

use super::twins::Twins;
use super::{board_from, design, mounted, wait};
use crate::flow::board::Board;
use crate::flow::build;
use crate::panel::control::{Button, Control};
use crate::sim::engine::Engine;
use crate::sim::pins::{Chip, PinEngine, Setup, Source};

const A_PRESS: &str = "wait 70ms\nhold left\nwait 70ms\nexpect lamps red";

/// The pocket game on an UltraPlus at 12 MHz, with `keys` added and its clock pin replaced.
fn ultraplus(keys: &str, clock: &str, edit: impl Fn(String) -> String) -> Board {
    board_from("lp384", |file| {
        let changes = [
            ("\"lp384\"", "\"up5k\""),
            ("qn32", "sg48"),
            ("1_000_000", &format!("12_000_000\n{keys}")),
            ("clock        = { ball = \"29\" }", clock),
            ("\"1\"", "\"3\""),
            ("\"5\"", "\"4\""),
            ("\"22\"", "\"21\""),
        ];
        edit(
            changes
                .iter()
                .fold(file.into(), |file: String, (old, new)| {
                    file.replace(old, new)
                }),
        )
    })
}

fn plays_in_tune(board: &Board) {
    for source in [Source::Verilog, Source::Bitstream] {
        Twins::play("simon", board, source, A_PRESS).assert_saw_changes_in(&["lamps", "tone_hz"]);
    }
}

fn holding_left(mut engine: PinEngine) -> PinEngine {
    engine
        .set(Control::Button {
            button: Button::Left,
            down: true,
        })
        .unwrap();
    wait(&mut engine, 30);
    engine
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn a_pll_that_is_fed_through_the_fabric_keeps_time() {
    plays_in_tune(&ultraplus(
        "clock_hz = 18_000_000",
        "clock = { ball = 44 }",
        |file| file,
    ));
}

/// The buzzer is on ball 23, whose pad shares a global net with the oscillator.
#[test]
#[ignore = "needs Verilator and the build tools"]
fn the_inner_oscillator_keeps_time() {
    plays_in_tune(&ultraplus("", "", |file| file));
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn the_bitstream_engine_takes_the_rate_from_the_configuration_bits() {
    let on_pad = ultraplus("clock_hz = 18_000_000", "clock = { ball = 35 }", |file| {
        file
    });
    let inner = ultraplus("", "", |file| file);
    // Each edit slows the real clock, and leaves the circuit and the board file as they were.
    for (board, right, wrong, tone_hz) in [
        (on_pad, ".DIVQ(3'd5)", ".DIVQ(3'd6)", 165),
        (inner, "0b10", "0b11", 165),
    ] {
        let mut job = build::job(&mounted("simon", &board)).unwrap();
        assert!(job.verilog.contains(right));
        job.verilog = job.verilog.replace(right, wrong);
        let bitstream = job.run(&|_| Ok(())).unwrap().bitstream;
        let chip = Chip::of_bitstream(&bitstream, &board, "a slow chip").unwrap();
        let mut engine = holding_left(
            PinEngine::power_up(Box::new(chip), &board, &Setup::default(), None).unwrap(),
        );
        assert_eq!(engine.show().unwrap().tone_hz, Some(tone_hz));
    }
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn a_games_lamp_on_the_led_driver_lights() {
    plays_in_tune(&ultraplus("", "", |file| {
        file.replace("= \"18\"", "= 41, active = 'low'")
    }));
}

#[test]
fn a_pin_that_only_pulls_low_lights_only_a_lamp_that_hangs_from_the_supply() {
    for (polarity, lit) in [("high", false), ("low", true)] {
        let board = ultraplus("", "", |file| {
            file.replace("= \"18\"", &format!("= 39, active = '{polarity}'"))
        });
        let engine = PinEngine::start(&design("simon"), &board, Source::Netlist, &Setup::default());
        assert_eq!(
            holding_left(engine.unwrap()).show().unwrap().lamps.unwrap()[0],
            lit
        );
    }
}
