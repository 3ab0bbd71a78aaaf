//! Seven-segment displays.

pub mod eye;

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use crate::peripherals::kit::model::{MS, Nanos, US};

/// Half of what the maker of the Io allows a digit. Much faster scanning bleeds.
const SHORTEST_TURN: Nanos = 327 * US;
/// A digit that is lit less often than this flickers, and reads as dark.
const PERSISTENCE: Nanos = 20 * MS;

/// Where each segment lies on a face of three columns by five rows: its columns, and its rows.
const BARS: [(RangeInclusive<usize>, RangeInclusive<usize>); 7] = [
    (0..=2, 0..=0),
    (2..=2, 0..=2),
    (2..=2, 2..=4),
    (0..=2, 4..=4),
    (0..=0, 2..=4),
    (0..=0, 0..=2),
    (0..=2, 2..=2),
];
/// The characters that a reader knows, and what each looks like.
const KNOWN: &str = "0123456789ABCDEF-_ ";
const LOOKS: [&str; 5] = [
    "### ..# ### ### #.# ### ### ### ### ### ### #.. ### ..# ### ### ... ... ...",
    "#.# ..# ..# ..# #.# #.. #.. ..# #.# #.# #.# #.. #.. ..# #.. #.. ... ... ...",
    "#.# ..# ### ### ### ### ### ..# ### ### ### ### #.. ### ### ### ### ... ...",
    "#.# ..# #.. ..# ..# ..# #.# ..# #.# ..# #.# #.# #.. #.# #.. #.. ... ... ...",
    "### ..# ### ### ..# ### ### ..# ### ### #.# ### ### ### ### #.. ... ### ...",
];

/// How a segment reads that is lit alone, from a to the decimal point.
pub const LONE_SEGMENTS: [char; 8] = ['^', ']', ')', '_', '(', '[', '-', '.'];

/// A multiplexed display, with a select for each digit.
pub struct Display {
    segments: u8,
    selects: u8,
    selected_at: Nanos,
    now: Nanos,
    /// What each digit showed last, and when. The rightmost is first.
    glow: Vec<(char, Nanos)>,
}

impl Display {
    pub fn new(digits: usize) -> Self {
        Self {
            segments: 0,
            selects: 0,
            selected_at: 0,
            now: 0,
            glow: vec![(' ', 0); digits],
        }
    }

    /// A bit is 1 for on. Bit 0 is segment a, and the rightmost digit.
    pub fn see(&mut self, now: Nanos, segments: u8, selects: u8) -> Result<()> {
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
    pub fn digits(&self) -> String {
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

/// Two digits behind one select pin.
#[derive(Default)]
pub struct Pair {
    segments: u8,
    on_the_right: bool,
    switched_at: Option<Nanos>,
    now: Nanos,
    /// What the left and the right digit showed last, and when.
    glow: [Option<(char, Nanos)>; 2],
    lit_this_turn: bool,
}

impl Pair {
    pub fn see(&mut self, now: Nanos, segments: u8, on_the_right: bool) -> Result<()> {
        if on_the_right != self.on_the_right {
            ensure!(
                segments | self.segments == 0,
                "the select changes under lit segments"
            );
            let turn = self
                .switched_at
                .replace(now)
                .map_or(SHORTEST_TURN, |before| now - before);
            ensure!(
                turn >= SHORTEST_TURN,
                "a digit is selected for only {turn} ns, and it bleeds below {SHORTEST_TURN} ns"
            );
            if !std::mem::take(&mut self.lit_this_turn) {
                self.glow[usize::from(self.on_the_right)] = None;
            }
        }
        if segments != 0 {
            self.glow[usize::from(on_the_right)] = Some((character(segments)?, now));
            self.lit_this_turn = true;
        }
        (self.segments, self.on_the_right, self.now) = (segments, on_the_right, now);
        Ok(())
    }

    pub fn digits(&self) -> String {
        let fresh = self
            .glow
            .iter()
            .map(|glow| glow.filter(|(_, when)| self.now - when <= PERSISTENCE));
        fresh
            .map(|glow| glow.map_or(' ', |(shape, _)| shape))
            .collect()
    }
}

/// Draws the lit segments, and reads the picture. Bit 7 is the decimal point, which no character has.
pub fn character(segments: u8) -> Result<char> {
    if segments.is_power_of_two() {
        return Ok(LONE_SEGMENTS[segments.ilog2() as usize]);
    }
    let is_lit = |bit: usize| segments >> bit & 1 == 1;
    let mut face = [[b'.'; 3]; 5];
    for (columns, rows) in (0..BARS.len())
        .filter(|&bit| is_lit(bit))
        .map(|bit| BARS[bit].clone())
    {
        for row in &mut face[rows] {
            row[columns.clone()].fill(b'#');
        }
    }
    let looks_like = |place: usize| {
        (LOOKS.iter().zip(&face)).all(|(row, seen)| row.as_bytes()[4 * place..].starts_with(seen))
    };
    let read = KNOWN
        .char_indices()
        .find(|&(place, _)| looks_like(place) && !is_lit(7));
    read.map(|(_, character)| character).with_context(|| {
        let lit = "abcdefg.".char_indices().filter(|&(bit, _)| is_lit(bit));
        let names: String = lit.map(|(_, name)| name).collect();
        format!("the segments `{names}` form no character")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::assert_fault;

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
    fn a_pair_must_be_dark_and_unhurried_as_its_select_changes() {
        let feed = |steps: &[(u64, u8, bool)]| {
            let mut pair = Pair::default();
            steps
                .iter()
                .try_for_each(|&(us, segments, right)| pair.see(us * US, segments, right))?;
            anyhow::Ok(pair.digits())
        };
        let scan = [
            (0, 0x06, false),
            (900, 0, false),
            (910, 0, true),
            (920, 0x07, true),
        ];
        assert_eq!(feed(&scan).unwrap(), "17");
        assert_fault(
            feed(&[(0, 0x06, false), (900, 0, true)]),
            "under lit segments",
        );
        assert_fault(feed(&[(0, 0, true), (100, 0, false)]), "only 100000 ns");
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
