//! Numbers that a kernel is given when its circuit is constructed.

use rust_hdl::prelude::*;

pub(crate) fn constant<const WIDTH: usize>(value: impl Into<u64>) -> Constant<Bits<WIDTH>> {
    Constant::new(bits(value.into()))
}
