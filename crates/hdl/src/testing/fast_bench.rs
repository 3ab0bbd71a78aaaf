//! A testbench that runs only the printed circuit, compiled.

use std::collections::HashMap;
use std::fmt::Debug;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::inside::visit_signals;
use super::long_run::LongRun;
use super::or_fail;
use crate::netlist::{Named, Netlist, Role, Simulator};
use crate::prelude::*;
use crate::support::Words;
use crate::types::{Type, name_of};
use crate::{PortWords, Visibility, try_out};

/// Runs a block through millions of cycles, as fast at any width as the `rust` engine does.
///
/// It runs the circuit that is printed for the chip, and compiles that once the test has proved long. The
/// block's own Rust does not run, so its signals are reached through [`set`](Self::set) and [`get`](Self::get).
/// Its kernels assert and print as usual. Hold the Rust to the circuit with a shorter test on a [`Bench`](super::Bench).
pub struct FastBench<B> {
    /// It only names the signals, each by its address.
    block: Box<B>,
    /// The leaves of each signal, by their numbers in the netlist.
    signals: HashMap<usize, Vec<usize>>,
    netlist: Rc<Netlist>,
    run: LongRun,
}

impl<B: Block> FastBench<B> {
    /// Powers `block` up. `clock` picks out its clock port: `|block| &mut block.clock`.
    ///
    /// # Panics
    ///
    /// If the chip would run it differently, or if any of it can run only as Rust, with the cause and the cure.
    #[track_caller]
    pub fn new(block: B, clock: fn(&mut B) -> &mut Signal<In, Clock>) -> Self {
        let mut block = Box::new(block);
        clock(&mut block).next = false.into();
        let root = or_fail(try_out(&mut *block));
        let mut ports = PortWords::of(&mut *block);
        let netlist = Rc::new(or_fail(flattened(root, &ports).with_context(|| {
            format!(
                "`{}` needs a `Bench` in place of a `FastBench`",
                name_of::<B>()
            )
        })));

        let numbers = netlist.signals.iter().map(|signal| &signal.name).zip(0..);
        let (numbers, mut signals) = (HashMap::<_, _>::from_iter(numbers), HashMap::new());
        visit_signals(&*block, |path, signal| {
            let leaves = Type::of(&signal.descriptor()).leaves(&path).into_iter();
            let leaves = leaves.filter(|(_, ty)| ty.width() > 0);
            let found: Option<_> = leaves
                .map(|(name, _)| numbers.get(&name).copied())
                .collect();
            signals.extend(found.map(|found| (address_of(signal), found)));
        });
        let mut simulator = Simulator::new(netlist.clone());
        ports.read(&mut *block);
        let mut clock = None;
        for leaf in (ports.leaves.iter()).filter(|leaf| leaf.kind == AtomKind::InputParameter) {
            let input = &netlist.signals[numbers[&leaf.name]];
            simulator.set(input, &ports.words()[leaf.place.clone()]);
            clock = clock.or(leaf.is_clock.then(|| input.words[0]));
        }
        Self {
            block,
            signals,
            netlist,
            run: LongRun::new(simulator, clock.expect("it has one clock")),
        }
    }

    /// Gives one of the block's inputs a value: `bench.set(|block| &block.limit, 9)`.
    #[track_caller]
    pub fn set<T: Synth + Words>(
        &mut self,
        input: impl FnOnce(&B) -> &Signal<In, T>,
        value: impl Into<T>,
    ) {
        let input = input(&self.block);
        let is_clock = std::any::type_name::<T>() == std::any::type_name::<Clock>();
        assert!(
            !is_clock,
            "a `FastBench` moves the clock itself: call `step`"
        );
        let mut words = Vec::new();
        value.into().pack(&mut |word, _| words.push(word));
        let mut words = &words[..];
        for leaf in leaves(&self.signals, &self.netlist, input) {
            assert!(
                leaf.role == Role::Input,
                "`{}` is no input of the block itself: give the block an input for it",
                leaf.name
            );
            self.run.set(leaf, words);
            words = &words[leaf.words.len()..];
        }
    }

    /// The settled value of any signal or register of the block or of its parts: `bench.get(|block| &block.count)`.
    #[track_caller]
    pub fn get<S: Carrier>(&mut self, signal: impl FnOnce(&B) -> &S) -> S::Value {
        let leaves = leaves(&self.signals, &self.netlist, signal(&self.block));
        let mut words = leaves.flat_map(|leaf| &leaf.words);
        self.run.simulator.check();
        Words::unpack(&mut |_| {
            words
                .next()
                .map_or(0, |&word| self.run.simulator.word(word))
        })
    }

    /// Runs one clock cycle: the clock rises, and then it falls.
    pub fn step(&mut self) {
        self.steps(1);
    }

    /// Runs `cycles` clock cycles.
    pub fn steps(&mut self, cycles: usize) {
        let end = self.run.cycle + cycles as u64;
        while self.run.cycle < end {
            self.run.run_towards(end);
        }
    }

    /// Runs until `signal` has `value`, and returns how many cycles that took, which may be none.
    ///
    /// # Panics
    ///
    /// If it does not have it after `limit` cycles.
    #[track_caller]
    pub fn run_until<S: Carrier>(
        &mut self,
        limit: usize,
        signal: impl Fn(&B) -> &S,
        value: impl Into<S::Value>,
    ) -> usize {
        let leaves = leaves(&self.signals, &self.netlist, signal(&self.block));
        (self.run).stop_at_changes_in(leaves.flat_map(|leaf| leaf.words.iter().copied()));
        let (wanted, start, end) = (
            value.into(),
            self.run.cycle,
            self.run.cycle.saturating_add(limit as u64),
        );
        loop {
            let found = self.get(&signal);
            if found == wanted {
                return (self.run.cycle - start) as usize;
            }
            assert!(
                self.run.cycle < end,
                "waited {limit} cycles in vain for {wanted:?}, and the signal is {found:?}"
            );
            self.run.run_towards(end);
        }
    }
}

/// A `Signal` or a `Reg`.
pub trait Carrier: Atom {
    /// What it carries.
    type Value: Words + PartialEq + Debug;
}

impl<D: Direction, T: Synth + Words> Carrier for Signal<D, T> {
    type Value = T;
}

impl<T: Storable, D: Visibility> Carrier for Reg<T, D> {
    type Value = T;
}

fn flattened(root: Option<crate::Root>, ports: &PortWords) -> Result<Netlist> {
    let root = root.context("it holds a block without `#[kernel]`")?;
    if let Some(reason) = root.needs_rust.first() {
        bail!("{reason}");
    }
    let inputs = (ports.leaves.iter()).filter(|leaf| leaf.kind == AtomKind::InputParameter);
    let clocks = inputs.filter(|input| input.is_clock).count();
    ensure!(clocks == 1, "it has {clocks} clocks");
    Netlist::of(&root)
}

fn address_of(signal: &dyn Atom) -> usize {
    std::ptr::from_ref(signal).addr()
}

#[track_caller]
fn leaves<'a>(
    signals: &'a HashMap<usize, Vec<usize>>,
    netlist: &'a Netlist,
    signal: &dyn Atom,
) -> impl Iterator<Item = &'a Named> + use<'a> {
    let numbers = signals.get(&address_of(signal));
    let numbers =
        numbers.expect("the printed circuit does not keep this signal: pick a port or a register");
    numbers.iter().map(|&number| &netlist.signals[number])
}
