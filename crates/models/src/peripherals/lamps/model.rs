//! A lamp of one or more LEDs, and how bright it looks.

use std::f64::consts::PI;

use anyhow::{Result, ensure};

use crate::peripherals::kit::model::{MS, Nanos};

/// How long the eye takes to gather light.
const WINDOW_MS: usize = 32;

#[derive(Default)]
pub struct Lamp {
    lit: bool,
    now: Nanos,
    /// The time spent lit in the present millisecond, and in those before it, oldest first.
    gathering: Nanos,
    gathered: [Nanos; WINDOW_MS],
}

impl Lamp {
    /// `lit` of the lamp's `leds` are on.
    pub fn see(&mut self, now: Nanos, lit: u32, leds: u32) -> Result<()> {
        ensure!(
            lit == 0 || lit == leds,
            "only {lit} of its {leds} LEDs are lit"
        );
        while self.now < now {
            let until = now.min((self.now + 1).next_multiple_of(MS));
            self.gathering += if self.lit { until - self.now } else { 0 };
            self.now = until;
            if until.is_multiple_of(MS) {
                self.gathered.rotate_left(1);
                self.gathered[WINDOW_MS - 1] = std::mem::take(&mut self.gathering);
            }
        }
        self.lit = lit > 0;
        Ok(())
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
                lamp.see(start, 2, 2).unwrap();
                lamp.see(start + lit, 0, 2).unwrap();
            }
            assert!(lamp.brightness().abs_diff(brightness) <= u8::from(brightness % 255 > 1));
        }
    }

    #[test]
    fn a_lamp_that_is_partly_lit_is_a_fault() {
        assert_fault(Lamp::default().see(0, 3, 4), "only 3 of its 4 LEDs");
    }
}
