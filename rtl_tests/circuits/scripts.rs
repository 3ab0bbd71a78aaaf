//! Scripts on a circuit, with the rust engine.

use super::{circuit, mounted, named, run};
use crate::hdl::circuit::Circuit;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;

fn cycle_counter() -> Circuit {
    circuit!(|self| {
        clock: Signal<In, Clock>, switch: Signal<In, Bits<4>>, led: Signal<Out, Bits<20>>, count: DFF<Bits<20>>
    } {
        dff_setup!(self, clock, count);
        self.count.d.next = self.count.q.val() + bit_cast::<20, 4>(self.switch.val());
        self.led.next = self.count.q.val();
    })
}

#[test]
fn every_clock_is_stepped() {
    let script = "set switch 1\nstep 3\nexpect port led 3\nwait 2ms\nexpect port led 50_003
        set switch 0b11\nstep 25000\nexpect port led 125003\nexpect ms 3\nexpect port switch 3";
    run(&cycle_counter(), "cu2-io", script).unwrap();
}

#[test]
fn a_mistake_about_a_port_is_named() {
    for (script, complaint) in [
        ("set swich 1", "did you mean `switch`?"),
        ("set switch 16", "it holds 0 to 15"),
        ("set led 1", "`expect port led 1`"),
        ("expect port lde 1", "no port `lde`"),
        ("expect led 1", "write `expect port led 1`"),
        ("send hello", "no port `uart_rx`"),
        ("screenshot x.png", "no VGA pins that the circuit drives"),
        (
            "set switch 1\nexpect port led 1",
            "found 0 (an input has just changed",
        ),
    ] {
        assert_refused(run(&cycle_counter(), "cu-io", script), &[complaint]);
    }
}

#[test]
fn a_first_decoder_is_read_at_its_pins_with_no_scanning() {
    let circuit = circuit!(|self| {
        switch: Signal<In, Bits<7>>, segment: Signal<Out, Bits<7>>, digit: Signal<Out, Bits<2>>
    } {
        self.segment.next = self.switch.val();
        self.digit.next = 0b11.into();
    });
    let script =
        "set switch 0x66\nwait 1ms\nexpect digits 44\nswitch 0 on\nwait 1ms\nexpect digits 99
        set switch 0x03\nwait 1ms\nexpect digits ??";
    run(&circuit, "cu-io", script).unwrap();
}

/// Sends each byte back, with its letter case changed.
#[derive(LogicBlock, Default)]
pub(super) struct Echo {
    clock: Signal<In, Clock>,
    uart_rx: Signal<In, Bit>,
    uart_tx: Signal<Out, Bit>,
    receiver: UartRx,
    sender: UartTx,
    waiting: DFF<Bits<8>>,
    has_byte: DFF<Bit>,
}

impl Echo {
    pub(super) fn new(clock_hz: u32) -> Self {
        Self {
            receiver: UartRx::new(clock_hz),
            sender: UartTx::new(clock_hz),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Echo {
    fn update(&mut self) {
        dff_setup!(self, clock, waiting, has_byte);
        clock!(self, clock, receiver, sender);
        self.receiver.line.next = self.uart_rx.val();
        self.uart_tx.next = self.sender.line.val();
        self.sender.data.next = self.waiting.q.val();
        self.sender.send.next = self.has_byte.q.val();
        if self.receiver.received.val() {
            let byte = self.receiver.data.val();
            self.waiting.d.next = if byte.get_bit(6) { byte ^ 0x20 } else { byte };
            self.has_byte.d.next = true;
        } else if self.sender.ready.val() {
            self.has_byte.d.next = false;
        }
    }
}

pub(super) const ECHO_SCRIPT: &str = r#"wait 1ms
    send Hello
    wait 2ms
    expect serial hELLO
    send "a\u0001\n"
    wait 1ms
    expect serial A\x01
    show"#;

#[test]
fn a_circuit_learns_its_clock_and_talks_on_the_serial_port() {
    for board in ["icestick", "go-board", "icebreaker"] {
        run(&named(Echo::new), board, ECHO_SCRIPT).unwrap();
    }
}

#[test]
#[should_panic = "the count is 5"]
fn an_assertion_stops_the_netlist_in_its_cycle() {
    let circuit = circuit!(|self| { clock: Signal<In, Clock>, led: Signal<Out, Bits<8>>, count: DFF<Bits<8>> } {
        dff_setup!(self, clock, count);
        self.count.d.next = self.count.q.val() + 1;
        self.led.next = self.count.q.val();
        assert!(self.count.q.val() < 5, "the count is {}", self.count.q.val().index());
    });
    assert_eq!(mounted(&circuit, "cu").circuit.needs_rust, [""; 0]);
    run(&circuit, "cu", "step 5").unwrap();
}

/// Its assertion calls a method that is no kernel.
#[derive(LogicBlock, Default)]
struct Fussy {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<8>>,
    count: DFF<Bits<8>>,
}

impl Fussy {
    fn is_content(&self) -> bool {
        self.count.q.val() < 5
    }
}

#[kernel]
impl Logic for Fussy {
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        self.count.d.next = self.count.q.val() + 1;
        self.led.next = self.count.q.val();
        assert!(self.is_content(), "the count is too high");
    }
}

#[test]
#[should_panic = "the count is too high"]
fn an_assertion_that_needs_the_rust_still_stops_the_run() {
    let circuit = named(Fussy::default);
    assert_eq!(mounted(&circuit, "cu").circuit.needs_rust.len(), 1);
    run(&circuit, "cu", "wait 1ms").unwrap();
}
