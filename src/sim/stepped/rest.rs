//! Tells whether a game has come to rest, and if not, what moves in it.

use icecade_hdl::prelude::*;

use crate::hdl::is_a_reg;
use crate::hdl::netlist::Simulator;
use crate::hdl::testing::visit_signals;
use crate::rtl::machine::GAME;

/// A RAM shows a write only in the second cycle.
const STILL_CYCLES_OF_REST: u64 = 2;

/// What can be seen of a machine that has settled.
pub(crate) enum Sight<'a> {
    /// It tells what the next edge will change.
    Netlist(&'a Simulator),
    /// Of a game that has no netlist. They tell only what the last edges have changed.
    Signals(&'a Signals, &'a dyn Block),
}

/// All of a game at one moment.
pub(crate) enum State {
    Netlist(Box<Simulator>),
    Signals(Vec<VCDValue>),
}

impl Sight<'_> {
    pub(crate) fn is_game_at_rest(&self) -> bool {
        match self {
            Self::Netlist(machine) => !machine.moving().any(|name| name.starts_with(GAME)),
            Self::Signals(signals, _) => signals.still_cycles >= STILL_CYCLES_OF_REST,
        }
    }

    /// Of a machine that is not `busy`.
    pub(crate) fn is_at_rest(&self) -> bool {
        match self {
            Self::Netlist(machine) => machine.is_at_rest(),
            Self::Signals(..) => self.is_game_at_rest(),
        }
    }

    /// The game's registers and memories that are not at rest.
    pub(crate) fn moving(&self) -> Vec<String> {
        match self {
            Self::Netlist(machine) => of_the_game(machine.moving()),
            Self::Signals(signals, game) => {
                holders_that_differ(*game, &signals.before_the_last_change)
            }
        }
    }

    pub(crate) fn state(&self) -> State {
        match self {
            Self::Netlist(machine) => State::Netlist(Box::new(Simulator::clone(machine))),
            Self::Signals(signals, _) => State::Signals(signals.values.clone()),
        }
    }

    /// The game's registers and memories that are not as they were.
    pub(crate) fn changed_since(&self, then: &State) -> Vec<String> {
        match (self, then) {
            (Self::Netlist(machine), State::Netlist(then)) => {
                of_the_game(machine.changed_since(then))
            }
            (Self::Signals(now, _), State::Signals(then)) if now.values == *then => Vec::new(),
            (Self::Signals(_, game), State::Signals(then)) => holders_that_differ(*game, then),
            _ => unreachable!("a machine is always seen in the same way"),
        }
    }
}

fn of_the_game<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names =
        Vec::from_iter(names.filter_map(|name| name.strip_prefix(GAME).map(String::from)));
    names.dedup();
    names
}

/// A `DFF` is known by its `q`. If none differs, it gives all the signals that do.
fn holders_that_differ(game: &dyn Block, then: &[VCDValue]) -> Vec<String> {
    let (mut then, mut names, mut registers) = (then.iter(), Vec::new(), Vec::new());
    visit_signals(game, |name, signal| {
        if then.next() != Some(&signal.vcd()) {
            let register = is_a_reg(signal)
                .then_some(&*name)
                .or(name.strip_suffix(".q"));
            registers.extend(register.map(String::from));
            names.push(name);
        }
    });
    if registers.is_empty() {
        names
    } else {
        registers
    }
}

/// The values of all the signals in a game, from cycle to cycle.
#[derive(Default)]
pub(crate) struct Signals {
    values: Vec<VCDValue>,
    before_the_last_change: Vec<VCDValue>,
    /// The cycles since `values` were taken. None if they no longer count.
    age: Option<u64>,
    still_cycles: u64,
}

impl Signals {
    pub(super) fn forget(&mut self) {
        self.age = None;
    }

    pub(super) fn count_a_cycle(&mut self) {
        self.age = self.age.map(|age| age + 1);
    }

    pub(super) fn follow(&mut self, game: &dyn Block) -> &Self {
        let age = self.age.replace(0);
        if age != Some(0) {
            let last = std::mem::take(&mut self.values);
            game.accept("", self);
            let is_still = self.values == last;
            self.still_cycles = if is_still && age == Some(1) {
                self.still_cycles + 1
            } else {
                0
            };
            if !is_still {
                self.before_the_last_change = last;
            }
        }
        self
    }
}

impl Probe for Signals {
    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        self.values.push(signal.vcd());
    }
}
