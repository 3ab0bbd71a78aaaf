//! The methods of values, as a running kernel has them.
//!
//! These take `self` by value, so Rust prefers them to rust-hdl's own. A trait of the user's that Rust
//! would prefer too is then an ambiguity, where it would be a second meaning that the printer cannot see.
#![expect(missing_docs, reason = "each method is rust-hdl's of the same name")]

use rust_hdl_core::prelude::*;

use super::arithmetic::Shiftable;
use super::watch::{fault, missing_bit};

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
        has_bit::<N>(index, 0) && Bits::get_bit(&self, index)
    }

    #[inline]
    #[track_caller]
    fn get_bits<const M: usize>(self, offset: usize) -> Bits<M> {
        has_bit::<N>(offset, 1);
        bit_cast(self.shift(false, offset.amount()))
    }

    #[inline]
    #[track_caller]
    fn replace_bit(self, index: usize, level: bool) -> Self {
        match has_bit::<N>(index, 0) {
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

/// Whether `index` is one of `N` bits, or of the `beyond` after them. If not, that is a fault.
#[inline]
#[track_caller]
fn has_bit<const N: usize>(index: usize, beyond: usize) -> bool {
    if index >= N + beyond {
        fault(move || missing_bit(N, index));
    }
    index < N + beyond
}

pub trait SignedMethods {
    type Slice<const M: usize>;
    type Unsigned;

    fn get_bit(self, index: usize) -> bool;
    fn get_bits<const M: usize>(self, offset: usize) -> Self::Slice<M>;
    fn sign_bit(self) -> bool;
    fn inner(self) -> Self::Unsigned;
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

/// A field whose length no kernel can change.
#[diagnostic::on_unimplemented(
    message = "a kernel takes the length of an array or a `Vec`, and cannot see into this method of `{Self}`: give the part an output for it"
)]
pub trait Listed {}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> Listed for [T; N] {}

#[diagnostic::do_not_recommend]
impl<T> Listed for Vec<T> {}

/// Gives `list` back, if its length is a constant.
pub fn listed<T: Listed>(list: &T) -> &T {
    list
}

/// rust-hdl gives this type the methods of these `Owners`.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot see into this method of `{Self}`: write it as a `#[kernel]` method of the block"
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
    OfUnsignedIntegers: u8, u16, u32, u64, u128, usize;
    OfSignedIntegers: i8, i16, i32, i64;
}

/// Gives `value` back, if the method that is called on it is rust-hdl's.
pub fn receiver<Owners, T: Owns<Owners>>(value: T) -> T {
    value
}
