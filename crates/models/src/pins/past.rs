//! A chip's last cycles. Writing them all down would slow the run, so they are worked out again from a checkpoint.

use anyhow::Result;
use icecade_hdl::netlist::Simulator;
use icecade_hdl::waveform::{Waveform, WaveformFile};

use super::flat_top::{FlatTop, words_of};
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;

/// Twelve lines of a monitor, or four bytes of the serial port.
const WRITTEN_CYCLES: u64 = 10_000;
/// A checkpoint takes as long as some thousands of cycles.
const CYCLES_IN_A_SPAN: u64 = 200_000;

pub(super) struct Past {
    older: Span,
    newer: Span,
}

#[derive(Clone)]
struct Span {
    start: Simulator,
    first_cycle: u64,
    /// Each change of the levels outside, after so many cycles.
    changes: Vec<(u64, Levels)>,
}

impl Span {
    fn new(simulator: &Simulator, first_cycle: u64) -> Self {
        Self {
            start: simulator.clone(),
            first_cycle,
            changes: Vec::new(),
        }
    }
}

impl Past {
    pub(super) fn new(simulator: &Simulator, cycles: u64) -> Self {
        let span = Span::new(simulator, cycles);
        Self {
            older: span.clone(),
            newer: span,
        }
    }

    pub(super) fn note(&mut self, cycles: u64, outside: Levels) {
        self.newer.changes.push((cycles, outside));
    }

    pub(super) fn wants_a_checkpoint(&self, cycles: u64) -> bool {
        cycles >= self.newer.first_cycle + CYCLES_IN_A_SPAN
    }

    pub(super) fn add_checkpoint(&mut self, simulator: &Simulator, cycles: u64) {
        self.older = std::mem::replace(&mut self.newer, Span::new(simulator, cycles));
    }

    /// The waveform ends after `end` cycles.
    pub(super) fn write(&self, top: &FlatTop, end: u64, file: WaveformFile) -> Result<()> {
        let mut simulator = self.older.start.clone();
        let mut waveform = Waveform::new(file, &top.circuit_in(&simulator))?;
        let mut changes = (self.older.changes.iter().chain(&self.newer.changes)).peekable();
        let clock = simulator.netlist().main_clock();
        let at = |periods: f64| (periods * top.time.period_ns).round() as Nanos;

        // A cycle starts with its rising edge. The inputs change with the falling one.
        for cycle in self.older.first_cycle..=end {
            let mut settle = |simulator: &mut Simulator, periods| {
                simulator.settle();
                match cycle + WRITTEN_CYCLES >= end {
                    true => waveform.record(at(periods), &top.circuit_in(simulator)),
                    false => Ok(()),
                }
            };
            let is_held = cycle < top.held_cycles;
            simulator.set(&top.is_held, &[is_held.into()]);
            clock.inspect(|&clock| simulator.set_word(clock, 0));
            while let Some(&(_, outside)) = changes.next_if(|change| change.0 <= cycle) {
                simulator.set(&top.outside, &words_of(outside));
                simulator.settle();
            }
            settle(&mut simulator, cycle as f64 + 0.5)?;
            if cycle < end && !is_held {
                clock.inspect(|&clock| simulator.set_word(clock, 1));
                settle(&mut simulator, cycle as f64 + 1.0)?;
            }
        }
        waveform.flush(at(end as f64 + 1.0))
    }
}
