//! `into`, `from` and their kin in a running kernel, and the number that a `match` looks at.

use rust_hdl_core::prelude::*;

use super::numbers::{Integer, Number, Numeric, cast, exact, fits, fitted};
use super::watch::{fault, misfit};

pub struct OfSignals;
pub struct OfIntegers;
pub struct OfWholes;

/// What a kernel may convert. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot convert a `{Self}` so: write `as`, or a `#[kernel]` function"
)]
pub trait Converts<Kind>: Copy {
    /// Its bits, unless it is one of Rust's integers.
    const WIDTH: Option<usize> = None;

    /// Something that rust-hdl converts to `width` bits without a panic.
    fn made_to_fit(self, _width: usize) -> Self {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Synth> Converts<OfSignals> for T {
    const WIDTH: Option<usize> = Some(T::BITS);
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Converts<OfIntegers> for T {
    #[inline]
    #[track_caller]
    fn made_to_fit(self, width: usize) -> T {
        // Only a signed integer converts to `Signed`.
        let is_all = fits(self, width, T::HAS_SIGN);
        if !is_all {
            fault(move || misfit(exact(self), width));
        }
        match T::HAS_SIGN {
            true if is_all => self,
            true => T::narrow(0),
            false => T::narrow(self.wide() & !u128::MAX.unbounded_shl(width as u32)),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Converts<OfWholes> for Whole<T> {}

/// `convert(value)`. A number that does not fit is a fault only once the circuit has settled.
#[inline]
#[track_caller]
pub fn converted<KindA, KindR, A: Converts<KindA>, R: Converts<KindR>>(
    value: A,
    convert: impl FnOnce(A) -> R,
) -> R {
    convert(match R::WIDTH {
        Some(width) => value.made_to_fit(width),
        None => value,
    })
}

/// An integer with an `into` for every kind of number. rust-hdl has one only for `u64` and `i64`.
#[derive(Clone, Copy)]
pub struct Whole<I>(I);

macro_rules! from_whole {
    ($($ty:ty $(where $width:ident)?),*) => {$(
        impl<I: Integer $(, const $width: usize)?> From<Whole<I>> for $ty {
            #[inline]
            #[track_caller]
            fn from(Whole(number): Whole<I>) -> Self {
                fitted(number)
            }
        }
    )*};
}
each_integer!(from_whole);
from_whole!(Bits<N> where N, Signed<N> where N);

/// What `into` is called on.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot convert a `{Self}` so: write `as`, or a `#[kernel]` function"
)]
pub trait Source<Kind> {
    /// Itself, or a [`Whole`].
    type Ready;

    /// As that.
    fn ready(self) -> Self::Ready;
}

#[diagnostic::do_not_recommend]
impl<T: Synth> Source<OfSignals> for T {
    type Ready = T;

    #[inline(always)]
    fn ready(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Source<OfIntegers> for T {
    type Ready = Whole<T>;

    #[inline(always)]
    fn ready(self) -> Whole<T> {
        Whole(self)
    }
}

/// Makes `value` ready for `into`.
#[inline(always)]
pub fn source<Kind, T: Source<Kind>>(value: T) -> T::Ready {
    value.ready()
}

/// The subject of a `match` whose patterns may be numbers.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be matched against numbers: match one of its parts"
)]
pub trait Matched {
    /// The type of those numbers.
    type Number;

    /// As that.
    fn matched(self) -> Self::Number;
}

#[diagnostic::do_not_recommend]
impl<T: Number> Matched for T {
    type Number = T::Literal;

    #[inline]
    fn matched(self) -> T::Literal {
        cast(self)
    }
}

impl Matched for bool {
    type Number = bool;

    #[inline]
    fn matched(self) -> bool {
        self
    }
}

/// What the patterns see of `subject`.
#[inline(always)]
pub fn matched<T: Matched>(subject: T) -> T::Number {
    subject.matched()
}

/// `function(number)`, for an integer of any type.
#[inline]
#[track_caller]
pub fn fitted_by<L, R: Number, I: Integer>(_function: impl FnOnce(L) -> R, number: I) -> R {
    fitted(number)
}

/// `function(value)`, which does what `as` does.
#[inline]
pub fn cast_by<A: Numeric, R: Number>(_function: impl FnOnce(A) -> R, value: A) -> R {
    cast(value)
}
