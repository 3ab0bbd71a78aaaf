//! Works out many bits of a word at once, where a kernel's loop has made each by the same logic.
//!
//! Each bit's logic is taken apart into gates. Bits whose gates have one shape become *lanes* of word operations.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::super::Operation::{self, *};
use super::super::{Builder, Netlist, Node, WORD_BITS, Word};

const FEWEST_LANES: usize = 8;
/// A wider sum or comparison is quicker whole than as gates.
const WIDEST_OPERAND: u64 = 0xff;
/// Logic further back is taken as it is, which spares the stack.
const DEEPEST_LOGIC: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    Level(bool),
    /// One bit of a word.
    Source(Word, usize),
    /// An `And`, an `Or` or an `Xor` of two gates, by their numbers.
    Join(Operation, usize, usize),
}

const LOW: usize = 0;
const HIGH: usize = 1;

/// A word, and how far it is shifted to the left.
pub(super) type Shifted = (Word, usize);
/// A bit's place in the word, and its gate.
type Lane = (usize, usize);

pub(super) struct Packer<'a> {
    old: &'a Netlist,
    builder: &'a mut Builder,
    /// What each word of `old` is in the builder.
    new: &'a [Word],
    /// Each with its shape. Two have the same if they differ only in their sources.
    gates: Vec<(Gate, usize)>,
    numbers: HashMap<Gate, usize>,
    shapes: HashMap<(Operation, usize, usize), usize>,
    /// The gates of each word's bits, from the lowest to the highest that can be set.
    bits: HashMap<Word, Vec<usize>>,
    /// The words that were taken apart.
    opened: HashSet<Word>,
    packed: HashMap<Vec<Lane>, Word>,
}

const SOURCE_SHAPE: usize = 2;

impl<'a> Packer<'a> {
    /// Takes from the operands of one long `|` those that are quicker as lanes, and returns them joined, in a few words.
    pub(super) fn pack(
        old: &'a Netlist,
        builder: &'a mut Builder,
        new: &'a [Word],
        operands: &mut Vec<Shifted>,
        is_hot: &dyn Fn(Word) -> bool,
    ) -> Vec<Word> {
        if operands.iter().filter(|it| is_hot(it.0)).count() < FEWEST_LANES {
            return Vec::new();
        }
        let mut this = Self {
            old,
            builder,
            new,
            gates: vec![(Gate::Level(false), LOW), (Gate::Level(true), HIGH)],
            numbers: HashMap::new(),
            shapes: HashMap::new(),
            bits: HashMap::new(),
            opened: HashSet::new(),
            packed: HashMap::new(),
        };
        let mut alike = BTreeMap::<usize, Vec<(Word, Lane)>>::new();
        for &(word, shift) in operands.iter() {
            let place = old.masks[word].trailing_zeros() as usize + shift;
            if old.masks[word].is_power_of_two() && place < WORD_BITS {
                let gate = this.bits_of(word, 0)[place - shift];
                let lanes = alike.entry(this.gates[gate].1).or_default();
                if lanes.iter().all(|(_, lane)| lane.0 != place) {
                    lanes.push((word, (place, gate)));
                }
            }
        }
        let mut packed = Vec::new();
        for all in alike.into_values() {
            let hot = Vec::from_iter(all.iter().copied().filter(|it| is_hot(it.0)));
            let work = this.work_for(hot.iter().map(|it| it.0).collect());
            for lanes in [&all, &hot]
                .into_iter()
                .filter(|it| it.len() >= FEWEST_LANES)
            {
                this.packed.clear();
                let before = this.builder.requests;
                let word = this.together(&Vec::from_iter(lanes.iter().map(|it| it.1)));
                if this.builder.requests - before < work {
                    for &(word, (place, _)) in lanes {
                        let shift = place - old.masks[word].trailing_zeros() as usize;
                        operands.retain(|&operand| operand != (word, shift));
                    }
                    packed.push(word);
                    break;
                }
            }
        }
        packed
    }

