//! A value's bits as machine words, which is how the simulator holds them.

use num_bigint::BigUint;
use rust_hdl_core::prelude::*;

use super::storable::Storable;
use crate::describe::Witness;

pub(super) const WORD_BITS: usize = u64::BITS as usize;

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
            #[inline]
            fn pack(self, put: &mut impl FnMut(u64, usize)) {
                for (low, width) in pieces(Self::BITS as usize) {
                    put((self as u128 >> low) as u64 & u64::MAX >> (WORD_BITS - width), width);
                }
            }

            #[inline]
            fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
                let pieces = pieces(Self::BITS as usize);
                pieces.fold(0, |all, (low, width)| all | u128::from(take(width)) << low) as Self
            }
        }
    )*};
}
each_integer!(integers);

impl<T: Words, const N: usize> Words for [T; N] {
    #[inline]
    fn pack(self, put: &mut impl FnMut(u64, usize)) {
        self.into_iter().for_each(|element| element.pack(put));
    }

    #[inline]
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
        std::array::from_fn(|_| T::unpack(take))
    }
}

/// A `None` has zeros for its value, so that equal values have equal bits.
impl<T: Storable> Words for Option<T> {
    #[inline]
    fn pack(self, put: &mut impl FnMut(u64, usize)) {
        self.is_some().pack(put);
        let value = self.unwrap_or(T::blank_value());
        value.pack(&mut |word, width| put(word * u64::from(self.is_some()), width));
    }

    #[inline]
    fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
        bool::unpack(take).then_some(T::unpack(take))
    }
}

macro_rules! tuples {
    ($($part:ident $place:tt),*) => {
        #[allow(clippy::unused_unit, unused_variables)]
        impl<$($part: Words),*> Words for ($($part,)*) {
            #[inline]
            fn pack(self, put: &mut impl FnMut(u64, usize)) {
                $(self.$place.pack(put);)*
            }

            #[inline]
            fn unpack(take: &mut impl FnMut(usize) -> u64) -> Self {
                ($($part::unpack(take),)*)
            }
        }
    };
}
each_tuple!(tuples);

/// One of the 64-bit words of all its bits side by side. Those above its top are its sign, or else zeros.
#[inline]
pub(super) fn word(value: impl Words, is_signed: bool, place: usize) -> u64 {
    let start = place.saturating_mul(WORD_BITS);
    let (mut found, mut low, mut is_negative) = (0, 0_usize, false);
    value.pack(&mut |piece, width| {
        found |= match low.checked_sub(start) {
            Some(up) => piece.unbounded_shl(up.min(WORD_BITS) as u32),
            None => piece.unbounded_shr((start - low).min(WORD_BITS) as u32),
        };
        is_negative = is_signed && piece >> (width - 1) == 1;
        low += width;
    });
    let own_bits = low.saturating_sub(start).min(WORD_BITS) as u32;
    found | (u64::MAX * u64::from(is_negative)).unbounded_shl(own_bits)
}

/// The number whose 64-bit words `word` gives.
#[inline]
pub(super) fn from_words<T: Words>(word: impl Fn(usize) -> u64) -> T {
    let mut count = 0;
    T::unpack(&mut |width| {
        count += 1;
        word(count - 1) & u64::MAX >> (WORD_BITS - width)
    })
}

/// The number that has all the bits of `value`, as rust-hdl packs them.
#[inline]
pub fn packed<R: Words>(value: impl Words) -> R {
    from_words(|place| word(value, false, place))
}

/// The same, at any width.
pub fn bits_of(value: impl Words) -> BigUint {
    let (mut whole, mut low) = (BigUint::ZERO, 0);
    value.pack(&mut |piece, width| {
        whole |= BigUint::from(piece) << low;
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
