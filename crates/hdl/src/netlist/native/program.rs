//! Writes a circuit as a Rust library: a loop over the cycles with the hot logic in it, and a function for each cold zone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::super::{Netlist, Node, Role, WORD_BITS, Word};
use super::Logged;
use super::branches::{Branches, memory_word};
use super::cycle::Cycle;
use super::stages::Stages;
use super::zones::{Rates, Sink, Zone, Zones};

/// A run ends when it has logged so many changes. They then fit the processor's first cache.
pub(in crate::netlist) const LOG_ENTRIES: usize = 256;

/// The library's text, and what its state holds where.
pub(in crate::netlist) struct Program {
    pub(in crate::netlist) source: String,
    pub(super) state_words: usize,
    pub(super) memory_words: usize,
    pub(super) log_words: usize,
    /// The state's first words when every zone is awake. The word after them counts the zones that have run.
    pub(in crate::netlist) all_awake: Vec<u64>,
    /// For each of the netlist's inputs, registers, outputs and logged words, its slot in the state.
    pub(in crate::netlist) slots: Vec<Option<usize>>,
    /// Those that hold the logged words as they were last logged.
    pub(in crate::netlist) logged_slots: Range<usize>,
    pub(in crate::netlist) hot_nodes: usize,
}

impl Program {
    pub(in crate::netlist) fn new(old: &Netlist, rates: &Rates, logged: &[Logged]) -> Self {
        let words_of = |role| old.with_role(role).flat_map(|it| it.words.iter().copied());
        let outputs = Vec::from_iter(words_of(Role::Output).chain(logged.iter().map(|it| it.word)));
        let cycle = Cycle::of(old, rates, &outputs);
        let results = outputs.iter().map(|&word| cycle.words[word]);
        let results = Vec::from_iter(results.chain([cycle.alarm]));
        let zones = Zones::of(&cycle.netlist, &cycle.rates, &results);
        let mut writer = Writer::new(&cycle, &zones, &results);

        let mut slots = vec![None; old.nodes.len()];
        for register in &old.registers {
            slots[register.held] = Some(writer.slots[&cycle.words[register.held]]);
        }
        let clock = old.main_clock();
        let (mut entering, mut leaving) = (String::new(), String::new());
        for word in words_of(Role::Input).filter(|&word| Some(word) != clock) {
            let slot = *slots[word].insert(writer.new_slot());
            entering += &writer.update(cycle.words[word], &format!("state[{slot}]"), true);
        }
        for &word in &outputs {
            if slots[word].is_none() && Some(word) != clock {
                let slot = *slots[word].insert(writer.new_slot());
                leaving += &format!("state[{slot}] = {};\n", writer.hot_name(cycle.words[word]));
            }
        }
        let logged_slots = writer.state_words..writer.state_words + logged.len();
        writer.state_words = logged_slots.end;
        let logged = logged.iter().map(|it| Logged {
            word: cycle.words[it.word],
            ..*it
        });
        let logging = writer.logging(logged.zip(logged_slots.clone()).collect());
        let alarm = writer.hot_name(cycle.alarm);
        let ending = format!(
            "{logging}let has_alarm = {alarm} != 0;
if cycle >= limit || has_alarm {{ rarely(); {leaving}call.has_alarm = has_alarm; break; }}\n"
        );
        let functions = writer.cycles(&entering, &ending) + &writer.zones();

        let constants = [
            ("STATE_WORDS", writer.state_words),
            ("MEMORY_WORDS", old.contents.len()),
            ("LOGGED_WORDS", logged_slots.len()),
            ("LOG_ENTRIES", LOG_ENTRIES),
        ];
        let constants = constants.map(|(name, value)| format!("const {name}: usize = {value};\n"));
        let mut all_awake = vec![0; writer.commits.end];
        (writer.bits.iter()).for_each(|bit| all_awake[bit / WORD_BITS] |= 1 << (bit % WORD_BITS));
        Self {
            source: [include_str!("runtime.rs"), &constants.concat(), &functions].concat(),
            state_words: writer.state_words,
            memory_words: old.contents.len(),
            log_words: (1 + logged_slots.len()) * LOG_ENTRIES,
            all_awake,
            slots,
            logged_slots,
            hot_nodes: zones.hot.nodes.len(),
        }
    }
}

