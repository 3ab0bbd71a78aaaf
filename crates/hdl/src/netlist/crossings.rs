//! Refuses a signal that passes from one clock to another, unless a part that is made for that takes it.
//!
//! It could change just as a register samples it, which no simulation shows.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::{Netlist, Node, Operation, Register, Word};

const CURE: &str = "pass one bit through a `Synchronizer` on the second of them, and words through a `TwoClockFifo`";

impl Netlist {
    pub fn check_crossings(&self) -> Result<()> {
        (self.clocks().into_iter()).try_for_each(|clock| Domain::new(self, clock).check())
    }
}

/// The netlist as the registers of one clock see it.
struct Domain<'a> {
    netlist: &'a Netlist,
    clock: Word,
    /// For each node, another clock that it follows.
    others: Vec<Option<Word>>,
    /// Whether that makes it glitch, since several bits of that clock meet in it.
    glitches: Vec<bool>,
}

impl<'a> Domain<'a> {
    fn new(netlist: &'a Netlist, clock: Word) -> Self {
        let other = |edge| netlist.clock_behind(edge).filter(|&it| it != clock);
        let registers = netlist.registers.iter();
        let registers = HashMap::<_, _>::from_iter(registers.map(|it| (it.held, other(it.clock))));
        let mut domain = Self {
            netlist,
            clock,
            others: Vec::new(),
            glitches: Vec::new(),
        };
        for (word, node) in Word::all(netlist.nodes.len()).zip(&netlist.nodes) {
            let own = match *node {
                Node::Held(_) => registers.get(&word).copied().flatten(),
                Node::Read(memory, _) => {
                    (netlist.memories[memory as usize].write).and_then(|write| other(write.clock))
                }
                _ => None,
            };
            let foreign = domain.foreign_operands(word);
            let glitches =
                domain.mixes(node, &foreign) || foreign.iter().any(|&it| domain.glitches[it]);
            (domain.others).push(own.or(foreign.first().and_then(|&it| domain.others[it])));
            domain.glitches.push(glitches);
        }
        domain
    }

    fn foreign_operands(&self, word: Word) -> Vec<Word> {
        let operands = self.netlist.nodes[word].operands().into_iter();
        Vec::from_iter(operands.filter(|&it| self.others[it].is_some()))
    }

    /// Whether a bit of the node depends on more than one bit of its `foreign` operands.
    fn mixes(&self, node: &Node, foreign: &[Word]) -> bool {
        use Operation::{And, Or, ShiftLeft, ShiftRight, Xor};
        let masks = &self.netlist.masks;
        let is_cleared =
            |when, held| (self.netlist.clears.iter()).any(|it| (it.when, it.held) == (when, held));
        match (node, foreign) {
            (_, []) => false,
            (&Node::Operation(Or, a, b), _) if masks[a] & masks[b] == 0 => false,
            (&Node::Choice(when, _, held), _) if is_cleared(when, held) => false,
            (Node::Operation(And | Or | Xor, ..) | Node::Choice(..), [_]) => false,
            (&Node::Operation(ShiftLeft | ShiftRight, a, _), [only]) => a != *only,
            (_, [only]) => masks[*only].count_ones() > 1,
            _ => true,
        }
    }

    fn check(&self) -> Result<()> {
        let netlist = self.netlist;
        let is_own = |edge| netlist.clock_behind(edge) == Some(self.clock);
        for register in netlist.registers.iter().filter(|it| is_own(it.clock)) {
            if !self.is_a_first_stage(register) {
                self.refuse_any(register.next, &register.name, CURE)?;
            } else if self.glitches[register.next] {
                let cure = "logic can glitch, so give that part a `Reg` of the first clock, with nothing between";
                self.refuse_any(register.next, &register.name, cure)?;
            }
        }
        for memory in &netlist.memories {
            for write in memory.write.iter().filter(|write| is_own(write.clock)) {
                ([write.enable, write.address, write.data].into_iter())
                    .try_for_each(|input| self.refuse_any(input, &memory.name, CURE))?;
            }
        }
        Ok(())
    }

    /// Whether it is made to take another clock's signal. A synchronizer's second register is not, even as a reset.
    fn is_a_first_stage(&self, register: &Register) -> bool {
        let netlist = self.netlist;
        if !netlist.crossings.contains(&register.held) {
            return false;
        }
        let (mut read, mut open) = (HashSet::new(), vec![register.next]);
        while let Some(word) = open.pop() {
            open.extend((netlist.nodes[word].operands().into_iter()).filter(|&it| read.insert(it)));
        }
        let part = |register: &Register| Some(register.name.rsplit_once('.')?.0.to_owned());
        let is_before_it = |other: &Register| {
            read.contains(&other.held)
                && other.name != register.name
                && part(other) == part(register)
        };
        !netlist.registers.iter().any(is_before_it)
    }

    /// Fails if `input`, which `taker` samples, follows another clock.
    fn refuse_any(&self, input: Word, taker: &str, cure: &str) -> Result<()> {
        let (netlist, Some(other)) = (self.netlist, self.others[input]) else {
            return Ok(());
        };
        let earlier = |&word: &Word| self.foreign_operands(word).first().copied();
        let mut way = Vec::from_iter(std::iter::successors(Some(input), earlier));
        way.reverse();
        let giver = match netlist.nodes[way[0]] {
            Node::Read(memory, _) => &netlist.memories[memory as usize].name,
            _ => {
                &(netlist.registers.iter().find(|it| it.held == way[0]))
                    .expect("it has a clock")
                    .name
            }
        };
        // A memory that is the whole block has no name.
        let [giver, taker] =
            [&**giver, taker].map(|name| if name.is_empty() { "memory" } else { name });
        let at = |name: &str| match netlist.find(name).and_then(|it| it.source.as_ref()) {
            Some(source) => format!("\n  {name} ({source})"),
            None => format!("\n  {name}"),
        };
        let between = way[1..].iter().filter_map(|&word| netlist.name_of(word));
        let path = String::from_iter([giver].into_iter().chain(between).chain([taker]).map(at));
        let [from, to] = [other, self.clock].map(|clock| netlist.name_of(clock).unwrap_or("?"));
        bail!(
            "`{giver}` moves on the clock `{from}`, and reaches `{taker}` on the clock `{to}`, which may catch it in mid-change: {cure}. Its path is{path}"
        )
    }
}
