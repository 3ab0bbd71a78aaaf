//! A simulator that can show its last cycles when a test fails.
//!
//! Writing a waveform would slow every test. So it keeps two checkpoints and what was set since, and runs
//! that again only after a panic.

use std::fs::File;
use std::path::PathBuf;
use std::thread;

use anyhow::Result;

use super::file_of_this_test;
use crate::netlist::{Simulator, Word};
use crate::waveform::{Format, Waveform, WaveformFile};

/// A waveform has at least so many edges or other moments, and at most twice as many.
const MOMENTS_IN_A_SPAN: usize = 2048;
/// A step has two moments, so its clock shows as one of 25 MHz.
const MOMENT_NS: u64 = 20;

pub(super) struct History {
    /// The circuit is followed no more, so the last cycles are not here.
    pub(super) has_ended: bool,
    /// For messages: `the netlist`.
    pub(super) what: &'static str,
    simulator: Simulator,
    older: Span,
    newer: Span,
}

struct Span {
    start: Simulator,
    /// The number of the first moment.
    first: u64,
    changes: Vec<(Word, u64)>,
    /// How many of the changes had been made at each moment at which the circuit settled.
    moments: Vec<u32>,
}

impl History {
    /// `first` is the number of the present moment. The kernels keep silent, since something else runs them.
    pub(super) fn new(mut simulator: Simulator, first: u64, what: &'static str) -> Self {
        simulator.is_silent = true;
        let span = || Span {
            start: simulator.clone(),
            first,
            changes: Vec::new(),
            moments: Vec::new(),
        };
        Self {
            has_ended: false,
            what,
            older: span(),
            newer: span(),
            simulator,
        }
    }

    #[inline]
    pub(super) fn simulator(&self) -> &Simulator {
        &self.simulator
    }

    /// Of an input, or of a register.
    #[inline(always)]
    pub(super) fn set(&mut self, word: Word, value: u64) {
        if self.simulator.word(word) != value {
            self.simulator.set_word(word, value);
            self.newer.changes.push((word, value));
        }
    }

    #[inline]
    pub(super) fn settle(&mut self) {
        let Span {
            changes, moments, ..
        } = &mut self.newer;
        if moments.last().copied().unwrap_or(0) == changes.len() as u32 {
            return;
        }
        self.simulator.settle();
        moments.push(changes.len() as u32);
        if moments.len() == MOMENTS_IN_A_SPAN {
            self.start_a_span();
        }
    }

    #[cold]
    fn start_a_span(&mut self) {
        std::mem::swap(&mut self.older, &mut self.newer);
        self.newer.start.clone_from(&self.simulator);
        self.newer.first = self.older.first + self.older.moments.len() as u64;
        self.newer.changes.clear();
        self.newer.moments.clear();
    }

    /// The file is named after the test.
    fn write_waveform(&self) -> Result<PathBuf> {
        let path = file_of_this_test("vcd")?;
        let (file, format) = (File::create(&path)?, Format::Vcd);
        let (mut simulator, mut moment) = (self.older.start.clone(), self.older.first);
        let mut waveform = Waveform::new(WaveformFile { file, format }, &simulator)?;
        waveform.record(moment * MOMENT_NS, &simulator)?;
        for span in [&self.older, &self.newer] {
            let mut made = 0;
            for &end in &span.moments {
                for &(word, value) in &span.changes[made..end as usize] {
                    simulator.set_word(word, value);
                }
                (made, moment) = (end as usize, moment + 1);
                simulator.settle();
                waveform.record(moment * MOMENT_NS, &simulator)?;
            }
        }
        waveform.flush((moment + 1) * MOMENT_NS)?;
        Ok(path)
    }
}

impl Drop for History {
    #[expect(
        clippy::print_stderr,
        reason = "the test harness shows it beside the failure"
    )]
    fn drop(&mut self) {
        if thread::panicking() && !self.has_ended {
            match self.write_waveform() {
                Ok(path) => eprintln!("the last cycles of {} are in {}", self.what, path.display()),
                Err(cause) => eprintln!("there is no waveform of {}: {cause:#}", self.what),
            }
        }
    }
}
