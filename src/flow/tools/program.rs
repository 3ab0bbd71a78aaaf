//! An installed tool: asking its version, and running it with a log.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::Tool;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) tool: Tool,
    pub(crate) path: PathBuf,
}

/// How a run of a tool ended, and all that it printed.
pub(crate) struct Outcome {
    pub(crate) status: ExitStatus,
    pub(crate) log: String,
}

impl Program {
    pub(crate) fn new(tool: Tool, path: PathBuf) -> Self {
        Self { tool, path }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.stdin(Stdio::null());
        command
    }

    /// The line in which it gives its version. Empty for IceStorm's tools, which have none.
    pub(crate) fn version(&self) -> Result<String> {
        let arguments = self.tool.facts().version_arguments;
        if arguments.is_empty() {
            return Ok(String::new());
        }
        let output = self
            .command()
            .args(arguments)
            .output()
            .with_context(|| self.cannot_start())?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let outcome = Outcome {
            status: output.status,
            log,
        };
        ensure!(
            outcome.status.success(),
            "{} does not work: {}",
            self.path.display(),
            outcome.cause()
        );
        // On its first run a YoWASP tool says that it is preparing itself.
        let mut lines = outcome
            .log
            .lines()
            .filter(|line| !line.starts_with("Preparing to run"));
        let version = lines
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default()
            .trim();
        if self.tool == Tool::Verilator {
            check_verilator(version)?;
        }
        Ok(version.into())
    }

    /// Text that changes whenever the tool does, for the key of a cache entry.
    pub(crate) fn fingerprint(&self) -> Result<String> {
        static KNOWN: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(fingerprint) = known().get(&self.path) {
            return Ok(fingerprint.clone());
        }
        let file = fs::metadata(&self.path).with_context(|| self.cannot_start())?;
        let fingerprint = format!("{} {} {:?}", self.version()?, file.len(), file.modified()?);
        known().insert(self.path.clone(), fingerprint.clone());
        Ok(fingerprint)
    }

    /// Runs it in `folder`, and returns what it printed, which is also in the file `log` there.
    /// Name files relative to `folder`: not every tool copes with every path.
    pub(crate) fn run(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        folder: &Path,
        log: &str,
    ) -> Result<String> {
        let outcome = self.attempt(arguments, folder, log)?;
        ensure!(
            outcome.status.success(),
            "{} failed: {}\nThe log is {}",
            self.tool.name(),
            outcome.cause(),
            folder.join(log).display()
        );
        Ok(outcome.log)
    }

    /// Like `run`, for a caller that judges the outcome itself.
    pub(crate) fn attempt(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        folder: &Path,
        log: &str,
    ) -> Result<Outcome> {
        let log = folder.join(log);
        let file = File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
        let mut command = self.command();
        command
            .args(arguments)
            .current_dir(folder)
            .stdout(file.try_clone()?)
            .stderr(file);
        if self.tool == Tool::Yosys {
            // yosys hands its temporary folder's path to ABC unquoted, so it must have no space.
            command.env("TMPDIR", ".");
        }
        let status = command.status().with_context(|| self.cannot_start())?;
        Ok(Outcome {
            status,
            log: String::from_utf8_lossy(&fs::read(&log)?).into_owned(),
        })
    }

    fn cannot_start(&self) -> String {
        format!("cannot start {}", self.path.display())
    }
}

fn check_verilator(version: &str) -> Result<()> {
    // Its minor number always has three digits, so versions compare as decimals.
    const OLDEST: f64 = 5.006;
    let number = version
        .split_whitespace()
        .find_map(|word| word.parse::<f64>().ok());
    ensure!(
        number.is_none_or(|number| number >= OLDEST),
        "{version} is too old: install {OLDEST} or later"
    );
    Ok(())
}

impl Outcome {
    /// The line that best says what went wrong, and how the tool ended.
    pub(crate) fn cause(&self) -> String {
        let is_error = |line: &&str| {
            ["ERROR", "Error", "error:"]
                .iter()
                .any(|word| line.contains(word))
        };
        let last = || self.log.lines().rfind(|line| !line.trim().is_empty());
        let line = self
            .log
            .lines()
            .find(is_error)
            .or_else(last)
            .unwrap_or("it printed nothing");
        format!("{} ({})", line.trim(), self.status)
    }
}
