//! Interprets a netlist. It works out a node only when one of its operands has changed.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use num_bigint::BigUint;

use super::agenda::Agenda;
use super::{Clear, Memory, Named, Netlist, Node, Purpose, Register, Word, joined};
use crate::testing::words_of_a_panic;

/// A running circuit. It needs no tool, and follows any number of clocks.
#[derive(Clone)]
pub struct Simulator {
    /// Nothing is asserted or printed: for a simulator that runs beside the Rust, which does that.
    pub is_silent: bool,
    plan: Rc<Plan>,
    values: Vec<u64>,
    contents: Vec<u64>,
    /// The nodes to work out, and then the registers that may be about to change.
    agenda: Agenda,
    /// Each domain's clock, as last seen.
    clock_levels: Vec<bool>,
    /// What the edges change, held back until every register has read its input.
    taken: Vec<(Word, u64)>,
}

/// What never changes. A *task* is the number of a node, or that of a register counted on from the nodes.
struct Plan {
    netlist: Rc<Netlist>,
    /// For each node, the tasks that read it.
    readers: Vec<Box<[u32]>>,
    /// For each memory, the nodes that read it.
    memory_readers: Vec<Vec<u32>>,
    /// For each node that is a register.
    register_tasks: Vec<Option<u32>>,
    domains: Vec<Domain>,
    clock: Option<Word>,
}

/// All that moves when one clock rises.
#[derive(Default)]
struct Domain {
    clock: usize,
    first_task: usize,
    registers: Vec<Register>,
    memories: Vec<usize>,
}

impl Plan {
    fn new(netlist: Rc<Netlist>) -> Self {
        let mut readers = vec![Vec::new(); netlist.nodes.len()];
        let mut memory_readers = vec![Vec::new(); netlist.memories.len()];
        for (task, node) in (0..).zip(&netlist.nodes) {
            for operand in node.operands() {
                readers[operand].push(task);
            }
            if let Node::Read(memory, _) = *node {
                memory_readers[memory as usize].push(task);
            }
        }
        let mut domains = BTreeMap::<Word, Domain>::new();
        for register in &netlist.registers {
            (domains.entry(register.clock).or_default().registers).push(register.clone());
        }
        for (number, memory) in netlist.memories.iter().enumerate() {
            if let Some(write) = memory.write {
                domains
                    .entry(write.clock)
                    .or_default()
                    .memories
                    .push(number);
            }
        }
        let mut task = netlist.nodes.len();
        let mut register_tasks = vec![None; task];
        for (clock, domain) in &mut domains {
            (domain.clock, domain.first_task) = (clock.0 as usize, task);
            for register in &domain.registers {
                readers[register.next].push(task as u32);
                register_tasks[register.held] = Some(task as u32);
                task += 1;
            }
        }
        Self {
            readers: readers.into_iter().map(Vec::into_boxed_slice).collect(),
            memory_readers,
            register_tasks,
            domains: domains.into_values().collect(),
            clock: netlist.main_clock(),
            netlist,
        }
    }
}

impl Simulator {
    /// Powers the circuit up, with every input at 0. A clock that starts high makes no edge.
    pub fn new(netlist: Rc<Netlist>) -> Self {
        let tasks = netlist.nodes.len() + netlist.registers.len();
        let first_value = |node: &Node| match *node {
            Node::Constant(value) | Node::Held(value) => value,
            _ => 0,
        };
        let mut simulator = Self {
            is_silent: false,
            values: netlist.nodes.iter().map(first_value).collect(),
            contents: netlist.contents.clone(),
            agenda: Agenda::new(tasks),
            clock_levels: Vec::new(),
            taken: Vec::new(),
            plan: Rc::new(Plan::new(netlist)),
        };
        (0..tasks as u32).for_each(|task| simulator.agenda.add(task));
        simulator.ripple(&mut |_| {});
        let domains = simulator.plan.domains.iter();
        simulator.clock_levels = (domains.map(|it| simulator.values[it.clock] != 0)).collect();
        simulator
    }

    pub fn netlist(&self) -> &Rc<Netlist> {
        &self.plan.netlist
    }

    /// Sets an input, the lowest word first. It takes effect when the circuit next settles.
    pub fn set(&mut self, input: &Named, value: &[u64]) {
        for (&word, &value) in input.words.iter().zip(value) {
            self.set_word(word, value);
        }
    }

