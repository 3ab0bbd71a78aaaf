//! A whole circuit, flat, as a graph of operations on 64-bit words, and the simulators that run it.
//!
//! | file | job |
//! |---|---|
//! | `builder` | adds nodes, and folds what is constant |
//! | `bus` | values of any width, as rows of words |
//! | `flatten` | from the printer's modules to one netlist |
//! | `simulator`, `agenda` | interprets it, working out only what has changed |
//! | `influence` | finds whether some registers could change a resting circuit for good |
//! | `clocks`, `crossings`, `races` | which clock each register follows, and the signals that would reach one too late |
//! | `monitor` | writes it for the prover, with its assertions as outputs |
//! | `paths` | finds the named signals between two others |
//! | `fast`, `native` | measures which of it is busy, and then runs it compiled |

mod agenda;
mod builder;
mod bus;
mod clocks;
mod crossings;
mod fast;
mod flatten;
mod influence;
pub mod monitor;
mod native;
mod paths;
mod races;
mod simulator;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use num_bigint::BigUint;

use crate::describe::Source;
pub use crate::module::{Purpose, Say};
use crate::types::Variants;
pub use builder::Builder;
pub use fast::{Compiler, FastSimulator};
pub use influence::Influence;
pub use native::Logged;
pub use simulator::Simulator;

pub const WORD_BITS: usize = u64::BITS as usize;

/// A node's value. It is numbered after all that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u32);

impl Word {
    /// Its place among a simulator's words.
    pub fn number(self) -> usize {
        self.0 as usize
    }

    fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> {
        (0..count as u32).map(Self)
    }
}

impl<T> Index<Word> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, word: Word) -> &T {
        &self[word.0 as usize]
    }
}

impl<T> Index<Word> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, word: Word) -> &T {
        &self[..][word]
    }
}

impl<T> IndexMut<Word> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, word: Word) -> &mut T {
        &mut self[word.0 as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    Constant(u64),
    /// An input or a register, and its first value.
    Held(u64),
    Operation(Operation, Word, Word),
    /// The second if the first is not 0, and else the third.
    Choice(Word, Word, Word),
    Case(Word, Rc<Cases>),
    /// The number of a memory, and an address within it.
    Read(u32, Word),
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Cases {
    /// In the order of their labels.
    arms: Vec<(u64, Word)>,
    otherwise: Word,
}

impl Cases {
    fn taken_by(&self, subject: u64) -> Word {
        let found = self.arms.binary_search_by_key(&subject, |arm| arm.0);
        found.map_or(self.otherwise, |arm| self.arms[arm].1)
    }

    fn words(&self) -> impl Iterator<Item = Word> {
        self.arms.iter().map(|arm| arm.1).chain([self.otherwise])
    }
}

impl Node {
    fn operands(&self) -> Vec<Word> {
        match *self {
            Self::Constant(_) | Self::Held(_) => Vec::new(),
            Self::Operation(_, a, b) => vec![a, b],
            Self::Choice(condition, then, otherwise) => vec![condition, then, otherwise],
            Self::Case(subject, ref cases) => [subject].into_iter().chain(cases.words()).collect(),
            Self::Read(_, address) => vec![address],
        }
    }
}

/// Sums and products wrap, a shift by 64 or more gives 0, and a comparison gives 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// The upper word of the product.
    MultiplyHigh,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Less,
}

impl Operation {
    #[inline]
    fn apply(self, a: u64, b: u64) -> u64 {
        let amount = b.min(u64::BITS.into()) as u32;
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::MultiplyHigh => ((u128::from(a) * u128::from(b)) >> u64::BITS) as u64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.unbounded_shl(amount),
            Self::ShiftRight => a.unbounded_shr(amount),
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Netlist {
    nodes: Vec<Node>,
    /// For each node, the bits that can ever be set.
    masks: Vec<u64>,
    registers: Vec<Register>,
    clears: Vec<Clear>,
    memories: Vec<Memory>,
    /// What the memories hold at first, one after the other.
    contents: Vec<u64>,
    watches: Vec<Watch>,
    /// The registers that are made to take a signal from another clock.
    crossings: HashSet<Word>,
    /// The memories that the chip starts with any contents.
    junk_memories: BTreeSet<u32>,
    /// A block's own come before those of its parts, so the ports are first.
    pub signals: Vec<Named>,
}

#[derive(Clone)]
struct Register {
    name: Rc<str>,
    held: Word,
    /// It takes `next` when this rises.
    clock: Word,
    next: Word,
}

/// An asynchronous reset. The logic around its register does the same for one that lasts until an edge, so only the
/// interpreter, which can be given a shorter pulse, needs to know of it.
#[derive(Clone, Copy)]
struct Clear {
    held: Word,
    when: Word,
    start: Word,
}

#[derive(Clone)]
struct Memory {
    name: Rc<str>,
    /// Its place in `contents`. It has a word for every address.
    place: Range<usize>,
    mask: u64,
    write: Option<Write>,
}

/// A memory's write port.
#[derive(Clone, Copy)]
pub struct Write {
    pub clock: Word,
    pub enable: Word,
    pub address: Word,
    pub data: Word,
}

#[derive(Clone)]
struct Watch {
    when: Word,
    reached: Word,
    values: Vec<Vec<Word>>,
    purpose: Purpose,
    source: Option<Source>,
    is_in_a_part: bool,
    say: Say,
}

impl Watch {
    /// It looks only at what the clock is about to sample, so the inputs may change after an edge.
    fn awaits_an_edge(&self) -> bool {
        matches!(
            self.purpose,
            Purpose::Print | Purpose::Assumption | Purpose::Obligation
        )
    }
}

/// A signal, a field of one, or a kernel's variable.
#[derive(Clone, Debug)]
pub struct Named {
    /// As in Rust: `timer.count.q`, `io.held.left`.
    pub name: String,
    pub width: usize,
    pub role: Role,
    /// The names of its values, if it is an enum.
    pub variants: Variants,
    pub is_signed: bool,
    /// The circuit relies on its being no more than this.
    pub most: Option<BigUint>,
    /// Where it is last assigned.
    pub source: Option<Source>,
    /// The lowest first.
    pub words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Of the outermost block.
    Input,
    Output,
    /// A `Reg`, or a `DFF`'s `q`.
    Register,
    /// A `let`, or a local signal.
    Variable,
    /// A port of a part.
    Inner,
}

impl Netlist {
    pub fn find(&self, name: &str) -> Option<&Named> {
        self.signals.iter().find(|signal| signal.name == name)
    }

    /// Whether it is an input or a register, and so can be set.
    pub fn is_held(&self, word: Word) -> bool {
        matches!(self.nodes[word], Node::Held(_))
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Named> {
        (self.signals.iter()).filter(move |signal| signal.role == role)
    }
}

/// `width` ones, for a width up to a word's.
pub fn ones(width: usize) -> u64 {
    !u64::MAX.unbounded_shl(width as u32)
}

/// The number that these words make. The lowest comes first.
pub(crate) fn joined(words: impl DoubleEndedIterator<Item = u64>) -> BigUint {
    words.rfold(BigUint::ZERO, |high, word| {
        high << WORD_BITS | BigUint::from(word)
    })
}
