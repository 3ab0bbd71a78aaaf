//! Runs a circuit for many cycles: interpreted at first, and compiled once that has shown which of it is busy.

use super::native::{Cache, Call, LOG_ENTRIES, Logged, Native, Program, Rates};
use super::{Named, Role, Simulator, Word};

/// The interpreter runs until it has seen so many changes, which takes about a tenth of the time to compile.
const MEASURED_CHANGES_PER_NODE: u64 = 1_000;
const FEWEST_MEASURED_CHANGES: u64 = 1_500_000;
/// A cycle takes the interpreter as long as this many changes, even if it has none.
const CHANGES_PER_IDLE_CYCLE: u64 = 4;
/// Running a cold zone takes about as long as this many hot nodes.
const NODES_PER_ZONE: u64 = 60;
/// For each node, so many zones may run before the rates are doubted. That takes longer than to compile again.
const PATIENCE_PER_NODE: u64 = 20_000;
const LEAST_PATIENCE: u64 = 40_000_000;

/// How a [`FastSimulator`] gets its native code.
#[derive(Clone, Copy)]
pub struct Compiler {
    pub cache: Cache,
    /// Is told, once, why there is none. The circuit is then interpreted.
    pub complain: fn(&anyhow::Error),
}

/// A circuit whose main clock rests low between two calls. Any other clock is set as an input is.
pub struct FastSimulator {
    interpreter: Simulator,
    /// None once it has failed.
    compiler: Option<Compiler>,
    native: Option<Native>,
    /// The native code has the true registers and inputs, and the interpreter older ones. They share the memories.
    is_native_ahead: bool,
    is_settled: bool,
    /// Only the interpreter knows their edges.
    has_other_clocks: bool,
    /// The native code has stopped where a kernel has something to say.
    has_alarm: bool,
    measurement: Option<Measurement>,
    /// The highest that have been measured.
    pub(super) rates: Rates,
    /// The cycles since the zones that run were last counted from 0, and how many may run until they are weighed.
    counted_cycles: u64,
    patience: u64,
    logged: Vec<Logged>,
    last_logged: Vec<u64>,
    log: Vec<u64>,
    log_length: usize,
    /// Those of a run that a kernel's panic has cut short.
    pub untold_cycles: u64,
}

struct Measurement {
    changes: Vec<u32>,
    changes_to_go: u64,
    cycles: u64,
}

impl FastSimulator {
    pub fn new(mut interpreter: Simulator, logged: Vec<Logged>, compiler: Compiler) -> Self {
        interpreter.settle();
        let netlist = interpreter.netlist();
        let mut this = Self {
            compiler: netlist.can_be_compiled().then_some(compiler),
            native: None,
            is_native_ahead: false,
            is_settled: true,
            has_other_clocks: netlist.clocks().len() > 1 || netlist.main_clock().is_none(),
            has_alarm: false,
            measurement: None,
            rates: Rates(vec![0.0; netlist.nodes.len()]),
            counted_cycles: 0,
            patience: LEAST_PATIENCE.max(PATIENCE_PER_NODE * netlist.nodes.len() as u64),
            last_logged: logged.iter().map(|it| interpreter.word(it.word)).collect(),
            log: vec![0; (1 + logged.len()) * LOG_ENTRIES],
            log_length: 0,
            untold_cycles: 0,
            logged,
            interpreter,
        };
        this.start_measuring();
        this
    }

    /// Sets an input other than the main clock, the lowest word first.
    pub fn set(&mut self, input: &Named, value: &[u64]) {
        if self.has_other_clocks
            && !self
                .interpreter
                .get(input)
                .eq(value.iter().copied().take(input.words.len()))
        {
            self.interpreter();
            self.interpreter.set(input, value);
            self.is_settled = false;
            return self.interpreter.settle();
        }
        for (&word, &value) in input.words.iter().zip(value) {
            self.is_settled &= self.interpreter.word(word) == value;
            self.interpreter.set_word(word, value);
            if let Some(native) = &mut self.native
                && let Some(slot) = native.program.slots[word]
            {
                native.state[slot] = self.interpreter.word(word);
            }
        }
    }

    /// A word of the settled circuit. One of a port or a register costs the least.
    ///
    /// After a `set`, this is also a run of no cycles.
    pub fn word(&mut self, word: Word) -> u64 {
        if !self.is_settled {
            self.run(0);
        }
        let native = self.native.as_ref().filter(|_| self.is_native_ahead);
        let kept = native.and_then(|native| Some(native.state[native.program.slots[word]?]));
        kept.unwrap_or_else(|| self.interpreter().word(word))
    }

    /// The settled circuit, with every signal in it.
    pub fn interpreter(&mut self) -> &Simulator {
        self.leave_native();
        self.interpreter.settle();
        &self.interpreter
    }

    /// Runs `limit` cycles, or fewer if an urgent bit changes or the log fills up, and tells how many.
    /// That may be none, if an input has changed. The kernels assert and print in each.
    pub fn run(&mut self, limit: u64) -> u64 {
        (self.log_length, self.is_settled) = (0, true);
        if self.has_measured_enough() {
            self.compile();
        }
        if self.measurement.is_some() || self.native.is_none() {
            return self.interpret(limit);
        }
        match self.run_natively(limit) {
            // With nothing logged, only a kernel that has something to say stops it short.
            0 if limit > 0 && self.log_length == 0 => self.interpret(1),
            cycles => cycles,
        }
    }

