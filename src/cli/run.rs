//! `icecade run`.

mod rehearsal;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use icecade_hdl::waveform::{self, WaveformFile};

use super::build::BoardOption;
use super::{Catalog, Entry, WrongCall};
use crate::flow::board::Board;
use crate::flow::payload::Mounted;
use crate::flow::sim::alone::AloneEngine;
use crate::flow::sim::engine::Engine;
use crate::flow::sim::output_file::OutputFile;
use crate::flow::sim::overwriting::{FilesInUse, Kind};
use crate::flow::sim::pins::{PinEngine, Setup, Source};
use crate::flow::sim::progress::Progress;
use crate::flow::sim::script::{Command, Format, Grader, Runner, Script};
use crate::flow::sim::wav::WavWriter;
use crate::hdl::testing::words_of_a_panic;
use crate::system::signals::HeldSignals;
use rehearsal::Rehearsal;
#[cfg(feature = "games")]
use {super::catalog::vet, crate::rtl::design::Design, crate::sim::rust_engine::RustEngine};

const STDIN: &str = "stdin";
const AFTER_HELP: &str = "\
A script has one command a line:
  wait 250ms            press select          hold left       release left
  switch 6 on           knob 3                show
  expect digits 000---  screenshot FILE.png   # a comment
and for a plain circuit:
  set switch 0x2a       expect port led 42    step 3          send hello
  step 8 sck            clock sck on

Examples:
  printf 'press select\\nwait 1s\\nshow\\n' | icecade run letters -
  icecade run simon game.txt --engine board --board cu --wav game.wav";

/// Play a script on a simulated game or circuit
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The game or the circuit, as `icecade list` names it
    game: String,
    /// The script's file, or `-` to obey standard input line by line
    script: PathBuf,
    /// What to simulate
    #[arg(long, value_enum, ignore_case = true, default_value = "rust")]
    engine: EngineName,
    #[command(flatten)]
    board: BoardOption,
    /// Run the block with no board round it, so that the script sets and reads its ports directly
    #[arg(long, conflicts_with_all = ["engine", "wav", "bounce"])]
    alone: bool,
    /// Print each `show` as one line of JSON
    #[arg(long)]
    json: bool,
    /// Go on past a failed `expect` or a fault at the pins, and report them. With --json, each is a line of JSON
    #[arg(long)]
    keep_going: bool,
    /// Write a waveform: the pins, or every signal of a game on the rust engine. It is FST if FILE ends in .fst, and else VCD
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Put every signal in the waveform, at megabytes a millisecond
    #[arg(long, requires = "vcd")]
    vcd_all: bool,
    /// Write the sound to a WAV file
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Make buttons and switches bounce, the same way for the same seed (for a game, not on the rust engine)
    #[arg(long, value_name = "SEED")]
    bounce: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum EngineName {
    /// A game by itself, with no board. For anything else, the board engine
    Rust,
    /// The whole board, seen at its pins. It needs no tools
    Board,
    /// The board's whole Verilog, seen at its pins. Needs Verilator
    Verilog,
    /// The bitstream that `flash` would write. Needs Verilator and the build tools
    Bitstream,
}

