//! A chip that is stepped edge by edge: to write every signal to a waveform, or to run its circuit as Rust.

use anyhow::Result;
use icecade_models::pins::flat_top::{FlatTop, levels_on, words_of};
use icecade_models::pins::silicon::{Silicon, Time};

use crate::hdl::circuit::live::Live;
use crate::hdl::circuit::{CLOCK, board_name};
use crate::hdl::netlist::{Simulator, Word};
use crate::hdl::waveform::{Reading, Waveform, WaveformFile, readings};
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;
use crate::verilog::simulated::wire_name;

pub(super) struct SteppedChip {
    top: FlatTop,
    simulator: Simulator,
    clock: Word,
    /// If the circuit is cut out of `top`.
    circuit: Option<CutOut>,
    is_traced: bool,
    trace: Option<Waveform>,
}

struct CutOut {
    live: Live,
    /// For each of its ports, that of `top` which it meets, and for an input the value that it has.
    ports: Vec<(Word, Option<u64>)>,
}

impl SteppedChip {
    pub(super) fn new(top: FlatTop, circuit: Option<Live>, is_traced: bool) -> Result<Self> {
        let word = |name: &str| top.netlist.find(name).expect("`top` has this port").words[0];
        let circuit = circuit.map(|live| {
            let ports = live.ports().iter().map(|port| {
                let wire = wire_name(&board_name(&port.signal));
                (word(&wire), port.is_input.then_some(0))
            });
            let ports = ports.collect();
            CutOut { live, ports }
        });
        let mut chip = Self {
            simulator: Simulator::new(top.netlist.clone()),
            clock: word(CLOCK),
            top,
            circuit,
            is_traced,
            trace: None,
        };
        chip.settle(chip.top.idle)?;
        Ok(chip)
    }

    /// Lets values pass from the pads to the circuit, and back.
    fn ripple(&mut self) -> Result<()> {
        self.simulator.settle();
        let Some(CutOut { live, ports }) = &mut self.circuit else {
            return Ok(());
        };
        let mut has_news = false;
        for (port, (word, input)) in ports.iter_mut().enumerate() {
            let value = self.simulator.word(*word);
            if input.is_some_and(|last| last != value) {
                live.set(port, *input.insert(value));
                has_news = true;
            }
        }
        if has_news {
            live.settle()?;
        }
        for (port, (word, _)) in ports.iter().enumerate().filter(|(_, it)| it.1.is_none()) {
            self.simulator.set_word(*word, live.get(port));
        }
        self.simulator.settle();
        Ok(())
    }

    fn cycle(&mut self) -> Result<()> {
        let is_running = self.top.rest_of_hold() == 0;
        if is_running {
            self.simulator.speak(true);
        }
        // As on the other engines, the first rising edge ends the first period.
        for (is_high, periods) in [(true, 1.0), (false, 1.5)] {
            self.simulator
                .set_word(self.clock, u64::from(is_high && is_running));
            if let Some(circuit) = &mut self.circuit {
                circuit.live.edge(is_high)?;
            }
            self.ripple()?;
            self.record(self.top.time.cycles as f64 + periods)?;
            self.simulator.speak(false);
        }
        self.top.time.cycles += 1;
        if !is_running {
            self.follow_the_hold()?;
        }
        Ok(())
    }

    fn follow_the_hold(&mut self) -> Result<()> {
        let is_held = self.top.rest_of_hold() > 0;
        self.simulator.set(&self.top.is_held, &[is_held.into()]);
        self.ripple()
    }

    fn record(&mut self, periods: f64) -> Result<()> {
        let Some(trace) = &mut self.trace else {
            return Ok(());
        };
        let now = (periods * self.top.time.period_ns).round() as Nanos;
        match &self.circuit {
            Some(circuit) => trace.record(now, &circuit.live.block()),
            None => trace.record(now, &self.simulator),
        }
    }
}

impl Silicon for SteppedChip {
    fn time(&self) -> Time {
        self.top.time
    }

    fn pull_ups(&self) -> Levels {
        self.top.pull_ups
    }

    fn driven(&self) -> Levels {
        levels_on(&self.top.driven, |word| self.simulator.word(word))
    }

    fn high(&self) -> Levels {
        levels_on(&self.top.high, |word| self.simulator.word(word))
    }

    fn settle(&mut self, outside: Levels) -> Result<()> {
        self.simulator.set(&self.top.outside, &words_of(outside));
        self.follow_the_hold()
    }

    fn run(&mut self, outside: Levels, deadline: Nanos) -> Result<()> {
        let before = (self.driven(), self.high());
        self.settle(outside)?;
        if self.top.time.cycles == 0 {
            self.record(0.0)?;
        }
        for _ in 0..self.top.time.cycles_until(deadline) {
            self.cycle()?;
            if (self.driven(), self.high()) != before {
                break;
            }
        }
        Ok(())
    }

    fn is_traced(&self) -> bool {
        self.is_traced
    }

    fn trace_to(&mut self, file: WaveformFile) -> Result<()> {
        self.trace = Some(match &self.circuit {
            Some(circuit) => Waveform::new(file, &circuit.live.block())?,
            None => Waveform::new(file, &self.simulator)?,
        });
        Ok(())
    }

    fn readings(&mut self) -> Vec<Reading> {
        match &self.circuit {
            Some(circuit) => readings(&circuit.live.block()),
            None => readings(&self.top.circuit_in(&self.simulator)),
        }
    }

    fn flush_trace(&mut self) -> Result<()> {
        let now = self.top.time.now();
        self.trace.as_mut().map_or(Ok(()), |trace| trace.flush(now))
    }
}
