//! The chip of the `board` engine: the netlist of `top`, compiled by our own simulator.

use std::path::Path;

use anyhow::Result;

use super::flat_top::{FlatTop, levels_on, words_of};
use super::silicon::{Silicon, Time};
use crate::cache;
use crate::hdl::netlist::{Compiler, FastSimulator, Logged, Simulator};
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;
use crate::remark::remark;

const COMPILER: Compiler = Compiler {
    cache: cached,
    complain: |why| {
        remark!(
            "note: the simulator cannot compile the circuit, and goes on more slowly ({why:#}): put Rust's `rustc` on the PATH"
        );
    },
};

fn cached(
    key: &str,
    open: &mut dyn FnMut(&Path) -> Result<()>,
    fill: &dyn Fn(&Path) -> Result<()>,
) -> Result<()> {
    open(&cache::entry("simulators", &[key.as_bytes()], fill)?)
}

pub(super) struct NetlistChip {
    top: FlatTop,
    simulator: FastSimulator,
    driven: Levels,
    high: Levels,
}

impl NetlistChip {
    pub(super) fn new(top: FlatTop) -> Self {
        let pins = top.driven.words.iter().chain(&top.high.words);
        let urgent = pins.map(|&word| Logged {
            word,
            urgent_bits: u64::MAX,
        });
        let interpreter = Simulator::new(top.netlist.clone());
        let mut chip = Self {
            simulator: FastSimulator::new(interpreter, urgent.collect(), COMPILER),
            top,
            driven: Levels::default(),
            high: Levels::default(),
        };
        chip.read_pins();
        chip
    }

    fn read_pins(&mut self) {
        let Self { top, simulator, .. } = self;
        simulator.set(&top.is_held, &[u64::from(top.rest_of_hold() > 0)]);
        self.driven = levels_on(&top.driven, |word| simulator.word(word));
        self.high = levels_on(&top.high, |word| simulator.word(word));
    }
}

impl Silicon for NetlistChip {
    fn time(&self) -> Time {
        self.top.time
    }

    fn pull_ups(&self) -> Levels {
        self.top.pull_ups
    }

    fn driven(&self) -> Levels {
        self.driven
    }

    fn high(&self) -> Levels {
        self.high
    }

    fn settle(&mut self, outside: Levels) -> Result<()> {
        self.simulator.set(&self.top.outside, &words_of(outside));
        self.read_pins();
        Ok(())
    }

    fn run(&mut self, outside: Levels, deadline: Nanos) -> Result<()> {
        self.simulator.set(&self.top.outside, &words_of(outside));
        let mut cycles = match self.top.rest_of_hold() {
            0 => self.simulator.run(self.top.time.cycles_until(deadline)),
            _ => 1,
        };
        // An input has changed a pin at once, and the parts see that after a cycle.
        while cycles == 0 {
            cycles = self.simulator.run(1);
        }
        self.top.time.cycles += cycles;
        self.read_pins();
        Ok(())
    }
}
