//! A frame is always whole.

use icecade_flow::proof::Proof;

use crate::prelude::*;

/// Of a bit, at 25 MHz.
const LAST_CYCLE: u64 = 216;

/// The line may change only on a beat. From one beat to the next it must carry the start
/// bit, the bits of the byte that was taken, and the stop bit, and else be idle.
#[derive(LogicBlock, Default)]
struct Frames {
    clock: Signal<In, Clock>,
    send: Signal<In, Bit>,
    data: Signal<In, Bits<8>>,
    uart: UartTx,
    cycle: Reg<Bits<8>>,
    beat: Reg<Bit>,
    taken: Reg<Bits<8>>,
    /// 0 when idle, and else which bit is next: 1 the start bit, 2 to 9 the data, 10 the stop bit.
    due: Reg<Bits<4>>,
    low: Reg<Bit>,
}

#[kernel]
impl Logic for Frames {
    fn update(&mut self) {
        self.uart.send.next = self.send.val();
        self.uart.data.next = self.data.val();
        let (due, is_last) = (self.due.val(), self.cycle.val() == LAST_CYCLE);
        self.beat.next = is_last;
        self.cycle.next = if is_last { 0 } else { self.cycle.val() + 1 };

        let frame: Bits<16> = cat!(true, self.taken.val(), false, true).zero_extend();
        if self.send.val() && self.uart.ready.val() {
            self.taken.next = self.data.val();
            self.due.next = 1;
        } else if self.beat.val() && due != 0 {
            self.low.next = !frame[due];
            self.due.next = if due == 10 { 0 } else { due + 1 };
        }

        assert!(self.uart.line.val() != self.low.val());
        if due != 0 {
            assert!(!self.uart.ready.val());
            // The prover would not find this step alone.
            let rest: Bits<16> = self.uart.rest.val().zero_extend();
            assert!(due <= 10 && rest == frame >> due);
        }
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_uart_frame_is_always_whole() {
    Proof::of(Frames::default()).assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_uart_whose_line_stays_idle_is_refuted() {
    Proof::of(Frames::default())
        .with_stuck("uart.low", 0)
        .assert_fails();
}
