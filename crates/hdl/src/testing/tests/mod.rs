mod derives;
mod long_runs;
mod planted;
mod watches;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// The message with which `test` panics.
#[track_caller]
fn failure(test: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(test)).expect_err("it must fail");
    let fixed = panic.downcast_ref::<&str>().map(ToString::to_string);
    fixed.or(panic.downcast_ref::<String>().cloned()).unwrap()
}

/// `file:line` of the first line in `text` that holds `code`.
fn line_of(file: &str, text: &str, code: &str) -> String {
    let line = text.lines().position(|line| line.contains(code)).unwrap();
    format!("{file}:{}", line + 1)
}
