//! The chip of the `board` engine: the netlist of `top`, compiled by our own simulator.

use anyhow::{Context, Result};

use super::flat_top::{FlatTop, levels_on, words_of};
use super::past::Past;
use super::silicon::{Silicon, Time};
use crate::peripherals::kit::history::Change;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;
use icecade_hdl::netlist::{Compiler, FastSimulator, Logged, Simulator};
use icecade_hdl::waveform::{Reading, WaveformFile, readings};

pub struct NetlistChip {
    top: FlatTop,
    simulator: FastSimulator,
    compiler: Compiler,
    driven: Levels,
    high: Levels,
    outside: Levels,
    /// How many of the simulator's logged changes came before the last cycle.
    passed: usize,
    past: Option<Past>,
}

impl NetlistChip {
    pub fn new(top: FlatTop, compiler: Compiler) -> Self {
        let mut interpreter = Simulator::new(top.netlist.clone());
        interpreter.set(&top.outside, &words_of(top.idle));
        let mut chip = Self {
            outside: top.idle,
            simulator: FastSimulator::new(interpreter, Vec::new(), compiler),
            compiler,
            top,
            driven: Levels::default(),
            high: Levels::default(),
            passed: 0,
            past: None,
        };
        chip.read_pins();
        chip
    }

    fn set_outside(&mut self, outside: Levels) {
        self.outside = outside;
        if let Some(past) = &mut self.past {
            past.note(self.top.time.cycles, outside);
        }
        self.simulator.set(&self.top.outside, &words_of(outside));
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
        Time {
            cycles: self.top.time.cycles + self.simulator.untold_cycles,
            ..self.top.time
        }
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

    fn mind(&mut self, seen: Levels, urgent: Levels) {
        let ports = [
            (&self.top.high, seen, urgent),
            (&self.top.driven, Levels::ALL, Levels::ALL),
        ];
        let logged = ports.into_iter().flat_map(|(port, seen, urgent)| {
            (0..2).map(move |half| Logged {
                word: port.words[half],
                bits: words_of(seen)[half],
                urgent_bits: words_of(urgent)[half],
            })
        });
        let interpreter = self.simulator.interpreter().clone();
        self.simulator = FastSimulator::new(interpreter, logged.collect(), self.compiler);
    }

    fn settle(&mut self, outside: Levels) -> Result<()> {
        self.set_outside(outside);
        self.read_pins();
        Ok(())
    }

    fn run(&mut self, outside: Levels, deadline: Nanos) -> Result<()> {
        let now = self.top.time.cycles;
        if let Some(past) = self.past.as_mut().filter(|it| it.wants_a_checkpoint(now)) {
            past.add_checkpoint(self.simulator.interpreter(), now);
        }
        let mut limit = self.top.time.cycles_until(deadline);
        if self.outside != outside {
            // An input may change a pin at once, and the parts see that after a cycle.
            self.set_outside(outside);
            limit = 1;
        }
        let mut cycles = u64::from(self.top.rest_of_hold() > 0);
        while cycles == 0 {
            cycles = self.simulator.run(limit);
        }
        self.top.time.cycles += cycles;
        self.read_pins();
        self.simulator.check();
        let log: &[Change] = self.simulator.log().as_chunks().0;
        self.passed = match cycles {
            1 => 0,
            _ => log.partition_point(|change| change[0] < cycles),
        };
        Ok(())
    }

    fn passed(&self) -> &[Change] {
        &self.simulator.log().as_chunks().0[..self.passed]
    }

    fn readings(&mut self) -> Vec<Reading> {
        readings(&self.top.circuit_in(self.simulator.interpreter()))
    }

    fn keep_the_past(&mut self) {
        self.past = Some(Past::new(
            self.simulator.interpreter(),
            self.top.time.cycles,
        ));
    }

    fn write_the_past(&self, file: WaveformFile) -> Result<()> {
        let past = self.past.as_ref().context("no past is kept")?;
        past.write(&self.top, self.time().cycles, file)
    }
}
