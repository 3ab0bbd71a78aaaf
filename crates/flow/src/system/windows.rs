//! What only compiles on Windows. `unix.rs` has the same functions.

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// The signals that ask a program to end.
pub(super) fn ending_signals() -> Vec<c_int> {
    signal_hook::consts::TERM_SIGNALS.into()
}

/// What is equal for two paths that lead to one file. It does not see through a hard link.
pub fn file_identity(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// Windows itself knows which process started which.
pub fn start_a_family(_: &mut Command) {}

/// Ends a child that has not been waited for, and all that it has started.
pub fn kill_family(child: &Child) {
    let process = child.id().to_string();
    let _ = Command::new("taskkill")
        .args(["/T", "/F", "/PID", &process])
        .output();
}

/// There is no job control.
pub(super) fn pause_signal() -> Option<c_int> {
    None
}

pub(super) fn pause(_whole_job: bool) {}