    /// How many operations these words take one by one.
    fn work_for(&self, mut pending: Vec<Word>) -> usize {
        let (joins, mut seen) = (2 * pending.len(), HashSet::new());
        while let Some(word) = pending.pop() {
            if self.opened.contains(&word) && seen.insert(word) {
                pending.extend(self.old.nodes[word].operands());
            }
        }
        joins + seen.len()
    }

    fn value(&self, word: Word) -> Option<u64> {
        matches!(self.old.nodes[word], Node::Constant(_)).then_some(self.old.masks[word])
    }

    fn gate(&mut self, gate: Gate) -> usize {
        let shape = match gate {
            Gate::Join(operation, a, b) => {
                let new = SOURCE_SHAPE + 1 + self.shapes.len();
                *(self
                    .shapes
                    .entry((operation, self.gates[a].1, self.gates[b].1)))
                .or_insert(new)
            }
            _ => SOURCE_SHAPE,
        };
        *self.numbers.entry(gate).or_insert_with(|| {
            self.gates.push((gate, shape));
            self.gates.len() - 1
        })
    }

    fn join(&mut self, operation: Operation, mut a: usize, mut b: usize) -> usize {
        if self.gates[a].1 > self.gates[b].1 {
            (a, b) = (b, a);
        }
        match (operation, self.gates[b].0) {
            (Xor, Gate::Join(Xor, same, other) | Gate::Join(Xor, other, same)) if same == a => {
                return other;
            }
            _ => {}
        }
        match (operation, a) {
            (And, LOW) | (Or, HIGH) => a,
            (And, HIGH) | (Or | Xor, LOW) => b,
            (Xor, HIGH) if b == HIGH => LOW,
            _ => self.gate(Gate::Join(operation, a, b)),
        }
    }

    fn any(&mut self, bits: Vec<usize>) -> usize {
        bits.into_iter()
            .fold(LOW, |any, bit| self.join(Or, any, bit))
    }

    fn bits_of(&mut self, word: Word, depth: usize) -> Vec<usize> {
        if let Some(known) = self.bits.get(&word) {
            return known.clone();
        }
        let mask = self.old.masks[word];
        let width = WORD_BITS - mask.leading_zeros() as usize;
        let opened = (depth < DEEPEST_LOGIC)
            .then(|| self.open(word, width, depth + 1))
            .flatten();
        self.opened.extend(opened.is_some().then_some(word));
        let bits = Vec::from_iter((0..width).map(|bit| match &opened {
            _ if mask >> bit & 1 == 0 => LOW,
            _ if self.value(word).is_some() => HIGH,
            Some(gates) => gates[bit],
            None => self.gate(Gate::Source(word, bit)),
        }));
        self.bits.insert(word, bits.clone());
        bits
    }

