//! How far a long run has come, on standard error.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::remark::remark;

/// A run that ends sooner shows nothing.
const FIRST_BAR: Duration = Duration::from_secs(1);
const BETWEEN_BARS: Duration = Duration::from_millis(200);
/// A log gets a line now and then, in place of the bar.
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    total_ms: u64,
    started: Instant,
    next_report: Duration,
    to_terminal: bool,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total_ms: u64) -> Self {
        let to_terminal = stderr().is_terminal();
        let next_report = if to_terminal {
            FIRST_BAR
        } else {
            BETWEEN_LINES
        };
        Self {
            total_ms,
            started: Instant::now(),
            next_report,
            to_terminal,
            bar: None,
        }
    }

    pub fn reach(&mut self, ms: u64) {
        let elapsed = self.started.elapsed();
        if elapsed < self.next_report {
            return;
        }
        let left_s = elapsed.as_secs_f64() * self.total_ms.saturating_sub(ms) as f64 / ms as f64;
        let report = format!(
            "{ms} of {} ms played, about {left_s:.0} s to go",
            self.total_ms
        );
        if self.to_terminal {
            self.next_report = elapsed + BETWEEN_BARS;
            let style =
                || ProgressStyle::with_template("{bar:30} {msg}").expect("the template is valid");
            let bar = self
                .bar
                .get_or_insert_with(|| ProgressBar::new(self.total_ms).with_style(style()));
            bar.set_message(report);
            bar.set_position(ms);
        } else {
            self.next_report = elapsed + BETWEEN_LINES;
            remark!("{report}");
        }
    }

    /// Takes the bar off the screen until the next report, so that something else can be printed.
    pub(crate) fn make_way(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.make_way();
    }
}
