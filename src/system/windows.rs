//! What only compiles on Windows. `unix.rs` has the same functions.

use std::ffi::c_int;

/// The signals that ask a program to end.
pub(super) fn ending_signals() -> Vec<c_int> {
    signal_hook::consts::TERM_SIGNALS.into()
}