struct Writer<'a> {
    cycle: &'a Cycle,
    netlist: &'a Netlist,
    zones: &'a Zones,
    /// What the loop reads in every cycle, apart from its logic's operands.
    results: &'a [Word],
    /// Each cold zone's bit in the state. Those of one depth have words to themselves.
    bits: Vec<usize>,
    words_of_depth: BTreeMap<usize, Range<usize>>,
    /// For each zone with sinks, the bit that has them stored at the cycle's end, and the words of those bits.
    commit_bits: BTreeMap<usize, usize>,
    commits: Range<usize>,
    /// The bits of the zones that read each word, and each memory.
    readers: BTreeMap<Word, Vec<usize>>,
    memory_readers: BTreeMap<usize, Vec<usize>>,
    /// For each input and register, and each node that passes between zones.
    slots: BTreeMap<Word, usize>,
    state_words: usize,
    /// The registers that only the loop knows of, which keeps them in variables.
    locals: BTreeSet<Word>,
}

impl<'a> Writer<'a> {
    fn new(cycle: &'a Cycle, zones: &'a Zones, results: &'a [Word]) -> Self {
        let netlist = &cycle.netlist;
        let (mut bits, mut words_of_depth, mut words) = (Vec::new(), BTreeMap::new(), 0);
        for level in zones.cold.chunk_by(|a, b| a.depth == b.depth) {
            bits.extend((words * WORD_BITS..).take(level.len()));
            let end = words + level.len().div_ceil(WORD_BITS);
            words_of_depth.insert(level[0].depth, words..end);
            words = end;
        }
        let with_sinks = (0..zones.cold.len()).filter(|&zone| !zones.cold[zone].sinks.is_empty());
        let commit_bits = BTreeMap::from_iter(with_sinks.zip(words * WORD_BITS..));
        let commits = words..words + commit_bits.len().div_ceil(WORD_BITS);

        let mut readers = BTreeMap::<Word, Vec<usize>>::new();
        let mut memory_readers = BTreeMap::<usize, Vec<usize>>::new();
        for (zone, &bit) in zones.cold.iter().zip(&bits) {
            (zone.inputs.iter()).for_each(|&word| readers.entry(word).or_default().push(bit));
            for &word in &zone.nodes {
                if let Node::Read(memory, _) = netlist.nodes[word] {
                    memory_readers.entry(memory as usize).or_default().push(bit);
                }
            }
        }
        let held =
            Word::all(netlist.nodes.len()).filter(|&it| matches!(netlist.nodes[it], Node::Held(_)));
        let passing = (readers.keys().chain(&zones.hot.inputs).copied())
            .chain(results.iter().copied().filter(|&it| !zones.hot.holds(it)));
        let stored = BTreeSet::from_iter(held.chain(passing));
        let locals = zones.hot.sinks.iter().filter_map(|sink| match *sink {
            Sink::Register(number) => Some(netlist.registers[number].held),
            Sink::Write(_) => None,
        });
        Self {
            locals: locals.filter(|held| !readers.contains_key(held)).collect(),
            state_words: commits.end + 1 + stored.len(),
            slots: stored.into_iter().zip(commits.end + 1..).collect(),
            cycle,
            netlist,
            zones,
            results,
            bits,
            words_of_depth,
            commit_bits,
            commits,
            readers,
            memory_readers,
        }
    }

    fn new_slot(&mut self) -> usize {
        self.state_words += 1;
        self.state_words - 1
    }

    fn name(&self, zone: &Zone, word: Word) -> String {
        match self.netlist.nodes[word] {
            Node::Constant(value) => format!("{value}u64"),
            _ if zone.holds(word) || self.locals.contains(&word) => format!("v{}", word.0),
            _ => format!("state[{}]", self.slots[&word]),
        }
    }

    fn hot_name(&self, word: Word) -> String {
        self.name(&self.zones.hot, word)
    }

