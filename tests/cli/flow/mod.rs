//! The commands that build, flash and describe. The stand-ins for the tools are shell scripts, so the
//! tests that use them are left out on Windows.

#[cfg(unix)]
mod build;
mod describe;
#[cfg(unix)]
mod flash;
mod import;
#[cfg(unix)]
mod mishaps;
mod real_tools;
#[cfg(unix)]
mod tools;

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

#[cfg(unix)]
const BUILD_TOOLS: [&str; 3] = ["yosys", "nextpnr-ice40", "icepack"];

/// A home folder, with a space and an accent in its path, whose `PATH` has only stand-in tools.
struct Home(TempDir);

struct Ending {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::with_prefix("é home ").unwrap())
    }

    #[cfg(unix)]
    fn with(tools: &[&str]) -> Self {
        let home = Self::new();
        home.install("bin", tools);
        home
    }

    #[cfg(unix)]
    fn install(&self, folder: &str, tools: &[&str]) {
        let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/flow/stand-ins/tool");
        fs::create_dir_all(self.path(folder)).unwrap();
        for tool in tools {
            std::os::unix::fs::symlink(stand_in, self.path(folder).join(tool)).unwrap();
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).expect(name)).into_owned()
    }

    /// The stand-ins that have run since this was last asked, in order.
    #[cfg(unix)]
    fn take_calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap_or_default();
        fs::write(self.path("calls"), "").unwrap();
        calls.lines().map(String::from).collect()
    }

    fn run(&self, arguments: &str) -> Ending {
        self.run_with(arguments, &[])
    }

    /// A program that sees nothing of the real user's. `$ICECADE` is the command.
    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let folders = [
            "HOME",
            "USERPROFILE",
            "LOCALAPPDATA",
            "TMPDIR",
            "TMP",
            "ALCHITRY_LABS",
        ];
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_clear()
            // Windows cannot start much without it.
            .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
            .envs(folders.map(|name| (name, self.0.path())))
            .envs([("PATH", self.path("bin")), ("CALLS", self.path("calls"))])
            .env("ICECADE_CACHE", self.path("cache"))
            .env("ICECADE", env!("CARGO_BIN_EXE_icecade"));
        command
    }

    #[cfg(unix)]
    fn shell(&self, script: &str) -> Command {
        let mut command = self.command("/bin/sh");
        command.args(["-c", script]);
        command
    }

    fn run_with(&self, arguments: &str, environment: &[(&str, &str)]) -> Ending {
        let output = (self.command(env!("CARGO_BIN_EXE_icecade")))
            .args(arguments.split(' '))
            .envs(environment.iter().copied())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ending {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ending {
    /// Returns standard output.
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(self, code: i32, complaints: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert_has(&self.stderr, complaints);
        self
    }
}

#[track_caller]
fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

/// The text with each run of spaces as one, whatever the columns' widths.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
