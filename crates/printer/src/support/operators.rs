//! The operators of a running kernel. They give what the chip gives, in every Cargo profile.
//!
//! Each has one implementation for all integers, so that Rust works out the type of `i + 1` as it would have.
//! A parameter `Kind` only keeps implementations apart.

use std::ops;

use rust_hdl_core::prelude::*;

use super::numbers::{Fits, Integer, Number, Numeric, amount, cast, exact, fitted, wrapped};
use super::watch::fault;
use super::widths::{Counted, Width};
use super::words::{WORD_BITS, from_words, word};

pub struct Native;
pub struct OfIntegers;
pub struct Added;

/// What can have an integer beside it whose type is open. Of the integers, only one type will do.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` and a `{B}` cannot meet at this operator: give both one type",
    label = "these differ",
    note = "`value as Bits<8>` or `value as u8` cuts a number or extends it. A bit is `true` or `false`, and no number"
)]
pub trait Decides<B> {}

#[diagnostic::do_not_recommend]
impl<T: Number> Decides<T> for T {}
#[diagnostic::do_not_recommend]
impl<const N: usize> Decides<u64> for Bits<N> {}
#[diagnostic::do_not_recommend]
impl<const N: usize> Decides<Bits<N>> for u64 {}
#[diagnostic::do_not_recommend]
impl<const N: usize> Decides<i64> for Signed<N> {}

/// Decides the type of the right operand.
#[inline(always)]
pub fn left_decides<A: Decides<B>, B>(left: A, right: B) -> (A, B) {
    (left, right)
}

/// Decides the type of the left operand.
#[inline(always)]
pub fn right_decides<A, B: Decides<A>>(left: A, right: B) -> (A, B) {
    (left, right)
}

/// Gives both operands one type.
#[inline(always)]
pub fn alike<T>(left: T, right: T) -> (T, T) {
    (left, right)
}

/// What can stand left of the operator that starts with `SIGN`, when a `B` is on its right.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` and a `{B}` cannot meet at this operator: give both one type",
    label = "these differ",
    note = "`value as Bits<8>` or `value as u8` cuts a number or extends it"
)]
pub trait Beside<B, const SIGN: char> {
    /// The type that both take.
    type Both;

    /// Both, in that type.
    fn both(self, right: B) -> (Self::Both, Self::Both);
}

#[diagnostic::do_not_recommend]
impl<T, const SIGN: char> Beside<T, SIGN> for T {
    type Both = T;

    #[inline(always)]
    fn both(self, right: T) -> (T, T) {
        (self, right)
    }
}

/// The bits of a mask that are past the top have nothing to keep.
#[inline]
#[track_caller]
fn beside<R: Number, I: Integer>(sign: char, number: I) -> R {
    match sign {
        '&' => cast(number),
        _ => fitted(number),
    }
}

macro_rules! beside_integers {
    ($vector:ident) => {
        #[diagnostic::do_not_recommend]
        impl<I: Integer, const N: usize, const SIGN: char> Beside<I, SIGN> for $vector<N> {
            type Both = Self;

            #[inline]
            #[track_caller]
            fn both(self, right: I) -> (Self, Self) {
                (self, beside(SIGN, right))
            }
        }

        #[diagnostic::do_not_recommend]
        impl<I: Integer, const N: usize, const SIGN: char> Beside<$vector<N>, SIGN> for I {
            type Both = $vector<N>;

            #[inline]
            #[track_caller]
            fn both(self, right: $vector<N>) -> ($vector<N>, $vector<N>) {
                (beside(SIGN, self), right)
            }
        }
    };
}
each_vector!(beside_integers);

macro_rules! beside_a_bit {
    ($($left:ty, $sign:literal, $right:ty => $both:ty $(where $width:ident)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl $(<const $width: usize>)? Beside<$right, $sign> for $left {
            type Both = $both;

            #[inline]
            fn both(self, right: $right) -> ($both, $both) {
                (cast(self), cast(right))
            }
        }
    )*};
}
beside_a_bit! {
    Bits<N>, '+', bool => Bits<N> where N;
    Bits<N>, '-', bool => Bits<N> where N;
    Bits<N>, '|', bool => Bits<N> where N;
    bool, '+', Bits<N> => Bits<N> where N;
    bool, '|', Bits<N> => Bits<N> where N;
    Bits<1>, '=', bool => Bits<1>;
    bool, '=', Bits<1> => Bits<1>;
}

/// The operands of a comparison, in one type.
#[inline(always)]
#[track_caller]
pub fn compared<A: Beside<B, '='>, B>((left, right): (A, B)) -> (A::Both, A::Both) {
    left.both(right)
}

