//! `icecade run`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::{Catalog, WrongCall};
use crate::flow::board::{self, Board};
use crate::flow::payload::Payload;
use crate::panel::control::Control;
use crate::sim::engine::Engine;
use crate::sim::output_file::{OutputFile, same_file};
use crate::sim::pins::{Chip, PinEngine, Setup, Source, check_control};
use crate::sim::progress::Progress;
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::{Command, Format, Runner, Script};
use crate::sim::vcd::VcdWriter;
use crate::sim::wav::WavWriter;

const AFTER_HELP: &str = "\
A script has one command a line:
  wait 250ms            press select          hold left       release left
  switch 6 on           knob 3                show
  expect digits 000---  screenshot FILE.png   # a comment

Examples:
  printf 'press select\\nwait 1s\\nshow\\n' | icecade run letters -
  icecade run simon game.txt --engine verilog --board cu --wav game.wav";

/// Play a script on a simulated game
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The game, as `icecade list` names it
    game: String,
    /// The script's file, or `-` to obey standard input line by line
    script: PathBuf,
    /// What to simulate
    #[arg(long, value_enum, ignore_case = true, default_value = "rust")]
    engine: EngineName,
    /// The board for the verilog and bitstream engines: a name from `icecade list`, or a file
    #[arg(long, default_value = board::DEFAULT)]
    board: String,
    /// Print each `show` as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write a waveform: every signal on the rust engine, and the pins on the other two
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Put every signal in the verilog engine's waveform, at megabytes a millisecond
    #[arg(long, requires = "vcd")]
    vcd_all: bool,
    /// Write the sound to a WAV file
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Make buttons and switches bounce, the same way for the same seed (verilog and bitstream engines)
    #[arg(long, value_name = "SEED")]
    bounce: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum EngineName {
    /// The game's circuit. Fast, and needs no tools
    Rust,
    /// The board's whole Verilog, seen at its pins. Needs Verilator
    Verilog,
    /// The bitstream that `flash` would write. Needs Verilator and the build tools
    Bitstream,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(Some(&self.game))?;
        let board = design.fit(Board::load(&self.board)?)?;
        if !matches!(self.engine, EngineName::Rust) {
            board.announce();
        }
        let source = self.source(&board)?;

        // A file is checked to its end before anything starts. A pipe can be read only once.
        let (script, total_ms) = if self.reads_stdin() {
            (Script::new("stdin", io::stdin().lock()), None)
        } else {
            let total_ms = self
                .script
                .is_file()
                .then(|| self.rehearse(&board))
                .transpose()?;
            (Script::open(&self.script)?, total_ms)
        };

        let [mut vcd, mut wav] = self.claim_outputs()?;
        let mut engine = self.start(design, &board, source, || {
            vcd.as_mut().map(OutputFile::start).transpose()
        })?;
        let mut out = io::stdout().lock();
        let format = if self.json {
            Format::Json
        } else {
            Format::Drawing
        };
        let mut runner = Runner::new(engine.as_mut(), format, &mut out);
        runner.wav = wav
            .as_mut()
            .map(|file| WavWriter::new(file.start()?))
            .transpose()?;
        runner.progress = total_ms.map(Progress::new);

        let outcome = script.for_each(|command| {
            runner.obey(command)?;
            // Whoever feeds a pipe may end this process at any moment.
            if total_ms.is_none() {
                runner.flush()
            } else {
                Ok(())
            }
        });
        outcome.and(runner.flush())
    }

    fn reads_stdin(&self) -> bool {
        self.script == Path::new("-")
    }

    /// What the engine compiles, if anything. Refuses options that do not suit it.
    fn source(&self, board: &Board) -> Result<Option<Source>> {
        let complaint = match self.engine {
            EngineName::Rust if self.bounce.is_some() => "`--bounce` acts at the pins: add `--engine verilog`".into(),
            EngineName::Rust => return Ok(None),
            _ if self.wav.is_some() && !board.parts.iter().any(|part| part.peripheral.sounds()) => {
                format!("the board {} has no buzzer for `--wav` to record", board.name)
            }
            EngineName::Verilog if self.vcd_all => return Ok(Some(Source::TracedVerilog)),
            EngineName::Verilog => return Ok(Some(Source::Verilog)),
            EngineName::Bitstream if self.vcd_all => {
                "a bitstream has no names for its inner signals: leave out `--vcd-all`, or use `--engine verilog`".into()
            }
            EngineName::Bitstream => return Ok(Some(Source::Bitstream)),
        };
        bail!(WrongCall(complaint))
    }

    /// Finds the mistakes that need no simulation, and returns the script's game time.
    fn rehearse(&self, board: &Board) -> Result<u64> {
        let mut total_ms = 0;
        Script::open(&self.script)?.for_each(|command| {
            total_ms += command.ms();
            match (command, self.engine) {
                (Command::Screenshot(path), engine) => {
                    ensure!(
                        engine == EngineName::Rust || board.has("vga"),
                        "the board {} has no VGA pins",
                        board.name
                    );
                    ensure!(
                        !same_file(&path, &self.script),
                        "{} is this very script",
                        path.display()
                    );
                    OutputFile::claim(&path).map(drop)
                }
                (_, EngineName::Rust) => Ok(()),
                (Command::Set(control), _) => check_control(board, control),
                (Command::Press(button), _) => {
                    check_control(board, Control::Button { button, down: true })
                }
                _ => Ok(()),
            }
        })?;
        Ok(total_ms)
    }

    /// Makes sure that the waveform and the sound can be written, and would overwrite no input.
    fn claim_outputs(&self) -> Result<[Option<OutputFile>; 2]> {
        let script = if self.reads_stdin() {
            Path::new("/dev/stdin")
        } else {
            &self.script
        };
        let mut taken = vec![
            (script, "the script"),
            (Path::new(&self.board), "the board file"),
        ];
        let mut claims = [None, None];
        for (claim, (path, option)) in claims
            .iter_mut()
            .zip([(&self.vcd, "`--vcd`"), (&self.wav, "`--wav`")])
        {
            let Some(path) = path else { continue };
            if path == Path::new("-") {
                bail!(WrongCall(format!(
                    "{option} cannot write to standard output: name a file"
                )));
            }
            if let Some((_, owner)) = taken.iter().find(|(other, _)| same_file(path, other)) {
                bail!(WrongCall(format!(
                    "{option} would overwrite {}, which is {owner}: name another file",
                    path.display()
                )));
            }
            *claim = Some(OutputFile::claim(path)?);
            taken.push((path, "the waveform"));
        }
        Ok(claims)
    }

    /// Opens the waveform's file only once the engine is sure to start.
    fn start(
        &self,
        design: &dyn Payload,
        board: &Board,
        source: Option<Source>,
        open_vcd: impl FnOnce() -> Result<Option<File>>,
    ) -> Result<Box<dyn Engine>> {
        let Some(source) = source else {
            let Some(game) = design.as_game() else {
                bail!(WrongCall(format!(
                    "`{}` is seen only at its pins: add `--engine verilog`",
                    design.name()
                )));
            };
            return Ok(Box::new(RustEngine::observed(
                game,
                open_vcd()?.map(VcdWriter::new),
            )?));
        };
        let chip = Chip::load(design, board, source)?;
        let setup = Setup {
            bounce_seed: self.bounce,
            ..Setup::default()
        };
        Ok(Box::new(PinEngine::power_up(
            chip,
            board,
            &setup,
            open_vcd()?,
        )?))
    }
}