    /// Gives a word that is kept in the state its new value, and wakes its readers if that differs.
    fn update(&self, word: Word, value: &str, is_hot: bool) -> String {
        let place = format!("state[{}]", self.slots[&word]);
        store(&place, value, self.readers.get(&word), is_hot)
    }

    fn write(&self, branches: &Branches, zone: &Zone, depth: usize, text: &mut String) {
        let is_hot = std::ptr::eq(zone, &self.zones.hot);
        let pass_on = |word| match self.slots.contains_key(&word) {
            true => self.update(word, &self.name(zone, word), is_hot),
            false => String::new(),
        };
        branches.write(depth, &|word| self.name(zone, word), &pass_on, text);
    }

    /// `values` spells the sink's words.
    fn commit(&self, sink: Sink, values: &[String], is_hot: bool) -> String {
        match sink {
            Sink::Register(number) => match self.netlist.registers[number].held {
                held if self.locals.contains(&held) => format!("v{} = {};\n", held.0, values[0]),
                held => self.update(held, &values[0], is_hot),
            },
            Sink::Write(number) => {
                let place = memory_word(self.netlist, number, &values[1]);
                let readers = self.memory_readers.get(&number);
                let write = store(&place, &values[2], readers, false);
                format!("if {} != 0 {{ {write} }}\n", values[0])
            }
        }
    }