    /// Lets the kernels assert on the circuit as it now stands, which `run` would do only with the next cycle.
    pub fn check(&mut self) {
        if !self.is_settled {
            self.run(0);
        }
        if self.has_alarm || !self.is_native_ahead {
            self.interpreter().speak(false);
        }
    }

    /// The changes of the last run, one after the other. Each is the cycles that had run, and then every logged word.
    pub fn log(&self) -> &[u64] {
        &self.log[..self.log_length]
    }

    /// Compiles now, by the rates that are known so far, and tells whether that worked.
    pub fn compile(&mut self) -> bool {
        self.leave_native();
        if let Some(measured) = self.measurement.take() {
            for (rate, changes) in self.rates.0.iter_mut().zip(measured.changes) {
                *rate = rate.max(changes as f32 / measured.cycles.max(1) as f32);
            }
        }
        let Some(compiler) = self.compiler else {
            return false;
        };
        let program = Program::new(self.interpreter.netlist(), &self.rates, &self.logged);
        if (self.native.as_ref()).is_none_or(|old| old.program.source != program.source) {
            let native = Native::load(program, compiler.cache);
            self.native = native.inspect_err(compiler.complain).ok();
            self.compiler = self.native.is_some().then_some(compiler);
        }
        self.native.is_some()
    }

    fn start_measuring(&mut self) {
        self.measurement = self.compiler.map(|_| Measurement {
            changes: vec![0; self.rates.0.len()],
            changes_to_go: FEWEST_MEASURED_CHANGES
                .max(MEASURED_CHANGES_PER_NODE * self.rates.0.len() as u64),
            cycles: 0,
        });
    }

    fn has_measured_enough(&self) -> bool {
        (self.measurement.as_ref()).is_some_and(|it| it.changes_to_go == 0)
    }

    fn interpret(&mut self, limit: u64) -> u64 {
        self.leave_native();
        self.interpreter.settle();
        let mut cycles = 0;
        while !self.log_a_change(cycles) && cycles < limit && !self.has_measured_enough() {
            if self.interpreter.is_at_rest() && !self.interpreter.has_something_to_say() {
                cycles = limit;
                break;
            }
            cycles += 1;
            self.untold_cycles = cycles;
            let Some(measured) = &mut self.measurement else {
                self.interpreter.cycle();
                continue;
            };
            let mut changes = CHANGES_PER_IDLE_CYCLE;
            self.interpreter.cycle_noting(&mut |word| {
                measured.changes[word] += 1;
                changes += 1;
            });
            measured.changes_to_go = measured.changes_to_go.saturating_sub(changes);
            measured.cycles += 1;
        }
        self.untold_cycles = 0;
        cycles
    }

    /// Tells whether the run must end.
    fn log_a_change(&mut self, cycles: u64) -> bool {
        let (mut has_changed, mut is_urgent) = (false, false);
        for (logged, last) in self.logged.iter().zip(&mut self.last_logged) {
            let value = self.interpreter.word(logged.word);
            let changed = (std::mem::replace(last, value) ^ value) & logged.bits;
            has_changed |= changed != 0;
            is_urgent |= changed & logged.urgent_bits != 0;
        }
        if has_changed {
            let entry = &mut self.log[self.log_length..][..1 + self.logged.len()];
            entry[0] = cycles;
            entry[1..].copy_from_slice(&self.last_logged);
            self.log_length += entry.len();
        }
        is_urgent || self.log_length == self.log.len()
    }

    fn run_natively(&mut self, limit: u64) -> u64 {
        let native = self.native.as_mut().expect("it is compiled");
        let program = &native.program;
        let zones_run = program.all_awake.len();
        if !std::mem::replace(&mut self.is_native_ahead, true) {
            let netlist = self.interpreter.netlist();
            let inputs = netlist
                .with_role(Role::Input)
                .flat_map(|it| it.words.iter().copied());
            for word in inputs.chain(netlist.registers.iter().map(|register| register.held)) {
                if let Some(slot) = program.slots[word] {
                    native.state[slot] = self.interpreter.word(word);
                }
            }
            native.state[..zones_run].copy_from_slice(&program.all_awake);
            native.state[program.logged_slots.clone()].copy_from_slice(&self.last_logged);
        }
        let mut call = Call {
            cycles: limit,
            ..Call::default()
        };
        native.run(self.interpreter.contents_mut(), &mut self.log, &mut call);
        self.log_length = call.log_entries as usize * (1 + self.logged.len());

        self.has_alarm = call.has_alarm;

        // A circuit may get busy where it was measured at rest.
        self.counted_cycles += call.cycles;
        if native.state[zones_run] > self.patience {
            let cold_work = std::mem::take(&mut native.state[zones_run]) * NODES_PER_ZONE;
            let cycles = std::mem::take(&mut self.counted_cycles);
            if cold_work > cycles.saturating_mul(native.program.hot_nodes as u64) {
                self.patience *= 2;
                self.start_measuring();
            }
        }
        call.cycles
    }

    fn leave_native(&mut self) {
        if let Some(Native { program, state, .. }) = &self.native
            && std::mem::take(&mut self.is_native_ahead)
        {
            (self.last_logged).copy_from_slice(&state[program.logged_slots.clone()]);
            let slot = |held: Word| program.slots[held].expect("a register has a slot");
            self.interpreter.take_over(|held| state[slot(held)]);
        }
    }
}
