//! A value's bits as machine words, which is how the simulator holds them.

use num_bigint::BigUint;
use rust_hdl_core::prelude::*;

use crate::describe::Witness;

const WORD_BITS: usize = u64::BITS as usize;

/// A value that can be taken apart into its bits, and made of them.
///
/// The bits come in pieces of at most 64, the lowest first. Each field of a struct starts a piece.
#[diagnostic::on_unimplemented(
    message = "the bits of a `{Self}` are not known: use `Bits`, `Signed`, `bool`, or a type that derives `LogicState` or `LogicStruct`"
)]
pub trait Words: Copy {
    /// Calls `put` with each piece and its width.
    fn pack(self, put: &mut impl FnMut(u64, usize));

    /// `take` gives the next piece, which has the width that it is told.
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self;
}

/// The lowest bit and the width of each piece of a value.
#[inline]
pub fn pieces(width: usize) -> impl Iterator<Item = (usize, usize)> {
    let lows = (0..width.div_ceil(WORD_BITS)).map(|piece| piece * WORD_BITS);
    lows.map(move |low| (low, WORD_BITS.min(width - low)))
}

impl Words for bool {
    #[inline]
    fn pack(self, put: &mut impl FnMut(u64, usize)) {
        put(self.into(), 1);
    }

    #[inline]
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
        take(1) != 0
    }
}

impl Words for Clock {
    #[inline]
    fn pack(self, put: &mut impl FnMut(u64, usize)) {
        self.clk.pack(put);
    }

    #[inline]
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
        bool::unpack(take).into()
    }
}

impl<const N: usize> Words for Bits<N> {
    #[inline]
    fn pack(self, put: &mut impl FnMut(u64, usize)) {
        for (low, width) in pieces(N) {
            let word = match &self {
                Self::Short(_) => self.index() as u64,
                Self::Long(long) => (0..width).fold(0, |word, bit| {
                    word | u64::from(long.get_bit(low + bit)) << bit
                }),
            };
            put(word, width);
        }
    }

    #[inline]
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
        if (1..=WORD_BITS).contains(&N) {
            return bits(take(N));
        }
        let mut levels = [false; N];
        for (low, width) in pieces(N) {
            let word = take(width);
            (0..width).for_each(|bit| levels[low + bit] = word >> bit & 1 == 1);
        }
        match N {
            0 => Self::default(),
            _ => Self::Long(levels.into()),
        }
    }
}

impl<const N: usize> Words for Signed<N> {
    #[inline]
    fn pack(self, put: &mut impl FnMut(u64, usize)) {
        unsigned_cast(self).pack(put);
    }

    #[inline]
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
        signed_cast(Bits::unpack(take))
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Words for $integer {
            fn pack(self, put: &mut impl FnMut(u64, usize)) {
                for (low, width) in pieces(Self::BITS as usize) {
                    put((self as u128 >> low) as u64 & u64::MAX >> (WORD_BITS - width), width);
                }
            }

            fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
                let pieces = pieces(Self::BITS as usize);
                pieces.fold(0, |all, (low, width)| all | u128::from(take(width)) << low) as Self
            }
        }
    )*};
}
integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

/// All the bits of `value`, as rust-hdl packs them.
#[inline]
pub fn packed<const N: usize>(value: impl Words) -> Bits<N> {
    let (mut whole, mut low) = (Bits::default(), 0);
    value.pack(&mut |word, width| {
        for bit in 0..width {
            whole = whole.replace_bit(low + bit, word >> bit & 1 == 1);
        }
        low += width;
    });
    whole
}

impl<T: Words> Witness<T> {
    /// Rust prefers this to the trait's method, where it applies.
    pub fn can_unpack(&self) -> bool {
        true
    }

    /// The value with these bits.
    pub fn unpack(&self, bits: &BigUint) -> T {
        let mut top = 0;
        T::unpack(&mut |width| {
            let piece = top..top + width as u64;
            top = piece.end;
            piece.rfold(0, |high, bit| high << 1 | u64::from(bits.bit(bit)))
        })
    }
}

/// For every type that is not known to have [`Words`].
pub trait Opaque<T> {
    /// No.
    fn can_unpack(&self) -> bool {
        false
    }

    /// It is there only for its type.
    fn unpack(&self, _: &BigUint) -> T {
        unreachable!("`can_unpack` is asked first")
    }
}

impl<T> Opaque<T> for Witness<T> {}
