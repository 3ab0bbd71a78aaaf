//! `icecade run`.

mod files;
mod grading;
mod pins;
mod scripts;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A folder to run in, with a script called `script.txt`.
struct Desk(TempDir);

impl Desk {
    fn with(script: impl AsRef<[u8]>) -> Self {
        let desk = Self(tempfile::Builder::new().prefix("run é ").tempdir().unwrap());
        fs::write(desk.path("script.txt"), script).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_icecade"));
        command
            .current_dir(self.0.path())
            .arg("run")
            .args(arguments.split(' '));
        command
    }

    /// Gives what a successful run printed.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        String::from_utf8(
            self.command(arguments)
                .assert()
                .success()
                .get_output()
                .stdout
                .clone(),
        )
        .unwrap()
    }

    #[track_caller]
    fn panels(&self, arguments: &str) -> Vec<Value> {
        let printed = self.run(&format!("{arguments} --json"));
        printed
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, code: i32, complaint: &str) {
        assert_fails(self.command(arguments), code, complaint);
    }

    /// The pitch in a stretch of a WAV file, from its rising crossings.
    fn pitch_hz(&self, name: &str, from_ms: usize, to_ms: usize) -> usize {
        let mut file = hound::WavReader::open(self.path(name)).unwrap();
        let rate = file.spec().sample_rate as usize;
        let samples: Vec<i16> = file.samples().map(Result::unwrap).collect();
        let stretch = from_ms * rate / 1000..to_ms * rate / 1000;
        let rises: Vec<usize> = stretch
            .filter(|at| samples[*at] <= 0 && samples[at + 1] > 0)
            .collect();
        match rises[..] {
            [first, .., last] => (rises.len() - 1) * rate / (last - first),
            _ => 0,
        }
    }
}

#[track_caller]
fn assert_fails(mut command: Command, code: i32, complaint: &str) {
    let outcome = command.assert().code(code);
    let errors = String::from_utf8_lossy(&outcome.get_output().stderr);
    assert!(errors.contains(complaint), "`{errors}` lacks `{complaint}`");
}

/// The changes of the first variable with this name in a VCD file: the time, and the new value.
fn changes(vcd: &str, name: &str) -> Vec<(u64, String)> {
    let declared = vcd
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    let mut declared = declared.filter(|words| words.first() == Some(&"$var") && words[4] == name);
    let identifier = declared
        .next()
        .unwrap_or_else(|| panic!("there is no variable {name}"))[3];
    let (mut now, mut changes) = (0, Vec::new());
    for line in vcd
        .split_once("$enddefinitions")
        .unwrap()
        .1
        .lines()
        .filter(|line| line.len() > 1)
    {
        match line.split_once(' ').unwrap_or(line.split_at(1)) {
            ("#", time) => {
                assert!(time.parse::<u64>().unwrap() >= now, "time runs backwards");
                now = time.parse().unwrap();
            }
            (value, changed) if changed == identifier => changes.push((now, value.into())),
            _ => {}
        }
    }
    changes
}