/// What has the operator `SIGN`.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot calculate so with a `{Self}`: use `Bits`, `Signed` or an integer, or write a `#[kernel]` function"
)]
pub trait Calculates<const SIGN: char, Kind>: Sized {
    /// `self SIGN right`.
    fn calculate(self, right: Self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Integer, const SIGN: char> Calculates<SIGN, OfIntegers> for T {
    #[inline]
    #[track_caller]
    fn calculate(self, right: T) -> T {
        let (a, b) = (self.wide(), right.wide());
        T::narrow(match SIGN {
            '+' => a.wrapping_add(b),
            '-' => a.wrapping_sub(b),
            '&' => a & b,
            '|' => a | b,
            '^' => a ^ b,
            _ if is_no_divisor(b == 0) => 0,
            '/' if T::HAS_SIGN => (a as i128).wrapping_div(b as i128) as u128,
            _ if T::HAS_SIGN => (a as i128).wrapping_rem(b as i128) as u128,
            '/' => a / b,
            _ => a % b,
        })
    }
}

#[inline]
#[track_caller]
fn is_no_divisor(is_zero: bool) -> bool {
    if is_zero {
        fault(|| "a number is divided by 0: put an `if` around the division".into());
    }
    is_zero
}

macro_rules! native {
    ($($sign:literal: $operator:ident::$method:ident),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Synth + ops::$operator<Output = T>> Calculates<$sign, Native> for T {
            #[inline(always)]
            fn calculate(self, right: T) -> T {
                ops::$operator::$method(self, right)
            }
        }
    )*};
}
native!('+': Add::add, '-': Sub::sub, '&': BitAnd::bitand, '|': BitOr::bitor, '^': BitXor::bitxor);

macro_rules! added {
    ($($vector:ident $sign:literal |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<const N: usize> Calculates<$sign, Added> for $vector<N> {
            #[track_caller]
            fn calculate(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }
    )*};
}
added! {
    Signed '&' |a, b| signed_cast(a.inner() & b.inner());
    Signed '|' |a, b| signed_cast(a.inner() | b.inner());
    Signed '^' |a, b| signed_cast(a.inner() ^ b.inner());
    Signed '/' |a, b| divided(a, b).0;
    Signed '%' |a, b| divided(a, b).1;
    Bits '/' |a, b| divided(a, b).0;
    Bits '%' |a, b| divided(a, b).1;
}

/// The quotient and the remainder.
#[track_caller]
fn divided<T: Number>(dividend: T, divisor: T) -> (T, T) {
    let (a, b) = (exact(dividend), exact(divisor));
    match is_no_divisor(b.bits() == 0) {
        true => (divisor, divisor),
        false => (wrapped(&(&a / &b)), wrapped(&(a % b))),
    }
}

/// `left SIGN right`.
#[inline(always)]
#[track_caller]
pub fn calculated<const SIGN: char, Kind, A: Beside<B, SIGN>, B>((left, right): (A, B)) -> A::Both
where
    A::Both: Calculates<SIGN, Kind>,
{
    let (left, right) = left.both(right);
    left.calculate(right)
}

/// The same, where the type of the result decides those of the operands.
#[inline(always)]
pub fn calculated_alike<const SIGN: char, Kind, T: Calculates<SIGN, Kind>>(left: T, right: T) -> T {
    left.calculate(right)
}

/// What has `!`.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot invert a `{Self}`: use a number or a `bool`, or write a `#[kernel]` function"
)]
pub trait Inverts<Kind> {
    /// `!self`.
    fn invert(self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Synth + ops::Not<Output = T>> Inverts<Native> for T {
    #[inline(always)]
    fn invert(self) -> T {
        !self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Inverts<OfIntegers> for T {
    #[inline]
    fn invert(self) -> T {
        T::narrow(!self.wide())
    }
}

#[diagnostic::do_not_recommend]
impl<const N: usize> Inverts<Added> for Signed<N> {
    #[inline]
    fn invert(self) -> Self {
        signed_cast(!self.inner())
    }
}

/// `!value`.
#[inline(always)]
pub fn inverted<Kind, T: Inverts<Kind>>(value: T) -> T {
    value.invert()
}

/// `-value`, which wraps.
#[inline]
pub fn negated<T: Number>(value: T) -> T {
    low_product(value, -1_i8)
}

/// As much of a product as an `R` holds.
#[inline]
pub(super) fn low_product<A: Number, B: Number, R: Number>(a: A, b: B) -> R {
    match R::WIDTH <= WORD_BITS {
        true => cast(cast::<u64, A>(a).wrapping_mul(cast(b))),
        false => wrapped(&(exact(a) * exact(b))),
    }
}

/// A factor, whose product with a `B` decides its own type.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot tell the type of the product of a `{Self}` and a `{B}`",
    note = "make both signed or both unsigned. A product of over 256 bits, or of a width that is a parameter, needs a place: `let product: Bits<N> = a * b;`"
)]
pub trait Times<B> {
    /// It has the bits of both. That of `Bits` or `Signed` and an integer has 64, and the printer checks that they are enough.
    type Product: Number;
}

/// A factor, whose product with a `B` can go to a place of the type `R`.
#[diagnostic::on_unimplemented(
    message = "the product of a `{Self}` and a `{B}` cannot go to a `{R}`",
    note = "`value as Bits<8>` or `value as u8` cuts a number or extends it"
)]
pub trait TimesInto<B, R>: Number {
    /// The product.
    fn times(self, right: B) -> R;
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Times<T> for T {
    type Product = T;
}

#[diagnostic::do_not_recommend]
impl<T: Integer + Fits<R>, R> TimesInto<T, R> for T {
    #[inline]
    #[track_caller]
    fn times(self, right: T) -> R {
        low_product::<T, T, T>(self, right).fit()
    }
}

macro_rules! products {
    ($vector:ident) => {
        #[diagnostic::do_not_recommend]
        impl<const N: usize, const M: usize> Times<$vector<M>> for $vector<N>
        where
            (Self, $vector<M>): Counted<Count: Width>,
        {
            type Product = <<(Self, $vector<M>) as Counted>::Count as Width>::$vector;
        }

        #[diagnostic::do_not_recommend]
        impl<I: Integer, const N: usize> Times<I> for $vector<N> {
            type Product = <Self as Number>::Literal;
        }

        #[diagnostic::do_not_recommend]
        impl<I: Integer, const N: usize> Times<$vector<N>> for I {
            type Product = <$vector<N> as Number>::Literal;
        }

        products!($vector: <const M: usize> $vector<N>, $vector<M>);
        products!($vector: <I: Integer> $vector<N>, I);
        products!($vector: <I: Integer> I, $vector<N>);
    };
    ($vector:ident: <$($name:ident)+: $bound:ident> $left:ty, $right:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($name)+: $bound, const N: usize, const R: usize> TimesInto<$right, $vector<R>> for $left {
            #[inline]
            fn times(self, right: $right) -> $vector<R> {
                low_product(self, right)
            }
        }
    };
}
each_vector!(products);

/// `left * right`.
#[inline]
pub fn product<A: Times<B> + Number, B: Number>((left, right): (A, B)) -> A::Product {
    low_product(left, right)
}

/// `left * right`, as wide as its place.
#[inline(always)]
#[track_caller]
pub fn product_in<R, A: TimesInto<B, R>, B>((left, right): (A, B)) -> R {
    left.times(right)
}

/// What can be shifted by an `A`.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot shift a `{Self}` by a `{A}`: shift a number, by `Bits` or an integer"
)]
pub trait Shifts<A>: Number {
    /// Its own type, but for a `u64` that is shifted by `Bits`.
    type Shifted: Number;
}

