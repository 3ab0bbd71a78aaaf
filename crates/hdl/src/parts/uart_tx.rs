//! A UART transmitter.

use super::baud::Beat;
use crate::Flaw;
use crate::parts::clock_rate::default_clock_hz;
use crate::parts::divider::Divider;
use crate::prelude::*;

const STOP_BIT: usize = 9;

/// Sends bytes at 115,200 baud, as 8N1: a low start bit, eight data bits from the lowest, and a high stop bit.
///
/// The line changes only on the beat of a free-running divider, so every bit is equally long.
#[derive(LogicBlock, SmartDefault)]
pub struct UartTx {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Takes `data`, if `ready`.
    pub send: Signal<In, Bit>,
    /// The byte to send.
    pub data: Signal<In, Bits<8>>,
    /// It can take another byte.
    pub ready: Signal<Out, Bit>,
    /// For the board's `uart_tx`.
    pub line: Signal<Out, Bit>,
    /// The bits to come. The stop bit is the last one in it, so it is empty just when the frame is out.
    rest: DFF<Bits<10>>,
    /// Inverted, so that the line powers up idle.
    low: DFF<Bit>,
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
        dff_setup!(self, clock, rest, low);
        clock!(self, clock, bit_time);
        let ready = self.rest.q.val() == 0;
        self.ready.next = ready;
        self.line.next = !self.low.q.val();

        self.bit_time.run.next = true;
        if ready && self.send.val() {
            let after_the_start_bit = bit_cast::<10, 8>(self.data.val()) << 1;
            self.rest.d.next = after_the_start_bit.replace_bit(STOP_BIT, true);
        } else if !ready && self.bit_time.strobe.val() {
            self.rest.d.next = self.rest.q.val() >> 1;
            self.low.d.next = !self.rest.q.val().get_bit(0);
        }
    }
}