    /// Sets one word of an input or of a register. Bits that it does not have are dropped.
    #[inline]
    pub fn set_word(&mut self, word: Word, value: u64) {
        // A register may now differ from its next value, though that has not changed.
        if let Some(task) = self.plan.register_tasks[word] {
            self.agenda.add(task);
        }
        self.change(word, value);
    }

    #[inline]
    fn change(&mut self, word: Word, value: u64) {
        let value = value & self.plan.netlist.masks[word];
        if std::mem::replace(&mut self.values[word], value) != value {
            self.agenda.add_all(&self.plan.readers[word]);
        }
    }

    /// A signal of the settled circuit, the lowest word first.
    pub fn get(&self, signal: &Named) -> impl Iterator<Item = u64> {
        signal.words.iter().map(|&word| self.values[word])
    }

    #[inline]
    pub fn word(&self, word: Word) -> u64 {
        self.values[word]
    }

    pub(crate) fn all_words(&self) -> &[u64] {
        &self.values
    }

    pub fn number(&self, words: &[Word]) -> BigUint {
        joined(words.iter().map(|&word| self.values[word]))
    }

    /// Follows the inputs through the logic, and then through any edges that the clocks have made.
    pub fn settle(&mut self) {
        self.settle_noting(&mut |_| {});
    }

    /// One cycle of the main clock, if it has one: the kernels assert and print, the clock rises, and it falls.
    pub fn cycle(&mut self) {
        self.cycle_noting(&mut |_| {});
    }

    /// `note` gets each node that changes.
    pub(super) fn cycle_noting(&mut self, note: &mut impl FnMut(Word)) {
        self.settle_noting(note);
        self.speak(true);
        let Some(clock) = self.plan.clock else {
            return assert!(self.is_at_rest(), "it has several clocks: set each by hand");
        };
        for level in [1, 0] {
            self.change(clock, level);
            self.settle_noting(note);
            if level == 1 {
                self.speak(false);
            }
        }
    }

    /// Lets the kernels of the settled circuit assert, and print as well if `with_prints`. `cycle` does both.
    pub fn speak(&self, with_prints: bool) {
        for watch in &self.plan.netlist.watches {
            if self.values[watch.when] != 0
                && !self.is_silent
                && (with_prints || !watch.awaits_an_edge())
            {
                let values = watch.values.iter().map(|words| self.number(words));
                (watch.say)(&Vec::from_iter(values));
            }
        }
    }

    /// The line and the words of an assertion that fails in the settled circuit.
    pub fn complaint(&self) -> Option<String> {
        let watches = self.plan.netlist.watches.iter();
        let mut failing =
            watches.filter(|it| self.values[it.when] != 0 && it.purpose != Purpose::Print);
        failing.find_map(|watch| {
            let values = Vec::from_iter(watch.values.iter().map(|words| self.number(words)));
            let panic = catch_unwind(AssertUnwindSafe(|| (watch.say)(&values))).err()?;
            let line = watch
                .source
                .as_ref()
                .map(|line| format!("{line}: "))
                .unwrap_or_default();
            Some(format!(
                "{line}{}",
                words_of_a_panic(&*panic).trim_start_matches(&line)
            ))
        })
    }

    pub(crate) fn has_something_to_say(&self) -> bool {
        (self.plan.netlist.watches.iter()).any(|watch| self.values[watch.when] != 0)
    }

    /// No edge would change a register or a memory of the settled circuit.
    pub fn is_at_rest(&self) -> bool {
        self.moving().next().is_none()
    }

    /// The Rust paths of the registers and the memories that their next edge would change.
    pub fn moving(&self) -> impl Iterator<Item = &str> {
        let (values, netlist) = (&self.values, &self.plan.netlist);
        let is_clocked =
            |domain: &&Domain| !matches!(netlist.nodes[domain.clock], Node::Constant(_));
        (self.plan.domains.iter().filter(is_clocked)).flat_map(move |domain| {
            let (first, end) = (
                domain.first_task,
                domain.first_task + domain.registers.len(),
            );
            let tasks = std::iter::successors(self.agenda.first_in(first, end), move |task| {
                self.agenda.first_in(task + 1, end)
            });
            let registers = tasks.map(move |task| &domain.registers[task - first]);
            let registers = registers.filter(|it| values[it.held] != values[it.next]);
            let memories = domain.memories.iter().map(|&it| &netlist.memories[it]);
            let memories = memories.filter(|memory| self.change_to(memory).is_some());
            (registers.map(|it| &*it.name)).chain(memories.map(|it| &*it.name))
        })
    }

