//! A button or a switch.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::peripherals::kit::model::{Drive, MS, Nanos, US};

/// A closed contact feeds 10 mA into a pin that is driven low, so the drive must be short and rare.
const LONGEST_DRIVE: Nanos = US;
const LEAST_REST_PER_DRIVE: u64 = 99;
/// How long a closed contact takes to lift the released pin again.
const RECOVERY: Nanos = 30;
/// The worst contact in Ganssle's survey.
const LONGEST_BOUNCE: Nanos = 11_300 * US;

pub struct Contact {
    /// The level that the contact gives while it is closed.
    closed_level: bool,
    /// The level that a resistor gives otherwise. With none, the pin keeps its charge.
    pull: Option<bool>,
    /// Where the finger has put it, and whether the metal touches right now.
    pressed: bool,
    touching: bool,
    /// The times at which `touching` has yet to flip.
    bounces: VecDeque<Nanos>,
    level: bool,
    driven_since: Option<Nanos>,
    recovering_until: Option<Nanos>,
    resting_until: Nanos,
}

impl Contact {
    /// A floating pin starts at the worse of its two levels, as if the contact were closed.
    pub fn new(closed_level: bool, pull: Option<bool>) -> Self {
        Self {
            closed_level,
            pull,
            pressed: false,
            touching: false,
            bounces: VecDeque::new(),
            level: pull.unwrap_or(closed_level),
            driven_since: None,
            recovering_until: None,
            resting_until: 0,
        }
    }

    /// Closes or opens the contact, cleanly unless there is a source of `bounce`.
    pub fn set(&mut self, now: Nanos, pressed: bool, bounce: Option<&mut Xoshiro256PlusPlus>) {
        if pressed == self.pressed {
            return;
        }
        (self.pressed, self.touching) = (pressed, pressed);
        self.bounces.clear();
        if let Some(random) = bounce {
            let span = random.random_range(MS / 10..=LONGEST_BOUNCE);
            let flips = 2 * random.random_range(1..=8);
            self.bounces
                .extend((0..flips).map(|_| now + random.random_range(1..=span)));
            self.bounces.make_contiguous().sort_unstable();
        }
    }

    pub fn is_pressed(&self) -> bool {
        self.pressed
    }

    pub fn see(&mut self, now: Nanos, drive: Drive) -> Result<()> {
        ensure!(
            drive != Drive::High,
            "the chip drives the pin high, which it must never do"
        );
        while self.bounces.front().is_some_and(|flip| *flip <= now) {
            self.bounces.pop_front();
            self.touching = !self.touching;
        }
        match (self.driven_since, drive) {
            (None, Drive::Low) => {
                ensure!(
                    now >= self.resting_until,
                    "the chip drives the pin low for more than 1 % of the time"
                );
                self.driven_since = Some(now);
            }
            (Some(since), _) => {
                let driven = now - since;
                ensure!(
                    driven <= LONGEST_DRIVE,
                    "the chip drives the pin low for {driven} ns, and the limit is {LONGEST_DRIVE} ns"
                );
                if drive == Drive::Released {
                    self.driven_since = None;
                    self.recovering_until = Some(now + RECOVERY);
                    self.resting_until = now + driven * LEAST_REST_PER_DRIVE;
                }
            }
            (None, _) => {}
        }
        self.recovering_until.take_if(|until| *until <= now);
        self.level = if self.driven_since.or(self.recovering_until).is_some() {
            false
        } else if self.touching {
            self.closed_level
        } else {
            self.pull.unwrap_or(self.level)
        };
        Ok(())
    }

    pub fn level(&self) -> bool {
        self.level
    }

    /// When the level may next change by itself.
    pub(crate) fn alarm(&self) -> Option<Nanos> {
        self.bounces
            .front()
            .copied()
            .into_iter()
            .chain(self.recovering_until)
            .min()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::peripherals::kit::model::assert_fault;

    fn level_after(contact: &mut Contact, now: Nanos, drive: Drive) -> bool {
        contact.see(now, drive).unwrap();
        contact.level()
    }

    #[test]
    fn a_button_to_ground_reads_low_only_while_pressed() {
        let mut button = Contact::new(false, Some(true));
        for (now, pressed) in [(0, false), (MS, true), (2 * MS, false)] {
            button.set(now, pressed, None);
            assert_eq!(level_after(&mut button, now, Drive::Released), !pressed);
        }
    }

    #[test]
    fn a_floating_pin_keeps_its_level_until_it_is_drained() {
        let mut switch = Contact::new(true, None);
        switch.set(0, true, None);
        assert!(!level_after(&mut switch, 0, Drive::Low));
        assert!(!level_after(&mut switch, 40, Drive::Released));
        assert_eq!(switch.alarm(), Some(70));
        assert!(level_after(&mut switch, 70, Drive::Released));

        switch.set(MS, false, None);
        assert!(level_after(&mut switch, 50 * MS, Drive::Released));
        assert!(!level_after(&mut switch, 51 * MS, Drive::Low));
        assert!(!level_after(&mut switch, 51 * MS + 40, Drive::Released));
        assert!(!level_after(&mut switch, 99 * MS, Drive::Released));
    }

    #[test]
    fn bounce_follows_its_seed_and_settles_in_time() {
        let flips = |seed| {
            let mut button = Contact::new(true, Some(false));
            button.set(0, true, Some(&mut Xoshiro256PlusPlus::seed_from_u64(seed)));
            let mut flips = Vec::new();
            while let Some(now) = button.alarm() {
                flips.push((now, level_after(&mut button, now, Drive::Released)));
            }
            flips
        };
        assert_eq!(flips(1), flips(1));
        assert_ne!(flips(1), flips(2));
        for flips in (0..100).map(flips) {
            assert!(!flips[0].1);
            assert!(matches!(flips.last(), Some((..=11_300_000, true))));
        }
    }

    #[test]
    fn a_high_long_or_frequent_drive_is_a_fault() {
        let feed = |drives: &[(Nanos, Drive)]| {
            let mut contact = Contact::new(true, None);
            drives
                .iter()
                .try_for_each(|(now, drive)| contact.see(*now, *drive))
        };
        assert_fault(feed(&[(0, Drive::High)]), "drives the pin high");
        assert_fault(
            feed(&[(0, Drive::Low), (1040, Drive::Released)]),
            "for 1040 ns",
        );
        assert_fault(feed(&[(0, Drive::Low), (MS, Drive::Low)]), "for 1000000 ns");
        assert_fault(
            feed(&[(0, Drive::Low), (40, Drive::Released), (640, Drive::Low)]),
            "1 %",
        );
    }
}
