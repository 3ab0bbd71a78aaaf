//! Puts a number into a template.

use icecade_hdl::prelude::*;

const NUMERALS: &[u8; 16] = b"0123456789ABCDEF";

/// The codes 0 to 3 become the hex digits of `value`, from the lowest. Any other character stays as it is.
#[kernel]
pub(super) fn fill_in(code: Bits<7>, value: Bits<16>) -> Bits<7> {
    let digits = [value[0..4], value[4..8], value[8..12], value[12..16]];
    if code < 4 {
        NUMERALS[digits[code[0..2]]]
    } else {
        code
    }
}
