//! Testbenches that need no tool and no board.

mod bench;
mod fast_bench;
mod follower;
mod history;
mod inside;
mod long_run;
#[cfg(test)]
mod tests;
pub mod twin;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::Context;

pub use bench::Bench;
pub use fast_bench::FastBench;
pub use follower::Follower;
pub use inside::visit_signals;

/// In a testbench an error fails the test, at the caller's line.
#[track_caller]
pub fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}

/// What `panic!` was given.
pub fn words_of_a_panic(panic: &(dyn std::any::Any + Send)) -> &str {
    let fixed = panic.downcast_ref::<&str>().copied();
    fixed
        .or(panic.downcast_ref::<String>().map(String::as_str))
        .unwrap_or_default()
}

/// A path in `target/waveforms` with the name of the running test. Each call for one extension gives another.
pub fn file_of_this_test(extension: &'static str) -> anyhow::Result<PathBuf> {
    thread_local! {
        static GIVEN: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    let test = thread::current()
        .name()
        .unwrap_or("test")
        .replace("::", "-");
    let test = test.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    let number = GIVEN.with_borrow_mut(|given| {
        given.push(extension);
        given.iter().filter(|&&it| it == extension).count()
    });
    Ok(output_folder("waveforms")?.join(match number {
        1 => format!("{test}.{extension}"),
        _ => format!("{test}-{number}.{extension}"),
    }))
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

/// A folder of this name in Cargo's `target`.
fn output_folder(name: &str) -> anyhow::Result<PathBuf> {
    let program = env::current_exe().unwrap_or_default();
    // A test's program is `target/PROFILE/deps/NAME`, or in `examples`. A doc test's is elsewhere.
    let is_cargos = |folder: &&Path| folder.ends_with("deps") || folder.ends_with("examples");
    let target = program
        .parent()
        .filter(is_cargos)
        .and_then(|it| it.ancestors().nth(2));
    let folder = target.unwrap_or("target".as_ref()).join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}
