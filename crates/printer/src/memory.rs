//! The description of a ROM or a RAM.

use num_bigint::BigUint;
use rust_hdl_core::prelude::Synth;

use super::literal::number_in;

/// Its ports are named as the block's signals are.
#[derive(Clone)]
pub struct Memory {
    /// Two or more. Address bits beyond the next power of two are ignored.
    pub words: Vec<BigUint>,
    /// What is read between the last word and that power of two, and before the first clock edge.
    pub blank: BigUint,
    pub storage: Storage,
    pub read: ReadPort,
    pub write: Option<WritePort>,
}

#[derive(Clone, Copy)]
pub enum Storage {
    /// yosys chooses.
    Any,
    Logic,
    BlockRam,
}

#[derive(Clone, Copy)]
pub struct ReadPort {
    /// With none, the data follows the address at once.
    pub clock: Option<&'static str>,
    pub address: &'static str,
    pub data: &'static str,
}

#[derive(Clone, Copy)]
pub struct WritePort {
    pub clock: &'static str,
    pub enable: &'static str,
    /// A read of the address that is being written is left out. Otherwise it gives the old word, for
    /// which yosys adds logic, unless it can prove that no such read is used.
    pub stops_a_read: bool,
    pub address: &'static str,
    pub data: &'static str,
}

/// The bits of a word.
pub fn word_of(value: &impl Synth) -> BigUint {
    number_in(&value.verilog()).into_parts().1
}
