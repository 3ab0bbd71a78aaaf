//! Makes a netlist node by node. What is constant is folded, and equal nodes are shared.

use std::collections::HashMap;
use std::rc::Rc;

use super::Operation::{self, *};
use super::{Cases, Clear, Memory, Named, Netlist, Node, Register, WORD_BITS, Word, Write, ones};

#[derive(Default)]
pub struct Builder {
    pub(super) netlist: Netlist,
    /// How many operations it was asked for, after folding and before sharing.
    pub(super) requests: usize,
    known: HashMap<Node, Word>,
}

impl Builder {
    pub fn finish(self) -> Netlist {
        self.netlist
    }

    pub fn name(&mut self, signal: Named) {
        self.netlist.signals.push(signal);
    }

    pub fn constant(&mut self, value: u64) -> Word {
        self.shared(Node::Constant(value), value)
    }

    /// An input, or the output of a register that is yet to be `clock`ed.
    pub fn held(&mut self, first_value: u64, width: usize) -> Word {
        self.push(Node::Held(first_value), ones(width))
    }

    /// Makes `held` a register, which takes `next` when `clock` rises.
    pub fn clock(&mut self, name: &Rc<str>, held: Word, clock: Word, next: Word) {
        self.netlist.registers.push(Register {
            name: name.clone(),
            held,
            clock,
            next,
        });
    }

    /// The register `held` takes `start` whenever `when` is high, with or without an edge.
    pub fn clear(&mut self, held: Word, when: Word, start: Word) {
        self.netlist.clears.push(Clear { held, when, start });
    }

    /// Adds a memory, whose length is a power of two, and returns its number.
    pub fn memory(&mut self, name: &Rc<str>, width: usize, words: &[u64]) -> u32 {
        assert!(words.len().is_power_of_two(), "every address has a word");
        let start = self.netlist.contents.len();
        self.netlist.contents.extend(words);
        self.netlist.memories.push(Memory {
            name: name.clone(),
            place: start..start + words.len(),
            mask: ones(width),
            write: None,
        });
        self.netlist.memories.len() as u32 - 1
    }

    /// The word at `address`, at once. Behind a register, it is the word from before that edge's write.
    pub fn read(&mut self, memory: u32, address: Word) -> Word {
        let address = self.within(memory, address);
        let mask = self.netlist.memories[memory as usize].mask;
        self.shared(Node::Read(memory, address), mask)
    }

    pub fn write(&mut self, memory: u32, port: Write) {
        let address = self.within(memory, port.address);
        self.netlist.memories[memory as usize].write = Some(Write { address, ..port });
    }

    fn within(&mut self, memory: u32, address: Word) -> Word {
        let length = self.netlist.memories[memory as usize].place.len();
        self.with(And, address, length as u64 - 1)
    }

