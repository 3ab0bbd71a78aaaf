//! The clocks that a script gives to a circuit's other clock pins, each at the rate that the board file names.

use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::{Nanos, SECOND};

/// Those that are running.
#[derive(Default)]
pub(super) struct OtherClocks(Vec<Running>);

struct Running {
    pin: Levels,
    hz: u32,
    since: Nanos,
    edges: u64,
}

/// How long so many edges take.
pub(super) fn duration(edges: u64, hz: u32) -> Nanos {
    (u128::from(edges) * u128::from(SECOND) / (2 * u128::from(hz))) as Nanos
}

impl OtherClocks {
    /// Its first edge comes half a period later. One that is running goes on as it was.
    pub(super) fn start(&mut self, pin: Levels, hz: u32, since: Nanos) {
        if !self.is_running(pin) {
            self.0.push(Running {
                pin,
                hz,
                since,
                edges: 0,
            });
        }
    }

    pub(super) fn stop(&mut self, pin: Levels) {
        self.0.retain(|clock| clock.pin != pin);
    }

    pub(super) fn is_running(&self, pin: Levels) -> bool {
        self.0.iter().any(|clock| clock.pin == pin)
    }

    /// The time and the pin of the next edge, unless that comes after `end`.
    pub(super) fn take_edge(&mut self, end: Nanos) -> Option<(Nanos, Levels)> {
        let due = |clock: &Running| clock.since + duration(clock.edges + 1, clock.hz);
        let clock =
            (self.0.iter_mut().filter(|clock| due(clock) <= end)).min_by_key(|clock| due(clock))?;
        let time = due(clock);
        clock.edges += 1;
        Some((time, clock.pin))
    }
}
