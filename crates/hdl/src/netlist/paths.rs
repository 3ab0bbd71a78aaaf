//! The named signals that lie between two others, for a report whose tools have lost their names.

use super::Operation::{Add, And, Multiply, ShiftLeft, Subtract};
use super::{Named, Netlist, Node, Role, Word};

/// Ways are counted modulo this prime, since there may be more than any integer holds.
const MODULUS: u128 = (1 << 61) - 1;

impl Netlist {
    /// The signals through which every way from `start` to `end` leads, in their order. Either may be a register or a memory's block.
    pub fn signals_between(&self, start: &str, end: &str) -> Vec<&Named> {
        let (starts, ends) = (self.words_from(start), self.words_into(end));
        let words = || Word::all(self.nodes.len());
        let (mut from_start, mut to_end) = (vec![0; self.nodes.len()], vec![0; self.nodes.len()]);
        for word in words() {
            let ways: u128 = (self.nodes[word].operands().into_iter())
                .map(|it| from_start[it])
                .sum();
            from_start[word] = (ways + u128::from(starts.contains(&word))) % MODULUS;
        }
        for word in words().rev() {
            to_end[word] = (to_end[word] + u128::from(ends.contains(&word))) % MODULUS;
            let ways = to_end[word];
            (self.nodes[word].operands().into_iter()).for_each(|it| to_end[it] += ways);
        }
        let all = starts.iter().map(|&word| to_end[word]).sum::<u128>() % MODULUS;
        let is_on_all =
            |word: &Word| all != 0 && from_start[*word] * to_end[*word] % MODULUS == all;
        let named = |word: Word| {
            let is_it = |it: &&Named| matches!(it.words[..], [own] if self.unwrapped(own) == word);
            let signals = (self.signals.iter().filter(is_it)).filter(|it| it.source.is_some());
            // A part's output and the variables that take it are one node, which is made in the deepest block.
            let signal = signals.max_by_key(|it| {
                let (bits, depth) = (self.masks[it.words[0]], it.name.matches('.').count());
                (bits, depth, it.role == Role::Variable)
            })?;
            (!starts.contains(&word) && signal.name != end).then_some(signal)
        };
        words().filter(is_on_all).filter_map(named).collect()
    }

    /// Whether both are known, and no logic leads from the one to the other.
    pub fn are_apart(&self, start: &str, end: &str) -> bool {
        let (starts, ends) = (self.words_from(start), self.words_into(end));
        let mut is_reached: Vec<bool> = Vec::new();
        for (word, node) in Word::all(self.nodes.len()).zip(&self.nodes) {
            is_reached.push(
                starts.contains(&word) || node.operands().into_iter().any(|it| is_reached[it]),
            );
        }
        !starts.is_empty() && !ends.is_empty() && !ends.iter().any(|&word| is_reached[word])
    }

    fn words_from(&self, name: &str) -> Vec<Word> {
        let registers = self.registers.iter().filter(|it| &*it.name == name);
        let held = || registers.map(|register| register.held).collect();
        self.find(name).map_or_else(held, |signal| {
            Vec::from_iter(signal.words.iter().map(|&word| self.unwrapped(word)))
        })
    }

    /// A sum before it is cut to its width. Its low bits are taken from there, and so pass its name by.
    fn unwrapped(&self, word: Word) -> Word {
        let Node::Operation(And, whole, kept) = self.nodes[word] else {
            return word;
        };
        match (&self.nodes[whole], &self.nodes[kept]) {
            (Node::Operation(Add | Subtract | Multiply | ShiftLeft, ..), Node::Constant(_)) => {
                whole
            }
            _ => word,
        }
    }

    /// What a register or a memory samples, or else the signal itself.
    fn words_into(&self, name: &str) -> Vec<Word> {
        let own = self.words_from(name);
        let next = |word: &Word| {
            (self.registers.iter().find(|it| it.held == *word)).map_or(*word, |it| it.next)
        };
        let writes =
            (self.memories.iter().filter(|it| &*it.name == name)).filter_map(|it| it.write);
        let mut words = Vec::from_iter(own.iter().map(next));
        words.extend(writes.flat_map(|write| [write.enable, write.address, write.data]));
        words
    }
}
