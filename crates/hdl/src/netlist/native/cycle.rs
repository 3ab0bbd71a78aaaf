//! Rewrites a netlist so that each register takes its value for a whole cycle in one step.
//!
//! On the way it gathers the quiet operands of each long `|`, `&` and `^`, so that those are worked out apart.

use super::super::Operation::{self, And, Equal, Or, ShiftLeft, Xor};
use super::super::{Builder, Netlist, Node, Word, Write};
use super::lanes::Packer;
use super::zones::Rates;

pub(super) struct Cycle {
    /// It has the same registers and memories, in the same order, and its clocks mean nothing.
    pub(super) netlist: Netlist,
    pub(super) rates: Rates,
    /// What each of the old words is now, while the clock is low.
    pub(super) words: Vec<Word>,
    /// Some kernel has something to say.
    pub(super) alarm: Word,
}

impl Cycle {
    pub(super) fn of(old: &Netlist, rates: &Rates, kept: &[Word]) -> Self {
        let mut copier = Copier::new(old, rates, kept);
        let clock = old.main_clock();
        let low = copier.copy(&mut |builder, word, first| match Some(word) == clock {
            true => builder.constant(0),
            false => builder.held(first, old.masks[word].count_ones() as usize),
        });
        let rises = |edge: Word| Some(edge) == clock;
        let falls = |edge: Word| !rises(edge) && old.clock_behind(edge) == clock;

        let builder = &mut copier.builder;
        let zero = builder.constant(0);
        for (memory, old) in (0..).zip(&old.memories) {
            if let Some(write) = old.write.filter(|write| rises(write.clock)) {
                // These choices keep a write's logic from being worked out while it is off.
                let enable = low[write.enable];
                let [address, data] =
                    [write.address, write.data].map(|word| builder.choose(enable, low[word], zero));
                let port = Write {
                    clock: zero,
                    enable,
                    address,
                    data,
                };
                builder.write(memory, port);
            }
        }
        let mut risen = low.clone();
        for register in old.registers.iter().filter(|it| rises(it.clock)) {
            risen[register.held] = low[register.next];
        }
        let high = old.registers.iter().any(|it| falls(it.clock)).then(|| {
            copier.copy(&mut |builder, word, _| match Some(word) == clock {
                true => builder.constant(1),
                false => risen[word],
            })
        });
        let builder = &mut copier.builder;
        for register in &old.registers {
            let clear = (old.clears.iter())
                .find(|clear| !rises(register.clock) && clear.held == register.held);
            let next = match (&high, clear) {
                (Some(high), _) if falls(register.clock) => high[register.next],
                // Another clock rests meanwhile, but its registers' reset does not.
                (_, Some(it)) => builder.choose(low[it.when], low[it.start], low[it.held]),
                _ => risen[register.held],
            };
            builder.clock(&register.name, low[register.held], zero, next);
        }
        let mut alarm = zero;
        for watch in &old.watches {
            // With a falling edge, the state between the edges is one of its own.
            let between = high.iter().filter(|_| !watch.awaits_an_edge());
            for words in between.chain([&low]) {
                alarm = builder.operation(Or, alarm, words[watch.when]);
            }
        }
        copier.estimate_rates();
        Self {
            netlist: copier.builder.finish(),
            rates: copier.new_rates,
            words: low,
            alarm,
        }
    }
}

struct Copier<'a> {
    old: &'a Netlist,
    rates: &'a Rates,
    /// The nodes that are only an operand of one more such operation.
    is_in_a_chain: Vec<bool>,
    builder: Builder,
    new_rates: Rates,
}

impl<'a> Copier<'a> {
    fn new(old: &'a Netlist, rates: &'a Rates, kept: &[Word]) -> Self {
        let mut uses = vec![0_usize; old.nodes.len()];
        let writes = old.memories.iter().filter_map(|memory| memory.write);
        let sinks = (writes.flat_map(|it| [it.enable, it.address, it.data]))
            .chain(old.registers.iter().map(|register| register.next))
            .chain(old.clears.iter().map(|clear| clear.when))
            .chain(old.watches.iter().map(|watch| watch.when));
        sinks
            .chain(kept.iter().copied())
            .for_each(|word| uses[word] = 2);
        for word in Word::all(old.nodes.len()).rev() {
            let (node, is_used) = (&old.nodes[word], uses[word] > 0);
            for operand in node.operands().into_iter().filter(|_| is_used) {
                // One bit is quicker to shift once.
                let is_a_shifted_bit =
                    matches!(node, Node::Operation(ShiftLeft, ..)) && old.masks[operand] == 1;
                let kind = chained(old, word).filter(|_| !is_a_shifted_bit);
                let is_alike = kind.is_some() && kind == chained(old, operand);
                uses[operand] += if is_alike { 1 } else { 2 };
            }
        }
        let mut builder = Builder::default();
        builder.netlist.memories = old.memories.clone();
        (builder.netlist.memories.iter_mut()).for_each(|memory| memory.write = None);
        Self {
            old,
            rates,
            is_in_a_chain: uses.into_iter().map(|uses| uses == 1).collect(),
            builder,
            new_rates: Rates::default(),
        }
    }

