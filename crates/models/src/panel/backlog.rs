//! The serial lines that wait to be shown.

use std::collections::VecDeque;

/// A run that never looks at them must not fill the memory.
pub(crate) const MOST_LINES: usize = 10_000;

/// Keeps the latest lines.
#[derive(Default)]
pub struct Backlog(VecDeque<String>);

impl Backlog {
    pub fn add(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            push_bounded(&mut self.0, line, MOST_LINES);
        }
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.0).into()
    }
}

/// At the limit, the oldest item makes room.
pub fn push_bounded<T>(items: &mut VecDeque<T>, item: T, limit: usize) {
    if items.len() == limit {
        items.pop_front();
    }
    items.push_back(item);
}
