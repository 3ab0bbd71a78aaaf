//! Starting programs, and waiting for things to happen.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// Reached only by a failing test, even on a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(60);
const POLL_EVERY: Duration = Duration::from_millis(5);

pub fn icecade(args: &[&str]) -> Command {
    program(env!("CARGO_BIN_EXE_icecade").as_ref(), args)
}

/// Builds one of the checkout's examples, which then lies beside the command.
#[cfg(unix)]
pub fn example(name: &str, args: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--profile=test", "--quiet"]);
    assert!(cargo.args(["--example", name]).status().unwrap().success());
    let folder = Path::new(env!("CARGO_BIN_EXE_icecade")).with_file_name("examples");
    program(&folder.join(name), args)
}

fn program(path: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(path);
    command
        .args(args)
        .env("TERM", "xterm-256color")
        .env_remove("NO_COLOR");
    command
}

pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(POLL_EVERY);
    }
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

#[cfg(unix)]
impl Process {
    pub fn signal(&self, signal: rustix::process::Signal) {
        let id = rustix::process::Pid::from_child(&self.0);
        rustix::process::kill_process(id, signal).unwrap();
    }

    pub fn wait(&mut self) -> std::process::ExitStatus {
        eventually("the program to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
