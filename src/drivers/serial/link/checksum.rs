//! The link's checksum.

use icecade_hdl::prelude::*;

const WIDTH: usize = 7;
/// x³ + 1. The x⁷ is the bit that is shifted out.
const POLYNOMIAL: u64 = 0x09;

/// CRC-7: the `remainder` after seven more bits. The loop unrolls into a few layers of XOR gates.
#[kernel]
pub(super) fn checksum(remainder: Bits<WIDTH>, data: Bits<WIDTH>) -> Bits<WIDTH> {
    let mut divided = remainder ^ data;
    for _ in 0..WIDTH {
        divided = divided << 1 ^ if divided[WIDTH - 1] { POLYNOMIAL } else { 0 };
    }
    divided
}
