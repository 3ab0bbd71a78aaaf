//! A UART receiver.

use super::baud::Beat;
use crate::Flaw;
use crate::parts::clock_rate::default_clock_hz;
use crate::parts::divider::Divider;
use crate::parts::synchronizer::Synchronizer;
use crate::prelude::*;

const TOP_BIT: usize = 8;

/// Receives bytes at 115,200 baud, as 8N1, sampled in the middle of each bit. A byte with no stop bit is dropped.
#[derive(LogicBlock, SmartDefault)]
pub struct UartRx {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Straight from the board's `uart_rx`.
    pub line: Signal<In, Bit>,
    /// High for one cycle, with `data`.
    pub received: Signal<Out, Bit>,
    /// The byte, which holds only while `received` is high.
    pub data: Signal<Out, Bits<8>>,
    /// It carries the line inverted, so that it powers up idle.
    low: Synchronizer<Bit>,
    was_low: DFF<Bit>,
    receiving: DFF<Bit>,
    /// The next half-bit strobe falls between two bits.
    between: DFF<Bit>,
    /// Bits enter at the top, behind a one for the start bit. When that reaches bit 0, the stop bit is next.
    shifter: DFF<Bits<9>>,
    complete: DFF<Bit>,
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
        dff_setup!(self, clock, was_low, receiving, between, shifter, complete);
        clock!(self, clock, low, half_bit);
        let low = self.low.levels.val();
        self.low.pins.next = !self.line.val();
        self.was_low.d.next = low;
        self.half_bit.run.next = self.receiving.q.val();
        self.received.next = self.complete.q.val();
        self.data.next = self.shifter.q.val().get_bits::<8>(1);

        self.complete.d.next = false;
        if !self.receiving.q.val() {
            self.shifter.d.next = 0.into();
            self.between.d.next = false;
            self.receiving.d.next = low && !self.was_low.q.val();
        } else if self.half_bit.strobe.val() {
            self.between.d.next = !self.between.q.val();
            if !self.between.q.val() {
                self.sample(!low);
            }
        }
    }
}

#[kernel]
impl UartRx {
    fn sample(&mut self, high: bool) {
        let shifter = self.shifter.q.val();
        let is_start_bit = shifter == 0;
        let is_stop_bit = shifter.get_bit(0);
        if is_stop_bit {
            self.complete.d.next = high;
            self.receiving.d.next = false;
        } else {
            self.shifter.d.next = (shifter >> 1).replace_bit(TOP_BIT, high || is_start_bit);
            // A start bit that is gone by its middle was a glitch.
            self.receiving.d.next = !(is_start_bit && high);
        }
    }
}
