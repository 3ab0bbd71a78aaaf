//! The serial lines that wait to be shown.

use std::collections::VecDeque;

/// A run that never looks at them must not fill the memory.
pub(crate) const MOST_LINES: usize = 10_000;

/// Keeps the latest lines.
#[derive(Default)]
pub(crate) struct Backlog(VecDeque<String>);

impl Backlog {
    pub(crate) fn add(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            if self.0.len() == MOST_LINES {
                self.0.pop_front();
            }
            self.0.push_back(line);
        }
    }

    pub(crate) fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.0).into()
    }
}