/// What is simulated.
enum Subject {
    #[cfg(feature = "games")]
    Game(Design),
    AtThePins(Box<Mounted>, Source),
    Alone(Box<AloneEngine>),
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let format = if self.json {
            Format::Json
        } else {
            Format::Drawing
        };
        let name = match self.reads_stdin() {
            true => STDIN.into(),
            false => self.script.display().to_string(),
        };
        let mut grader = self.keep_going.then(|| Grader::new(&name, format));
        let outcome = self.play(catalog, format, grader.as_mut());
        match grader {
            Some(grader) => outcome
                .inspect_err(|error| grader.abandon(error))
                .and(grader.verdict()),
            None => outcome,
        }
    }

    fn play(
        &self,
        catalog: &Catalog,
        format: Format,
        mut grader: Option<&mut Grader>,
    ) -> Result<()> {
        let (design, board) = (catalog.find(Some(&self.game))?, self.board.load_quietly()?);
        let subject = self.subject(design, &board)?;

        let script = match self.reads_stdin() {
            true => Script::new(STDIN, io::stdin().lock()),
            false => Script::open(&self.script)?,
        };
        let ([mut vcd, mut wav], files) = self.claim_outputs()?;

        // A file is checked to its end before anything starts. A pipe can be read only once.
        let rehearsal = Rehearsal {
            script: &self.script,
            files: &files,
            board: match &subject {
                #[cfg(feature = "games")]
                Subject::Game(_) => None,
                Subject::AtThePins(design, _) => Some(&design.board),
                Subject::Alone(_) => None,
            },
            is_alone: self.alone,
            records_sound: self.wav.is_some(),
        };
        let is_a_file = !self.reads_stdin() && self.script.is_file();
        let total_ms = is_a_file.then(|| rehearsal.run()).transpose()?;

        let mut engine = self.start(subject, || {
            let (file, format) = (vcd.as_mut().map(OutputFile::start), self.waveform_format());
            Ok(file.transpose()?.map(|file| WaveformFile { file, format }))
        })?;
        let mut out = io::stdout().lock();
        let mut runner = Runner::new(engine.as_mut(), format, &mut out);
        runner.signals = Some(HeldSignals::hold());
        runner.wav = wav
            .as_mut()
            .map(|file| WavWriter::new(file.start()?))
            .transpose()?;
        runner.files = files;
        runner.progress = total_ms.map(Progress::new);

        // Whoever feeds a pipe may end this process at any moment, and may keep it waiting for ever.
        let await_a_line = |runner: &mut Runner| {
            if total_ms.is_none() {
                runner.flush()?;
                runner.signals = None;
            }
            anyhow::Ok(())
        };
        await_a_line(&mut runner)?;
        let script = script.played_on(design.name(), &board);
        let outcome = script.for_each_numbered(|line, command| {
            runner.signals.get_or_insert_with(HeldSignals::hold);
            match (&command, &mut grader) {
                (Command::Expect(_), Some(grader)) => grader.mark(line, runner.obey(command))?,
                _ => unless_a_kernel_panics(|| runner.obey(command))?,
            }
            await_a_line(&mut runner)
        });
        let outcome = outcome.and(runner.flush());
        drop(runner);
        // They came first, and may be the cause of any other error.
        let faults = Vec::from_iter(engine.faults().into_iter().map(|fault| fault.words));
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        outcome
    }

    fn waveform_format(&self) -> waveform::Format {
        (self.vcd.as_deref()).map_or(waveform::Format::Vcd, waveform::Format::of)
    }

    fn reads_stdin(&self) -> bool {
        self.script == Path::new("-")
    }

    /// Refuses options that do not suit the engine, and a design that does not pass the checks.
    fn subject(&self, design: &Entry, board: &Board) -> Result<Subject> {
        if self.alone {
            let (root, _) = design.alone(board.clock.hz)?;
            return Ok(Subject::Alone(
                AloneEngine::new(&root, board.clock.hz)?.into(),
            ));
        }
        let refuse = |complaint: &str| bail!(WrongCall(complaint.into()));
        #[cfg(feature = "games")]
        if let (EngineName::Rust, Entry::Game(game)) = (self.engine, design) {
            return match self.bounce {
                Some(_) => refuse("`--bounce` acts at the pins: add `--engine board`"),
                None => vet(game).map(|()| Subject::Game(game.clone())),
            };
        }
        let source = match (self.engine, self.vcd_all) {
            (EngineName::Rust | EngineName::Board, false) => Source::Netlist,
            (EngineName::Rust | EngineName::Board, true) => Source::TracedNetlist,
            (EngineName::Verilog, false) => Source::Verilog,
            (EngineName::Verilog, true) if self.waveform_format() == waveform::Format::Fst => {
                return refuse(
                    "Verilator writes its inner signals only as VCD: name a file that ends in `.vcd`, or use `--engine board`",
                );
            }
            (EngineName::Verilog, true) => Source::TracedVerilog,
            (EngineName::Bitstream, false) => Source::Bitstream,
            (EngineName::Bitstream, true) => {
                return refuse(
                    "a bitstream has no names for its inner signals: leave out `--vcd-all`, or use `--engine board`",
                );
            }
        };
        board.announce();
        let design = design.vetted_on(board.clone())?;
        let board = &design.board;
        if self.wav.is_some() && !board.parts.iter().any(|part| part.peripheral.sounds()) {
            return refuse(&format!("{} for `--wav` to record", board.lacks("buzzer")));
        }
        Ok(Subject::AtThePins(design.into(), source))
    }

    /// Makes sure that the waveform and the sound can be written, and would destroy nothing.
    fn claim_outputs(&self) -> Result<([Option<OutputFile>; 2], FilesInUse)> {
        let mut files = FilesInUse::default();
        match self.reads_stdin() {
            true => files.add("/dev/stdin", "the script"),
            false => files.add(&self.script, "the script"),
        }
        files.add(&self.board.board, "the board file");
        files.add("/dev/stdout", "standard output");
        files.add("/dev/stderr", "standard error");

        let mut claim = |path: &Option<PathBuf>, option, kind, role| {
            let Some(path) = path else { return Ok(None) };
            if path == Path::new("-") {
                bail!(WrongCall(format!(
                    "{option} cannot write to standard output: name a file"
                )));
            }
            (files.check(path, kind)).map_err(|why| WrongCall(format!("{option}: {why:#}")))?;
            files.add(path, role);
            OutputFile::claim(path).map(Some)
        };
        let waveform = match self.waveform_format() {
            waveform::Format::Vcd => Kind::Vcd,
            waveform::Format::Fst => Kind::Fst,
        };
        let claims = [
            claim(&self.vcd, "`--vcd`", waveform, "the waveform")?,
            claim(&self.wav, "`--wav`", Kind::Wav, "the sound")?,
        ];
        Ok((claims, files))
    }

    /// Opens the waveform's file only once the engine is sure to start.
    fn start(
        &self,
        subject: Subject,
        open_vcd: impl FnOnce() -> Result<Option<WaveformFile>>,
    ) -> Result<Box<dyn Engine>> {
        let setup = Setup {
            bounce_seed: self.bounce,
            outlasts_faults: self.keep_going,
            ..Setup::default()
        };
        Ok(match subject {
            #[cfg(feature = "games")]
            Subject::Game(game) => {
                let mut engine = RustEngine::new(&game)?;
                open_vcd()?.map_or(Ok(()), |file| engine.trace_to(file))?;
                Box::new(engine)
            }
            Subject::Alone(mut engine) => {
                open_vcd()?.map_or(Ok(()), |file| engine.trace_to(file))?;
                engine
            }
            Subject::AtThePins(design, source) => {
                let chip = source.load(&design)?;
                Box::new(PinEngine::power_up(
                    chip,
                    &design.board,
                    &setup,
                    open_vcd()?,
                )?)
            }
        })
    }
}

/// A kernel's failed `assert!` ends the script as any fault does: with its line, and with the files finished.
fn unless_a_kernel_panics(obey: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(obey))
        .unwrap_or_else(|panic| bail!("the circuit has stopped: {}", words_of_a_panic(&*panic)))
}
