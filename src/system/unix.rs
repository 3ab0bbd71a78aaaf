//! What only compiles on Linux and macOS. `windows.rs` has the same functions.

use std::ffi::c_int;

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// The signals that ask a program to end.
pub(super) fn ending_signals() -> Vec<c_int> {
    // `nohup` starts a program with the hangup ignored, and a handler would undo that.
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    [SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .chain(hangup)
        .collect()
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