    /// Copies every node, with `held` for the inputs and registers. A memory is read as any write port leaves it.
    fn copy(&mut self, held: &mut dyn FnMut(&mut Builder, Word, u64) -> Word) -> Vec<Word> {
        let mut new: Vec<Word> = Vec::new();
        for word in Word::all(self.old.nodes.len()) {
            let builder = &mut self.builder;
            let known = builder.netlist.nodes.len();
            let is_a_hot_end = !self.is_in_a_chain[word] && self.rates.is_hot(self.old, word);
            let chain = chained(self.old, word).filter(|_| is_a_hot_end);
            let copy = match self.old.nodes[word] {
                Node::Constant(value) => builder.constant(value),
                Node::Held(first) => held(builder, word, first),
                Node::Operation(operation, a, b) => match chain {
                    Some(chain) => self.regrouped(word, chain, &new),
                    None => builder.operation(operation, new[a], new[b]),
                },
                Node::Choice(condition, a, b) => builder.choose(new[condition], new[a], new[b]),
                Node::Case(subject, ref cases) => {
                    let arms = cases.arms.iter().map(|&(label, arm)| (label, new[arm]));
                    builder.case(new[subject], arms.collect(), new[cases.otherwise])
                }
                Node::Read(memory, address) => self.read(memory, new[address]),
            };
            self.estimate_rates();
            if copy.0 as usize >= known {
                self.new_rates.0[copy] = self.rates.0[word];
            }
            new.push(copy);
        }
        new
    }

    fn read(&mut self, memory: u32, address: Word) -> Word {
        let builder = &mut self.builder;
        let stored = builder.read(memory, address);
        let Some(write) = builder.netlist.memories[memory as usize].write else {
            return stored;
        };
        let is_same = builder.operation(Equal, write.address, address);
        let is_written = builder.operation(And, write.enable, is_same);
        builder.choose(is_written, write.data, stored)
    }

    fn regrouped(&mut self, root: Word, operation: Operation, new: &[Word]) -> Word {
        let (mut operands, mut pending) = (Vec::new(), vec![(root, 0)]);
        while let Some((word, shift)) = pending.pop() {
            match self.old.nodes[word] {
                Node::Operation(kind, a, b) if word == root || self.is_in_a_chain[word] => {
                    match kind {
                        ShiftLeft => pending.push((a, shift + self.old.masks[b] as usize)),
                        _ => pending.extend([(a, shift), (b, shift)]),
                    }
                }
                _ => operands.push((word, shift)),
            }
        }
        let is_hot = |word| self.rates.is_hot(self.old, word);
        let packed = match operation {
            Or => Packer::pack(self.old, &mut self.builder, new, &mut operands, &is_hot),
            _ => Vec::new(),
        };
        let (mut quiet, mut hot) = (None, None);
        let shifted = |(word, by)| {
            (
                self.builder.with(ShiftLeft, new[word], by as u64),
                is_hot(word),
            )
        };
        let operands = Vec::from_iter(operands.into_iter().map(shifted));
        for (word, is_hot) in operands
            .into_iter()
            .chain(packed.into_iter().map(|word| (word, true)))
        {
            let side = if is_hot { &mut hot } else { &mut quiet };
            *side = Some(side.map_or(word, |others| {
                self.builder.operation(operation, others, word)
            }));
        }
        let builder = &mut self.builder;
        let (Some(quiet), Some(hot)) = (quiet, hot) else {
            return quiet.or(hot).expect("an operation has operands");
        };
        // A quiet bit makes a branch that the processor foresees.
        let are_bits = builder.mask(quiet) | builder.mask(hot) == 1;
        let [zero, one] = [0, 1].map(|level| builder.constant(level));
        match operation {
            And if are_bits => builder.choose(quiet, hot, zero),
            Or if are_bits => builder.choose(quiet, one, hot),
            _ => builder.operation(operation, quiet, hot),
        }
    }

    /// A node that was not measured may change whenever an operand does.
    fn estimate_rates(&mut self) {
        let rates = &mut self.new_rates.0;
        for node in &self.builder.netlist.nodes[rates.len()..] {
            let sum: f32 = node.operands().into_iter().map(|word| rates[word]).sum();
            rates.push(sum.min(1.0));
        }
    }
}

/// The operation of the chains that a node can be in. A shift by a constant passes over a `|`.
fn chained(netlist: &Netlist, word: Word) -> Option<Operation> {
    match netlist.nodes[word] {
        Node::Operation(operation @ (And | Or | Xor), ..) => Some(operation),
        Node::Operation(ShiftLeft, _, by) if matches!(netlist.nodes[by], Node::Constant(_)) => {
            Some(Or)
        }
        _ => None,
    }
}
