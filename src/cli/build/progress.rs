//! Progress on standard error: a live line for each task on a terminal, and plain lines elsewhere.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

const REDRAW_PERIOD: Duration = Duration::from_millis(200);

pub(crate) struct Progress(MultiProgress);

/// One task's line. It vanishes when dropped.
pub(crate) struct Line(ProgressBar);

impl Progress {
    pub(crate) fn new() -> Self {
        Self(MultiProgress::new())
    }

    pub(crate) fn line(&self, task: &'static str) -> Line {
        let style = ProgressStyle::with_template("{spinner} {prefix}: {msg}  {elapsed}");
        let bar = ProgressBar::new_spinner()
            .with_style(style.expect("the template is valid"))
            .with_prefix(task)
            .with_finish(ProgressFinish::AndClear);
        Line(self.0.add(bar))
    }
}

impl Line {
    pub(crate) fn show(&self, step: impl Display) {
        if self.0.is_hidden() {
            // Progress that nobody can read is no reason to stop.
            writeln!(std::io::stderr(), "{}: {step}", self.0.prefix()).ok();
        } else {
            self.0.set_message(step.to_string());
            self.0.enable_steady_tick(REDRAW_PERIOD);
        }
    }
}
