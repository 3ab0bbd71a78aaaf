//! A netlist that runs in step with a block's Rust.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use num_bigint::BigUint;

use super::history::History;
use super::inside::{self, Difference};
use super::say_once;
use crate::netlist::{Netlist, Role, Simulator, Word};
use crate::prelude::{AtomKind, Block};
use crate::{PortWords, Root};

/// Of the signals that differ, so many are named. Any of several registers may have been the first.
const MOST_CAUSES: usize = 4;

/// Gets the inputs of a block, and must give its outputs.
///
/// If its thread panics while it lives, it leaves a waveform of its last cycles.
pub struct Follower {
    history: History,
    ports: PortWords,
    /// Each word of a port: its place in `ports`, and its node.
    inputs: Vec<(usize, Word)>,
    outputs: Vec<(usize, Word)>,
    /// The block's first clock, whose rising edges are counted.
    clock: Option<(usize, Word)>,
    cycle: u64,
    /// The test has just set something within the block.
    is_overridden: bool,
    has_given_up: bool,
}

impl Follower {
    /// Follows `block` with the circuit that is printed for it. `root` is what `try_out` gave.
    ///
    /// If the printer has not seen all of the block, it says so, calling it `name`, and gives none.
    pub fn printed(block: &mut dyn Block, root: Option<&Root>, name: &str) -> Result<Option<Self>> {
        let netlist = root.context("it holds a block without `#[kernel]`");
        match netlist.and_then(Netlist::of) {
            Ok(netlist) => Self::new(block, netlist, "the printed circuit").map(Some),
            Err(cause) => {
                say_once(format!(
                    "`{name}` runs only as Rust, with no printed circuit beside it, since {cause}"
                ));
                Ok(None)
            }
        }
    }

    /// `block` has just been powered up, and `netlist` names its ports as Rust does. Messages call it `what`.
    pub fn new(block: &mut dyn Block, netlist: Netlist, what: &'static str) -> Result<Self> {
        let ports = PortWords::of(block);
        let (mut inputs, mut outputs, mut clock) = (Vec::new(), Vec::new(), None);
        let named = netlist.signals.iter();
        let named = named.filter(|signal| matches!(signal.role, Role::Input | Role::Output));
        let named = HashMap::<_, _>::from_iter(named.map(|it| (&it.name, it)));
        for leaf in &ports.leaves {
            let name = &leaf.name;
            ensure!(
                leaf.kind != AtomKind::InOutParameter,
                "`{name}` goes both ways and cannot be compared: split it into an input and an output"
            );
            let port = named.get(name).filter(|port| port.width == leaf.width);
            let port = port
                .with_context(|| format!("{what} has no port `{name}` of {} bits", leaf.width))?;
            let mut words = leaf.place.clone().zip(port.words.iter().copied());
            match leaf.kind {
                AtomKind::InputParameter if leaf.is_clock && clock.is_none() => {
                    clock = words.next();
                    inputs.extend(clock);
                }
                AtomKind::InputParameter => inputs.extend(words),
                _ => outputs.extend(words),
            }
        }
        let mut follower = Self {
            history: History::new(Simulator::new(Rc::new(netlist)), 0, what),
            ports,
            inputs,
            outputs,
            clock,
            cycle: 0,
            is_overridden: false,
            has_given_up: false,
        };
        follower.follow(block)?;
        Ok(follower)
    }

    pub fn simulator(&self) -> &Simulator {
        self.history.simulator()
    }

    /// Takes the inputs of `block`, which has settled, and fails if an output then differs. A clock that
    /// has moved does so after the other inputs.
    #[inline]
    pub fn follow(&mut self, block: &mut dyn Block) -> Result<()> {
        self.follow_with(block, true)
    }

