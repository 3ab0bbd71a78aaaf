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
    /// SPRAM if the chip has it, and else block RAM. The chip is not given its words.
    SinglePort,
}

/// The attribute by which a build finds each memory of that kind.
pub const SINGLE_PORT: &str = "single_port";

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
    /// It has a bit for each of a word's equal pieces, which keeps that piece as it is.
    pub spared: Option<&'static str>,
}

impl Memory {
    /// One that is no block, and so has no signals to name.
    pub(crate) fn unported(words: Vec<BigUint>, storage: Storage) -> Self {
        let read = ReadPort {
            clock: None,
            address: "",
            data: "",
        };
        Self {
            words,
            blank: BigUint::ZERO,
            storage,
            read,
            write: None,
        }
    }
}

pub(crate) const JUNK_FACTOR: u32 = 0x9E37_79B1;
pub(crate) const JUNK_SHIFT: u32 = 15;

/// What a simulation shows at an address whose contents nobody knows. The printed Verilog has the same formula.
pub fn junk(address: usize, width: usize) -> BigUint {
    let product = (address as u32 + 1).wrapping_mul(JUNK_FACTOR);
    let pieces = vec![product ^ product >> JUNK_SHIFT; width.div_ceil(u32::BITS as usize)];
    BigUint::new(pieces) & crate::expr::ones(width)
}

/// The bits of a word.
pub fn word_of(value: &impl Synth) -> BigUint {
    number_in(&value.verilog()).into_parts().1
}
