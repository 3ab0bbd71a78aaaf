//! The link's checksum.

use icecade_hdl::prelude::*;

const WIDTH: usize = 7;
/// x³ + 1. The x⁷ is the bit that is shifted out.
const POLYNOMIAL: u64 = 0x09;

/// CRC-7, seven bits at a time.
#[derive(LogicBlock, Default)]
pub(crate) struct Checksum {
    pub(crate) clock: Signal<In, Clock>,
    /// It wins over `add`.
    pub(crate) clear: Signal<In, Bit>,
    pub(crate) add: Signal<In, Bit>,
    pub(crate) data: Signal<In, Bits<WIDTH>>,
    pub(crate) value: Signal<Out, Bits<WIDTH>>,
    remainder: DFF<Bits<WIDTH>>,
}

#[kernel]
impl Logic for Checksum {
    fn update(&mut self) {
        dff_setup!(self, clock, remainder);
        self.value.next = self.remainder.q.val();

        // The loop unrolls into a few layers of XOR gates, so all seven steps take one cycle.
        let mut divided = self.remainder.q.val() ^ self.data.val();
        for _step in 0..WIDTH {
            divided = if divided.get_bit(WIDTH - 1) {
                (divided << 1) ^ POLYNOMIAL
            } else {
                divided << 1
            };
        }
        if self.clear.val() {
            self.remainder.d.next = 0.into();
        } else if self.add.val() {
            self.remainder.d.next = divided;
        }
    }
}