    pub(crate) fn memories_by_name(&self) -> impl Iterator<Item = (&str, &[u64])> {
        (self.netlist().memories.iter()).map(|it| (&*it.name, &self.contents[it.place.clone()]))
    }

    pub(super) fn contents_mut(&mut self) -> &mut [u64] {
        &mut self.contents
    }

    /// Goes on from these registers, and from memories that were changed behind its back.
    pub(super) fn take_over(&mut self, register: impl Fn(Word) -> u64) {
        let plan = self.plan.clone();
        for &Register { held, .. } in &plan.netlist.registers {
            self.set_word(held, register(held));
        }
        (plan.memory_readers.iter()).for_each(|readers| self.agenda.add_all(readers));
    }

    /// The Rust paths of the registers and the memories that were otherwise in a copy from earlier.
    pub fn changed_since(&self, then: &Self) -> impl Iterator<Item = &str> {
        let netlist = &self.plan.netlist;
        let registers = netlist.registers.iter();
        let registers = registers.filter(|it| self.values[it.held] != then.values[it.held]);
        let memories = netlist.memories.iter();
        let memories = memories
            .filter(|it| self.contents[it.place.clone()] != then.contents[it.place.clone()]);
        (registers.map(|it| &*it.name)).chain(memories.map(|it| &*it.name))
    }

    /// The place in `contents` that the memory's next edge changes, and its new word.
    fn change_to(&self, memory: &Memory) -> Option<(usize, u64)> {
        let write = memory.write.filter(|it| self.values[it.enable] != 0)?;
        let place = memory.place.start + self.values[write.address] as usize;
        (self.contents[place] != self.values[write.data])
            .then_some((place, self.values[write.data]))
    }

    fn settle_noting(&mut self, note: &mut impl FnMut(Word)) {
        self.ripple(note);
        while self.take_clears() || self.take_edges() {
            while let Some((held, value)) = self.taken.pop() {
                self.change(held, value);
                note(held);
            }
            self.ripple(note);
        }
    }

    /// Tells whether an asynchronous reset has a register to change.
    fn take_clears(&mut self) -> bool {
        for &Clear { held, when, start } in &self.plan.netlist.clears {
            if self.values[when] != 0 && self.values[held] != self.values[start] {
                self.taken.push((held, self.values[start]));
            }
        }
        !self.taken.is_empty()
    }

    /// Tells whether any clock has risen.
    fn take_edges(&mut self) -> bool {
        let mut has_risen = false;
        for (number, domain) in self.plan.domains.iter().enumerate() {
            let is_high = self.values[domain.clock] != 0;
            if std::mem::replace(&mut self.clock_levels[number], is_high) || !is_high {
                continue;
            }
            has_risen = true;
            let (mut from, end) = (
                domain.first_task,
                domain.first_task + domain.registers.len(),
            );
            while let Some(task) = self.agenda.take_first_in(from, end) {
                let Register { held, next, .. } = domain.registers[task - domain.first_task];
                if self.values[held] != self.values[next] {
                    self.taken.push((held, self.values[next]));
                }
                from = task;
            }
            for &memory in &domain.memories {
                if let Some((place, word)) = self.change_to(&self.plan.netlist.memories[memory]) {
                    self.contents[place] = word;
                    self.agenda.add_all(&self.plan.memory_readers[memory]);
                }
            }
        }
        has_risen
    }

    fn ripple(&mut self, note: &mut impl FnMut(Word)) {
        let (plan, values) = (&*self.plan, &mut self.values);
        let (nodes, mut from) = (&plan.netlist.nodes, 0);
        while let Some(task) = self.agenda.take_first_in(from, nodes.len()) {
            from = task;
            let value = match nodes[task] {
                Node::Constant(_) | Node::Held(_) => continue,
                Node::Operation(operation, a, b) => operation.apply(values[a], values[b]),
                Node::Choice(condition, then, otherwise) => {
                    values[if values[condition] != 0 {
                        then
                    } else {
                        otherwise
                    }]
                }
                Node::Case(subject, ref cases) => values[cases.taken_by(values[subject])],
                Node::Read(memory, address) => {
                    let start = plan.netlist.memories[memory as usize].place.start;
                    self.contents[start + values[address] as usize]
                }
            };
            if std::mem::replace(&mut values[task], value) != value {
                note(Word(task as u32));
                self.agenda.add_all(&plan.readers[task]);
            }
        }
    }
}
