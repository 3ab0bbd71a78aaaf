//! The commands that build, flash and describe.

mod build;
mod describe;
mod flash;
mod real_tools;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const BUILD_TOOLS: [&str; 3] = ["yosys", "nextpnr-ice40", "icepack"];

/// A home folder, with a space and an accent in its path, whose `PATH` has only stand-in tools.
struct Home(TempDir);

struct Ending {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Home {
    fn with(tools: &[&str]) -> Self {
        let home = Self(TempDir::with_prefix("é home ").unwrap());
        home.install("bin", tools);
        home
    }

    fn install(&self, folder: &str, tools: &[&str]) {
        let stand_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/flow/stand-ins/tool");
        fs::create_dir_all(self.path(folder)).unwrap();
        for tool in tools {
            symlink(&stand_in, self.path(folder).join(tool)).unwrap();
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).expect(name)).into_owned()
    }

    /// The stand-ins that have run since this was last asked, in order.
    fn take_calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap_or_default();
        fs::write(self.path("calls"), "").unwrap();
        calls.lines().map(String::from).collect()
    }

    fn run(&self, arguments: &str) -> Ending {
        self.run_with(arguments, &[])
    }

    fn run_with(&self, arguments: &str, environment: &[(&str, &str)]) -> Ending {
        let output = Command::new(env!("CARGO_BIN_EXE_icecade"))
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_clear()
            .envs([("HOME", self.0.path()), ("TMPDIR", self.0.path())])
            .envs([("PATH", self.path("bin")), ("CALLS", self.path("calls"))])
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
