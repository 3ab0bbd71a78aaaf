//! The operators and conversions of a running kernel. They give what the chip gives, in every Cargo profile.

use rust_hdl_core::prelude::*;

use super::watch::{fault, misfit};

/// rust-hdl keeps a value of up to this many bits in a word, and panics at a number that does not fit.
/// Of one that does not fit in more bits, it drops the top.
pub(crate) const WORD_BITS: usize = 32;

/// What a kernel may calculate with. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot hold a `{Self}`: use `Bits`, a whole number, or a type that derives `LogicState` or `LogicStruct`"
)]
pub trait Operand<Kind>: Copy {
    /// Its bits, unless it is one of Rust's integers.
    const WIDTH: Option<usize>;

    /// An integer, in two's complement.
    fn wide(self) -> u128 {
        unreachable!("only an integer is asked")
    }

    /// The integer that has the low bits of `wide`.
    fn narrow(_wide: u128) -> Self {
        unreachable!("only an integer is asked")
    }

    /// As much of an integer as `width` bits hold, and whether that is all that was meant.
    fn cut(self, _width: usize) -> (Self, bool) {
        (self, true)
    }
}

pub struct OfSignals;
pub struct OfIntegers;

#[diagnostic::do_not_recommend]
impl<T: Synth> Operand<OfSignals> for T {
    const WIDTH: Option<usize> = Some(T::BITS);
}

/// What a kernel may shift, or shift by.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot shift a `{Self}`: convert it to `Bits` first"
)]
pub trait Shiftable: Copy {
    /// Its value as the amount of a shift. A negative one is very large.
    fn amount(self) -> u32;

    /// Itself, shifted by any amount.
    fn shift(self, is_left: bool, amount: u32) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Operand<OfIntegers> for $integer {
            const WIDTH: Option<usize> = None;

            #[inline]
            fn wide(self) -> u128 {
                self as u128
            }

            #[inline]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline]
            fn cut(self, width: usize) -> (Self, bool) {
                if Self::MIN != 0 {
                    // It is bound for a `Signed`, whose top bit is the sign.
                    let fits = matches!((self as i128).unbounded_shr(width as u32 - 1), 0 | -1);
                    return (if fits { self } else { 0 }, fits);
                }
                let Some(limit) = (1 as Self).checked_shl(width as u32) else {
                    return (self, true);
                };
                // `!1` means all bits but the lowest, at any width.
                let is_complement = Self::BITS == u64::BITS && !self < limit;
                let is_dropped = width > WORD_BITS && Self::BITS <= u64::BITS;
                (self % limit, self < limit || is_complement || is_dropped)
            }
        }

        impl Shiftable for $integer {
            #[inline]
            fn amount(self) -> u32 {
                u32::try_from(self as u128).unwrap_or(u32::MAX)
            }

            #[inline]
            fn shift(self, is_left: bool, amount: u32) -> Self {
                match is_left {
                    true => self.unbounded_shl(amount),
                    false => self.unbounded_shr(amount),
                }
            }
        }
    )*};
}
integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

impl<const N: usize> Shiftable for Bits<N> {
    #[inline]
    fn amount(self) -> u32 {
        match (WORD_BITS..N).any(|bit| self.get_bit(bit)) {
            true => u32::MAX,
            false => bit_cast::<WORD_BITS, N>(self).to_u32(),
        }
    }

    #[inline]
    fn shift(self, is_left: bool, amount: u32) -> Self {
        if N <= WORD_BITS {
            // rust-hdl would go through big integers.
            let word = self.to_u64().shift(is_left, amount);
            return bits(word & ((1 << N.min(WORD_BITS)) - 1));
        }
        match is_left {
            true => self << u64::from(amount),
            false => self >> u64::from(amount),
        }
    }
}

/// `value << amount`, or `>>`. The closure is that operator, and only tells the result's type.
#[inline]
pub fn shifted<V, A: Shiftable, R: Shiftable + From<V>>(
    is_left: bool,
    value: V,
    amount: A,
    _: impl FnOnce(V, A) -> R,
) -> R {
    R::from(value).shift(is_left, amount.amount())
}

/// Operands on which the operator that starts with `sign` cannot panic, and gives the chip's result.
#[inline(always)]
#[track_caller]
pub fn operands<KindA, KindB, A: Operand<KindA>, B: Operand<KindB>>(
    sign: char,
    a: A,
    b: B,
) -> (A, B) {
    let with_neutral = |result, neutral| (A::narrow(result), B::narrow(neutral));
    match (A::WIDTH, B::WIDTH, sign) {
        (None, None, '+') => with_neutral(a.wide().wrapping_add(b.wide()), 0),
        (None, None, '-') => with_neutral(a.wide().wrapping_sub(b.wide()), 0),
        (None, None, '*') => with_neutral(a.wide().wrapping_mul(b.wide()), 1),
        // The bits of a mask that are past the top have nothing to keep.
        (Some(width), None, '&') => (a, b.cut(width).0),
        (None, Some(width), '&') => (a.cut(width).0, b),
        (Some(width), None, _) => (a, fitted(b, width)),
        (None, Some(width), _) => (fitted(a, width), b),
        _ => (a, b),
    }
}

/// `negate(value)`, which wraps.
#[inline]
pub fn negated<KindA, KindR, A: Operand<KindA>, R: Operand<KindR>>(
    value: A,
    negate: impl FnOnce(A) -> R,
) -> R {
    match A::WIDTH {
        None => R::narrow(value.wide().wrapping_neg()),
        Some(_) => negate(value),
    }
}

/// `convert(value)`. A number that does not fit is a fault only once the circuit has settled.
#[inline]
#[track_caller]
pub fn converted<KindA, KindR, A: Operand<KindA>, R: Operand<KindR>>(
    value: A,
    convert: impl FnOnce(A) -> R,
) -> R {
    convert(match R::WIDTH {
        Some(width) => fitted(value, width),
        None => value,
    })
}

#[inline]
#[track_caller]
fn fitted<Kind, T: Operand<Kind>>(number: T, width: usize) -> T {
    let (low_bits, is_all) = number.cut(width);
    if !is_all {
        fault(move || misfit(number.wide() as i128, width));
    }
    low_bits
}

/// Stands in for rust-hdl's, which recurses for ever on the most negative number.
pub fn signed_bit_cast<const M: usize, const N: usize>(value: Signed<N>) -> Signed<M> {
    let bits = value.inner();
    signed_cast(if value.sign_bit() {
        !bit_cast(!bits)
    } else {
        bit_cast(bits)
    })
}
