//! Finds the mistakes in a script that need no simulation.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::flow::board::Board;
use crate::panel::control::Control;
use crate::sim::engine::NO_CIRCUIT;
use crate::sim::output_file::OutputFile;
use crate::sim::overwriting::{FilesInUse, Kind};
use crate::sim::pins::{check_control, no_picture, ports};
use crate::sim::script::{Command, Script};
use crate::sim::wav;

pub(super) struct Rehearsal<'a> {
    pub(super) script: &'a Path,
    pub(super) files: &'a FilesInUse,
    pub(super) board: &'a Board,
    /// The run has only the controls and the outputs that the board has.
    pub(super) is_at_the_pins: bool,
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
        let board = self.board;
        match command {
            Command::Set(control) if self.is_at_the_pins => check_control(board, control)?,
            Command::Press(button) if self.is_at_the_pins => {
                check_control(board, Control::Button { button, down: true })?;
            }
            Command::Screenshot(path) => {
                ensure!(!self.is_at_the_pins || board.has("vga"), no_picture(board));
                self.files.check(&path, Kind::Png)?;
                OutputFile::claim(&path)?;
            }
            Command::SetPort { name, value } => _ = ports::find_input(board, &name, value)?,
            Command::Expect(expectation) => {
                if let Some((name, value)) = expectation.port() {
                    ports::find_port(board, name, value)?;
                }
            }
            Command::Step { .. } => ensure!(board.has_circuit(), NO_CIRCUIT),
            Command::Send(_) => ports::check_listens(board)?,
            Command::Set(_) | Command::Press(_) | Command::Wait { .. } | Command::Show => {}
        }
        Ok(())
    }
}
