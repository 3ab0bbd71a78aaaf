//! `icecade doctor --port`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::WrongCall;
use super::doctor::WiringArgs;
use crate::flow::board::Board;
use crate::play::game::link::port::Port;
use crate::selftest::guide::Guide;
use crate::selftest::guide::person::Person;
use crate::selftest::guide::remote::{Cable, LISTEN_MS};
use crate::sim::output_file::OutputFile;
use crate::text_file::decoded;

/// More than any system keeps for a port while a person thinks.
const MOST_BYTES_AT_ONCE: usize = 1 << 16;

impl WiringArgs {
    pub(super) fn check(&self, device: &str) -> Result<()> {
        let board = self.board.as_deref().map(Board::load).transpose()?;
        // Before the questions, so that nobody answers them in vain.
        if let Some(path) = &self.report {
            let complaint = format!("{} exists: give `--report` a new name", path.display());
            ensure!(path.symlink_metadata().is_err(), WrongCall(complaint));
            OutputFile::claim(path)?;
        }
        let mut port = Port::open(device)?;
        let (mut keyboard, mut screen) = (io::stdin().lock(), io::stdout());
        let is_piped = !keyboard.is_terminal();
        let mut guide = Guide::new(Person::new(&mut keyboard, &mut screen, is_piped), &mut port);
        let outcome = guide.run(board);

        if let Some(path) = &self.report {
            self.save(path, &guide, &outcome)
                .with_context(|| format!("cannot write {}", path.display()))?;
            writeln!(
                io::stdout(),
                "\nThe report is in {}. We have never seen a board run, so please send it to icecade's\n\
                 maintainers, with faults or without.",
                path.display()
            )?;
        }
        outcome?;
        ensure!(
            guide.faults.is_empty(),
            "the wiring is at fault: mend it as described above, and run this again"
        );
        Ok(())
    }

    fn save(&self, path: &Path, guide: &Guide, outcome: &Result<()>) -> Result<()> {
        let mut file = File::create_new(path)?;
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        writeln!(
            file,
            "A self-test report of icecade {version}, on {system}."
        )?;
        match outcome {
            Ok(()) => writeln!(file, "Faults found: {}.", guide.faults.len())?,
            Err(error) => writeln!(file, "It stopped early: {error:#}")?,
        }
        write!(file, "\n{}", guide.record())?;
        let board_file = self.board.as_deref().map(Path::new);
        if let Some(board_file) = board_file.filter(|path| path.is_file()) {
            write!(file, "\n# The board file\n\n")?;
            io::copy(&mut decoded(File::open(board_file)?), &mut file)?;
        }
        Ok(())
    }
}

impl Cable for Port {
    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)
    }

    fn listen(&mut self) -> Result<Vec<u8>> {
        std::thread::sleep(Duration::from_millis(LISTEN_MS));
        Ok(self.read(&mut vec![0; MOST_BYTES_AT_ONCE])?.into())
    }
}
