//! A simulator that can show its last cycles when a test fails.
//!
//! Writing a waveform would slow every test. So it keeps two checkpoints and what was set since, and runs
//! that again only after a panic.

use crate::netlist::{Simulator, Word};

/// A waveform has at least so many edges or other moments, and at most twice as many.
const MOMENTS_IN_A_SPAN: usize = 2048;

pub(super) struct History {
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
    pub(super) fn new(simulator: Simulator) -> Self {
        let span = || Span {
            start: simulator.clone(),
            first: 0,
            changes: Vec::new(),
            moments: Vec::new(),
        };
        Self {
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
    #[inline]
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
}
