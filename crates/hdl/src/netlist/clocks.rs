//! Which clock each register and memory follows.

use super::{Netlist, Node, Operation, Role, Word};
use crate::circuit::CLOCK;

impl Netlist {
    /// The clock whose rise, or whose fall, is the rise of `edge`. None if it stands still.
    pub(super) fn clock_behind(&self, edge: Word) -> Option<Word> {
        match self.nodes[edge] {
            Node::Constant(_) => None,
            Node::Operation(Operation::Xor, plain, one) if self.nodes[one] == Node::Constant(1) => {
                Some(plain)
            }
            _ => Some(edge),
        }
    }

    /// What rises to move each register, and each memory that is written.
    pub(super) fn edges(&self) -> impl Iterator<Item = Word> {
        let writes = self.memories.iter().filter_map(|memory| memory.write);
        let registers = self.registers.iter().map(|register| register.clock);
        registers.chain(writes.map(|write| write.clock))
    }

    /// Each that moves a register or a memory.
    pub fn clocks(&self) -> Vec<Word> {
        let mut clocks = Vec::from_iter(self.edges().filter_map(|edge| self.clock_behind(edge)));
        clocks.sort();
        clocks.dedup();
        clocks
    }

    /// The input called `clock`, or else the only clock if that is an input. None if nothing has a clock.
    pub fn main_clock(&self) -> Option<Word> {
        let (clocks, inputs) = (self.clocks(), || self.with_role(Role::Input));
        let named = inputs().find(|input| input.name == CLOCK && !clocks.is_empty());
        let only = || inputs().find(|input| clocks == [input.words[0]]);
        named.or_else(only).map(|input| input.words[0])
    }

    /// Of a signal that has this word: a register's, or else that of the deepest part, where it comes from.
    pub(super) fn name_of(&self, word: Word) -> Option<&str> {
        let named = self.signals.iter().filter(|it| it.words.contains(&word));
        let signal = named.min_by_key(|it| match it.role {
            Role::Register | Role::Input => 0,
            _ => usize::MAX - it.name.trim_end_matches(".next").matches('.').count(),
        });
        signal.map(|signal| signal.name.as_str())
    }
}
