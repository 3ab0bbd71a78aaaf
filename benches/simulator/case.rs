//! What is timed, and how the command and the bare loop are each made to do it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bare::Bare;
use crate::support::icecade;
use crate::timing::timed;

/// Every board here runs at 25 MHz.
pub const CYCLES_PER_MS: u64 = 25_000;
const NS_PER_CYCLE: u64 = 40;
/// A game's script starts 0.515 ms after power-up.
const CYCLES_BEFORE_A_GAME: u64 = 12_875;
const PRESS_MS: u64 = 40;
/// The outputs are compared so many times in a run.
const LOOKS: u64 = 10;
/// With this set, the benchmark is the `icecade` command for the circuit that it names.
pub const CIRCUIT: &str = "ICECADE_BENCH_CIRCUIT";

pub struct Case {
    pub name: &'static str,
    pub board: &'static str,
    /// The time on the board that is measured.
    pub ms: u64,
    pub kind: Kind,
}

pub enum Kind {
    /// The bare loop runs only this module, with no pads round it.
    Circuit { module: &'static str },
    /// The pins that idle high, and the buttons that start the game, of which the last stays held.
    Game {
        high: &'static [&'static str],
        buttons: &'static [&'static str],
    },
}

enum Step {
    Hold(&'static str),
    Release(&'static str),
    Wait { ms: u64 },
}

impl Case {
    fn command(&self, folder: &Path) -> Command {
        let mut command = match self.kind {
            Kind::Circuit { .. } => Command::new(std::env::current_exe().unwrap()),
            Kind::Game { .. } => Command::new(icecade()),
        };
        command.env(CIRCUIT, self.name).current_dir(folder);
        command
    }

    fn steps(&self, ms: u64) -> Vec<Step> {
        let mut steps = Vec::new();
        if let Kind::Game { buttons, .. } = self.kind {
            let pause = || Step::Wait { ms: PRESS_MS };
            for button in buttons {
                steps.extend([pause(), Step::Hold(button), pause(), Step::Release(button)]);
            }
            steps.pop();
        }
        steps.extend((0..LOOKS).map(|_| Step::Wait { ms: ms / LOOKS }));
        steps
    }

    /// `icecade run`, for `ms` after the start.
    pub fn run(&self, engine: &str, ms: u64, folder: &Path) -> Command {
        let line = |step: &Step| match step {
            Step::Hold(button) => format!("hold {button}\n"),
            Step::Release(button) => format!("release {button}\n"),
            Step::Wait { ms } => format!("wait {ms}ms\nshow\n"),
        };
        let script = format!("{}-{ms}.txt", self.name);
        fs::write(
            folder.join(&script),
            String::from_iter(self.steps(ms).iter().map(line)),
        )
        .unwrap();
        let mut command = self.command(folder);
        command.args(["run", self.name, &script, "--json"]);
        command.args(["--engine", engine, "--board", self.board]);
        command
    }

    /// Its Verilog is for a copy of the board with no clock divider, so that a cycle is the same work for both.
    pub fn bare(&self, folder: &Path) -> Bare {
        let boards = Path::new(env!("CARGO_MANIFEST_DIR")).join("constraints");
        let board = fs::read_to_string(boards.join(self.board).with_extension("toml")).unwrap();
        let board = board
            .replace("clock_divider", "#")
            .replace("100_000_000", "25_000_000");
        fs::write(folder.join("direct.toml"), board).unwrap();
        let (paths, _) =
            timed(
                self.command(folder)
                    .args(["verilog", self.name, "--board", "direct.toml"]),
            );
        let verilog = fs::read_to_string(folder.join(paths.lines().next().unwrap())).unwrap();
        match self.kind {
            Kind::Circuit { module } => Bare::compile(&verilog, module),
            Kind::Game { .. } => Bare::compile(&verilog, "top"),
        }
    }

    /// The bare loop, doing what [`Self::run`] does.
    pub fn run_bare(&self, bare: &Bare, ms: u64, folder: &Path) -> Command {
        let mut command = Command::new(&bare.program);
        let mut early_cycles = 0;
        if let Kind::Game { high, .. } = self.kind {
            command.args(high);
            early_cycles = CYCLES_BEFORE_A_GAME;
        }
        for step in self.steps(ms) {
            command.arg(match step {
                Step::Hold(button) | Step::Release(button) => format!("button_{button}"),
                Step::Wait { ms } => {
                    (ms * CYCLES_PER_MS + std::mem::take(&mut early_cycles)).to_string()
                }
            });
        }
        command.current_dir(folder);
        command
    }

    /// Fails unless both have the same outputs after each wait.
    pub fn compare(&self, engine: &str, bare: &Bare, ms: u64, folder: &Path) {
        let mut run = self.run(engine, ms, folder);
        let ours: Vec<Vec<u64>> = match self.kind {
            Kind::Circuit { .. } => {
                let ports = |line: &str| {
                    let panel: serde_json::Value = serde_json::from_str(line).unwrap();
                    let port = |name: &String| panel["ports"][name].as_u64().unwrap();
                    bare.outputs.iter().map(port).collect()
                };
                timed(&run).0.lines().map(ports).collect()
            }
            Kind::Game { .. } => {
                timed(run.args(["--vcd", "pins.vcd"]));
                let waveform = fs::read_to_string(folder.join("pins.vcd")).unwrap();
                self.levels_after_each_wait(&waveform, &bare.outputs, ms)
            }
        };
        let numbers = |line: &str| {
            line.split_whitespace()
                .map(|word| word.parse().unwrap())
                .collect()
        };
        let (printed, _) = timed(&self.run_bare(bare, ms, folder));
        let theirs: Vec<Vec<u64>> = printed.lines().map(numbers).collect();
        assert_eq!(
            ours, theirs,
            "`{}` differs from Verilator in {:?}",
            self.name, bare.outputs
        );
    }

    fn levels_after_each_wait(&self, waveform: &str, pins: &[String], ms: u64) -> Vec<Vec<u64>> {
        let mut parser = vcd::Parser::new(waveform.as_bytes());
        let header = parser.parse_header().unwrap();
        let code = |pin: &String| header.find_var(&["pins", pin]).unwrap().code;
        let codes: Vec<vcd::IdCode> = pins.iter().map(code).collect();
        let (mut levels, mut looks) = (vec![0; pins.len()], Vec::new());
        let mut cycles = CYCLES_BEFORE_A_GAME;
        for step in self.steps(ms) {
            let Step::Wait { ms } = step else { continue };
            cycles += ms * CYCLES_PER_MS;
            for command in &mut parser {
                match command.unwrap() {
                    vcd::Command::Timestamp(ns) if ns > cycles * NS_PER_CYCLE => break,
                    vcd::Command::ChangeScalar(code, level) => {
                        for (known, _) in levels
                            .iter_mut()
                            .zip(&codes)
                            .filter(|(_, pin)| **pin == code)
                        {
                            *known = u64::from(level == vcd::Value::V1);
                        }
                    }
                    _ => {}
                }
            }
            looks.push(levels.clone());
        }
        looks
    }
}
