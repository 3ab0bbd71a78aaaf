//! The three kinds of number in a running kernel, and the ways from one to another.

use num_bigint::{BigInt, BigUint};
use rust_hdl_core::prelude::*;

use super::watch::{fault, misfit};
use super::words::{WORD_BITS, Words, from_words, word};

/// rust-hdl panics at a number that does not fit in up to this many bits. Of one that does not fit in more, it drops the top.
pub(crate) const SHORT_BITS: usize = 32;

/// One of Rust's own.
pub trait Integer: Words + Ord {
    /// Its bits.
    const SIZE: usize;
    /// Whether it can be negative.
    const HAS_SIGN: bool;

    /// In two's complement.
    fn wide(self) -> u128;

    /// The one that has the low bits of `wide`.
    fn narrow(wide: u128) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const SIZE: usize = Self::BITS as usize;
            const HAS_SIGN: bool = Self::MIN != 0;

            #[inline]
            fn wide(self) -> u128 {
                self as u128
            }

            #[inline]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }
        }
    )*};
}
each_integer!(integers);

/// `Bits`, `Signed`, or one of Rust's integers.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` has no arithmetic in a kernel: use `Bits`, `Signed` or an integer"
)]
pub trait Number: Words + PartialOrd {
    /// Its bits.
    const WIDTH: usize;
    /// Whether its top bit is a sign.
    const IS_SIGNED: bool;
    /// The type of a bare number beside it.
    type Literal: Integer;

    /// One of its bits, which must be there.
    fn bit(self, index: usize) -> bool;

    /// Itself, with one of its bits changed.
    fn with_bit(self, index: usize, level: bool) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Number for T {
    const WIDTH: usize = T::SIZE;
    const IS_SIGNED: bool = T::HAS_SIGN;
    type Literal = T;

    #[inline]
    fn bit(self, index: usize) -> bool {
        self.wide() >> index & 1 == 1
    }

    #[inline]
    fn with_bit(self, index: usize, level: bool) -> Self {
        T::narrow(self.wide() & !(1 << index) | u128::from(level) << index)
    }
}

#[diagnostic::do_not_recommend]
impl<const N: usize> Number for Bits<N> {
    const WIDTH: usize = N;
    const IS_SIGNED: bool = false;
    type Literal = u64;

    #[inline]
    fn bit(self, index: usize) -> bool {
        self.get_bit(index)
    }

    #[inline]
    fn with_bit(self, index: usize, level: bool) -> Self {
        self.replace_bit(index, level)
    }
}

#[diagnostic::do_not_recommend]
impl<const N: usize> Number for Signed<N> {
    const WIDTH: usize = N;
    const IS_SIGNED: bool = true;
    type Literal = i64;

    #[inline]
    fn bit(self, index: usize) -> bool {
        self.get_bit(index)
    }

    #[inline]
    fn with_bit(self, index: usize, level: bool) -> Self {
        signed_cast(self.inner().replace_bit(index, level))
    }
}

/// What stands for a number: one of those, a `bool`, or an enum that derives `LogicState`.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` is no number: use `Bits`, `Signed`, an integer, a `bool`, or an enum that derives `LogicState`"
)]
pub trait Numeric: Words {
    /// Whether it is extended with its top bit.
    const KEEPS_ITS_SIGN: bool = false;
}

#[diagnostic::do_not_recommend]
impl<T: Number> Numeric for T {
    const KEEPS_ITS_SIGN: bool = T::IS_SIGNED;
}

impl Numeric for bool {}

/// `value as R`, which cuts off the top or extends it.
#[inline]
pub fn cast<R: Number, A: Numeric>(value: A) -> R {
    from_words(|place| word(value, A::KEEPS_ITS_SIGN, place))
}

/// `value` as a count of bits or of elements. One that is negative or vast gives the largest.
#[inline]
pub(super) fn amount<A: Numeric>(value: A) -> usize {
    let (mut low, mut is_vast) = (
        None,
        A::KEEPS_ITS_SIGN && word(value, true, usize::MAX) != 0,
    );
    value.pack(&mut |word, _| is_vast |= low.replace(low.unwrap_or(word)).is_some() && word != 0);
    match is_vast {
        true => usize::MAX,
        false => usize::try_from(low.unwrap_or(0)).unwrap_or(usize::MAX),
    }
}

