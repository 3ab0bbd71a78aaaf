//! Becomes a module of the library's copy, where each planted fault asks it whether to act.

use std::io::Write;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The number of the fault that acts. With none, each fault that is passed writes its own to a file.
pub(crate) const FAULT_VARIABLE: &str = "ICECADE_FAULT";
pub(crate) const SURVEY_VARIABLE: &str = "ICECADE_FAULTS_PASSED";
pub(crate) const MAX_FAULTS: usize = 10_000;

static ACTING: LazyLock<Option<usize>> =
    LazyLock::new(|| std::env::var(FAULT_VARIABLE).ok()?.parse().ok());
static PASSED: [AtomicBool; MAX_FAULTS] = [const { AtomicBool::new(false) }; MAX_FAULTS];

/// Declares the type that one fault asks. The printer takes any type's `default` for a constant.
macro_rules! switch {
    ($name:ident, $fault:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, icecade_macros::LogicStruct)]
        struct $name {
            acts: bool,
        }

        impl Default for $name {
            fn default() -> Self {
                let acts = switch::acts($fault);
                Self { acts }
            }
        }
    };
}

pub(crate) fn acts(fault: usize) -> bool {
    if ACTING.is_none() && !PASSED[fault].load(Relaxed) {
        note(fault);
    }
    *ACTING == Some(fault)
}

#[cold]
fn note(fault: usize) {
    PASSED[fault].store(true, Relaxed);
    if let Some(path) = std::env::var_os(SURVEY_VARIABLE) {
        let file = std::fs::File::options().append(true).open(path);
        let written = file.and_then(|mut file| file.write_all(format!("{fault}\n").as_bytes()));
        written.expect("the survey's file can be written");
    }
}
