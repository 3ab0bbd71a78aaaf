//! Finds the inputs that several flip-flops sample. A pin can change between their samples, and they then disagree.

use super::Operation::{And, Or, ShiftLeft, ShiftRight, Xor};
use super::{Netlist, Node, Role, WORD_BITS, Word};
use crate::circuit::CLOCK;

/// So many registers are named.
const MOST_NAMES: usize = 4;

impl Netlist {
    /// A sentence for each input of which some bit reaches more than one flip-flop of the main clock.
    pub fn races(&self) -> Vec<String> {
        let Some(clock) = self.find(CLOCK).map(|input| input.words[0]) else {
            return Vec::new();
        };
        let inputs = self.with_role(Role::Input);
        let race = |input: &super::Named| {
            let bits = (0..input.width).map(|bit| (input.words[bit / WORD_BITS], bit % WORD_BITS));
            let mut takers =
                Vec::from_iter(bits.flat_map(|(word, bit)| self.racing_takers(word, bit, clock)));
            takers.sort();
            takers.dedup();
            let (count, names) = (
                takers.len(),
                takers[..takers.len().min(MOST_NAMES)].join("`, `"),
            );
            let takers = match count {
                0 => return None,
                1 => format!("several bits of `{names}`"),
                2..=MOST_NAMES => format!("`{names}`"),
                _ => format!("`{names}` and {} more", count - MOST_NAMES),
            };
            Some(format!(
                "the input `{}` reaches {takers} with no synchronizer, so on the chip they may disagree about a change of it: \
                 pass it through a `Synchronizer` or a `Debouncer`",
                input.name
            ))
        };
        inputs.filter_map(race).collect()
    }

    /// The registers and memories on `clock` that one bit of an input reaches, unless that is a single flip-flop.
    fn racing_takers(&self, input: Word, bit: usize, clock: Word) -> Vec<&str> {
        let reached = self.reached_by(input, bit);
        let is_own = |edge| self.clock_behind(edge) == Some(clock);
        let registers = self.registers.iter().filter(|it| is_own(it.clock));
        let mut takers = Vec::from_iter(registers.map(|it| (&*it.name, reached[it.next])));
        for memory in &self.memories {
            for write in memory.write.iter().filter(|write| is_own(write.clock)) {
                let is_steered = reached[write.enable] | reached[write.address] != 0;
                takers.push((
                    &memory.name,
                    if is_steered {
                        memory.mask
                    } else {
                        reached[write.data]
                    },
                ));
            }
        }
        let flip_flops: u32 = takers.iter().map(|(_, bits)| bits.count_ones()).sum();
        takers.retain(|&(_, bits)| bits != 0 && flip_flops > 1);
        takers.into_iter().map(|(name, _)| name).collect()
    }

    /// For each node, its bits that may depend on this bit of `input`.
    fn reached_by(&self, input: Word, bit: usize) -> Vec<u64> {
        let mut reached: Vec<u64> = Vec::with_capacity(self.nodes.len());
        for (word, node) in Word::all(self.nodes.len()).zip(&self.nodes) {
            let is_fixed = |word: Word| matches!(self.nodes[word], Node::Constant(_));
            let bits = match *node {
                _ if word == input => 1 << bit,
                Node::Operation(And | Or | Xor, a, b) => reached[a] | reached[b],
                Node::Operation(shift @ (ShiftLeft | ShiftRight), a, by) if is_fixed(by) => {
                    shift.apply(reached[a], self.masks[by])
                }
                Node::Choice(condition, a, b) if reached[condition] == 0 => reached[a] | reached[b],
                Node::Case(subject, ref cases) if reached[subject] == 0 => {
                    cases.words().fold(0, |bits, arm| bits | reached[arm])
                }
                _ if node.operands().into_iter().any(|it| reached[it] != 0) => u64::MAX,
                _ => 0,
            };
            reached.push(bits & self.masks[word]);
        }
        reached
    }
}
