//! Parts a circuit's logic into the hot, which runs in every cycle, and cold zones, which run when an input changes.
//!
//! Measured rates decide which is which. They decide only the speed: any parting gives the same values.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use num_bigint::BigUint;

use super::super::{Netlist, Node, Word};

/// A word that changes in more of the cycles than this keeps its readers hot.
const BUSY_RATE: f32 = 0.025;
/// In units of one operation: to notice that a hot word has changed, and to start a zone.
const WATCHING_COST: f32 = 2.0;
const WAKING_COST: f32 = 30.0;
/// The share of hot logic that a cycle works out, the rest being on sides that are not taken.
const TAKEN_SHARE: f32 = 0.6;
/// A zone that becomes hot gives its readers more to watch, so they are weighed again.
const WEIGHINGS: usize = 4;

/// For each node, the share of the cycles in which it changes.
#[derive(Clone, Default)]
pub(in crate::netlist) struct Rates(pub(in crate::netlist) Vec<f32>);

impl Rates {
    pub(super) fn is_hot(&self, netlist: &Netlist, word: Word) -> bool {
        let operands = netlist.nodes[word].operands();
        (operands.into_iter().chain([word])).any(|word| self.0[word] > BUSY_RATE)
    }
}

/// What a cycle leaves behind.
#[derive(Clone, Copy)]
pub(super) enum Sink {
    Register(usize),
    Write(usize),
}

impl Sink {
    pub(super) fn words(self, netlist: &Netlist) -> Vec<Word> {
        match self {
            Self::Register(number) => vec![netlist.registers[number].next],
            Self::Write(number) => {
                let write = netlist.memories[number].write.iter();
                (write.flat_map(|it| [it.enable, it.address, it.data])).collect()
            }
        }
    }

    /// The path of the block that holds it.
    fn block(self, netlist: &Netlist) -> &str {
        match self {
            Self::Register(number) => {
                let name = &netlist.registers[number].name;
                name.rsplit_once('.').map_or("", |(block, _)| block)
            }
            Self::Write(number) => &netlist.memories[number].name,
        }
    }
}

#[derive(Default)]
pub(super) struct Zone {
    /// How often the logic after it turns from cold to hot or back. The deepest runs first.
    pub(super) depth: usize,
    pub(super) nodes: Vec<Word>,
    pub(super) sinks: Vec<Sink>,
    /// The words of others that it reads.
    pub(super) inputs: BTreeSet<Word>,
}

pub(super) struct Zones {
    pub(super) hot: Zone,
    /// Each comes after those that it reads.
    pub(super) cold: Vec<Zone>,
    /// Even for a hot node, and odd for a cold one.
    pub(super) depths: Vec<usize>,
}

impl Zones {
    /// `outputs` are read in every cycle.
    pub(super) fn of(netlist: &Netlist, rates: &Rates, outputs: &[Word]) -> Self {
        let words = Word::all(netlist.nodes.len());
        let mut is_hot = Vec::from_iter(words.map(|word| rates.is_hot(netlist, word)));
        for _ in 0..WEIGHINGS {
            let zones = Self::parted(netlist, &is_hot, outputs);
            let dear = zones.dearer_when_cold(netlist, rates, &is_hot);
            if dear.is_empty() {
                return zones;
            }
            dear.into_iter().for_each(|word| is_hot[word] = true);
        }
        Self::parted(netlist, &is_hot, outputs)
    }

    /// Cold nodes share a zone if they are equally deep and serve the same blocks. That can make no loop of zones,
    /// since on the way back from a register both the depth and the set of blocks only grow.
    fn parted(netlist: &Netlist, is_hot: &[bool], outputs: &[Word]) -> Self {
        let mut depths = Vec::from_iter(is_hot.iter().map(|&is_hot| usize::from(!is_hot)));
        let mut served = vec![BigUint::ZERO; netlist.nodes.len()];
        outputs
            .iter()
            .for_each(|&word| served[word].set_bit(0, true));

        let mut hot = Zone::default();
        let mut cold = BTreeMap::<Reverse<(usize, BigUint)>, Zone>::new();
        let mut blocks = HashMap::new();
        let registers = (0..netlist.registers.len()).map(Sink::Register);
        let writes = (0..netlist.memories.len()).filter(|&it| netlist.memories[it].write.is_some());
        for sink in registers.chain(writes.map(Sink::Write)) {
            let count = blocks.len();
            let block = BigUint::from(2_u8) << *blocks.entry(sink.block(netlist)).or_insert(count);
            let words = sink.words(netlist);
            words.iter().for_each(|&word| served[word] |= &block);
            match words.iter().any(|&word| is_hot[word]) {
                true => hot.sinks.push(sink),
                false => cold
                    .entry(Reverse((1, block)))
                    .or_default()
                    .sinks
                    .push(sink),
            }
        }
        for word in Word::all(netlist.nodes.len()).rev() {
            let blocks = std::mem::take(&mut served[word]);
            let operands = netlist.nodes[word].operands();
            if blocks == BigUint::ZERO || operands.is_empty() {
                continue;
            }
            for operand in operands {
                served[operand] |= &blocks;
                let turns = usize::from(is_hot[operand] != is_hot[word]);
                depths[operand] = depths[operand].max(depths[word] + turns);
            }
            match is_hot[word] {
                true => hot.nodes.push(word),
                false => (cold
                    .entry(Reverse((depths[word], blocks)))
                    .or_default()
                    .nodes)
                    .push(word),
            }
        }
        let cold = (cold.into_iter()).map(|(Reverse((depth, _)), zone)| Zone { depth, ..zone });
        Self {
            hot: hot.completed(netlist),
            cold: cold.map(|zone| zone.completed(netlist)).collect(),
            depths,
        }
    }

    /// The nodes of the zones that cost more to watch and to wake than to run in every cycle.
    fn dearer_when_cold(&self, netlist: &Netlist, rates: &Rates, is_hot: &[bool]) -> Vec<Word> {
        let mut readers = vec![0.0_f32; netlist.nodes.len()];
        for &word in self.cold.iter().flat_map(|zone| &zone.inputs) {
            readers[word] += 1.0;
        }
        let is_dear = |zone: &&Zone| {
            let watched = zone.inputs.iter().filter(|&&word| is_hot[word]);
            let watching: f32 = watched.map(|&word| WATCHING_COST / readers[word]).sum();
            let waking_rate = (zone.inputs.iter().map(|&word| rates.0[word])).fold(0.0, f32::max);
            let work = zone.nodes.len() as f32 * TAKEN_SHARE;
            watching + waking_rate * (WAKING_COST + work) > work + zone.sinks.len() as f32
        };
        let dear = self.cold.iter().filter(is_dear);
        dear.flat_map(|zone| zone.nodes.iter().copied()).collect()
    }
}

impl Zone {
    /// Takes its nodes from the last to the first.
    fn completed(mut self, netlist: &Netlist) -> Self {
        self.nodes.reverse();
        let operands = self
            .nodes
            .iter()
            .flat_map(|&word| netlist.nodes[word].operands());
        let read = operands.chain(self.sinks.iter().flat_map(|sink| sink.words(netlist)));
        let is_foreign =
            |word: &Word| !matches!(netlist.nodes[*word], Node::Constant(_)) && !self.holds(*word);
        self.inputs = read.filter(is_foreign).collect();
        self
    }

    pub(super) fn holds(&self, word: Word) -> bool {
        self.nodes.binary_search(&word).is_ok()
    }
}
