//! `icecade run`.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Catalog, WrongCall};
use crate::sim::engine::NO_SCREEN;
use crate::sim::output_file::{OutputFile, same_file};
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::{Command, Format, Runner, Script};
use crate::sim::vcd::VcdWriter;
use crate::sim::wav::WavWriter;

/// Play a script on a simulated game
#[derive(clap::Args)]
pub(super) struct Args {
    /// The game, as `icecade list` names it
    game: String,
    /// The script's file, or `-` to obey standard input line by line
    script: PathBuf,
    /// Print each `show` as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write every signal to a waveform file
    #[arg(long, value_name = "FILE")]
    vcd: Option<PathBuf>,
    /// Write the sound to a WAV file
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(&self.game)?;
        let live = self.script == Path::new("-") || !self.script.is_file();
        if !live {
            Script::open(&self.script)?.for_each(|command| match command {
                Command::Screenshot(_) => bail!(NO_SCREEN),
                _ => Ok(()),
            })?;
        }
        let script = match self.script.to_str() {
            Some("-") => Script::new("stdin", io::stdin().lock()),
            _ => Script::open(&self.script)?,
        };
        for output in self.vcd.iter().chain(&self.wav) {
            if same_file(output, &self.script) {
                bail!(WrongCall(format!("{} is the script", output.display())));
            }
        }
        let mut vcd = self.vcd.as_deref().map(OutputFile::claim).transpose()?;
        let mut wav = self.wav.as_deref().map(OutputFile::claim).transpose()?;
        let vcd = vcd.as_mut().map(OutputFile::start).transpose()?;
        let mut engine = RustEngine::observed(design, vcd.map(VcdWriter::new))?;
        let mut out = BufWriter::new(io::stdout().lock());
        let format = if self.json { Format::Json } else { Format::Drawing };
        let mut runner = Runner::new(&mut engine, format, &mut out);
        runner.wav = wav.as_mut().map(|file| WavWriter::new(file.start()?)).transpose()?;
        let outcome = script.for_each(|command| {
            runner.obey(command)?;
            if live { runner.flush() } else { Ok(()) }
        });
        outcome.and(runner.flush())
    }
}
