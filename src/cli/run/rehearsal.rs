//! Finds the mistakes in a script that need no simulation.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::flow::board::Board;
use crate::flow::sim::engine::NO_CIRCUIT;
use crate::flow::sim::output_file::OutputFile;
use crate::flow::sim::overwriting::{FilesInUse, Kind};
use crate::flow::sim::pins::{check_control, no_picture, ports};
use crate::flow::sim::script::{Command, Script};
use crate::flow::sim::wav;
use crate::panel::control::Control;

pub(super) struct Rehearsal<'a> {
    pub(super) script: &'a Path,
    pub(super) files: &'a FilesInUse,
    /// If the run is at a board's pins, it has only the controls and the outputs that are there.
    pub(super) board: Option<&'a Board>,
    /// The engine itself knows the ports then.
    pub(super) is_alone: bool,
    pub(super) records_sound: bool,
}

impl Rehearsal<'_> {
    /// Returns the time that the script takes.
    pub(super) fn run(&self) -> Result<u64> {
        let mut total_ms = 0;
        Script::open(self.script)?.for_each(|command| {
            total_ms += command.ms();
            if self.records_sound {
                wav::check_length(total_ms)?;
            }
            self.check(command)
        })?;
        Ok(total_ms)
    }

    fn check(&self, command: Command) -> Result<()> {
        let with_ports = || self.board.context(NO_CIRCUIT);
        let check_control = |control| self.board.map_or(Ok(()), |it| check_control(it, control));
        match command {
            _ if self.is_alone => {}
            Command::Set(control) => check_control(control)?,
            Command::Press(button) => check_control(Control::Button { button, down: true })?,
            Command::Screenshot(path) => {
                if let Some(board) = self.board {
                    ensure!(board.has("vga"), no_picture(board));
                }
                self.files.check(&path, Kind::Png)?;
                OutputFile::claim(&path)?;
            }
            Command::SetPort { name, value } => _ = ports::find_input(with_ports()?, &name, value)?,
            Command::Expect(expectation) => {
                if let Some((name, value)) = expectation.port() {
                    ports::find_port(with_ports()?, name, value)?;
                }
            }
            Command::Step { .. } => _ = ports::all(with_ports()?)?,
            Command::StepClock { name, .. } | Command::RunClock { name, .. } => {
                ports::find_clock(with_ports()?, &name)?;
            }
            Command::Send(_) => ports::check_listens(with_ports()?)?,
            Command::Wait { .. } | Command::Show => {}
        }
        Ok(())
    }
}
