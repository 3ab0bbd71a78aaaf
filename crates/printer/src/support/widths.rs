//! `cat!`, and widths that are sums. Rust cannot add two const parameters, so `typenum` adds them as types.

use std::ops::{Add, Mul};

use rust_hdl_core::prelude::*;
use seq_macro::seq;
use typenum::{Prod, Sum};

use super::derived::Derived;
use super::numbers::Number;
use super::watch::fault;
use super::words::{Words, packed};

/// What has a number of bits that is known as a type.
#[diagnostic::on_unimplemented(
    message = "the bits of a `{Self}` cannot be counted here",
    note = "give a number its width, as in `0 as Bits<4>`. A result of over 256 bits, or of a width that is a parameter, needs a place: `let whole: Bits<N> = cat!(..);`"
)]
pub trait Counted {
    /// That number.
    type Count;
}

/// A number of bits, as a type.
#[diagnostic::on_unimplemented(
    message = "this has over 256 bits, and so needs a place: write `let whole: Bits<N> = ..;`"
)]
pub trait Width {
    /// So many.
    type Bits: Number;
    /// So many, with a sign.
    type Signed: Number;
}

seq!(N in 1..=256 {#(
    #[diagnostic::do_not_recommend]
    impl Counted for Bits<N> {
        type Count = typenum::U~N;
    }

    #[diagnostic::do_not_recommend]
    impl Width for typenum::U~N {
        type Bits = Bits<N>;
        type Signed = Signed<N>;
    }
)*});

macro_rules! counted_as {
    ($($ty:ty: $width:literal),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Counted for $ty {
            type Count = <Bits<$width> as Counted>::Count;
        }
    )*};
}
// An `i32` is what Rust makes of a number with no type, and its width would be a surprise.
counted_as!(bool: 1, u8: 8, u16: 16, u32: 32, u64: 64, u128: 128, i8: 8, i16: 16, i64: 64);

#[diagnostic::do_not_recommend]
impl<const N: usize> Counted for Signed<N>
where
    Bits<N>: Counted,
{
    type Count = <Bits<N> as Counted>::Count;
}

#[diagnostic::do_not_recommend]
impl<T: Derived<Packed: Counted>> Counted for T {
    type Count = <T::Packed as Counted>::Count;
}

#[diagnostic::do_not_recommend]
impl<A: Counted<Count: Add<B::Count>>, B: Counted> Counted for (A, B) {
    type Count = Sum<A::Count, B::Count>;
}

#[diagnostic::do_not_recommend]
impl<T: Counted<Count: Mul<<Bits<N> as Counted>::Count>>, const N: usize> Counted for [T; N]
where
    Bits<N>: Counted,
{
    type Count = Prod<T::Count, <Bits<N> as Counted>::Count>;
}

/// A pair with its low piece first. A call has the pieces worked out in the order in which `cat!` names them.
#[inline(always)]
pub fn above<High, Low>(high: High, low: Low) -> (Low, High) {
    (low, high)
}

/// All the bits of `pieces`, of which the first is the lowest.
#[inline]
pub fn joined<P: Counted<Count: Width> + Words>(pieces: P) -> <P::Count as Width>::Bits {
    packed(pieces)
}

/// The same, in a place that must be just as wide.
#[inline]
#[track_caller]
pub fn joined_in<R: Number, P: Words>(pieces: P) -> R {
    let mut width = 0;
    pieces.pack(&mut |_, bits| width += bits);
    if width != R::WIDTH {
        fault(move || other_width(width, R::WIDTH));
    }
    packed(pieces)
}

pub(crate) fn other_width(own: usize, of_place: usize) -> String {
    format!(
        "this has {own} bits, and its place has {of_place}: change a width, or add `.zero_extend()` or `.sign_extend()`"
    )
}

/// Puts values side by side, with the first at the top, as Verilog's `{a, b}` does.
///
/// A piece is `Bits`, `Signed`, a `bool`, an integer with a type, or a value that derives `LogicState` or
/// `LogicStruct`. `[piece; N]` repeats one.
///
/// ```
/// # use icecade_printer::cat;
/// # use rust_hdl_core::prelude::*;
/// assert_eq!(cat!(bits::<4>(0xA), [true; 3], false), 0xAE);
/// ```
#[macro_export]
macro_rules! cat {
    (@kernel $whole:expr) => { $whole };
    (@pairs $lowest:expr) => { $lowest };
    (@pairs $highest:expr, $($rest:expr),+) => { $crate::support::above($highest, $crate::cat!(@pairs $($rest),+)) };
    ($($piece:expr),+ $(,)?) => { $crate::support::joined($crate::cat!(@pairs $($piece),+)) };
}
