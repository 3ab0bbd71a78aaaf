//! A script's bytes, turned into commands one line at a time.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Command;
use super::heading::{board_heading, recorded_board, recorded_game};
use crate::board::Board;
use crate::remark::remark;
use crate::text_file::decoded;

const MAX_FILE_MIB: u64 = 256;
const MAX_LINE_BYTES: usize = 4096;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A script that is being read.
pub struct Script<'a> {
    name: String,
    source: Box<dyn BufRead + 'a>,
    /// What it is played on, if a recording of another game or board is to get a warning.
    stage: Option<(&'a str, &'a Board)>,
    line_number: u64,
    /// The last line ended in CR, so an LF that follows is part of that ending.
    after_carriage_return: bool,
}

impl<'a> Script<'a> {
    /// `name` stands in front of the line number in errors.
    pub fn new(name: &str, source: impl Read + 'a) -> Self {
        Self {
            name: name.into(),
            source: Box::new(decoded(source)),
            stage: None,
            line_number: 0,
            after_carriage_return: false,
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(
            !path.is_dir(),
            "{name} is a folder: name a script, or `-` for standard input"
        );
        let file = File::open(path).with_context(|| format!("cannot read the script {name}"))?;
        let about = file.metadata()?;
        ensure!(
            about.len() <= MAX_FILE_MIB << 20,
            "{name} has {} bytes, and a script file may have {MAX_FILE_MIB} MiB: \
             send a longer one through standard input",
            about.len()
        );
        Ok(Self::new(&name, file))
    }

    pub fn played_on(self, game: &'a str, board: &'a Board) -> Self {
        Self {
            stage: Some((game, board)),
            ..self
        }
    }

    /// Hands over each command as soon as its line has arrived. An error gains the file and line.
    pub fn for_each(self, mut obey: impl FnMut(Command) -> Result<()>) -> Result<()> {
        self.for_each_numbered(|_, command| obey(command))
    }

    pub fn for_each_numbered(
        mut self,
        mut obey: impl FnMut(u64, Command) -> Result<()>,
    ) -> Result<()> {
        let mut run = || -> Result<()> {
            while let Some(line) = self.next_line()? {
                self.warn_of_another_stage(&line);
                if let Some(command) = Command::parse(printable(&line)?)? {
                    obey(self.line_number, command)?;
                }
            }
            Ok(())
        };
        run().with_context(|| format!("{}:{}", self.name, self.line_number))
    }

    fn warn_of_another_stage(&self, line: &str) {
        let (name, Some((game, board))) = (&self.name, self.stage) else {
            return;
        };
        if let Some(recorded) = recorded_game(line).filter(|it| !it.eq_ignore_ascii_case(game)) {
            let recorded = recorded.escape_debug();
            remark!(
                "warning: {name} is a recording of `{recorded}`, and is being played on `{game}`"
            );
        }
        if let Some(recorded) = recorded_board(line).filter(|_| line.trim() != board_heading(board))
        {
            let recorded = recorded.escape_debug();
            remark!(
                "warning: {name} was recorded on {recorded}: give `run` that `--board` and `--clock`"
            );
        }
    }

    /// A line ends in LF, CR LF or CR. This never waits for a byte beyond the first of those.
    fn next_line(&mut self) -> Result<Option<String>> {
        self.line_number += 1;
        let mut line = Vec::new();
        while let Some(&byte) = self.source.fill_buf()?.first() {
            self.source.consume(1);
            let after_carriage_return =
                std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => {}
                b'\n' | b'\r' => return Ok(Some(String::from_utf8(line)?)),
                0 => bail!(
                    "this is not text, or UTF-16 with no byte order mark: save the script as UTF-8"
                ),
                _ => line.push(byte),
            }
            ensure!(
                line.len() <= MAX_LINE_BYTES,
                "the line that starts `{}` is longer than the limit of {MAX_LINE_BYTES} bytes",
                String::from_utf8_lossy(&line[..20]).escape_debug()
            );
        }
        Ok(Some(String::from_utf8(line)?).filter(|line| !line.is_empty()))
    }
}

/// Only a comment may hold what could not be decoded.
fn printable(line: &str) -> Result<&str> {
    let command = line.split('#').next().unwrap_or_default();
    let is_unprintable = |character: char| {
        character == char::REPLACEMENT_CHARACTER
            || (character.is_control() && !character.is_whitespace())
    };
    ensure!(
        !command.contains(is_unprintable),
        "`{}` is not plain UTF-8 text: save the script as UTF-8",
        command.escape_debug()
    );
    // Scripts that were joined end to end each bring a mark of their own.
    Ok(line.trim_start_matches(BYTE_ORDER_MARK))
}
