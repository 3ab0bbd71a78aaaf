//! Seven-segment digits as a person sees them, however they are wired.

use anyhow::{Result, ensure};

use super::Digits;
use super::shapes::character;
use crate::peripherals::kit::model::{MS, Nanos, US};

/// Half of what the maker of the Io allows a digit. Much faster scanning bleeds.
const SHORTEST_TURN: Nanos = 327 * US;
/// A digit that is lit less often than this flickers, and reads as dark.
const PERSISTENCE: Nanos = 20 * MS;
/// A shape that lasts less long is a ghost of its neighbour, and too faint to see.
const GLIMPSE: Nanos = 2 * US;
/// A shape that is no character, or a smear of several.
const UNREADABLE: char = '?';
/// The other way to draw a 7, with segment f, and a 9, without segment d.
const OTHER_SHAPES: [(u8, char); 2] = [(0b010_0111, '7'), (0b110_0111, '9')];
const WITHOUT_THE_POINT: u8 = 0x7F;

pub struct Display {
    wiring: Digits,
    /// It shows what is lit, and finds no fault: a plain circuit may be a first attempt.
    is_forgiving: bool,
    /// The rightmost is first.
    digits: Vec<Digit>,
    /// The same with their points, which no character has.
    faces: Vec<Digit>,
    segments: u64,
    selects: u8,
    turn_began: Option<Nanos>,
    now: Nanos,
}

#[derive(Clone, Default)]
struct Digit {
    lit: u8,
    since: Nanos,
    /// The last shape that lasted, and when it was last seen.
    glow: Option<(u8, Nanos)>,
    flashed_at: Option<Nanos>,
    /// All the segments that have flashed since the last pause.
    smear: u8,
}

impl Display {
    pub fn new(wiring: Digits, is_forgiving: bool) -> Self {
        Self {
            wiring,
            is_forgiving,
            digits: vec![Digit::default(); wiring.count()],
            faces: vec![Digit::default(); wiring.count()],
            segments: 0,
            selects: selected(wiring, 0),
            turn_began: None,
            now: 0,
        }
    }

    /// A bit is 1 for a pin that is on. `segments` has a in bit 0, and for steady digits a byte for each.
    /// `selects` has the rightmost digit in bit 0, or a pair's one pin.
    pub fn see(&mut self, now: Nanos, segments: u64, selects: u8) -> Result<()> {
        let selects = selected(self.wiring, selects);
        let is_steady = matches!(self.wiring, Digits::Steady(_));
        if !self.is_forgiving && !is_steady {
            self.check_scanning(now, segments, selects)?;
        }
        for (place, digit) in self.digits.iter_mut().enumerate() {
            let [is_selected, was_selected] =
                [selects, self.selects].map(|all| all >> place & 1 == 1);
            let shape = segments.to_le_bytes()[if is_steady { place } else { 0 }];
            let lit = if is_selected { shape } else { 0 };
            if self.is_forgiving {
                digit.see(now, lit & WITHOUT_THE_POINT);
                self.faces[place].see(now, lit);
                continue;
            }
            if lit != digit.lit {
                character(lit)?;
            }
            digit.see(now, lit);
            // A turn with no segment puts a digit out at once. That of a pair starts dark, so only its end tells.
            let is_blank = match self.wiring {
                Digits::Paired => {
                    was_selected
                        && !is_selected
                        && digit.glow.map(|(_, when)| when) < self.turn_began
                }
                _ => is_selected && lit == 0,
            };
            if is_blank {
                (digit.glow, digit.flashed_at) = (None, None);
            }
        }
        if selects != self.selects {
            self.turn_began = Some(now);
        }
        (self.segments, self.selects, self.now) = (segments, selects, now);
        Ok(())
    }

    fn check_scanning(&self, now: Nanos, segments: u64, selects: u8) -> Result<()> {
        let is_pair = matches!(self.wiring, Digits::Paired);
        ensure!(
            selects.count_ones() <= 1,
            "two digits are on at once: {selects:06b}"
        );
        if self.selects != 0 && selects != self.selects {
            match is_pair {
                true => ensure!(
                    segments | self.segments == 0,
                    "the select changes under lit segments"
                ),
                false => ensure!(
                    selects == 0,
                    "one digit follows another with no blanking between them"
                ),
            }
            let turn = self.turn_began.map_or(SHORTEST_TURN, |began| now - began);
            ensure!(
                turn >= SHORTEST_TURN,
                "a digit is lit for only {turn} ns, and it bleeds below {SHORTEST_TURN} ns"
            );
        }
        ensure!(
            is_pair || segments == self.segments || selects | self.selects == 0 || now == 0,
            "the segments change under a lit digit"
        );
        Ok(())
    }

    /// From left to right, with a space for a dark digit.
    pub fn digits(&self) -> String {
        self.digits
            .iter()
            .rev()
            .map(|digit| digit.read(self.now))
            .collect()
    }

    /// From left to right, whether or not they form a character. Only a forgiving display keeps them.
    pub fn shapes(&self) -> Vec<u8> {
        (self.faces.iter().rev().map(|face| face.shape(self.now))).collect()
    }
}

/// The digits that these levels of the select pins light, with the rightmost in bit 0.
fn selected(wiring: Digits, pins: u8) -> u8 {
    match wiring {
        Digits::Scanned(_) => pins,
        Digits::Steady(_) => u8::MAX,
        Digits::Paired => 0b10 >> pins,
    }
}