    pub fn value(&self, word: Word) -> Option<u64> {
        match self.netlist.nodes[word] {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// An operation with a constant on its right.
    pub fn with(&mut self, operation: Operation, a: Word, b: u64) -> Word {
        let b = self.constant(b);
        self.operation(operation, a, b)
    }

    pub fn operation(&mut self, operation: Operation, a: Word, b: Word) -> Word {
        let commutes = !matches!(operation, Subtract | ShiftLeft | ShiftRight | Less);
        let rank = |word| (self.value(word).is_some(), word);
        let (a, b) = if commutes && rank(a) > rank(b) {
            (b, a)
        } else {
            (a, b)
        };
        if let (Some(a), Some(b)) = (self.value(a), self.value(b)) {
            return self.constant(operation.apply(a, b));
        }
        match (
            self.mask_of(operation, a, b),
            self.shortened(operation, a, b),
        ) {
            (0, _) => self.constant(0),
            (_, Some(shorter)) => shorter,
            (mask, None) => {
                self.requests += 1;
                self.shared(Node::Operation(operation, a, b), mask)
            }
        }
    }

    /// The bits that the result can have.
    fn mask_of(&self, operation: Operation, a: Word, b: Word) -> u64 {
        let up_to = |most: Option<u64>| {
            most.map_or(u64::MAX, |most| {
                u64::MAX.unbounded_shr(most.leading_zeros())
            })
        };
        let (is_fixed, a, b) = (self.value(b).is_some(), self.mask(a), self.mask(b));
        match operation {
            Add => up_to(a.checked_add(b)),
            Multiply => up_to(a.checked_mul(b)),
            MultiplyHigh => up_to(Some(operation.apply(a, b))),
            And => a & b,
            Or | Xor => a | b,
            ShiftLeft | ShiftRight if is_fixed || a == 0 => operation.apply(a, b),
            ShiftRight => up_to(Some(a)),
            Subtract | ShiftLeft => u64::MAX,
            Equal => 1,
            Less => (b != 0).into(),
        }
    }

    fn shortened(&mut self, operation: Operation, a: Word, b: Word) -> Option<Word> {
        let mask = self.mask(a);
        Some(match (operation, self.value(b)) {
            (And | Or, _) if a == b => a,
            (Xor | Subtract | Less, _) if a == b => self.constant(0),
            (Equal, _) if a == b => self.constant(1),
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, Some(0)) => a,
            (Multiply, Some(1)) => a,
            (And, Some(kept)) if mask & !kept == 0 => a,
            (Or, Some(set)) if mask & !set == 0 => b,
            (Equal, Some(value)) if value & !mask != 0 => self.constant(0),
            (Equal, Some(value)) if mask == 1 => self.with(Xor, a, value ^ 1),
            (Less, Some(limit)) if mask < limit => self.constant(1),
            (And | Xor, Some(outer)) => match self.with_a_constant(a)? {
                (same, inner, value) if same == operation => {
                    self.with(operation, inner, operation.apply(value, outer))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The parts of an operation that has a constant on its right.
    fn with_a_constant(&self, word: Word) -> Option<(Operation, Word, u64)> {
        match self.netlist.nodes[word] {
            Node::Operation(operation, a, b) => Some((operation, a, self.value(b)?)),
            _ => None,
        }
    }

    /// `width` bits from `low` up. It looks through the shifts and ors that put a word together.
    pub fn bits(&mut self, mut word: Word, mut low: usize, width: usize) -> Word {
        loop {
            let wanted = ones(width) << low;
            (word, low) = match (&self.netlist.nodes[word], self.with_a_constant(word)) {
                (&Node::Operation(Or, a, b), _) if self.mask(a) & wanted == 0 => (b, low),
                (&Node::Operation(Or, a, b), _) if self.mask(b) & wanted == 0 => (a, low),
                (&Node::Operation(Or, a, b), _)
                    if self.mask(a) & self.mask(b) == 0 && self.mask(word) & !wanted != 0 =>
                {
                    let [a, b] = [a, b].map(|part| self.bits(part, low, width));
                    return self.operation(Or, a, b);
                }
                (_, Some((ShiftLeft, a, by))) if low < by as usize && low + width <= WORD_BITS => {
                    let zeros = by as usize - low;
                    let part = self.bits(a, 0, width.saturating_sub(zeros));
                    return self.with(ShiftLeft, part, zeros as u64);
                }
                (_, Some((And, a, kept))) if wanted & !kept == 0 => (a, low),
                (_, Some((ShiftLeft, a, by))) if by as usize <= low && low + width <= WORD_BITS => {
                    (a, low - by as usize)
                }
                (_, Some((ShiftRight, a, by))) if low + (by as usize) < WORD_BITS => {
                    (a, low + by as usize)
                }
                _ => break,
            };
        }
        let shifted = self.with(ShiftRight, word, low as u64);
        self.with(And, shifted, ones(width))
    }

    /// Of one bit.
    pub fn not(&mut self, bit: Word) -> Word {
        self.with(Xor, bit, 1)
    }

    /// `then` if `condition` is not 0, and else `otherwise`.
    pub fn choose(&mut self, condition: Word, then: Word, otherwise: Word) -> Word {
        let is_a_bit = self.mask(condition) == 1;
        match (self.value(condition), self.with_a_constant(condition)) {
            (Some(0), _) => return otherwise,
            (Some(_), _) => return then,
            (_, Some((Xor, plain, 1))) if is_a_bit => return self.choose(plain, otherwise, then),
            _ => {}
        }
        match (self.value(then), self.value(otherwise)) {
            _ if then == otherwise => then,
            (Some(1), Some(0)) if is_a_bit => condition,
            (Some(0), Some(1)) if is_a_bit => self.not(condition),
            _ => {
                let mask = self.mask(then) | self.mask(otherwise);
                self.shared(Node::Choice(condition, then, otherwise), mask)
            }
        }
    }

    /// The first of `arms` whose label `subject` has, or else `otherwise`.
    pub fn case(&mut self, subject: Word, mut arms: Vec<(u64, Word)>, otherwise: Word) -> Word {
        arms.sort_by_key(|arm| arm.0);
        arms.dedup_by_key(|arm| arm.0);
        arms.retain(|arm| arm.1 != otherwise);
        let cases = Cases { arms, otherwise };
        match (self.value(subject), &cases.arms[..]) {
            (Some(value), _) => cases.taken_by(value),
            (_, []) => otherwise,
            (_, &[(label, then)]) => {
                let matches = self.with(Equal, subject, label);
                self.choose(matches, then, otherwise)
            }
            _ => {
                let mask = cases.words().fold(0, |mask, word| mask | self.mask(word));
                self.shared(Node::Case(subject, Rc::new(cases)), mask)
            }
        }
    }

    pub(super) fn mask(&self, word: Word) -> u64 {
        self.netlist.masks[word]
    }

    fn shared(&mut self, node: Node, mask: u64) -> Word {
        if let Some(&word) = self.known.get(&node) {
            return word;
        }
        let word = self.push(node.clone(), mask);
        self.known.insert(node, word);
        word
    }

    fn push(&mut self, node: Node, mask: u64) -> Word {
        self.netlist.nodes.push(node);
        self.netlist.masks.push(mask);
        Word(self.netlist.nodes.len() as u32 - 1)
    }
}
