//! Numbers that a kernel is given when its circuit is constructed.

use crate::prelude::*;

pub fn constant<const WIDTH: usize>(value: impl Into<u64>) -> Constant<Bits<WIDTH>> {
    Constant::new(bits(value.into()))
}
