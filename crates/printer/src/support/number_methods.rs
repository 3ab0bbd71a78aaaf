//! The methods that a running kernel adds to numbers.
#![expect(missing_docs, reason = "each method is that of Rust's integers")]

use num_bigint::BigInt;
use rust_hdl_core::prelude::*;

use super::numbers::{Number, exact, wrapped};
use super::operators::{low_product, moved, negated};
use super::watch::fault;
use super::words::{from_words, packed, word};

/// Widens a number.
pub trait Extensions: Number {
    /// Adds zeros at the top.
    #[inline]
    #[track_caller]
    fn zero_extend<const M: usize>(self) -> Bits<M> {
        check_extension(Self::WIDTH, M);
        packed(self)
    }

    /// Repeats the top bit.
    #[inline]
    #[track_caller]
    fn sign_extend<const M: usize>(self) -> Bits<M> {
        check_extension(Self::WIDTH, M);
        from_words(|place| word(self, true, place))
    }
}

impl<T: Number> Extensions for T {}

#[inline]
#[track_caller]
fn check_extension(from: usize, to: usize) {
    if to < from {
        fault(move || narrower(from, to));
    }
}

pub(crate) fn narrower(from: usize, to: usize) -> String {
    format!("{from} bits cannot be extended to {to}: take a slice, or cut them with `as`")
}

pub(crate) const CROSSED_BOUNDS: &str =
    "the first bound of this `clamp` is above its second: give the least first, and then the most";

/// `clamp`, which does not panic at bounds that are still on their way.
#[inline]
#[track_caller]
pub fn clamped<T: Number>(value: T, least: T, most: T, clamp: impl FnOnce(T, T, T) -> T) -> T {
    if least > most {
        fault(|| CROSSED_BOUNDS.into());
        return value;
    }
    clamp(value, least, most)
}

/// What Rust's integers have, for `Bits` and `Signed`.
pub trait VectorMethods: Number {
    fn wrapping_add(self, other: Self) -> Self {
        wrapped(&(exact(self) + exact(other)))
    }

    fn wrapping_sub(self, other: Self) -> Self {
        wrapped(&(exact(self) - exact(other)))
    }

    fn wrapping_mul(self, other: Self) -> Self {
        low_product(self, other)
    }

    fn wrapping_neg(self) -> Self {
        negated(self)
    }

    fn wrapping_abs(self) -> Self {
        wrapped(&exact(self).into_parts().1.into())
    }

    fn wrapping_shl(self, distance: u32) -> Self {
        moved(self, true, distance as usize % Self::WIDTH)
    }

    fn wrapping_shr(self, distance: u32) -> Self {
        moved(self, false, distance as usize % Self::WIDTH)
    }

    fn saturating_add(self, other: Self) -> Self {
        saturated(exact(self) + exact(other))
    }

    fn saturating_sub(self, other: Self) -> Self {
        saturated(exact(self) - exact(other))
    }

    fn saturating_mul(self, other: Self) -> Self {
        saturated(exact(self) * exact(other))
    }

    fn saturating_neg(self) -> Self {
        saturated(-exact(self))
    }

    fn saturating_abs(self) -> Self {
        saturated(exact(self).into_parts().1.into())
    }

    fn overflowing_add(self, other: Self) -> (Self, bool) {
        overflowing(exact(self) + exact(other))
    }

    fn overflowing_sub(self, other: Self) -> (Self, bool) {
        overflowing(exact(self) - exact(other))
    }

    fn count_ones(self) -> u32 {
        levels(self).filter(|&level| level).count() as u32
    }

    fn count_zeros(self) -> u32 {
        levels(self).filter(|&level| !level).count() as u32
    }

    fn leading_zeros(self) -> u32 {
        levels(self).rev().take_while(|&level| !level).count() as u32
    }

    fn leading_ones(self) -> u32 {
        levels(self).rev().take_while(|&level| level).count() as u32
    }

    fn trailing_zeros(self) -> u32 {
        levels(self).take_while(|&level| !level).count() as u32
    }

    fn trailing_ones(self) -> u32 {
        levels(self).take_while(|&level| level).count() as u32
    }

    fn rotate_left(self, distance: u32) -> Self {
        rearranged(self, |bit| (bit + distance as usize) % Self::WIDTH)
    }

    fn rotate_right(self, distance: u32) -> Self {
        let back = Self::WIDTH - distance as usize % Self::WIDTH;
        rearranged(self, |bit| (bit + back) % Self::WIDTH)
    }

    fn reverse_bits(self) -> Self {
        rearranged(self, |bit| Self::WIDTH - 1 - bit)
    }
}

impl<const N: usize> VectorMethods for Bits<N> {}
impl<const N: usize> VectorMethods for Signed<N> {}

/// From the lowest up.
fn levels<T: Number>(value: T) -> impl DoubleEndedIterator<Item = bool> {
    (0..T::WIDTH).map(move |bit| value.bit(bit))
}

/// Each bit goes where `place` says.
fn rearranged<T: Number>(value: T, place: impl Fn(usize) -> usize) -> T {
    (levels(value).enumerate()).fold(value, |moved, (bit, level)| {
        moved.with_bit(place(bit), level)
    })
}

fn overflowing<T: Number>(number: BigInt) -> (T, bool) {
    let kept = wrapped(&number);
    (kept, exact(kept) != number)
}

fn saturated<T: Number>(number: BigInt) -> T {
    let limit = BigInt::from(1) << (T::WIDTH - usize::from(T::IS_SIGNED));
    let least = if T::IS_SIGNED { -&limit } else { BigInt::ZERO };
    wrapped(&number.clamp(least, limit - 1))
}