    /// Each comes with its slot.
    fn logging(&self, logged: Vec<(Logged, usize)>) -> String {
        let (mut changed, mut urgent) = (String::from("0"), String::from("0"));
        let (mut entry, mut keeping) = (String::from("cycle"), String::new());
        for (
            Logged {
                word,
                bits,
                urgent_bits,
            },
            slot,
        ) in logged
        {
            let value = self.hot_name(word);
            entry += &format!(", {value}");
            if !matches!(self.netlist.nodes[word], Node::Constant(_)) {
                changed += &format!(" | (({value} ^ state[{slot}]) & {bits})");
                urgent += &format!(" | (({value} ^ state[{slot}]) & {urgent_bits})");
                keeping += &format!("state[{slot}] = {value}; ");
            }
        }
        format!(
            "if {changed} != 0 {{
log[entries % LOG_ENTRIES] = [{entry}];
entries += 1;
if {urgent} != 0 || entries == LOG_ENTRIES {{ limit = 0; }}
{keeping}}}\n"
        )
    }

    /// `ending` comes when the logic has settled, and before the registers move.
    fn cycles(&self, entering: &str, ending: &str) -> String {
        let (hot, depths) = (&self.zones.hot, &self.zones.depths);
        let watched = Vec::from_iter(hot.nodes.iter().filter(|it| self.readers.contains_key(it)));
        // The stages come after the last depth.
        let Stages { count, of_sinks } = Stages::of(self.netlist, hot, depths);
        let mut results = Vec::from_iter(self.results.iter().map(|&word| (word, count)));
        results.extend(watched.iter().map(|&&word| (word, count + depths[word])));
        let mut endings = vec![(String::new(), String::new()); count];
        for (number, (&sink, (stage, stored))) in hot.sinks.iter().zip(of_sinks).enumerate() {
            let mut values = Vec::new();
            for (part, word) in sink.words(self.netlist).into_iter().enumerate() {
                results.push((word, stage));
                values.push(format!("next{number}_{part}"));
                endings[stage].0 += &format!("let {} = {};\n", values[part], self.hot_name(word));
            }
            endings[stored].1 += &self.commit(sink, &values, true);
        }
        let branches = Branches::new(self.cycle, &hot.nodes, &results);

        let mut body = String::new();
        let deepest = self.words_of_depth.keys().last().map_or(0, |it| it + 1);
        for depth in (0..=deepest).rev() {
            self.write(&branches, hot, count + depth, &mut body);
            body.extend(self.words_of_depth.get(&depth).map(run_zones));
        }
        body += ending;
        for (stage, (nexts, stores)) in endings.into_iter().enumerate().rev() {
            self.write(&branches, hot, stage, &mut body);
            body += &(nexts + &stores);
        }
        body += &run_zones(&self.commits);

        let (mut loading, mut storing) = (String::new(), String::new());
        for local in &self.locals {
            loading += &format!("let mut v{} = state[{}];\n", local.0, self.slots[local]);
            storing += &format!("state[{}] = v{};\n", self.slots[local], local.0);
        }
        format!(
            "fn cycles(state: &mut State, memory: &mut Memory, log: &mut Log, call: &mut Call) {{
let (mut cycle, mut limit, mut entries) = (0, call.cycles, 0);
{entering}{loading}loop {{
{body}cycle += 1;
}}
{storing}(call.cycles, call.log_entries) = (cycle, entries as u64);
}}\n"
        )
    }

    /// The cold zones' functions, and their table.
    fn zones(&mut self) -> String {
        let mut bodies = BTreeMap::new();
        for (number, zone) in self.zones.cold.iter().enumerate() {
            let passed_on =
                Vec::from_iter(zone.nodes.iter().filter(|it| self.slots.contains_key(it)));
            let sunk = zone.sinks.iter().flat_map(|sink| sink.words(self.netlist));
            let results = sunk.chain(passed_on.iter().map(|&&word| word));
            let results = Vec::from_iter(results.map(|word| (word, 0)));
            let mut body = String::new();
            let branches = Branches::new(self.cycle, &zone.nodes, &results);
            self.write(&branches, zone, 0, &mut body);

            let (mut commits, mut changes) = (String::new(), String::from("0"));
            for &sink in &zone.sinks {
                let mut values = Vec::new();
                let words = sink.words(self.netlist);
                for &word in &words {
                    values.push(format!("state[{}]", self.new_slot()));
                    body += &format!(
                        "{} = {};\n",
                        values[values.len() - 1],
                        self.name(zone, word)
                    );
                }
                changes += &match sink {
                    Sink::Register(number) => {
                        let held = self.name(zone, self.netlist.registers[number].held);
                        format!(" | ({} ^ {held})", values[0])
                    }
                    Sink::Write(_) => format!(" | {}", values[0]),
                };
                commits += &self.commit(sink, &values, false);
            }
            if let Some(&bit) = self.commit_bits.get(&number) {
                body += &format!("if {changes} != 0 {{ {} }}\n", wake(&[bit]));
                bodies.insert(bit, commits);
            }
            bodies.insert(self.bits[number], body);
        }
        let count = self.commits.end * WORD_BITS;
        let table = (0..count).map(|bit| match bodies.contains_key(&bit) {
            true => format!("zone{bit}, "),
            false => "no_zone, ".into(),
        });
        let table = String::from_iter(table);
        let functions = (bodies.iter()).map(|(bit, body)| {
            format!("fn zone{bit}(state: &mut State, memory: &mut Memory) {{\n{body}}}\n")
        });
        String::from_iter(functions)
            + &format!("static ZONES: [fn(&mut State, &mut Memory); {count}] = [{table}];\n")
    }
}

fn store(place: &str, value: &str, readers: Option<&Vec<usize>>, is_rare: bool) -> String {
    let hint = if is_rare { "rarely(); " } else { "" };
    match readers.map(|bits| wake(bits)) {
        None => format!("{place} = {value};\n"),
        Some(wake) => format!("if {place} != {value} {{ {hint}{place} = {value}; {wake}}}\n"),
    }
}

fn wake(bits: &[usize]) -> String {
    let words = bits.chunk_by(|a, b| a / WORD_BITS == b / WORD_BITS);
    String::from_iter(words.map(|bits| {
        let mask = (bits.iter()).fold(0_u64, |mask, bit| mask | 1 << (bit % WORD_BITS));
        format!("state[{}] |= {mask}; ", bits[0] / WORD_BITS)
    }))
}

fn run_zones(words: &Range<usize>) -> String {
    let any = String::from_iter(words.clone().map(|word| format!(" | state[{word}]")));
    format!("if 0{any} != 0 {{ run_zones(state, memory, {words:?}); }}\n")
}