    /// The same, but the first clock is low unless it `may_be_high`.
    #[inline]
    pub(super) fn follow_with(&mut self, block: &mut dyn Block, may_be_high: bool) -> Result<()> {
        if self.has_given_up {
            return Ok(());
        }
        self.ports.read(block);
        let words = self.ports.words_mut();
        if let Some((place, clock)) = self.clock {
            words[place] &= u64::from(may_be_high);
            self.cycle += u64::from(words[place] > self.history.simulator().word(clock));
        }
        for &(place, input) in &self.inputs {
            self.history.set(input, words[place]);
        }
        self.history.settle();
        let simulator = self.history.simulator();
        let agrees = |&(place, output): &(usize, Word)| simulator.word(output) == words[place];
        match self.outputs.iter().all(agrees) && !self.is_overridden {
            true => Ok(()),
            false => self.look_into(block),
        }
    }

    /// An edge of the block's first clock at which its Rust did not settle, and so cannot be compared.
    #[inline]
    pub fn edge(&mut self, high: bool) {
        if let Some((_, clock)) = self.clock {
            self.cycle += u64::from(high);
            self.history.set(clock, high.into());
            self.history.settle();
        }
    }

    /// The test has set a signal within `block`, which has made one pass since. The registers take what it set.
    pub(super) fn override_from(&mut self, block: &dyn Block) {
        let netlist = self.simulator().netlist().clone();
        for Difference { signal, in_rust } in inside::differences(block, self.simulator(), &netlist)
        {
            if signal.most.as_ref().is_some_and(|most| in_rust > *most) {
                return self.give_up(&signal.name);
            }
            if signal.role != Role::Input && signal.words.iter().all(|&word| netlist.is_held(word))
            {
                let words = in_rust.iter_u64_digits().chain(std::iter::repeat(0));
                (signal.words.iter().zip(words))
                    .for_each(|(&held, word)| self.history.set(held, word));
            }
        }
        self.is_overridden = true;
    }

    fn give_up(&mut self, signal: &str) {
        say_once(format!(
            "from cycle {} on this test runs only as Rust, since it has changed `{signal}` by hand, \
             which {} cannot do: give the block an input for it",
            self.cycle, self.history.what
        ));
        self.has_given_up = true;
        self.history.has_ended = true;
    }

    #[cold]
    fn look_into(&mut self, block: &dyn Block) -> Result<()> {
        let (what, cycle, simulator) = (self.history.what, self.cycle, self.history.simulator());
        let netlist = simulator.netlist();
        let within = inside::differences(block, simulator, netlist);
        if std::mem::take(&mut self.is_overridden) {
            // What no kernel assigns is what the test has set.
            if let Some(first) = within.iter().min_by_key(|it| it.line(netlist).is_some()) {
                let name = first.signal.name.clone();
                self.give_up(&name);
            }
            return Ok(());
        }
        let port = within.iter().find(|it| it.signal.role == Role::Output);
        let port = port.expect("a probe reads the ports as the derive does");
        let inputs = netlist.with_role(Role::Input);
        let inputs = inputs.map(|it| format!("{} = {:#x}", it.name, simulator.number(&it.words)));
        let both = |it: &Difference| -> (BigUint, BigUint) {
            (it.in_rust.clone(), simulator.number(&it.signal.words))
        };
        let (in_rust, other) = both(port);
        let mut message = format!(
            "`{}` differs in cycle {cycle}: Rust has {in_rust:#x}, {what} has {other:#x} (inputs: {})",
            port.signal.name,
            Vec::from_iter(inputs).join(", ")
        );
        let lines = within.iter().filter_map(|it| Some((it, it.line(netlist)?)));
        for (number, (difference, line)) in lines.take(MOST_CAUSES).enumerate() {
            let (in_rust, other) = both(difference);
            message += &format!(
                "\n{line}: `{}` {}: Rust has {in_rust:#x}, {what} has {other:#x}",
                difference.signal.name,
                if number == 0 {
                    "is the first to differ"
                } else {
                    "differs too"
                },
            );
        }
        Err(anyhow!(message))
    }
}
