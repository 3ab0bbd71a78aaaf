//! The engines agree on a circuit, cycle for cycle.

use std::fmt::Write;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::scripts::{ECHO_SCRIPT, Echo};
use super::{circuit, mounted, named, run, run_on};
use crate::hdl::circuit::Circuit;
use crate::prelude::*;
use crate::rtl_tests::pins::lockstep;
use crate::sim::pins::{Setup, Source};

#[track_caller]
pub(super) fn assert_engines_agree(circuit: &Circuit, board: &str, script: &str) -> String {
    let ours = run(circuit, board, script).unwrap();
    for source in [Source::Verilog, Source::Bitstream] {
        let printed = run_on(source, circuit, board, script).unwrap();
        assert_eq!(printed.lines().count(), ours.lines().count());
        for (line, (found, expected)) in printed.lines().zip(ours.lines()).enumerate() {
            assert_eq!(found, expected, "{source:?}, show {line}");
        }
    }
    lockstep::compare(&mounted(circuit, board), script, &Setup::default()).unwrap();
    ours
}

/// Sets these inputs, which have so many values each, and looks after a few cycles.
pub(super) fn random_script(inputs: &[(&str, u64)]) -> String {
    let (mut random, mut script) = (StdRng::seed_from_u64(1), String::new());
    for _ in 0..300 {
        let (name, values) = inputs[random.random_range(0..inputs.len())];
        let (value, cycles) = (random.random_range(0..values), random.random_range(1..90));
        writeln!(script, "set {name} {value}\nstep {cycles}\nshow").unwrap();
    }
    script + "wait 2ms\nshow"
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn on_drained_contacts_and_both_polarities_behind_a_divider() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>,
        switch: Signal<In, Bits<24>>,
        button_reset: Signal<In, Bit>,
        led: Signal<Out, Bits<24>>,
        segment: Signal<Out, Bits<8>>,
        sum: DFF<Bits<24>>,
    } {
        dff_setup!(self, clock, sum);
        self.sum.d.next = if self.button_reset.val() { 0.into() } else { self.sum.q.val() + self.switch.val() };
        self.led.next = self.sum.q.val();
        self.segment.next = self.switch.val().get_bits::<8>(16);
    });
    let script = random_script(&[("switch", 1 << 24), ("button_reset", 2)])
        + "\nset switch 0xA50000\nwait 1ms\nexpect port segment 0xA5\nset switch 0\nwait 1ms\nexpect port segment 0";
    assert_engines_agree(&circuit, "cu-io", &script);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn on_pins_that_go_both_ways_behind_a_pll() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>,
        button: Signal<In, Bits<3>>,
        pmod1a_0: Signal<Out, Bit>,
        pmod1a_0_enable: Signal<Out, Bit>,
        pmod1a_0_in: Signal<In, Bit>,
        led: Signal<Out, Bits<5>>,
        orders: DFF<Bits<3>>,
        count: DFF<Bits<5>>,
    } {
        dff_setup!(self, clock, orders, count);
        self.orders.d.next = self.button.val();
        self.pmod1a_0.next = self.orders.q.val().get_bit(0) && self.orders.q.val().get_bit(1);
        self.pmod1a_0_enable.next = self.orders.q.val().get_bit(1);
        if self.pmod1a_0_in.val() {
            self.count.d.next = self.count.q.val() + 1;
        }
        self.led.next = self.count.q.val();
    });
    let script =
        "set button 3\nstep 4\nexpect port led 3\nset button 0\nstep 9\nexpect port led 4\n"
            .to_owned()
            + &random_script(&[("button", 8), ("pmod1a_0_in", 2)]);
    assert_engines_agree(&circuit, "icebreaker", &script);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn on_a_circuit_with_no_register_and_an_open_drain() {
    let circuit = circuit!(|self| {
        button_left: Signal<In, Bit>, high: Signal<Out, Bit>, potentiometer: Signal<Out, Bit>
    } {
        self.high.next = !self.button_left.val();
        self.potentiometer.next = !self.button_left.val();
    });
    let board = "button_left = { ball = 78, active = 'low', pull = 'up' }\npotentiometer = { ball = 79 }\n[extra]\nhigh = 99";
    let script = "step\nexpect port high 1\nexpect port potentiometer 1\nhold left\nwait 1ms\nshow
        expect port high 0\nexpect port potentiometer 0\nrelease left\nwait 1ms\nshow";
    assert_engines_agree(&circuit, board, script);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn on_the_serial_port_with_the_chips_own_oscillator() {
    let board = "format = 1\ndevice = 'up5k'\npackage = 'sg48'\noscillator_hz = 12_000_000
        [pins]\nuart_rx = { ball = 6 }\nuart_tx = { ball = 9 }";
    assert!(assert_engines_agree(&named(Echo::new), board, ECHO_SCRIPT).contains("hELLO"));
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn on_outputs_that_follow_their_inputs_from_power_up() {
    let circuit = circuit!(|self| {
        uart_rx: Signal<In, Bit>, uart_tx: Signal<Out, Bit>, button_left: Signal<In, Bit>, lamp_red: Signal<Out, Bit>
    } {
        self.uart_tx.next = self.uart_rx.val();
        self.lamp_red.next = self.button_left.val();
    });
    let board = "uart_rx = { ball = 9 }\nuart_tx = { ball = 8 }\nlamp_red = { ball = 99 }
        button_left = { ball = 78, active = 'low', pull = 'up' }";
    let script = "expect lamps none\nwait 1ms\nsend hello\nwait 1ms\nexpect serial hello\nshow";
    assert_engines_agree(&circuit, board, script);
}

/// Passes two bits on. Only Rust can run its assertion.
#[derive(LogicBlock, Default)]
struct OnlyInRust {
    given: Signal<In, Bits<2>>,
    passed: Signal<Out, Bits<2>>,
    _complaints: Vec<String>,
}

#[kernel]
impl Logic for OnlyInRust {
    fn update(&mut self) {
        assert!(self._complaints.iter().all(String::is_empty));
        self.passed.next = self.given.val();
    }
}

/// It reads drained contacts on both edges, and pulls an open drain.
fn partly_in_rust() -> Circuit {
    circuit!(|self| {
        clock: Signal<In, Clock>,
        switch: Signal<In, Bits<2>>,
        led: Signal<Out, Bits<8>>,
        segment: Signal<Out, Bits<7>>,
        lcd_sda: Signal<Out, Bit>,
        part: OnlyInRust,
        rising: DFF<Bits<8>>,
        falling: DFF<Bits<7>>,
    } {
        dff_setup!(self, clock, rising);
        self.falling.clock.next = !self.clock.val();
        self.part.given.next = self.switch.val();
        self.rising.d.next = self.rising.q.val() + bit_cast::<8, 2>(self.part.passed.val());
        self.falling.d.next = self.falling.q.val() + bit_cast::<7, 2>(self.switch.val());
        self.led.next = self.rising.q.val();
        self.segment.next = self.falling.q.val();
        self.lcd_sda.next = self.switch.val() != 3;
    })
}

#[test]
#[ignore = "needs Verilator"]
fn a_circuit_that_is_stepped_as_rust_has_the_same_pads() {
    let (design, script) = (
        mounted(&partly_in_rust(), "cu-io"),
        random_script(&[("switch", 4)]),
    );
    let moved = lockstep::compare(&design, &script, &Setup::default()).unwrap();
    for pin in ["led_7", "segment_6", "lcd_sda_driven", "switch_1_driven"] {
        assert!(moved.contains(pin), "{pin} is not among {moved:?}");
    }
}

#[test]
fn a_circuit_that_is_stepped_as_rust_needs_no_tool_to_read_a_drained_contact() {
    let script =
        "set switch 2\nstep 9\nexpect port led 0\nexpect port segment 2\nstep 3\nexpect port led 6";
    for source in [Source::Netlist, Source::TracedNetlist] {
        run_on(source, &partly_in_rust(), "cu-io", script).unwrap();
    }
}
