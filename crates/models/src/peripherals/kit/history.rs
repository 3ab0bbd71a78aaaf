//! What the chip has done with its pins while no part could have answered it.

use super::levels::{Levels, Pads};
use super::model::{Nanos, SECOND};

/// How far a chip has run.
#[derive(Clone, Copy)]
pub struct Time {
    pub period_ns: f64,
    pub cycles: u64,
}

impl Time {
    pub fn at_power_up(clock_hz: u32) -> Self {
        Self {
            period_ns: SECOND as f64 / f64::from(clock_hz),
            cycles: 0,
        }
    }

    #[inline]
    pub fn now(self) -> Nanos {
        // A processor converts signed numbers in one step.
        (self.cycles as i64 as f64 * self.period_ns + 0.5) as i64 as Nanos
    }

    /// At least one.
    pub fn cycles_until(self, deadline: Nanos) -> u64 {
        ((deadline.saturating_sub(self.now()) as f64 / self.period_ns) as u64).max(1)
    }
}

/// The cycles since the run's start, and the two words of the pins that are high, and of those that are driven.
pub type Change = [u64; 5];

/// The changes within one run, in which the same pins are driven throughout.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub start: Time,
    pub before: Pads,
    /// The pins that cannot be high.
    pub stuck_low: Levels,
    pub changes: &'a [Change],
}

impl History<'_> {
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (Nanos, Pads)> {
        let active_low = self.before.high ^ self.before.on;
        self.changes.iter().map(move |&[cycles, low, upper, ..]| {
            let high = Levels(u128::from(upper) << u64::BITS | u128::from(low)) & !self.stuck_low;
            let cycles = self.start.cycles + cycles;
            let pads = Pads {
                high,
                on: high ^ active_low,
                ..self.before
            };
            (
                Time {
                    cycles,
                    ..self.start
                }
                .now(),
                pads,
            )
        })
    }

    /// What is left once the changes up to `now` have been seen.
    pub fn after(self, now: Nanos) -> Self {
        let seen = self.iter().take_while(|(then, _)| *then <= now);
        let (count, before) =
            seen.fold((0, self.before), |(count, _), (_, pads)| (count + 1, pads));
        Self {
            before,
            changes: &self.changes[count..],
            ..self
        }
    }

    /// The pins that change at all.
    pub fn moved(self) -> Levels {
        (self.iter()).fold(Levels::default(), |all, (_, pads)| {
            all | (pads.high ^ self.before.high)
        })
    }
}
