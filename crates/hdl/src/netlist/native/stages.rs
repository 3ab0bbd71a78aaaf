//! Sorts a large hot zone's registers into stages that share no logic.
//!
//! One stage is worked out after the other, and a register is stored as soon as nothing needs its old value.
//! So few values are alive at once, and the time grows no faster than the circuit.

use std::collections::HashMap;

use super::super::{Netlist, Node, Word};
use super::zones::{Sink, Zone};

/// A stage takes in more logic until it has so many nodes, since choices share a branch only within one.
const FEWEST_NODES: usize = 24;

pub(super) struct Stages {
    /// They are counted down, as depths are.
    pub(super) count: usize,
    /// For each of the zone's sinks, the stage that works it out, and the one after which it is stored.
    pub(super) of_sinks: Vec<(usize, usize)>,
}

impl Stages {
    pub(super) fn of(netlist: &Netlist, zone: &Zone, depths: &[usize]) -> Self {
        let is_last = |word: &Word| depths[*word] == 0 && zone.holds(*word);
        let (nodes, mut groups) = (
            zone.nodes.iter().copied().filter(is_last),
            Groups::default(),
        );
        for word in nodes.clone() {
            let operands = netlist.nodes[word].operands().into_iter().filter(is_last);
            operands.for_each(|operand| groups.join(word, operand));
        }
        let mut leaders = Vec::new();
        for sink in &zone.sinks {
            let words = Vec::from_iter(sink.words(netlist).into_iter().filter(is_last));
            words.iter().for_each(|&word| groups.join(word, words[0]));
            leaders.push(words.first().copied());
        }
        let mut sizes = HashMap::<Word, usize>::new();
        (nodes.clone()).for_each(|word| *sizes.entry(groups.leader(word)).or_default() += 1);

        let (mut stage_of, mut stage, mut size) = (HashMap::new(), 0, 0);
        let mut worked_out = Vec::new();
        for leader in leaders {
            let own = leader.map(|word| groups.leader(word)).map(|leader| {
                *stage_of.entry(leader).or_insert_with(|| {
                    if size >= FEWEST_NODES {
                        (stage, size) = (stage + 1, 0);
                    }
                    size += sizes[&leader];
                    stage
                })
            });
            worked_out.push(own.unwrap_or(stage));
        }

        let (mut last_reads, mut last_memory_reads) = (HashMap::new(), HashMap::new());
        let mut note = |word: Word, stage: usize| {
            let last = last_reads.entry(word).or_insert(stage);
            *last = stage.min(*last);
        };
        for word in nodes {
            let Some(&stage) = stage_of.get(&groups.leader(word)) else {
                continue;
            };
            (netlist.nodes[word].operands().into_iter()).for_each(|operand| note(operand, stage));
            if let Node::Read(memory, _) = netlist.nodes[word] {
                let last = last_memory_reads.entry(memory as usize).or_insert(stage);
                *last = stage.min(*last);
            }
        }
        for (sink, &stage) in zone.sinks.iter().zip(&worked_out) {
            (sink.words(netlist).into_iter()).for_each(|word| note(word, stage));
        }
        let of_sink = |(sink, stage): (&Sink, usize)| {
            let last_read = match *sink {
                Sink::Register(number) => last_reads.get(&netlist.registers[number].held),
                Sink::Write(number) => last_memory_reads.get(&number),
            };
            (stage, stage.min(*last_read.unwrap_or(&stage)))
        };
        Self {
            count: stage + 1,
            of_sinks: zone.sinks.iter().zip(worked_out).map(of_sink).collect(),
        }
    }
}

/// Each word's way to the leader of its group.
#[derive(Default)]
struct Groups(HashMap<Word, Word>);

impl Groups {
    fn leader(&mut self, word: Word) -> Word {
        let way = Vec::from_iter(std::iter::successors(Some(word), |it| {
            self.0.get(it).copied()
        }));
        let (&leader, followers) = way.split_last().expect("it starts with the word");
        self.0
            .extend(followers.iter().map(|&follower| (follower, leader)));
        leader
    }

    fn join(&mut self, a: Word, b: Word) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0.extend((a != b).then_some((a.max(b), a.min(b))));
    }
}
