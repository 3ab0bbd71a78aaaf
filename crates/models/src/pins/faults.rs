//! What is wrong at one part's pins, in a run that goes on.

use anyhow::Error;

use crate::peripherals::kit::model::{MS, Nanos, SECOND};

/// A fault's words stand for at least this long, and it is over when none has come for this long.
const STANDS_FOR: Nanos = SECOND;

pub struct Fault {
    pub words: String,
    pub is_over: bool,
}

#[derive(Default)]
pub(super) struct LatestFault {
    words: String,
    /// The words without their numbers, so that a fault that keeps coming keeps its first time.
    kind: String,
    worded_at: Option<Nanos>,
    seen_at: Nanos,
}

impl LatestFault {
    #[cold]
    pub(super) fn note(&mut self, now: Nanos, fault: Error) {
        self.seen_at = now;
        if self.worded_at.is_some_and(|then| now < then + STANDS_FOR) {
            return;
        }
        self.worded_at = Some(now);
        let words = format!("{}: {fault:#}", after_power_up(now));
        let kind = words.replace(char::is_numeric, "");
        if kind != self.kind {
            (self.words, self.kind) = (words, kind);
        }
    }

    pub(super) fn at(&self, now: Nanos) -> Option<Fault> {
        self.worded_at.map(|_| Fault {
            words: self.words.clone(),
            is_over: now >= self.seen_at + STANDS_FOR,
        })
    }
}

pub(super) fn after_power_up(now: Nanos) -> String {
    format!("{}.{:06} ms after power-up", now / MS, now % MS)
}

#[test]
fn a_fault_keeps_its_first_time_until_another_kind_comes_and_is_over_after_a_quiet_second() {
    let mut latest = LatestFault::default();
    let mut note = |ms, words: &'static str, read_at_ms| {
        latest.note(ms * MS, Error::msg(words));
        let fault = latest.at(read_at_ms * MS).unwrap();
        (fault.words, fault.is_over)
    };
    let first = "5.000000 ms after power-up: 524 lines".to_owned();
    assert_eq!(note(5, "524 lines", 6), (first.clone(), false));
    assert_eq!(note(7, "no sync", 1006), (first.clone(), false));
    assert_eq!(note(1010, "523 lines", 2010), (first, true));
    assert!(note(2020, "no sync", 2020).0.ends_with("no sync"));
}
