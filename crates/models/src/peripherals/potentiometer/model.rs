//! A potentiometer that charges a capacitor, which the chip drains and then times.
//!
//! ```text
//! 3.3 V ── 2.2 kΩ ── 10 kΩ pot ──┬── 330 Ω ── pin
//!                              100 nF
//! ```

use anyhow::{Result, ensure};

use crate::peripherals::kit::model::{Drive, Nanos, US};

const SUPPLY_VOLTS: f64 = 3.3;
const THRESHOLD_VOLTS: f64 = 1.65;
const FIXED_OHMS: f64 = 2_200.0;
const TRACK_OHMS: f64 = 10_000.0;
const PIN_OHMS: f64 = 330.0;
/// Ohms times nanofarads is nanoseconds.
const NANOFARADS: f64 = 100.0;
const SHORTEST_DRAIN: Nanos = 250 * US;
/// A pull as short as this only asks whether the capacitor is there.
const LONGEST_TAP: Nanos = 10 * US;

#[derive(Default)]
pub struct Potentiometer {
    /// 0 at the least resistance, and 1 at the most.
    travel: f64,
    volts: f64,
    now: Nanos,
    draining_since: Option<Nanos>,
}

impl Potentiometer {
    pub fn turn(&mut self, travel: f64) {
        self.travel = travel;
    }

    pub fn see(&mut self, now: Nanos, drive: Drive) -> Result<()> {
        ensure!(
            drive != Drive::High,
            "the chip drives the pin high, which it must never do"
        );
        let (final_volts, ohms) = self.source();
        let time_constants = (now - self.now) as f64 / (ohms * NANOFARADS);
        self.volts = final_volts + (self.volts - final_volts) * (-time_constants).exp();
        self.now = now;
        if drive == Drive::Low {
            self.draining_since.get_or_insert(now);
        } else if let Some(since) = self.draining_since.take() {
            let drained = now - since;
            ensure!(
                drained >= SHORTEST_DRAIN || drained <= LONGEST_TAP,
                "the capacitor is drained for only {drained} ns, and it needs {SHORTEST_DRAIN} ns"
            );
        }
        Ok(())
    }

    pub fn level(&self) -> bool {
        self.draining_since.is_none() && self.volts >= THRESHOLD_VOLTS
    }

    /// When the pin will rise.
    pub(crate) fn alarm(&self) -> Option<Nanos> {
        let rising = self.draining_since.is_none() && !self.level();
        rising.then(|| {
            let time_constants =
                ((SUPPLY_VOLTS - self.volts) / (SUPPLY_VOLTS - THRESHOLD_VOLTS)).ln();
            self.now + 1 + (time_constants * self.source().1 * NANOFARADS) as Nanos
        })
    }

    /// The voltage that the capacitor tends to, and the resistance through which it does.
    fn source(&self) -> (f64, f64) {
        let upper_ohms = FIXED_OHMS + TRACK_OHMS * self.travel;
        let draining = self.draining_since.is_some();
        let share = if draining {
            PIN_OHMS / (PIN_OHMS + upper_ohms)
        } else {
            1.0
        };
        (SUPPLY_VOLTS * share, upper_ohms * share)
    }
}

/// The pin with nothing wired to it, which leakage lifts sooner or later.
pub struct BarePin {
    nanoamps: u64,
    released_at: Nanos,
}

impl BarePin {
    const PICOFARADS: f64 = 6.0;

    pub fn leaking(nanoamps: u64) -> Self {
        Self {
            nanoamps,
            released_at: 0,
        }
    }

    pub fn level(&mut self, now: Nanos, drive: Drive) -> bool {
        if drive == Drive::Low {
            self.released_at = now;
        }
        let picocoulombs = (self.nanoamps * (now - self.released_at)) as f64 / 1e6;
        picocoulombs / Self::PICOFARADS >= THRESHOLD_VOLTS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::{MS, assert_fault};

    fn drained(travel: f64, drain: Nanos) -> Result<Potentiometer> {
        let mut pot = Potentiometer::default();
        pot.turn(travel);
        pot.see(10 * MS - drain, Drive::Low)?;
        pot.see(10 * MS, Drive::Released)?;
        Ok(pot)
    }

    #[test]
    fn the_rise_takes_120_to_810_microseconds() {
        for (travel, rise_us) in [(0.0, 120), (1.0, 810)] {
            let mut pot = drained(travel, 250 * US).unwrap();
            let rises_at = pot.alarm().unwrap();
            assert!(
                (rises_at - 10 * MS).abs_diff(rise_us * US) < 5 * US,
                "{rises_at}"
            );
            for (now, level) in [(rises_at - 10, false), (rises_at, true)] {
                pot.see(now, Drive::Released).unwrap();
                assert_eq!(pot.level(), level);
            }
            assert_eq!(pot.alarm(), None);
        }
    }

    #[test]
    fn a_short_drain_or_a_high_drive_is_a_fault() {
        assert_fault(drained(0.5, 100 * US), "only 100000 ns");
        assert_fault(
            Potentiometer::default().see(0, Drive::High),
            "drives the pin high",
        );
    }
}
