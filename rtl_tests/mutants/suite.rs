//! Builds the tests, learns which faults each one passes through, and runs them against a fault.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use wait_timeout::ChildExt;

use crate::faults::Fault;
use crate::switch::{FAULT_VARIABLE, SURVEY_VARIABLE};

/// The tests that count, by the start of their names: the testbenches, and the release's stored plays.
/// Ignored ones do not, since they need a tool or take long.
const JUDGES: [&str; 4] = [
    "rtl_tests::games::",
    "rtl_tests::parts::",
    "rtl_tests::drivers::",
    "plays::",
];
/// A test is taken to hang when it has run so many times as long as it should, and a while more.
const HANG_FACTOR: u32 = 10;
const HANG_MARGIN: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct Test {
    program: PathBuf,
    name: String,
    takes: Duration,
    /// The numbers of the faults that it passes through. It cannot catch any other.
    passes: Vec<usize>,
}

pub(crate) fn build() -> Result<Vec<Test>> {
    // Through rustup, which pins the toolchain. Otherwise a dependency's `rust-toolchain.toml` would choose it.
    let mut cargo = Command::new("cargo");
    cargo.args([
        "test", "--locked", "--no-run", "--lib", "--test", "released",
    ]);
    let messages = printed_by(cargo.arg("--message-format=json-render-diagnostics"))?;

    let mut tests = Vec::new();
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line)?;
        let program = message["executable"].as_str();
        let Some(program) = program.filter(|_| message["profile"]["test"] == true) else {
            continue;
        };
        let all = printed_by(Command::new(program).arg("--list"))?;
        let ignored = printed_by(Command::new(program).args(["--list", "--ignored"]))?;
        let wanted = all.lines().filter(|line| {
            JUDGES.iter().any(|start| line.starts_with(start))
                && !ignored.lines().any(|other| other == *line)
        });
        tests.extend(wanted.map(|line| Test {
            program: program.into(),
            name: line.trim_end_matches(": test").into(),
            ..Test::default()
        }));
    }
    Ok(tests)
}

fn printed_by(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

impl Test {
    /// Runs it once with no fault.
    pub(crate) fn surveyed(self) -> Result<Self> {
        let survey = tempfile::NamedTempFile::new()?;
        let start = Instant::now();
        if !self
            .command()
            .env(SURVEY_VARIABLE, survey.path())
            .status()?
            .success()
        {
            bail!("{} fails even with no fault: mend that first", self.name);
        }
        let takes = start.elapsed();
        let passes = std::fs::read_to_string(survey.path())?;
        let passes = passes.lines().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self {
            takes,
            passes,
            ..self
        })
    }

    fn catches(&self, fault: &Fault) -> Result<bool> {
        let mut command = self.command();
        let mut child = command
            .env(FAULT_VARIABLE, fault.number.to_string())
            .spawn()?;
        if let Some(status) = child.wait_timeout(self.takes * HANG_FACTOR + HANG_MARGIN)? {
            return Ok(!status.success());
        }
        child.kill().context("cannot stop a test that hangs")?;
        child.wait()?;
        Ok(true)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(["--exact", &self.name])
            .env_remove("RUST_BACKTRACE");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

/// Tries first the tests that are named after the fault's file or folder, and among them the quickest.
pub(crate) fn first_to_catch<'a>(fault: &Fault, tests: &'a [Test]) -> Result<Option<&'a str>> {
    let path = fault.file.with_extension("");
    let is_near = |test: &Test| {
        let mut names = path.iter().skip(2);
        names.any(|name| test.name.split("::").any(|word| name == word))
    };
    let mut tests: Vec<&Test> = tests
        .iter()
        .filter(|test| test.passes.contains(&fault.number))
        .collect();
    tests.sort_by_key(|test| (!is_near(test), test.takes));
    for test in tests {
        if test.catches(fault)? {
            return Ok(Some(&test.name));
        }
    }
    Ok(None)
}