/// The number that `value` is.
pub(super) fn exact<T: Number>(value: T) -> BigInt {
    let places = 0..=T::WIDTH / WORD_BITS + 1;
    let bytes = places.flat_map(|place| word(value, T::IS_SIGNED, place).to_le_bytes());
    BigInt::from_signed_bytes_le(&Vec::from_iter(bytes))
}

/// The low bits of `number`.
pub(super) fn wrapped<T: Number>(number: &BigInt) -> T {
    let low_bits: BigUint = crate::expr::wrapped(number, T::WIDTH);
    from_words(|place| low_bits.iter_u64_digits().nth(place).unwrap_or(0))
}

/// Whether `number` fits in `width` bits, of which the top one may be a sign.
#[inline]
pub(super) fn fits<I: Integer>(number: I, width: usize, is_signed: bool) -> bool {
    let (wide, magnitude) = (number.wide(), width - usize::from(is_signed && width > 0));
    let is_small = |wide: u128| wide.unbounded_shr(magnitude as u32) == 0;
    if I::HAS_SIGN && (wide as i128) < 0 {
        return is_signed && is_small(!wide);
    }
    let is_lenient = !is_signed && !I::HAS_SIGN;
    // `!1` means all bits but the lowest, at any width.
    let is_complement = I::SIZE == WORD_BITS && is_small(wide ^ u128::from(u64::MAX));
    is_small(wide) || is_lenient && (is_complement || width > SHORT_BITS && I::SIZE <= WORD_BITS)
}

/// `number` as an `R`. If it does not fit, that is a fault once the circuit has settled.
#[inline]
#[track_caller]
pub fn fitted<R: Number, I: Integer>(number: I) -> R {
    if !fits(number, R::WIDTH, R::IS_SIGNED) {
        fault(move || misfit(exact(number), R::WIDTH));
    }
    cast(number)
}

/// A place for a bare number, which Rust then takes for an `L`.
#[diagnostic::on_unimplemented(
    message = "a number cannot stand for a `{Self}`: write `true` or `false` for a bit, and name the variant of an enum",
    label = "this takes `Bits`, `Signed` or an integer"
)]
pub trait Takes<L> {
    /// `literal`, as this type.
    fn take(literal: L) -> Self;
}

macro_rules! takes {
    ($([$($parameter:tt)*] $place:ty: $literal:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameter)*> Takes<$literal> for $place {
            #[inline]
            #[track_caller]
            fn take(literal: $literal) -> Self {
                fitted(literal)
            }
        }
    )*};
}
takes! {
    [T: Integer] T: T;
    [const N: usize] Bits<N>: u64;
    [const N: usize] Signed<N>: i64;
}

/// A bare number, in the type of its place.
#[inline]
#[track_caller]
pub fn number<R: Takes<L>, L>(literal: L) -> R {
    R::take(literal)
}

/// What can go to a place of the type `R`: an `R`, and an integer too if that is `Bits` or `Signed`.
#[diagnostic::on_unimplemented(
    message = "this is a `{Self}`, and its place takes a `{R}`",
    label = "expected `{R}`",
    note = "`value as Bits<8>` or `value as u8` cuts a number or extends it, and `value[0]` or `value != 0` makes a `bool` of one"
)]
pub trait Fits<R> {
    /// As an `R`.
    fn fit(self) -> R;
}

#[diagnostic::do_not_recommend]
impl<T> Fits<T> for T {
    #[inline(always)]
    fn fit(self) -> T {
        self
    }
}

macro_rules! fit_into {
    ($vector:ident) => {
        #[diagnostic::do_not_recommend]
        impl<I: Integer, const N: usize> Fits<$vector<N>> for I {
            #[inline]
            #[track_caller]
            fn fit(self) -> $vector<N> {
                fitted(self)
            }
        }
    };
}
each_vector!(fit_into);

/// Gives `value` the type of its place.
#[inline(always)]
#[track_caller]
pub fn fit<R, A: Fits<R>>(value: A) -> R {
    value.fit()
}
