//! An installed tool: asking its version, and running it with a log.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Tool;
use super::version::{Question, Verdict};
use super::watch::{Silence, Stuck, supervise};
use crate::disk;
use crate::system::System;

/// For a tool that reports every few seconds, or is done by then.
const SHORT_SILENCE: Duration = Duration::from_secs(3 * 60);
/// For a compiler or a prover, and for YoWASP's first run, in which it compiles itself.
const LONG_SILENCE: Duration = Duration::from_secs(20 * 60);
/// A tool that prints this much is going round in a circle. The arcade's longest log has a few megabytes.
const MAX_LOG_MB: u64 = 200;

#[derive(Clone, Debug)]
pub struct Program {
    pub tool: Tool,
    pub path: PathBuf,
    /// Those that followed the program's name in its variable.
    first_arguments: Vec<String>,
    /// The line in which it gives its version. Empty for IceStorm's tools, which have none.
    pub version: String,
}

/// How a run of a tool ended, and all that it printed.
pub struct Outcome {
    pub status: ExitStatus,
    pub log: String,
}

impl Program {
    /// Taken on trust.
    pub fn new(tool: Tool, path: PathBuf) -> Self {
        Self {
            tool,
            path,
            first_arguments: Vec::new(),
            version: String::new(),
        }
    }

    /// Fails unless the program answers as that tool does, and is new enough.
    pub(super) fn examined(tool: Tool, path: PathBuf, arguments: Vec<String>) -> Result<Self> {
        let mut program = Self::new(tool, path);
        program.first_arguments = arguments;
        let question = Question::to(tool);
        let answer = program.ask(question.arguments)?;
        let (name, path) = (tool.name(), program.path.display());
        program.version = match question.judge(answer.status.success(), &answer.log) {
            Verdict::Fit(version) => version.into(),
            Verdict::TooOld { version, oldest } => {
                bail!("{name} {version} is too old: {path} must be {oldest} or later")
            }
            Verdict::NoAnswer => bail!("{path} does not work as {name}: {}", answer.cause()),
        };
        Ok(program)
    }

    /// Runs it for a short answer, with no file.
    pub fn ask(&self, arguments: &[&str]) -> Result<Outcome> {
        let (mut reader, writer) = std::io::pipe()?;
        let mut command = self.command();
        command
            .args(arguments)
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let listener = std::thread::spawn(move || {
            let mut printed = Vec::new();
            reader.read_to_end(&mut printed).map(|_| printed)
        });
        let mut silence = Silence::of_at_most(LONG_SILENCE)?;
        let status = supervise(command, |nap| Ok(silence.lengthen(nap, self.tool.name())?))?;
        let printed = listener.join().expect("reading does not panic")?;
        let log = String::from_utf8_lossy(&printed).into_owned();
        Ok(Outcome { status, log })
    }

    /// Text that changes whenever the tool does, for the key of a cache entry.
    pub fn fingerprint(&self) -> Result<String> {
        let file = fs::metadata(&self.path)
            .with_context(|| format!("cannot read {}", self.path.display()))?;
        let (version, arguments) = (&self.version, self.first_arguments.join(" "));
        let (bytes, date) = (file.len(), file.modified()?);
        Ok(format!("{version} {bytes} {date:?}{arguments}"))
    }

    /// Runs it in `folder`, and returns what it printed, which is also in the file `log` there.
    /// Name files relative to `folder`: not every tool copes with every path.
    pub fn run(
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

    /// Like `run`, for a caller that judges the outcome itself. A tool that falls silent is [`Stuck`].
    pub fn attempt(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        folder: &Path,
        log: &str,
    ) -> Result<Outcome> {
        self.attempt_and_follow(arguments, folder, log, |_| Ok(()))
    }

    /// Like `attempt`. `follow` is given each line as it is printed, and may find the tool stuck.
    pub(crate) fn attempt_and_follow(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        folder: &Path,
        log: &str,
        follow: impl FnMut(&str) -> Result<(), Stuck>,
    ) -> Result<Outcome> {
        let log = folder.join(log);
        let file = File::create(&log).with_context(|| format!("cannot write {}", log.display()))?;
        let mut command = self.command();
        // Its temporary files then go when the folder does. And yosys hands that path to ABC
        // unquoted, so it must have no space.
        command
            .args(arguments)
            .current_dir(folder)
            .env("TMPDIR", ".")
            .stdout(file.try_clone()?)
            .stderr(file);

        let name = self.tool.name();
        let mut silence = Silence::of_at_most(self.longest_silence())?;
        let mut log = Log::open(&log, follow)?;
        let status = supervise(command, |nap| {
            if log.catch_up(name)? {
                silence.end();
            }
            Ok(silence.lengthen(nap, name)?)
        });
        // Before all else: a tool may exit with 0 though its product or its log was cut short.
        disk::ensure_room(folder)?;
        let status = status?;
        // So the verdict does not depend on when we happened to look.
        log.catch_up(name)?;
        let log = String::from_utf8_lossy(&log.printed).into_owned();
        Ok(Outcome { status, log })
    }

    fn longest_silence(&self) -> Duration {
        match self.tool {
            Tool::Nextpnr | Tool::Icepack | Tool::OpenFpgaLoader | Tool::Iceprog => SHORT_SILENCE,
            _ => LONG_SILENCE,
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.first_arguments).stdin(Stdio::null());
        let path = std::env::var_os("PATH").unwrap_or_default();
        if let Some(path) = path_with_libraries(System::HOST, &self.path, &path) {
            command.env("PATH", path);
        }
        command
    }
}

/// Windows finds libraries by the `PATH`, and the OSS CAD Suite keeps them in a `lib` beside its `bin`.
pub(super) fn path_with_libraries(
    system: System,
    program: &Path,
    path: &OsStr,
) -> Option<OsString> {
    let bin = program.parent()?;
    let lib = bin.with_file_name("lib");
    if system != System::Windows || !bin.ends_with("bin") || !lib.is_dir() {
        return None;
    }
    let folders = [bin.into(), lib].into_iter();
    std::env::join_paths(folders.chain(std::env::split_paths(path))).ok()
}

/// A log that a tool is still writing.
struct Log<F> {
    file: File,
    printed: Vec<u8>,
    /// How much of that has been followed. It ends with a line.
    followed: usize,
    follow: F,
}

impl<F: FnMut(&str) -> Result<(), Stuck>> Log<F> {
    fn open(path: &Path, follow: F) -> Result<Self> {
        Ok(Self {
            file: File::open(path)?,
            printed: Vec::new(),
            followed: 0,
            follow,
        })
    }

    /// Whether there was anything new.
    fn catch_up(&mut self, who: &str) -> Result<bool> {
        let (before, length) = (self.printed.len(), self.file.metadata()?.len());
        if length > MAX_LOG_MB * 1_000_000 {
            bail!(Stuck(format!(
                "{who} printed over {MAX_LOG_MB} MB, and was ended"
            )));
        }
        let new_bytes = length.saturating_sub(before as u64);
        (&self.file)
            .take(new_bytes)
            .read_to_end(&mut self.printed)?;
        if let Some(last) = (self.printed[before..].iter()).rposition(|&byte| byte == b'\n') {
            let lines = String::from_utf8_lossy(&self.printed[self.followed..before + last]);
            lines.lines().try_for_each(&mut self.follow)?;
            self.followed = before + last + 1;
        }
        Ok(new_bytes > 0)
    }
}

impl Outcome {
    /// The line that best says what went wrong, and how the tool ended.
    pub fn cause(&self) -> String {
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
