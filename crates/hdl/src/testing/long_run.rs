//! A compiled simulator that can show its last cycles when a test fails.

use super::history::History;
use super::{output_folder, say_once};
use crate::netlist::{Compiler, FastSimulator, Logged, Named, Simulator, Word};

/// A checkpoint costs as much as a few thousand compiled cycles, and two spans are interpreted after a panic.
const CYCLES_IN_A_SPAN: u64 = 1 << 18;

const COMPILER: Compiler = Compiler {
    cache: |_, open, fill| {
        // The system's temporary folder may forbid running what is in it.
        let folder = tempfile::tempdir_in(output_folder("simulators")?)?;
        fill(folder.path())?;
        open(folder.path())
    },
    complain: |cause| {
        say_once(format!(
            "a long test is interpreted, which is slower: {cause:#}"
        ))
    },
};

pub(super) struct LongRun {
    pub(super) simulator: FastSimulator,
    pub(super) cycle: u64,
    clock: Word,
    /// A change in any of these ends a run.
    awaited: Vec<Logged>,
    /// The last two, the older first, each with its cycle.
    checkpoints: [(u64, Simulator); 2],
    /// Since the older one: the cycle, the input's word, and its value.
    inputs: Vec<(u64, Word, u64)>,
}

impl LongRun {
    pub(super) fn new(simulator: Simulator, clock: Word) -> Self {
        Self {
            checkpoints: [(0, simulator.clone()), (0, simulator.clone())],
            simulator: FastSimulator::new(simulator, Vec::new(), COMPILER),
            cycle: 0,
            clock,
            awaited: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub(super) fn set(&mut self, input: &Named, value: &[u64]) {
        self.simulator.set(input, value);
        let words = input.words.iter().zip(value);
        (self.inputs).extend(words.map(|(&word, &value)| (self.cycle, word, value)));
    }

    pub(super) fn stop_at_changes_in(&mut self, words: impl Iterator<Item = Word>) {
        let known = self.awaited.len();
        for word in words {
            if self.awaited.iter().all(|awaited| awaited.word != word) {
                let urgent_bits = u64::MAX;
                self.awaited.push(Logged {
                    word,
                    bits: urgent_bits,
                    urgent_bits,
                });
            }
        }
        if self.awaited.len() > known {
            let now = self.simulator.interpreter().clone();
            self.simulator = FastSimulator::new(now, self.awaited.clone(), COMPILER);
        }
    }

    /// Runs towards the cycle `end`, and may stop short of it.
    pub(super) fn run_towards(&mut self, end: u64) {
        let checkpoint = self.checkpoints[1].0 + CYCLES_IN_A_SPAN;
        self.cycle += self.simulator.run(end.min(checkpoint) - self.cycle);
        self.simulator.check();
        if self.cycle == checkpoint {
            self.checkpoints.swap(0, 1);
            self.checkpoints[1] = (checkpoint, self.simulator.interpreter().clone());
            self.inputs.retain(|input| input.0 >= self.checkpoints[0].0);
        }
    }
}

impl Drop for LongRun {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            return;
        }
        let (first, start) = self.checkpoints[0].clone();
        let mut history = History::new(start, 2 * first, "the printed circuit");
        let (last, mut inputs) = (self.simulator.interpreter(), self.inputs.iter().peekable());
        for cycle in first..=self.cycle + CYCLES_IN_A_SPAN {
            while let Some(&(_, word, value)) = inputs.next_if(|input| input.0 == cycle) {
                history.set(word, value);
            }
            history.set(self.clock, 0);
            history.settle();
            // A kernel's panic ends a run in a cycle that was not counted.
            if cycle >= self.cycle && history.simulator().all_words() == last.all_words() {
                break;
            }
            history.set(self.clock, 1);
            history.settle();
        }
    }
}
