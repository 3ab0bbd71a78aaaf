//! A UART transmitter.

#[cfg(test)]
mod proof;

use super::baud::Beat;
use crate::Flaw;
use crate::parts::clock_rate::default_clock_hz;
use crate::parts::divider::Divider;
use crate::prelude::*;

const START_BIT: Bit = false;
const STOP_BIT: Bit = true;

/// Sends bytes at 115,200 baud, as 8N1: a low start bit, eight data bits from the lowest, and a high stop bit.
///
/// The line changes only on the beat of a free-running divider, so every bit is equally long.
#[derive(LogicBlock, SmartDefault)]
pub struct UartTx {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Takes `data`, if `ready`.
    #[command]
    pub send: Signal<In, Bit>,
    /// The byte to send.
    #[command]
    pub data: Signal<In, Bits<8>>,
    /// It can take another byte.
    pub ready: Signal<Out, Bit>,
    /// For the board's `uart_tx`.
    pub line: Signal<Out, Bit>,
    /// The bits to come. The stop bit is the last one in it, so it is empty just when the frame is out.
    rest: Reg<Bits<10>>,
    /// Inverted, so that the line powers up idle.
    low: Reg<Bit>,
    #[default(Divider::new(Beat::whole_bit(default_clock_hz()).cycles()))]
    bit_time: Divider,
    #[default(Beat::whole_bit(default_clock_hz()).flaw())]
    flaw: Flaw,
}

impl UartTx {
    /// A clock that cannot keep the rate within 2 % is refused, and any of 3 MHz or more can.
    /// `default` is for the board's clock, and for 25 MHz in a test.
    pub fn new(clock_hz: u32) -> Self {
        let beat = Beat::whole_bit(clock_hz);
        Self {
            bit_time: Divider::new(beat.cycles()),
            flaw: beat.flaw(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for UartTx {
    fn update(&mut self) {
        let (ready, beat) = (self.rest.val() == 0, self.bit_time.tick());
        self.ready.next = ready;
        self.line.next = !self.low.val();
        if beat && !ready {
            self.rest.next >>= 1;
            self.low.next = !self.rest.val()[0];
        } else if ready && self.send.val() {
            self.rest.next = cat!(STOP_BIT, self.data.val(), START_BIT);
        }
    }
}

#[kernel]
impl UartTx {
    /// Sends `byte`, if it is `ready`.
    pub fn send(&mut self, byte: Bits<8>) {
        self.send.next = true;
        self.data.next = byte;
    }
}