    /// The gates of a node's lowest `width` bits, unless it is better left whole.
    fn open(&mut self, word: Word, width: usize, depth: usize) -> Option<Vec<usize>> {
        let node = self.old.nodes[word].clone();
        let is_narrow = |word| self.old.masks[word] <= WIDEST_OPERAND;
        let can_open = match node {
            Node::Operation(And | Or | Xor, ..) => true,
            Node::Operation(ShiftLeft | ShiftRight, _, by) => self.value(by).is_some(),
            Node::Operation(Add | Equal | Less, a, b) => is_narrow(a) && is_narrow(b),
            Node::Choice(condition, ..) => is_narrow(condition),
            Node::Case(subject, _) => is_narrow(subject) && width == 1,
            _ => false,
        };
        let operands = can_open.then(|| node.operands())?;
        let rows = Vec::from_iter(operands.iter().map(|&it| self.bits_of(it, depth)));
        let at = |row: usize, bit: usize| rows[row].get(bit).copied().unwrap_or(LOW);
        let longest = rows[0].len().max(rows[1].len());
        let by = self.value(operands[1]).unwrap_or(0) as usize;
        let mut carry = LOW;
        let gate = |bit: usize| match node {
            Node::Operation(ShiftLeft, ..) => at(0, bit.wrapping_sub(by)),
            Node::Operation(ShiftRight, ..) => at(0, bit + by),
            Node::Operation(Add, ..) => {
                let half = self.join(Xor, at(0, bit), at(1, bit));
                let sum = self.join(Xor, half, carry);
                let (made, passed) = (
                    self.join(And, at(0, bit), at(1, bit)),
                    self.join(And, half, carry),
                );
                carry = self.join(Or, made, passed);
                sum
            }
            Node::Operation(Equal, ..) => self.equal(&rows[0], &|bit| at(1, bit), longest),
            Node::Operation(Less, ..) => (0..longest).fold(LOW, |below, bit| {
                let differs = self.join(Xor, at(0, bit), at(1, bit));
                self.choose(differs, at(1, bit), below)
            }),
            Node::Operation(bitwise, ..) => self.join(bitwise, at(0, bit), at(1, bit)),
            Node::Case(_, ref cases) => {
                let arms = cases.arms.iter().enumerate();
                arms.fold(at(rows.len() - 1, bit), |rest, (arm, &(label, _))| {
                    let matches =
                        self.equal(&rows[0], &|bit| (label >> bit & 1) as usize, WORD_BITS);
                    self.choose(matches, at(1 + arm, bit), rest)
                })
            }
            _ => {
                let condition = self.any(rows[0].clone());
                self.choose(condition, at(1, bit), at(2, bit))
            }
        };
        Some((0..width).map(gate).collect())
    }

    fn equal(&mut self, a: &[usize], b: &dyn Fn(usize) -> usize, width: usize) -> usize {
        let differences = (0..width).map(|bit| self.join(Xor, *a.get(bit).unwrap_or(&LOW), b(bit)));
        let differences = differences.collect();
        let differs = self.any(differences);
        self.join(Xor, differs, HIGH)
    }

    fn choose(&mut self, condition: usize, then: usize, otherwise: usize) -> usize {
        let difference = self.join(Xor, then, otherwise);
        let change = self.join(And, condition, difference);
        self.join(Xor, otherwise, change)
    }

    /// A word with each lane's gate at its place, and zeros elsewhere. The gates have one shape.
    fn together(&mut self, lanes: &[Lane]) -> Word {
        if let Some(&known) = self.packed.get(lanes) {
            return known;
        }
        let (mut sources, mut lefts, mut rights) = (Vec::new(), Vec::new(), Vec::new());
        for &(place, gate) in lanes {
            match self.gates[gate].0 {
                Gate::Level(_) => {}
                Gate::Source(word, bit) => sources.push((place, self.new[word], bit)),
                Gate::Join(_, a, b) => {
                    lefts.push((place, a));
                    rights.push((place, b));
                }
            }
        }
        let word = match self.gates[lanes[0].1].0 {
            Gate::Level(high) => {
                (self.builder).constant(lanes.iter().map(|it| u64::from(high) << it.0).sum())
            }
            Gate::Source(..) => self.gather(sources.into_iter()),
            Gate::Join(operation, ..) => {
                let (a, b) = (self.together(&lefts), self.together(&rights));
                self.builder.operation(operation, a, b)
            }
        };
        self.packed.insert(lanes.into(), word);
        word
    }

    /// Each is a place, and the word and the bit that go there. Those that move equally far move together.
    fn gather(&mut self, bits: impl Iterator<Item = (usize, Word, usize)>) -> Word {
        let mut moves = BTreeMap::<(Word, isize), u64>::new();
        for (place, word, bit) in bits {
            *moves
                .entry((word, place as isize - bit as isize))
                .or_default() |= 1 << bit;
        }
        let builder = &mut *self.builder;
        (moves.into_iter()).fold(builder.constant(0), |all, ((word, distance), mask)| {
            let (low, span) = (
                mask.trailing_zeros(),
                mask.ilog2() + 1 - mask.trailing_zeros(),
            );
            let run = builder.bits(word, low as usize, span as usize);
            let run = builder.with(And, run, mask >> low);
            let moved = builder.with(ShiftLeft, run, (low as isize + distance) as u64);
            builder.operation(Or, all, moved)
        })
    }
}
