//! Every kind of pad does in the packed bitstream what it does in Rust, also when synthesis finds it constant.

use std::fs;

use super::engines::{assert_engines_agree, random_script};
use super::{circuit, mounted, run};
use crate::flow::build;
use crate::flow::tools::Tool;
use crate::hdl::circuit::Circuit;
use crate::rtl_tests::parts::assert_refused;
use crate::sim::pins::Chip;

/// Nine of `x`'s pins have each pair of an enable and a level that are 0, 1 or a bit of `order`. The last two
/// have a level that is the enable itself, and its opposite.
fn every_pair() -> Circuit {
    circuit!(|self| {
        order: Signal<In, Bits<2>>,
        x: Signal<Out, Bits<11>>,
        x_enable: Signal<Out, Bits<11>>,
        x_in: Signal<In, Bits<11>>,
        seen: Signal<Out, Bits<11>>,
    } {
        let first = self.order.val().get_bit(0);
        let second = self.order.val().get_bit(1);
        let mut enables = bits::<11>(0b00_000_111_000);
        let mut levels = bits::<11>(0b00_010_010_010);
        if first {
            enables = enables | 0b11_111_000_000;
            levels = levels | 0b01_000_000_000;
        } else {
            levels = levels | 0b10_000_000_000;
        }
        if second {
            levels = levels | 0b00_100_100_100;
        }
        self.x_enable.next = enables;
        self.x.next = levels;
        self.seen.next = self.x_in.val();
    })
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_two_way_pin_is_read_whatever_its_enable_and_level_are() {
    let script = "set x_in 0x7FF\nstep 2\nexpect port seen 0x7D7
        set x_in 0\nstep 2\nexpect port seen 0x010\n"
        .to_owned()
        + &random_script(&[("order", 4), ("x_in", 1 << 11)]);
    for keys in ["", ", active = 'low', pull = 'up'"] {
        let balls = [1, 2, 3, 4, 7, 8, 9, 10, 11, 12, 19];
        let x = balls
            .map(|ball| format!("{{ ball = {ball}{keys} }}"))
            .join(", ");
        let board = format!(
            "[extra]\norder = [78, 79]\nx = [{x}]\nseen = [95, 96, 97, 98, 99, 112, 113, 114, 115, 116, 117]"
        );
        assert_engines_agree(&every_pair(), &board, &format!("step 2\nshow\n{script}"));
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn open_drains_and_outputs_that_never_change_keep_their_levels() {
    let circuit = circuit!(|self| {
        lcd_sda: Signal<Out, Bit>, lcd_sda_in: Signal<In, Bit>,
        potentiometer: Signal<Out, Bit>, potentiometer_in: Signal<In, Bit>,
        lcd_scl: Signal<Out, Bit>, uart_tx: Signal<Out, Bit>, led: Signal<Out, Bits<4>>,
    } {
        self.lcd_sda.next = true;
        self.lcd_scl.next = true;
        self.potentiometer.next = false;
        self.uart_tx.next = true;
        self.led.next = bits::<4>(0b0100)
            .replace_bit(0, self.lcd_sda_in.val())
            .replace_bit(1, self.potentiometer_in.val());
    });
    let script = "wait 1ms\nexpect port led 5\nexpect port potentiometer 0\nshow
        set lcd_sda_in 0\nwait 1ms\nexpect port led 4\nshow";
    assert_engines_agree(&circuit, "cu", script);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_circuit_that_never_drives_its_one_pin_builds() {
    let circuit = circuit!(|self| { x: Signal<Out, Bit>, x_enable: Signal<Out, Bit> } {
        self.x.next = false;
        self.x_enable.next = false;
    });
    assert_engines_agree(
        &circuit,
        "[extra]\nx = 78",
        "step\nexpect port x_enable 0\nshow",
    );
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_pin_may_be_named_like_a_wire_of_another() {
    let circuit = circuit!(|self| {
        x_enable: Signal<Out, Bit>, x_sensed: Signal<In, Bit>, x_pad: Signal<In, Bit>, outside: Signal<Out, Bit>
    } {
        self.x_enable.next = self.x_sensed.val();
        self.outside.next = self.x_pad.val();
    });
    let board = "[extra]\nx = 78\nx_sensed = 79\nx_pad = 80\noutside = 81";
    let script = random_script(&[("x_sensed", 2), ("x_pad", 2)]);
    assert_engines_agree(&circuit, board, &script);
}

#[test]
fn an_input_under_extra_cannot_take_the_plls_pad() {
    let board = "format = 1\ndevice = 'up5k'\npackage = 'sg48'\noscillator_hz = 12_000_000
        clock_hz = 24_000_000\n[pins]\nclock = { ball = 44 }\n[extra]\na = 35\nb = 2";
    let reads = circuit!(|self| { a: Signal<In, Bit>, b: Signal<Out, Bit> } { self.b.next = self.a.val(); });
    let drives = circuit!(|self| { b: Signal<In, Bit>, a: Signal<Out, Bit> } { self.a.next = self.b.val(); });
    assert_refused(run(&reads, board, ""), &["ball 35, is an input: move `a`"]);
    run(&drives, board, "set b 1\nstep\nexpect port a 1").unwrap();
}

fn red_and_blue() -> Circuit {
    circuit!(|self| {
        button_left: Signal<In, Bit>, led_red: Signal<Out, Bit>, led_blue: Signal<Out, Bit>
    } {
        self.led_red.next = self.button_left.val();
        self.led_blue.next = true;
    })
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn the_upduinos_led_lights_through_the_led_driver() {
    let script = "wait 1ms\nexpect port led_red 0\nexpect port led_blue 1\nshow
        hold left\nwait 1ms\nexpect port led_red 1\nshow";
    assert_engines_agree(&red_and_blue(), "upduino", script);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn the_bitstream_engine_refuses_a_bare_led_on_a_plain_pad_or_at_a_high_current() {
    let circuit = red_and_blue();
    let design = mounted(&circuit, "upduino");
    let board = design.board.clone();
    for (right, wrong, complaint) in [
        (
            "RGB2_CURRENT(\"0b000001",
            "RGB2_CURRENT(\"0b111111",
            "gives 12",
        ),
        (
            "`ifdef SYNTHESIS\n    SB_RGBA",
            "`ifdef NEVER\n    SB_RGBA",
            "gives 0",
        ),
    ] {
        let mut job = build::job(&design).unwrap();
        assert!(job.verilog.contains(right));
        job.verilog = job.verilog.replace(right, wrong);
        let bitstream = job.run(&|_| Ok(())).unwrap().bitstream;
        let chip = Chip::of_bitstream(&bitstream, &board, "a bright chip");
        assert_refused(chip, &["the LED on led_red", complaint]);
    }
}

#[test]
#[ignore = "needs Verilator and iverilog"]
fn pads_and_the_hold_are_plain_verilog_2001_with_no_warning() {
    let folder = tempfile::tempdir().unwrap();
    let shared = "[extra]\norder = [78, 79]\nx = [1, 2, 3, 4, 7, 8, 9, 10, 11, 12, 19]
        seen = [95, 96, 97, 98, 99, 112, 113, 114, 115, 116, 117]";
    for (circuit, board) in [
        (every_pair(), shared),
        (red_and_blue(), "upduino"),
        (super::power_up::first_fetch(), "icebreaker"),
        (super::power_up::first_fetch(), "cu"),
    ] {
        let verilog = mounted(&circuit, board).verilog();
        fs::write(folder.path().join("top.v"), verilog.unwrap()).unwrap();
        let warnings_of = |tool: Tool, flags: &str| {
            let tool = tool.find().unwrap();
            tool.run(flags.split(' '), folder.path(), "log").unwrap()
        };
        let verilator = "--lint-only -Wall -Wno-DECLFILENAME --default-language 1364-2001 top.v";
        assert!(!warnings_of(Tool::Verilator, verilator).contains("%Warning"));
        assert_eq!(
            warnings_of(Tool::Iverilog, "-g2001 -Wall -t null top.v"),
            ""
        );
    }
}
