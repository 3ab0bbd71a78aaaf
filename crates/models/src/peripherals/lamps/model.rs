//! A lamp of one or more LEDs, and how bright it looks.

use std::f64::consts::PI;

use anyhow::{Result, ensure};

use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::{MS, Nanos};

/// How long the eye takes to gather light.
const WINDOW_MS: usize = 32;

#[derive(Default)]
pub struct Lamp {
    lit: bool,
    now: Nanos,
    ms_started_at: Nanos,
    /// The time spent lit in the present millisecond, and in those before it, oldest first.
    gathering: Nanos,
    gathered: [Nanos; WINDOW_MS],
}

impl Lamp {
    /// `on` has the pins that are on, and `leds` those of this lamp.
    #[inline]
    pub fn see(&mut self, now: Nanos, on: Levels, leds: Levels) -> Result<()> {
        ensure!(
            on.agree(leds),
            "only {} of its {} LEDs are lit",
            (on & leds).count(),
            leds.count()
        );
        while now - self.ms_started_at >= MS {
            self.ms_started_at += MS;
            self.gather_until(self.ms_started_at);
            self.gathered.rotate_left(1);
            self.gathered[WINDOW_MS - 1] = std::mem::take(&mut self.gathering);
        }
        self.gather_until(now);
        self.lit = on.has(leds);
        Ok(())
    }

    fn gather_until(&mut self, now: Nanos) {
        self.gathering += u64::from(self.lit) * (now - std::mem::replace(&mut self.now, now));
    }

    pub fn is_lit(&self) -> bool {
        self.lit
    }

    /// 0 is dark throughout and 255 lit throughout. Between those, the eye sees about the square
    /// root of the share of time.
    pub fn brightness(&self) -> u8 {
        if self.gathered == [0; WINDOW_MS] {
            return 0;
        }
        if self.gathered == [MS; WINDOW_MS] {
            return u8::MAX;
        }
        // A window with soft ends does not beat against the lamp's own period.
        let weight = |ms: usize| (PI * (ms as f64 + 0.5) / WINDOW_MS as f64).sin().powi(2);
        let light: f64 = (0..WINDOW_MS)
            .map(|ms| weight(ms) * self.gathered[ms] as f64)
            .sum();
        let share = light / (0..WINDOW_MS).map(weight).sum::<f64>() / MS as f64;
        (256.0 * share.sqrt()).round().clamp(1.0, 254.0) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::assert_fault;

    #[test]
    fn brightness_follows_the_share_of_time() {
        const PERIOD: Nanos = 2_700_000;
        for (lit, brightness) in [
            (0, 0),
            (40, 1),
            (PERIOD / 16, 64),
            (PERIOD / 4, 128),
            (PERIOD, 255),
        ] {
            let mut lamp = Lamp::default();
            for start in (0..20).map(|period| period * PERIOD) {
                lamp.see(start, Levels(3), Levels(3)).unwrap();
                lamp.see(start + lit, Levels(4), Levels(3)).unwrap();
            }
            assert!(lamp.brightness().abs_diff(brightness) <= u8::from(brightness % 255 > 1));
        }
    }

    #[test]
    fn a_lamp_that_is_partly_lit_is_a_fault() {
        assert_fault(
            Lamp::default().see(0, Levels(7), Levels(15)),
            "only 3 of its 4 LEDs",
        );
    }
}
