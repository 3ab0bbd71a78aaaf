//! What only compiles on Windows. `unix.rs` has the same functions.

use std::ffi::c_int;
use std::process::{Child, Command};

/// The signals that ask a program to end.
pub(super) fn ending_signals() -> Vec<c_int> {
    signal_hook::consts::TERM_SIGNALS.into()
}

/// Windows itself knows which process started which.
pub(crate) fn start_a_family(_: &mut Command) {}

/// Ends a child that has not been waited for, and all that it has started.
pub(crate) fn kill_family(child: &Child) {
    let process = child.id().to_string();
    let _ = Command::new("taskkill")
        .args(["/T", "/F", "/PID", &process])
        .output();
}
