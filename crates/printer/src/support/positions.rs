//! Elements, bits and slices in a running kernel. One that is not there is a fault once the circuit has settled.

use std::ops::{Index, IndexMut};

use rust_hdl_core::prelude::*;

use super::numbers::{Number, Numeric, amount};
use super::operators::moved;
use super::watch::{fault, missing_bit, missing_element};
use super::widths::other_width;

/// What can pick an element or a bit. An enum cannot, since it may have an `Index` of its own.
#[diagnostic::on_unimplemented(
    message = "a kernel's index is a number, and this is a `{Self}`: write `value as usize`"
)]
pub trait Position: Numeric {}

#[diagnostic::do_not_recommend]
impl<T: Number> Position for T {}

#[diagnostic::do_not_recommend]
impl Position for bool {}

/// `index` as a `usize`.
#[inline(always)]
pub fn position(index: impl Position) -> usize {
    amount(index)
}

/// The number of an element, on the way to something within it.
pub struct At(pub usize);

/// `index`, or else the first.
#[inline]
#[track_caller]
fn within(length: usize, index: usize) -> usize {
    if index >= length {
        fault(move || missing_element(length, index));
    }
    if index < length { index } else { 0 }
}

macro_rules! indexed_at {
    ($($list:ty),*) => {$(
        impl<T> Index<At> for $list {
            type Output = T;

            #[inline]
            #[track_caller]
            fn index(&self, At(index): At) -> &T {
                &self[within(self.len(), index)]
            }
        }

        impl<T> IndexMut<At> for $list {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, At(index): At) -> &mut T {
                let index = within(self.len(), index);
                &mut self[index]
            }
        }
    )*};
}
indexed_at!([T], Vec<T>);

/// An array, or a number as a row of bits.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot index a `{Self}`: index an array, or the bits of a number"
)]
pub trait Indexed {
    /// What it is a row of.
    type Element;

    /// One of them.
    fn element(&self, index: usize) -> Self::Element;
}

/// One whose elements can be changed.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot index a `{Self}`: index an array, or the bits of a number"
)]
pub trait IndexedMut: Indexed {
    /// Changes one.
    fn put(&mut self, index: usize, element: Self::Element);
}

#[diagnostic::do_not_recommend]
impl<T: Number> Indexed for T {
    type Element = bool;

    #[inline]
    #[track_caller]
    fn element(&self, index: usize) -> bool {
        has_bit(T::WIDTH, index, 0) && self.bit(index)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Number> IndexedMut for T {
    #[inline]
    #[track_caller]
    fn put(&mut self, index: usize, level: bool) {
        if has_bit(T::WIDTH, index, 0) {
            *self = self.with_bit(index, level);
        }
    }
}

/// Whether `index` is one of `width` bits, or of the `beyond` after them. If not, that is a fault.
#[inline]
#[track_caller]
pub(super) fn has_bit(width: usize, index: usize, beyond: usize) -> bool {
    if index >= width + beyond {
        fault(move || missing_bit(width, index));
    }
    index < width + beyond
}

impl<T: Copy, const N: usize> Indexed for [T; N] {
    type Element = T;

    #[inline]
    #[track_caller]
    fn element(&self, index: usize) -> T {
        self[At(index)]
    }
}

impl<T: Copy, const N: usize> IndexedMut for [T; N] {
    #[inline]
    #[track_caller]
    fn put(&mut self, index: usize, element: T) {
        self[At(index)] = element;
    }
}

/// `row[index]`.
#[inline(always)]
#[track_caller]
pub fn element<R: Indexed>(row: &R, index: usize) -> R::Element {
    row.element(index)
}

/// `row[index] = element`.
#[inline(always)]
#[track_caller]
pub fn put<R: IndexedMut>(row: &mut R, index: usize, element: R::Element) {
    row.put(index, element);
}

/// Where a slice starts, and where it ends if that has not decided its width.
pub type Span = (usize, Option<usize>);

/// Whether `WIDTH` bits lie there in a `T`. If not, that is a fault.
#[inline]
#[track_caller]
fn has_slice<const WIDTH: usize, T: Number>((start, end): Span) -> bool {
    let width = end.map_or(WIDTH, |end| end.saturating_sub(start));
    if width != WIDTH {
        fault(move || other_width(width, WIDTH));
    }
    has_bit(T::WIDTH, start.saturating_add(WIDTH.max(1) - 1), 0)
}

/// `whole[start..end]`.
#[inline]
#[track_caller]
pub fn slice<const WIDTH: usize, T: Number>(whole: T, span: Span) -> Bits<WIDTH> {
    has_slice::<WIDTH, T>(span);
    moved(whole, false, span.0)
}

/// `whole[start..end] = part`.
#[inline]
#[track_caller]
pub fn put_slice<const WIDTH: usize, T: Number>(whole: &mut T, span: Span, part: Bits<WIDTH>) {
    if has_slice::<WIDTH, T>(span) {
        (0..WIDTH).for_each(|bit| *whole = whole.with_bit(span.0 + bit, part.get_bit(bit)));
    }
}

/// A constant that is written as a reference, such as `b"Hello"`.
macro_rules! indexed_through {
    ($($list:ty $(where $length:ident)?),*) => {$(
        impl<T: Copy $(, const $length: usize)?> Indexed for $list {
            type Element = T;

            #[inline]
            #[track_caller]
            fn element(&self, index: usize) -> T {
                self[At(index)]
            }
        }
    )*};
}
indexed_through!(&[T], &[T; N] where N);
