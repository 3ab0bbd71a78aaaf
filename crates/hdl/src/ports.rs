//! Visiting the ports of any block, without knowing its type.

use std::ops::Range;

use rust_hdl_core::prelude::*;

use crate::literal::number_on;
use crate::support::reach::{Errand, Task};
use crate::support::words::pieces;
use crate::types::{Type, plain_name};

/// Calls `visit` for each port of `circuit`, always in the same order, with its path: `io.lamps`.
pub fn visit_ports(circuit: &dyn Block, mut visit: impl FnMut(String, &dyn Atom)) {
    walk_ports(circuit, |interfaces, name, signal| {
        visit(
            plain_name(&[interfaces, &[name.to_owned()]].concat().join(".")),
            signal,
        );
    });
}

/// The same, with the `LogicInterface` fields that lead to it and its own name, which cost nothing to give.
fn walk_ports(circuit: &dyn Block, visit: impl FnMut(&[String], &str, &dyn Atom)) {
    let mut probe = PortProbe {
        depth: 0,
        interfaces: Vec::new(),
        visit,
    };
    circuit.accept("top", &mut probe);
}

struct PortProbe<F> {
    /// 1 inside the circuit itself, and more inside its children.
    depth: usize,
    interfaces: Vec<String>,
    visit: F,
}

impl<F: FnMut(&[String], &str, &dyn Atom)> Probe for PortProbe<F> {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        if self.depth == 1 {
            self.interfaces.push(name.to_owned());
        }
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        if self.depth == 1 {
            self.interfaces.pop();
        }
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        if self.depth == 1 && signal.kind().is_parameter() {
            (self.visit)(&self.interfaces, name, signal);
        }
    }
}

/// A port, or a field of one that carries a struct.
pub struct Leaf {
    /// As in Rust: `io.held.left`.
    pub name: String,
    pub width: usize,
    pub kind: AtomKind,
    pub is_clock: bool,
    /// Where it is among the words.
    pub place: Range<usize>,
    /// The number of its port, and its lowest bit there.
    origin: (usize, usize),
}

/// The values on one block's ports, in words of 64 bits.
pub struct PortWords {
    pub leaves: Vec<Leaf>,
    /// It holds the words, and is away only while the block runs it.
    errand: Option<Box<Errand>>,
    /// The first port that our derives do not reach, if any. A probe then reads them all, which is slower.
    pub out_of_reach: Option<String>,
}

impl PortWords {
    /// Call it before `block` is powered up, or when that has settled. The words start as zeros.
    pub fn of(block: &mut dyn Block) -> Self {
        let (mut leaves, mut ports, mut count) = (Vec::new(), Vec::new(), 0);
        visit_ports(block, |name, signal| {
            let (descriptor, mut low) = (signal.descriptor(), 0);
            for (name, ty) in Type::of(&descriptor).leaves(&name) {
                let place = count..count + pieces(ty.width()).count();
                count = place.end;
                leaves.push(Leaf {
                    name,
                    width: ty.width(),
                    kind: signal.kind(),
                    is_clock: descriptor.name == Clock::descriptor().name,
                    place,
                    origin: (ports.len(), low),
                });
                low += ty.width();
            }
            ports.push((name, signal.id() as u64));
        });
        leaves.retain(|leaf| leaf.width > 0);
        let mut errand = Box::<Errand>::default().send(Task::Identify, block);
        let reached = std::mem::replace(&mut errand.words, vec![0; count]);
        let missed = (0..ports.len()).find(|&port| reached.get(port) != Some(&ports[port].1));
        Self {
            leaves,
            errand: Some(errand),
            out_of_reach: missed.map(|port| ports.swap_remove(port).0),
        }
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.errand.as_ref().expect("it is back").words
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.errand.as_mut().expect("it is back").words
    }

    /// Takes the values of a block that has settled.
    #[inline]
    pub fn read(&mut self, block: &mut dyn Block) {
        match self.out_of_reach {
            None => self.send(Task::Read, block),
            Some(_) => self.read_by_probe(block),
        }
    }

    fn read_by_probe(&mut self, block: &dyn Block) {
        let words = &mut self.errand.as_mut().expect("it is back").words;
        let (mut leaves, mut port) = (self.leaves.iter().peekable(), 0);
        walk_ports(block, |_, _, signal| {
            let value = signal.vcd();
            let packed = matches!(value, VCDValue::String(_) | VCDValue::Composite(_))
                .then(|| number_on(signal));
            let is_high = |bit: usize| match &value {
                VCDValue::Single(level) => *level == vcd::Value::V1,
                VCDValue::Vector(levels) => levels[levels.len() - 1 - bit] == vcd::Value::V1,
                _ => packed.as_ref().is_some_and(|packed| packed.bit(bit as u64)),
            };
            while let Some(leaf) = leaves.next_if(|leaf| leaf.origin.0 == port) {
                for (place, (low, width)) in leaf.place.clone().zip(pieces(leaf.width)) {
                    let bits = (0..width).map(|bit| is_high(leaf.origin.1 + low + bit));
                    words[place] = bits.rfold(0, |high, bit| high << 1 | u64::from(bit));
                }
            }
            port += 1;
        });
    }

    /// Gives each input its words, which must fit it. No port may be out of reach.
    #[inline]
    pub fn write(&mut self, block: &mut dyn Block) {
        debug_assert!(self.out_of_reach.is_none());
        self.send(Task::Write, block);
    }

    /// What the last pass changed. No clock may have risen in it.
    #[inline]
    pub(crate) fn changed(&mut self, block: &mut dyn Block) -> Changed {
        if self.out_of_reach.is_some() || self.leaves.is_empty() {
            let mut changes = Changes::default();
            block.accept("", &mut changes);
            return changes.found;
        }
        self.send(Task::Calm, block);
        match self.errand.as_ref().is_some_and(|errand| errand.has_calmed) {
            _ if block.has_changed() => Changed::Within,
            true => Changed::Inputs,
            false => Changed::Nothing,
        }
    }

    /// Gives an edge to each register whose clock is high, and tells how many clock inputs it met, at any depth.
    #[inline]
    pub(crate) fn strike(&mut self, block: &mut dyn Block) -> usize {
        self.send(Task::Strike, block);
        self.errand.as_ref().map_or(0, |errand| errand.position)
    }

    #[inline]
    fn send(&mut self, task: Task, block: &mut dyn Block) {
        self.errand = self.errand.take().map(|errand| errand.send(task, block));
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Changed {
    #[default]
    Nothing,
    /// Only those of the outermost block.
    Inputs,
    Within,
}

#[derive(Default)]
struct Changes {
    depth: usize,
    found: Changed,
}

impl Probe for Changes {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }

    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        let is_input = self.depth == 1 && signal.kind() == AtomKind::InputParameter;
        self.found = self.found.max(match signal.changed() {
            false => Changed::Nothing,
            true if is_input => Changed::Inputs,
            true => Changed::Within,
        });
    }
}
