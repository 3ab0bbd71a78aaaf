//! A multiplexed seven-segment display.

use anyhow::{Context, Result, ensure};

use super::{MS, Nanos, US};

/// Half of what the maker of the Io allows a digit. Much faster scanning bleeds.
const SHORTEST_TURN: Nanos = 327 * US;
/// A digit that is lit less often than this flickers, and reads as dark.
const PERSISTENCE: Nanos = 20 * MS;

/// Each character that can be read, with the segments that form it.
const SHAPES: [(char, &str); 19] = [
    ('0', "abcdef"),
    ('1', "bc"),
    ('2', "abdeg"),
    ('3', "abcdg"),
    ('4', "bcfg"),
    ('5', "acdfg"),
    ('6', "acdefg"),
    ('7', "abc"),
    ('8', "abcdefg"),
    ('9', "abcdfg"),
    ('A', "abcefg"),
    ('B', "cdefg"),
    ('C', "adef"),
    ('D', "bcdeg"),
    ('E', "adefg"),
    ('F', "aefg"),
    ('-', "g"),
    ('_', "d"),
    (' ', ""),
];

pub(crate) struct Display {
    segments: u8,
    selects: u8,
    selected_at: Nanos,
    now: Nanos,
    /// What each digit showed last, and when. The rightmost is first.
    glow: Vec<(char, Nanos)>,
}

impl Display {
    pub(crate) fn new(digits: usize) -> Self {
        Self {
            segments: 0,
            selects: 0,
            selected_at: 0,
            now: 0,
            glow: vec![(' ', 0); digits],
        }
    }

    /// A bit is 1 for on. Bit 0 is segment a, and the rightmost digit.
    pub(crate) fn see(&mut self, now: Nanos, segments: u8, selects: u8) -> Result<()> {
        ensure!(
            selects.count_ones() <= 1,
            "two digits are on at once: {selects:06b}"
        );
        if self.selects != 0 && selects != self.selects {
            ensure!(
                selects == 0,
                "one digit follows another with no blanking between them"
            );
            let turn = now - self.selected_at;
            ensure!(
                turn >= SHORTEST_TURN,
                "a digit is lit for only {turn} ns, and it bleeds below {SHORTEST_TURN} ns"
            );
        }
        ensure!(
            segments == self.segments || selects | self.selects == 0 || now == 0,
            "the segments change under a lit digit"
        );
        if selects != self.selects {
            self.selected_at = now;
        }
        let lit = selects | self.selects;
        if lit != 0 {
            self.glow[lit.trailing_zeros() as usize] = (character(segments)?, now);
        }
        (self.segments, self.selects, self.now) = (segments, selects, now);
        Ok(())
    }

    /// From left to right, with a space for a dark digit.
    pub(crate) fn digits(&self) -> String {
        let seen = |&(shape, when)| {
            if self.now - when <= PERSISTENCE {
                shape
            } else {
                ' '
            }
        };
        self.glow.iter().rev().map(seen).collect()
    }
}

fn character(segments: u8) -> Result<char> {
    let names = "abcdefg.".chars().enumerate();
    let lit: String = names
        .filter(|(bit, _)| segments >> bit & 1 == 1)
        .map(|(_, name)| name)
        .collect();
    let shape = SHAPES.iter().find(|(_, segments)| *segments == lit);
    Ok(shape
        .with_context(|| format!("the segments `{lit}` form no character"))?
        .0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::models::assert_fault;

    /// Steps of microseconds, segments and selects.
    fn feed(steps: &[(u64, u8, u8)]) -> Result<Display> {
        let mut display = Display::new(4);
        for (us, segments, selects) in steps {
            display.see(us * US, *segments, *selects)?;
        }
        Ok(display)
    }

    #[test]
    fn scanned_digits_are_read_and_fade_when_the_scan_stops() {
        let scan = [
            (0, 0x06, 0),
            (10, 0x06, 1),
            (900, 0x06, 0),
            (950, 0x7C, 0),
            (1000, 0x7C, 4),
            (1900, 0x7C, 0),
        ];
        let mut display = feed(&scan).unwrap();
        assert_eq!(display.digits(), " B 1");
        display.see(30 * MS, 0, 0).unwrap();
        assert_eq!(display.digits(), "    ");
    }

    #[test]
    fn a_sloppy_scan_is_a_fault() {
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
}
