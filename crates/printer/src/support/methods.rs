//! The methods of values, as a running kernel has them.
//!
//! These take `self` by value, so Rust prefers them to rust-hdl's own. A trait of the user's that Rust
//! would prefer too is then an ambiguity, where it would be a second meaning that the printer cannot see.
#![expect(missing_docs, reason = "each method is rust-hdl's of the same name")]

use rust_hdl_core::prelude::*;

use super::numbers::Integer;
use super::operators::moved;
use super::positions::has_bit;
use crate::describe::{Callers, Method};

pub trait BitsMethods {
    type Slice<const M: usize>;

    fn get_bit(self, index: usize) -> bool;
    fn get_bits<const M: usize>(self, offset: usize) -> Self::Slice<M>;
    fn replace_bit(self, index: usize, level: bool) -> Self;
    fn any(self) -> bool;
    fn all(self) -> bool;
    fn xor(self) -> bool;
    fn index(self) -> usize;
}

impl<const N: usize> BitsMethods for Bits<N> {
    type Slice<const M: usize> = Bits<M>;

    #[inline]
    #[track_caller]
    fn get_bit(self, index: usize) -> bool {
        has_bit(N, index, 0) && Bits::get_bit(&self, index)
    }

    #[inline]
    #[track_caller]
    fn get_bits<const M: usize>(self, offset: usize) -> Bits<M> {
        has_bit(N, offset, 1);
        moved(self, false, offset)
    }

    #[inline]
    #[track_caller]
    fn replace_bit(self, index: usize, level: bool) -> Self {
        match has_bit(N, index, 0) {
            true => Bits::replace_bit(&self, index, level),
            false => self,
        }
    }

    #[inline]
    fn any(self) -> bool {
        Bits::any(&self)
    }

    #[inline]
    fn all(self) -> bool {
        Bits::all(&self)
    }

    #[inline]
    fn xor(self) -> bool {
        Bits::xor(&self)
    }

    #[inline]
    fn index(self) -> usize {
        self.to_u64() as usize
    }
}

pub trait SignedMethods {
    type Slice<const M: usize>;
    type Unsigned;

    fn get_bit(self, index: usize) -> bool;
    fn get_bits<const M: usize>(self, offset: usize) -> Self::Slice<M>;
    fn sign_bit(self) -> bool;
    fn inner(self) -> Self::Unsigned;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn clamp(self, least: Self, most: Self) -> Self;
}

impl<const N: usize> SignedMethods for Signed<N> {
    type Slice<const M: usize> = Signed<M>;
    type Unsigned = Bits<N>;

    #[track_caller]
    fn get_bit(self, index: usize) -> bool {
        self.inner().get_bit(index)
    }

    #[track_caller]
    fn get_bits<const M: usize>(self, offset: usize) -> Signed<M> {
        signed_cast(self.inner().get_bits(offset))
    }

    fn sign_bit(self) -> bool {
        Signed::sign_bit(&self)
    }

    fn inner(self) -> Bits<N> {
        unsigned_cast(self)
    }

    fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    fn clamp(self, least: Self, most: Self) -> Self {
        self.max(least).min(most)
    }
}

pub trait ConstantMethods<T> {
    fn val(self) -> T;
}

impl<T: Synth> ConstantMethods<T> for Constant<T> {
    #[inline]
    fn val(self) -> T {
        Constant::val(&self)
    }
}

/// A field whose `len` and `is_empty` are constants. They are described as a part's kernel methods are.
pub trait Listed {
    fn length(&self) -> usize;

    fn __describe_len<A, R>(&self, _: &Callers, _: A, _: R) -> Method {
        Method::of_length(self.length(), false)
    }

    fn __describe_is_empty<A, R>(&self, _: &Callers, _: A, _: R) -> Method {
        Method::of_length(self.length(), true)
    }
}

impl<T, const N: usize> Listed for [T; N] {
    fn length(&self) -> usize {
        N
    }
}

impl<T> Listed for Vec<T> {
    fn length(&self) -> usize {
        self.len()
    }
}

/// rust-hdl gives this type the methods of these `Owners`.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot see into this method of `{Self}`: use it on the type that has it, or give your own method another name"
)]
pub trait Owns<Owners> {}

macro_rules! owners {
    ($($owners:ident: $($ty:ty $(where $width:ident)?),+;)*) => {$(
        pub struct $owners;
        $(
            #[diagnostic::do_not_recommend]
            impl $(<const $width: usize>)? Owns<$owners> for $ty {}
        )+
    )*};
}
owners! {
    OfBits: Bits<N> where N;
    OfSigned: Signed<N> where N;
    OfBitsAndSigned: Bits<N> where N, Signed<N> where N;
    OfRows: Bits<N> where N;
    OfNumbers: Bits<N> where N, Signed<N> where N;
    OfBools: bool;
}

#[diagnostic::do_not_recommend]
impl<I: Integer> Owns<OfNumbers> for I {}

pub struct OfIntegers;
pub struct OfOptions;

#[diagnostic::do_not_recommend]
impl<I: Integer> Owns<OfIntegers> for I {}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> Owns<OfRows> for [T; N] {}

#[diagnostic::do_not_recommend]
impl<T> Owns<OfOptions> for Option<T> {}

/// Gives `value` back, if the method that is called on it is rust-hdl's.
pub fn receiver<Owners, T: Owns<Owners>>(value: T) -> T {
    value
}
