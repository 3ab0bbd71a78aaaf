//! Writing only some bytes of a word.

use crate::prelude::Bits;

/// How many bytes a memory's word has, if each can be written by itself. With 1, any word is written whole.
pub struct Bytes<const COUNT: usize>;

/// A word that has so many bytes.
#[diagnostic::on_unimplemented(
    message = "a `{T}` is not written in `{Self}`: give the memory words of `Bits<16>`, `Bits<24>`, `Bits<32>` or `Bits<64>`, and 2, 3, 4 or 8 bytes"
)]
pub trait Make<T> {
    /// `new`, but for the bytes of `old` whose bit is set in `spared`.
    fn merged(old: T, new: T, spared: usize) -> T;
}

impl<T> Make<T> for Bytes<1> {
    #[inline]
    fn merged(old: T, new: T, spared: usize) -> T {
        if spared == 0 { new } else { old }
    }
}

macro_rules! words {
    ($($count:literal in $width:literal),*) => {$(
        impl Make<Bits<$width>> for Bytes<$count> {
            fn merged(old: Bits<$width>, new: Bits<$width>, spared: usize) -> Bits<$width> {
                let bytes = (0..$count).filter(|byte| spared >> byte & 1 == 1);
                let mask: u64 = bytes.map(|byte| 0xFF << (8 * byte)).sum();
                (old.to_u64() & mask | new.to_u64() & !mask).into()
            }
        }
    )*};
}
words!(2 in 16, 3 in 24, 4 in 32, 8 in 64);
