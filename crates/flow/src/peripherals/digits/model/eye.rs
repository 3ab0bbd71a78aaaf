//! A display as a person sees it. It judges a plain circuit, which may be a first attempt: it shows
//! what is lit, and finds no fault with the scanning.

use super::character;
use crate::peripherals::kit::model::{MS, Nanos, US};

/// A shape that lasts less long is a ghost of its neighbour, and too faint to see.
const GLIMPSE: Nanos = 2 * US;
const PERSISTENCE: Nanos = 20 * MS;
/// A shape that is no character, or a smear of several.
const UNREADABLE: char = '?';
/// The other way to draw a 7, with segment f, and a 9, without segment d.
const OTHER_SHAPES: [(u8, char); 2] = [(0b010_0111, '7'), (0b110_0111, '9')];
const WITHOUT_THE_POINT: u8 = 0x7F;

/// The rightmost digit is first.
pub struct Eye(Vec<Digit>);

#[derive(Clone, Default)]
struct Digit {
    lit: u8,
    since: Nanos,
    /// The last shape that lasted, and when it was last seen.
    steady: Option<(u8, Nanos)>,
    flashed_at: Option<Nanos>,
    now: Nanos,
}

impl Eye {
    pub fn new(digits: usize) -> Self {
        Self(vec![Digit::default(); digits])
    }

    /// `lit` gives the segments that are lit in a digit, with a in bit 0.
    pub fn see(&mut self, now: Nanos, lit: impl Fn(usize) -> u8) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            digit.see(now, lit(place) & WITHOUT_THE_POINT);
        }
    }

    /// From left to right, with a space for a dark digit.
    pub fn digits(&self) -> String {
        self.0.iter().rev().map(Digit::read).collect()
    }
}

impl Digit {
    fn see(&mut self, now: Nanos, lit: u8) {
        let has_lasted = now - self.since >= GLIMPSE;
        if self.lit != 0 && has_lasted {
            self.steady = Some((self.lit, now));
        }
        if lit != self.lit {
            if self.lit != 0 && !has_lasted {
                self.flashed_at = Some(now);
            }
            (self.lit, self.since) = (lit, now);
        }
        self.now = now;
    }

    fn read(&self) -> char {
        let is_fresh = |when: Nanos| self.now - when <= PERSISTENCE;
        match self.steady {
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

    const ONE: u8 = 0x06;
    const TWO: u8 = 0x5B;

    /// Steps of nanoseconds, and the segments of the left and the right digit.
    fn read(steps: impl IntoIterator<Item = (Nanos, [u8; 2])>) -> String {
        let mut eye = Eye::new(2);
        for (now, [left, right]) in steps {
            eye.see(now, |digit| [right, left][digit]);
        }
        eye.digits()
    }

    #[test]
    fn a_scan_with_no_blanking_is_read_in_spite_of_its_ghosts() {
        let scan = [
            (0, [ONE, 0]),
            (MS, [0, ONE]),
            (MS + 40, [0, TWO]),
            (2 * MS, [TWO, 0]),
            (2 * MS + 40, [ONE, 0]),
        ];
        assert_eq!(read(scan), "12");
        assert_eq!(read(scan.into_iter().chain([(30 * MS, [ONE, 0])])), "1 ");
    }

    #[test]
    fn a_wrong_shape_and_a_scan_at_the_clocks_rate_are_unreadable() {
        assert_eq!(read([(0, [0b1001, 0b010_0111]), (MS, [0, 0])]), "?7");
        let hasty = (0..1000).map(|cycle| (40 * cycle, [[ONE, 0], [0, TWO]][cycle as usize % 2]));
        assert_eq!(read(hasty), "??");
    }
}