impl Digit {
    fn see(&mut self, now: Nanos, lit: u8) {
        let has_lasted = now - self.since >= GLIMPSE;
        if self.lit != 0 && has_lasted {
            self.glow = Some((self.lit, now));
        }
        if lit != self.lit {
            if self.lit != 0 && !has_lasted {
                let last = self.flashed_at.replace(now);
                let goes_on = last.is_some_and(|when| now - when <= PERSISTENCE);
                self.smear = self.lit | if goes_on { self.smear } else { 0 };
            }
            (self.lit, self.since) = (lit, now);
        }
    }

    fn shape(&self, now: Nanos) -> u8 {
        let sights = [self.glow, self.flashed_at.map(|when| (self.smear, when))];
        let fresh = (sights.into_iter().flatten()).find(|(_, when)| now - when <= PERSISTENCE);
        fresh.map_or(0, |(shape, _)| shape)
    }

    fn read(&self, now: Nanos) -> char {
        let is_fresh = |when: Nanos| now - when <= PERSISTENCE;
        match self.glow {
            Some((shape, when)) if is_fresh(when) => {
                let other = OTHER_SHAPES.iter().find(|(other, _)| *other == shape);
                other.map_or(character(shape).unwrap_or(UNREADABLE), |&(_, read)| read)
            }
            _ if self.flashed_at.is_some_and(is_fresh) => UNREADABLE,
            _ => ' ',
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::assert_fault;

    const ONE: u64 = 0x06;
    const TWO: u64 = 0x5B;

    /// Steps of nanoseconds, segments and selects.
    fn read(
        mut display: Display,
        steps: impl IntoIterator<Item = (Nanos, u64, u8)>,
    ) -> Result<String> {
        for (now, segments, selects) in steps {
            display.see(now, segments, selects)?;
        }
        Ok(display.digits())
    }

    /// Steps of microseconds.
    fn strictly(wiring: Digits, steps: &[(u64, u64, u8)]) -> Result<String> {
        let steps = steps
            .iter()
            .map(|&(us, segments, selects)| (us * US, segments, selects));
        read(Display::new(wiring, false), steps)
    }

    #[test]
    fn scanned_digits_are_read_and_fade_when_the_scan_stops() {
        let scan = [
            (0, ONE, 0),
            (10, ONE, 1),
            (900, ONE, 0),
            (950, 0x7C, 0),
            (1000, 0x7C, 4),
            (1900, 0x7C, 0),
            (30_000, 0, 0),
        ];
        assert_eq!(strictly(Digits::Scanned(4), &scan[..6]).unwrap(), " B 1");
        assert_eq!(strictly(Digits::Scanned(4), &scan).unwrap(), "    ");
    }

    #[test]
    fn a_pair_must_be_dark_and_unhurried_as_its_select_changes() {
        let feed = |steps: &[_]| strictly(Digits::Paired, steps);
        let scan = [
            (0, ONE, 0),
            (900, 0, 0),
            (910, 0, 1),
            (920, TWO, 1),
            (1800, 0, 1),
            (1810, 0, 0),
            (2800, 0, 1),
        ];
        assert_eq!(feed(&scan[..6]).unwrap(), "12");
        assert_eq!(feed(&scan).unwrap(), " 2");
        assert_fault(feed(&[(0, ONE, 0), (900, 0, 1)]), "under lit segments");
        assert_fault(feed(&[(0, 0, 1), (100, 0, 0)]), "only 100000 ns");
    }

    #[test]
    fn a_sloppy_scan_is_a_fault() {
        let feed = |steps: &[_]| strictly(Digits::Scanned(4), steps);
        assert_fault(feed(&[(1, 0, 0b11)]), "two digits");
        assert_fault(feed(&[(1, 0, 1), (900, 0, 2)]), "no blanking");
        assert_fault(feed(&[(1, 0, 1), (500, 0x06, 1)]), "under a lit digit");
        assert_fault(feed(&[(1, 0x06, 1)]), "under a lit digit");
        assert_fault(feed(&[(1, 0, 1), (100, 0, 0)]), "lit for only 99000 ns");
        assert_fault(
            feed(&[(1, 0x86, 0), (2, 0x86, 1)]),
            "`bc.` form no character",
        );
    }

    #[test]
    fn a_first_attempt_with_no_blanking_is_read_in_spite_of_its_ghosts() {
        let forgiving = || Display::new(Digits::Scanned(2), true);
        let scan = [
            (0, ONE, 2),
            (MS, ONE, 1),
            (MS + 40, TWO, 1),
            (2 * MS, TWO, 2),
            (2 * MS + 40, ONE, 2),
        ];
        assert_eq!(read(forgiving(), scan).unwrap(), "12");
        let stopped = scan.into_iter().chain([(30 * MS, ONE, 2)]);
        assert_eq!(read(forgiving(), stopped).unwrap(), "1 ");
    }

    #[test]
    fn a_wrong_shape_and_a_scan_at_the_clocks_rate_are_unreadable() {
        let odd = [(0, 0b1001 << 8 | 0b010_0111, 0), (MS, 0, 0)];
        assert_eq!(
            read(Display::new(Digits::Steady(2), true), odd).unwrap(),
            "?7"
        );
        let hasty =
            (0..1000).map(|cycle| [(40 * cycle, ONE, 2), (40 * cycle, TWO, 1)][cycle as usize % 2]);
        assert_eq!(
            read(Display::new(Digits::Scanned(2), true), hasty).unwrap(),
            "??"
        );
    }
}