#[diagnostic::do_not_recommend]
impl<T: Number, I: Integer> Shifts<I> for T {
    type Shifted = T;
}

macro_rules! shifted_by_bits {
    ($($ty:ty $(where $width:ident)? => $result:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$(const $width: usize,)? const M: usize> Shifts<Bits<M>> for $ty {
            type Shifted = $result;
        }
    )*};
}
shifted_by_bits! {
    Bits<N> where N => Self, Signed<N> where N => Self, u64 => Bits<64>, u8 => Self, u16 => Self, u32 => Self,
    u128 => Self, usize => Self, i8 => Self, i16 => Self, i32 => Self, i64 => Self, i128 => Self, isize => Self
}

/// The pairs in which a bare number meets a shift. Beside `Bits` it is a `u64`.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot shift a `{Self}` by a `{A}`: give each a type, as in `(1 as Bits<8>) << amount`"
)]
pub trait OpenShift<A> {}

#[diagnostic::do_not_recommend]
impl<T: Integer, I: Integer> OpenShift<I> for T {}
#[diagnostic::do_not_recommend]
impl<const M: usize> OpenShift<Bits<M>> for u64 {}
#[diagnostic::do_not_recommend]
impl<const N: usize> OpenShift<u64> for Bits<N> {}
#[diagnostic::do_not_recommend]
impl<const N: usize> OpenShift<u64> for Signed<N> {}

/// Decides the type of a shift's operand that is open.
#[inline(always)]
pub fn open_shift<T: OpenShift<A>, A>(value: T, distance: A) -> (T, A) {
    (value, distance)
}

/// `value << distance`, or `>>`.
#[inline]
pub fn shifted<T: Shifts<A>, A: Numeric>(is_left: bool, (value, distance): (T, A)) -> T::Shifted {
    moved(value, is_left, amount(distance))
}

/// The same, where the type of the result decides that of `value`.
#[inline]
pub fn shifted_alike<T: Number, A: Numeric>(is_left: bool, value: T, distance: A) -> T {
    moved(value, is_left, amount(distance))
}

/// The bits of `value`, moved by any distance. Those from above its top repeat its sign.
#[inline]
pub(super) fn moved<T: Number, R: Number>(value: T, is_left: bool, distance: usize) -> R {
    let distance = distance.min(T::WIDTH.max(R::WIDTH));
    let (words, bits) = (distance / WORD_BITS, (distance % WORD_BITS) as u32);
    let at = |place: Option<usize>| place.map_or(0, |place| word(value, T::IS_SIGNED, place));
    let rest = u64::BITS - bits;
    from_words(|place| match is_left {
        true => {
            at(place.checked_sub(words)) << bits
                | at(place.checked_sub(words + 1)).unbounded_shr(rest)
        }
        false => at(Some(place + words)) >> bits | at(Some(place + words + 1)).unbounded_shl(rest),
    })
}
