//! Testbenches that need no tool and no board.

mod bench;
mod follower;
mod history;
mod inside;
pub mod judge;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Mutex;

pub use bench::Bench;
pub use follower::Follower;

/// In a testbench an error fails the test, at the caller's line.
#[track_caller]
pub fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}

static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// It passes by the test harness, which would hide a line of `eprintln!` when the test passes.
fn say_once(note: String) {
    let mut said = SAID.lock().expect("nothing panics while it is held");
    if !said.contains(&note) {
        let _ = writeln!(std::io::stderr(), "note: {note}");
        said.insert(note);
    }
}
