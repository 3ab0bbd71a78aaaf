//! The prover's failing run, played again on the simulator, which knows the names and the assertion's own words.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};

use crate::hdl::circuit::board_name;
use crate::hdl::netlist::monitor::Monitor;
use crate::hdl::netlist::{Netlist, Role, Simulator, Word};
use crate::hdl::waveform::{Format, Waveform, WaveformFile};
use crate::sim::script::Command;

/// Half a cycle in the waveform, so that its clock shows as one of 25 MHz.
const MOMENT_NS: u64 = 20;

pub struct Failure {
    /// The assertion's line, and what it says.
    complaint: String,
    /// The edges before it fails. They are whole cycles if `has_one_edge`.
    steps: usize,
    has_one_edge: bool,
    /// For `run --alone`. None if it would need a number of over 64 bits.
    pub script: Option<String>,
    netlist: Rc<Netlist>,
    /// What is set at each moment of the waveform.
    moments: Vec<Vec<(Word, u64)>>,
}

impl Failure {
    /// `steps` has the bits of the monitor's inputs that are high in each.
    pub(super) fn replay(
        netlist: Rc<Netlist>,
        monitor: &Monitor,
        steps: &[Vec<(String, u32)>],
    ) -> Result<Self> {
        let (mut simulator, has_one_edge) = (
            Simulator::new(netlist.clone()),
            monitor.free_clocks.is_empty(),
        );
        let (mut moments, mut commands) = (Vec::new(), Vec::new());
        let clock = netlist.main_clock().filter(|_| has_one_edge);
        for (number, step) in steps.iter().enumerate() {
            let value = |name: &str| {
                (step.iter().filter(|bit| bit.0 == name)).fold(0, |all, bit| all | 1 << bit.1)
            };
            let mut inputs = Vec::from_iter(
                monitor
                    .inputs
                    .iter()
                    .map(|(name, word)| (*word, value(name))),
            );
            commands.extend(set(&mut simulator, &inputs));
            inputs.extend(clock.map(|clock| (clock, 0)));
            set(&mut simulator, &inputs);
            moments.push(inputs);
            if number + 1 < steps.len() {
                let moving = monitor
                    .free_clocks
                    .iter()
                    .filter(|(name, _)| value(name) == 1);
                let mut edges =
                    Vec::from_iter(moving.map(|&(_, clock)| (clock, simulator.word(clock) ^ 1)));
                commands.extend(set(&mut simulator, &edges));
                edges.extend(clock.map(|clock| (clock, 1)));
                set(&mut simulator, &edges);
                moments.push(edges);
            }
            if has_one_edge || number + 1 == steps.len() {
                match commands.last_mut() {
                    Some(Command::Step { cycles }) => *cycles += 1,
                    _ => commands.push(Command::Step { cycles: 1 }),
                }
            }
        }
        let complaint = simulator.complaint().context(
            "the prover's failing run does not fail in the simulator, which is a fault in icecade: please report it",
        )?;
        let inputs = netlist.signals.iter().filter(|it| it.role == Role::Input);
        let upper_words = Vec::from_iter(inputs.flat_map(|input| input.words.iter().skip(1)));
        let is_too_wide = (moments.iter().flatten())
            .any(|(word, value)| *value != 0 && upper_words.contains(&word));
        Ok(Self {
            script: (!is_too_wide).then(|| commands.iter().map(|it| format!("{it}\n")).collect()),
            complaint,
            steps: steps.len() - 1,
            has_one_edge,
            netlist,
            moments,
        })
    }

    pub fn write_waveform(&self, path: &Path) -> Result<()> {
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        let mut simulator = Simulator::new(self.netlist.clone());
        let mut waveform = Waveform::new(
            WaveformFile {
                file,
                format: Format::Vcd,
            },
            &simulator,
        )?;
        for (number, changes) in (0..).zip(&self.moments) {
            set(&mut simulator, changes);
            waveform.record(number * MOMENT_NS, &simulator)?;
        }
        waveform.flush(self.moments.len() as u64 * MOMENT_NS)
    }
}

/// Gives the lines of a script that would do the same. Those take no number of over 64 bits.
fn set(simulator: &mut Simulator, values: &[(Word, u64)]) -> Vec<Command> {
    let changes = Vec::from_iter(
        values
            .iter()
            .filter(|&&(word, value)| simulator.word(word) != value),
    );
    (changes.iter()).for_each(|&&(word, value)| simulator.set_word(word, value));
    simulator.settle();
    let inputs = || {
        simulator
            .netlist()
            .signals
            .iter()
            .filter(|it| it.role == Role::Input)
    };
    let command = |&&(word, value): &&(Word, u64)| {
        let name = board_name(&inputs().find(|input| input.words[0] == word)?.name);
        Some(Command::SetPort { name, value })
    };
    changes.iter().filter_map(command).collect()
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.has_one_edge { "cycle" } else { "edge" };
        write!(formatter, "{}\nIt can fail ", self.complaint)?;
        match self.steps {
            0 => write!(formatter, "at power-up."),
            1 => write!(formatter, "after 1 {unit}, and no sooner."),
            steps => write!(formatter, "after {steps} {unit}s, and no sooner."),
        }
    }
}
