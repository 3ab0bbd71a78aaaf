//! The text of a board file, and errors that point into it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};

const MAX_LINE_BYTES: usize = 4096;

pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn new(path: &Path, text: &str) -> Result<Self> {
        let text = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            // Text copied from a web page may have no-break spaces.
            .replace('\u{a0}', " ");
        for (line, number) in text.lines().zip(1..) {
            let place = || format!("{}:{number}", path.display());
            ensure!(
                line.len() <= MAX_LINE_BYTES,
                "{}: the line is too long: the limit is {MAX_LINE_BYTES} bytes",
                place()
            );
            ensure!(
                !line.contains('\0'),
                "{}: this is not text: save the board file as UTF-8",
                place()
            );
        }
        Ok(Self {
            path: path.into(),
            text,
        })
    }

    pub fn line_number(&self, offset: usize) -> usize {
        self.text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1
    }

    /// An error that names the file and the line at `offset`, and quotes that line.
    pub fn error(&self, offset: usize, complaint: impl Display) -> Error {
        let number = self.line_number(offset);
        let line = self.text.lines().nth(number - 1).unwrap_or_default().trim();
        let line = line.replace(char::is_control, " ");
        anyhow!("{}:{number}: {complaint}\n    {line}", self.path.display())
    }
}
