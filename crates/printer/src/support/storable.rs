//! The values that a register, an array or a struct can hold.

use std::fmt::Debug;

use rust_hdl_core::prelude::*;

use super::words::Words;
use crate::types::Type;

/// A value that a [`Reg`](crate::Reg) can hold.
///
/// `Bits`, `Signed`, `bool` and Rust's integers are such, and so is a type that derives `LogicState` or `LogicStruct`.
/// So are arrays, tuples and `Option`s of those.
#[diagnostic::on_unimplemented(
    message = "a circuit cannot store a `{Self}`: use `Bits`, `Signed`, `bool`, an integer, or a type that derives `LogicState` or `LogicStruct`",
    note = "a parameter needs the bound `T: Synth + Storable`"
)]
pub trait Storable: Words + PartialEq + Debug + 'static {
    #[doc(hidden)]
    const STORED_BITS: usize;

    /// Its default, which Rust's own trait gives no array of over 32 elements.
    #[doc(hidden)]
    fn blank_value() -> Self;

    #[doc(hidden)]
    fn stored_type() -> Type;

    /// Every value of an enum, in order, or some of any other type.
    #[doc(hidden)]
    fn sample_values() -> Vec<Self>;
}

/// One that rust-hdl cannot put on a signal.
pub trait Plain: Storable {}

/// The items of [`Storable`] that rust-hdl's `Synth` has the answers to.
#[doc(hidden)]
#[macro_export]
macro_rules! stored_as_on_a_signal {
    () => {
        const STORED_BITS: usize = <Self as $crate::support::Synth>::BITS;

        fn blank_value() -> Self {
            ::core::default::Default::default()
        }

        fn stored_type() -> $crate::types::Type {
            $crate::types::Type::of(&<Self as $crate::support::Synth>::descriptor())
        }
    };
}

impl Storable for bool {
    stored_as_on_a_signal!();

    fn sample_values() -> Vec<Self> {
        vec![false, true]
    }
}

impl<const N: usize> Storable for Bits<N> {
    stored_as_on_a_signal!();

    fn sample_values() -> Vec<Self> {
        let ones = (0..N).map(|bit| Self::default().replace_bit(bit, true));
        Vec::from_iter([Self::default(), Self::mask()].into_iter().chain(ones))
    }
}

impl<const N: usize> Storable for Signed<N> {
    stored_as_on_a_signal!();

    fn sample_values() -> Vec<Self> {
        Vec::from_iter(Bits::sample_values().into_iter().map(signed_cast))
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Plain for $integer {}

        impl Storable for $integer {
            const STORED_BITS: usize = Self::BITS as usize;

            fn blank_value() -> Self {
                0
            }

            fn stored_type() -> Type {
                Type::Integer { bits: Self::STORED_BITS, is_signed: Self::MIN != 0 }
            }

            fn sample_values() -> Vec<Self> {
                Vec::from_iter([0, !0].into_iter().chain((0..Self::BITS).map(|bit| 1 << bit)))
            }
        }
    )*};
}
each_integer!(integers);

impl<T: Storable, const N: usize> Plain for [T; N] {}

impl<T: Storable, const N: usize> Storable for [T; N] {
    const STORED_BITS: usize = N * T::STORED_BITS;

    fn blank_value() -> Self {
        [T::blank_value(); N]
    }

    fn stored_type() -> Type {
        Type::Array(T::stored_type().into(), N)
    }

    fn sample_values() -> Vec<Self> {
        Vec::from_iter(T::sample_values().into_iter().map(|sample| [sample; N]))
    }
}

impl<T: Storable> Plain for Option<T> {}

impl<T: Storable> Storable for Option<T> {
    const STORED_BITS: usize = 1 + T::STORED_BITS;

    fn blank_value() -> Self {
        None
    }

    fn stored_type() -> Type {
        Type::option(T::stored_type())
    }

    fn sample_values() -> Vec<Self> {
        Vec::from_iter(T::sample_values().into_iter().map(Some).chain([None]))
    }
}

macro_rules! tuples {
    ($($part:ident $place:tt),*) => {
        impl<$($part: Storable),*> Plain for ($($part,)*) {}

        #[allow(clippy::unused_unit, unused_mut)]
        impl<$($part: Storable),*> Storable for ($($part,)*) {
            const STORED_BITS: usize = 0 $(+ $part::STORED_BITS)*;

            fn blank_value() -> Self {
                ($($part::blank_value(),)*)
            }

            fn stored_type() -> Type {
                Type::tuple([$($part::stored_type()),*])
            }

            fn sample_values() -> Vec<Self> {
                let mut samples = vec![Self::blank_value()];
                $(super::vary(Self::blank_value(), |tuple, part| tuple.$place = part, &mut samples);)*
                samples
            }
        }
    };
}
each_tuple!(tuples);
