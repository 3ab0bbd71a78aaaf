//! Reads rust-hdl's literals.

use num_bigint::BigInt;
use rust_hdl_core::prelude::{Atom, VerilogLiteral};

use crate::marks::Mark;

/// The bits that a signal or a register has now.
pub fn number_on(signal: &dyn Atom) -> BigInt {
    let marks = (signal.bits() > u128::BITS as usize).then(|| Mark::all_on(signal));
    match marks.iter().flatten().find_map(Mark::storage) {
        Some(register) => register.now.clone().into(),
        None => number_in(&signal.verilog()),
    }
}

/// A literal gives its value away only as text, such as `12'h3f`.
pub fn number_in(literal: &VerilogLiteral) -> BigInt {
    number_in_text(&format!("{literal:x}")).expect("rust-hdl prints a literal in hex")
}

pub(super) fn number_in_text(literal: &str) -> Option<BigInt> {
    let (_, digits) = literal.split_once('\'')?;
    let radix = if digits.starts_with('b') { 2 } else { 16 };
    BigInt::parse_bytes(digits.as_bytes().get(1..)?, radix)
}
