//! The controller's end of an SPI bus.

#[cfg(test)]
mod proof;

use crate::Flaw;
use crate::parts::clock_rate::default_clock_hz;
use crate::prelude::*;

/// The rate of `sck` that any device and any breadboard take.
const USUAL_SCK_HZ: u32 = 1_000_000;
const EDGES: u64 = 16;

/// Exchanges bytes with an SPI device, the highest bit first. The device's chip select is yours to drive.
///
/// ```text
/// edges_left   16  15  14  13  ..  3   2   1   0
/// sck          ____----____----..----____----____   modes 0 and 1; it is inverted in 2 and 3
/// mosi         <  7  ><  6  >  ..    <  0  >        modes 0 and 2, which sample on each odd edge
/// mosi             <  7  ><  6 ..  1   ><  0  >     modes 1 and 3, which sample on each even one
/// ```
#[derive(LogicBlock)]
pub struct SpiController {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Starts to exchange `data`, if `ready`.
    #[command]
    pub send: Signal<In, Bit>,
    /// The byte to send.
    #[command]
    pub data: Signal<In, Bits<8>>,
    /// It can take another byte.
    pub ready: Signal<Out, Bit>,
    /// High for one cycle, when a byte has been exchanged.
    pub received: Reg<Bit, Out>,
    /// The device's byte, from `received` until the next `send`.
    pub answer: Reg<Bits<8>, Out>,
    /// The bus's clock.
    pub sck: Reg<Bit, Out>,
    /// To the device.
    pub mosi: Reg<Bit, Out>,
    /// From the device.
    pub miso: Signal<In, Bit>,
    edges_left: Reg<Bits<5>>,
    cycle: Reg<Bits<16>>,
    last_cycle: Constant<Bits<16>>,
    samples_late: Constant<Bit>,
    flaw: Flaw,
}

impl SpiController {
    /// Each half of a period of `sck` lasts `half_period_cycles`. `mode` is 0 to 3, as the device's data sheet says.
    ///
    /// The `default` has mode 0, and at most 1 MHz on the board's clock.
    pub fn new(half_period_cycles: u16, mode: u8) -> Self {
        let flaw = match half_period_cycles {
            0 => Flaw::unless(
                false,
                "half a period of `sck` takes at least one cycle: give it 1 or more",
            ),
            _ => Flaw::unless(
                mode <= 3,
                format!("SPI has no mode {mode}: give it 0, 1, 2 or 3"),
            ),
        };
        Self {
            clock: Signal::default(),
            send: Signal::default(),
            data: Signal::default(),
            ready: Signal::default(),
            received: Reg::default(),
            answer: Reg::default(),
            sck: Reg::new(mode & 2 != 0),
            mosi: Reg::default(),
            miso: Signal::default(),
            edges_left: Reg::default(),
            cycle: Reg::default(),
            last_cycle: Constant::new(bits(half_period_cycles.saturating_sub(1).into())),
            samples_late: Constant::new(mode & 1 != 0),
            flaw,
        }
    }
}

impl Default for SpiController {
    fn default() -> Self {
        Self::new(default_clock_hz().div_ceil(2 * USUAL_SCK_HZ) as u16, 0)
    }
}

#[kernel]
impl Logic for SpiController {
    fn update(&mut self) {
        let (edges_left, bits) = (self.edges_left.val(), self.answer.val());
        let ready = edges_left == 0;
        let has_an_edge = !ready && self.cycle.val() == self.last_cycle.val();
        self.ready.next = ready;
        self.received.next = has_an_edge && edges_left == 1;
        self.cycle.next = if ready || has_an_edge {
            0
        } else {
            self.cycle.val() + 1
        };

        // The byte to send leaves `answer` at the top, as the device's comes in at the bottom.
        if ready && self.send.val() {
            self.edges_left.next = EDGES;
            self.answer.next = self.data.val();
            if !self.samples_late.val() {
                self.mosi.next = self.data.val()[7];
            }
        } else if has_an_edge {
            self.edges_left.next -= 1;
            self.sck.next = !self.sck.val();
            if edges_left[0] == self.samples_late.val() {
                self.answer.next = cat!(bits[0..7], self.miso.val());
            } else if edges_left != 1 {
                self.mosi.next = bits[7];
            }
        }
    }
}

#[kernel]
impl SpiController {
    /// Starts to exchange `byte`, if it is `ready`.
    pub fn send(&mut self, byte: Bits<8>) {
        self.send.next = true;
        self.data.next = byte;
    }
}
