//! A UART receiver.

use super::baud::Beat;
use crate::Flaw;
use crate::parts::clock_rate::default_clock_hz;
use crate::parts::divider::Divider;
use crate::parts::synchronizer::Synchronizer;
use crate::prelude::*;

const LAST_BIT: u64 = 7;

/// What is on the line.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    StartBit,
    DataBit,
    StopBit,
}

/// Receives bytes at 115,200 baud, as 8N1, sampled in the middle of each bit. A byte with no stop bit is dropped.
#[derive(LogicBlock, SmartDefault)]
pub struct UartRx {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Straight from the board's `uart_rx`.
    pub line: Signal<In, Bit>,
    /// High for one cycle, with `data`.
    pub received: Reg<Bit, Out>,
    /// The byte, which holds only while `received` is high.
    pub data: Reg<Bits<8>, Out>,
    /// It carries the line inverted, so that it powers up idle.
    low: Synchronizer<Bit>,
    was_low: Reg<Bit>,
    state: Reg<State>,
    bits_taken: Reg<Bits<3>>,
    /// The next half-bit strobe falls between two bits.
    between: Reg<Bit>,
    #[default(Divider::new(Beat::half_bit(default_clock_hz()).cycles()))]
    half_bit: Divider,
    #[default(Beat::half_bit(default_clock_hz()).flaw())]
    flaw: Flaw,
}

impl UartRx {
    /// A clock that cannot keep the rate within 2 % is refused, and any of 6 MHz or more can.
    /// `default` is for the board's clock, and for 25 MHz in a test.
    pub fn new(clock_hz: u32) -> Self {
        let beat = Beat::half_bit(clock_hz);
        Self {
            half_bit: Divider::new(beat.cycles()),
            flaw: beat.flaw(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for UartRx {
    fn update(&mut self) {
        let state = self.state.val();
        let low = self.low.sample(!self.line.val());
        self.was_low.next = low;
        self.half_bit.run.next = state != State::Idle;
        let is_middle = self.half_bit.strobe.val() && !self.between.val();
        self.between.next ^= self.half_bit.strobe.val();
        self.received.next = false;

        match state {
            State::Idle => {
                self.between.next = false;
                if low && !self.was_low.val() {
                    self.state.next = State::StartBit;
                }
            }
            _ if !is_middle => {}
            State::StartBit if low => self.state.next = State::DataBit,
            // A start bit that is gone by its middle was a glitch.
            State::StartBit => self.state.next = State::Idle,
            State::DataBit => {
                self.data.next = cat!(!low, self.data.val()[1..8]);
                self.bits_taken.next += 1;
                if self.bits_taken.val() == LAST_BIT {
                    self.state.next = State::StopBit;
                }
            }
            State::StopBit => {
                self.received.next = !low;
                self.state.next = State::Idle;
            }
        }
    }
}
