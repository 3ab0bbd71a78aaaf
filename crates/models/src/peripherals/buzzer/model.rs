//! A passive piezo buzzer.

use anyhow::{Result, ensure};

use crate::panel::sound::{SAMPLES_PER_MS, Sound};
use crate::peripherals::kit::model::{MS, Nanos, SECOND};

/// Half a period at 50 Hz. A pin that rests for longer is silent.
const SILENCE: Nanos = 10 * MS;

#[derive(Default)]
pub struct Buzzer {
    high: bool,
    changed_at: Nanos,
    rose_at: Option<Nanos>,
    period: Option<Nanos>,
    samples_taken: u64,
    /// The last millisecond's samples.
    samples: u64,
}

impl Buzzer {
    pub fn see(&mut self, now: Nanos, high: bool) -> Result<()> {
        while self.samples_taken * MS < now * u64::from(SAMPLES_PER_MS) {
            self.samples = self.samples >> 1 | u64::from(self.high) << (SAMPLES_PER_MS - 1);
            self.samples_taken += 1;
        }
        let is_silent = now - self.changed_at > SILENCE;
        let rests_high = is_silent && self.high;
        if is_silent {
            (self.rose_at, self.period) = (None, None);
        }
        if high != self.high {
            (self.high, self.changed_at) = (high, now);
            if high {
                self.period = self.rose_at.replace(now).map(|before| now - before);
            }
        }
        ensure!(
            !rests_high,
            "the pin stays high for over {} ms: it must rest low",
            SILENCE / MS
        );
        Ok(())
    }

    /// From the last whole period, and 0 in silence.
    pub fn tone_hz(&self) -> u32 {
        (self.period.filter(|&period| period > 0))
            .map_or(0, |period| ((SECOND + period / 2) / period) as u32)
    }

    pub fn sound(&self) -> Sound {
        Sound::Levels(self.samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::{US, assert_fault};

    #[test]
    fn a_square_wave_is_heard_until_it_stops() {
        let mut buzzer = Buzzer::default();
        for half in 0..10 {
            buzzer.see(half * 500 * US, half % 2 == 0).unwrap();
        }
        assert_eq!(buzzer.tone_hz(), 1000);
        assert!(matches!(buzzer.sound(), Sound::Levels(0xFFFF_FF00_0000)));
        buzzer.see(20 * MS, false).unwrap();
        assert_eq!(buzzer.tone_hz(), 0);
    }

    #[test]
    fn resting_high_is_a_fault() {
        let mut buzzer = Buzzer::default();
        buzzer.see(MS, true).unwrap();
        assert_fault(buzzer.see(12 * MS, true), "must rest low");
    }
}
