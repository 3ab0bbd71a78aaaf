//! A file that a run will write, left as it was until the run really starts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// A path that is known to be writable. Dropped unused, it leaves no trace.
pub struct OutputFile {
    path: PathBuf,
    /// Set while the file is an empty one of our own making.
    made_here: bool,
    /// Held open, so that the reader of a named pipe does not see its end too early.
    _claim: File,
}

impl OutputFile {
    pub fn claim(path: &Path) -> Result<Self> {
        let made_here = !path.exists();
        let claim = File::options().append(true).create(true).open(path);
        let claim = claim.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self {
            path: path.into(),
            made_here,
            _claim: claim,
        })
    }

    /// Empties the file, which stays from now on.
    pub fn start(&mut self) -> Result<File> {
        self.made_here = false;
        File::create(&self.path).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if self.made_here {
            // A link that led nowhere is the user's, and stays. At worst an empty file does too.
            let _ = self.path.canonicalize().and_then(fs::remove_file);
        }
    }
}
