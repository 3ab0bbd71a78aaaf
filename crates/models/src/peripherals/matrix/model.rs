//! An 8×8 panel of WS2812B LEDs, held to the timing that suits both old and V5 parts.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::peripherals::kit::model::{Nanos, US};

use super::layout::Layout;

const SIDE: usize = 8;
const LEDS: usize = SIDE * SIDE;
/// Three colours for each LED.
const FRAME_BYTES: usize = 3 * LEDS;

/// For a zero, and then for a one.
const HIGH_NS: [RangeInclusive<Nanos>; 2] = [250..=380, 650..=950];
const LOW_NS: [RangeInclusive<Nanos>; 2] = [700..=1000, 580..=600];
const RESET: Nanos = 300 * US;

const DARK_LED_MA: usize = 1;
const FULL_CHANNEL_MA: usize = 20;
const BUDGET_MA: usize = 300;

pub struct Matrix {
    layout: Layout,
    high: bool,
    changed_at: Nanos,
    /// The bits since the last reset.
    arriving: Vec<bool>,
    showing: [u8; FRAME_BYTES],
}

impl Matrix {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            high: false,
            changed_at: 0,
            arriving: Vec::new(),
            showing: [0; FRAME_BYTES],
        }
    }

    pub fn see(&mut self, now: Nanos, high: bool) -> Result<()> {
        let lasted = now - self.changed_at;
        let is_edge = high != self.high;
        if self.high && (is_edge || lasted > *HIGH_NS[1].end()) {
            let [zero, one] = &HIGH_NS;
            ensure!(
                zero.contains(&lasted) || one.contains(&lasted),
                "a pulse is high for {lasted} ns, but a zero is {zero:?} ns and a one {one:?} ns"
            );
            self.arriving.push(one.contains(&lasted));
            ensure!(
                self.arriving.len() <= 8 * FRAME_BYTES,
                "a frame has more than {LEDS} LEDs"
            );
        } else if let (false, Some(&bit)) = (self.high, self.arriving.last()) {
            if lasted >= RESET {
                self.latch()?;
            } else if is_edge {
                let allowed = &LOW_NS[usize::from(bit)];
                ensure!(
                    allowed.contains(&lasted),
                    "the line is low for {lasted} ns after a {}, but that must be {allowed:?} ns, \
                     or {RESET} ns for a reset",
                    if bit { "one" } else { "zero" }
                );
            }
        }
        if is_edge {
            (self.high, self.changed_at) = (high, now);
        }
        Ok(())
    }

    fn latch(&mut self) -> Result<()> {
        let bits = self.arriving.len();
        ensure!(
            bits == 8 * FRAME_BYTES,
            "a frame has {bits} bits, not {}",
            8 * FRAME_BYTES
        );
        for (byte, bits) in self.showing.iter_mut().zip(self.arriving.chunks(8)) {
            *byte = bits.iter().fold(0, |byte, bit| byte << 1 | u8::from(*bit));
        }
        self.arriving.clear();
        let light: usize = self
            .showing
            .iter()
            .map(|channel| usize::from(*channel))
            .sum();
        let current_ma = LEDS * DARK_LED_MA + (light * FULL_CHANNEL_MA).div_ceil(255);
        ensure!(
            current_ma <= BUDGET_MA,
            "a picture draws {current_ma} mA, and the limit is {BUDGET_MA} mA"
        );
        Ok(())
    }

    /// The rows from the top, in the letters of `Panel::grid`.
    pub fn grid(&self) -> [String; SIDE] {
        let mut cells = [['.'; SIDE]; SIDE];
        for (led, (row, column)) in self.showing.chunks(3).zip(self.chain()) {
            let lit = led
                .iter()
                .zip(self.layout.colours)
                .filter(|(level, _)| **level > 0);
            cells[row][column] =
                char::from(b".rgybmcw"[lit.map(|(_, colour)| 1 << colour).sum::<usize>()]);
        }
        cells.map(String::from_iter)
    }

    /// Follows the data line over the panel, and gives each LED's row and column.
    fn chain(&self) -> Vec<(usize, usize)> {
        let starting_at = |far_side: bool| {
            let mut places: Vec<usize> = (0..SIDE).collect();
            if far_side {
                places.reverse();
            }
            places
        };
        let mut rows = starting_at(self.layout.from_bottom);
        let mut columns = starting_at(self.layout.from_right);
        let (strips, along) = match self.layout.by_columns {
            true => (&columns, &mut rows),
            false => (&rows, &mut columns),
        };
        let mut chain = Vec::new();
        for &strip in strips {
            chain.extend(along.iter().map(|&led| match self.layout.by_columns {
                true => (led, strip),
                false => (strip, led),
            }));
            if self.layout.zigzag {
                along.reverse();
            }
        }
        chain
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::assert_fault;

    /// High and low times, for a zero and for a one.
    type Timing = [(Nanos, Nanos); 2];
    const GOOD: Timing = [(320, 960), (680, 600)];

    fn send(layout: Layout, bytes: &[u8], timing: Timing, gap: Nanos) -> Result<Matrix> {
        let mut matrix = Matrix::new(layout);
        let mut now = 0;
        for bit in bytes
            .iter()
            .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1))
        {
            let (high, low) = timing[usize::from(bit)];
            matrix.see(now, true)?;
            matrix.see(now + high, false)?;
            now += high + low;
        }
        matrix.see(now + gap, true)?;
        Ok(matrix)
    }

    #[test]
    fn a_frame_is_read_in_the_order_of_the_wiring() {
        let mut frame = [0; 192];
        frame[..9].copy_from_slice(&[9, 0, 0, 0, 9, 0, 9, 9, 0]);
        frame[24..27].copy_from_slice(&[0, 0, 9]);
        let usual = Layout::default();
        let grid = |layout| send(layout, &frame, GOOD, 300 * US).unwrap().grid();
        assert_eq!(grid(usual)[..2], ["gry.....", "b......."]);
        assert_eq!(
            grid(Layout {
                zigzag: true,
                ..usual
            })[..2],
            ["gry.....", ".......b"]
        );
        assert_eq!(
            grid(Layout {
                by_columns: true,
                ..usual
            })[..2],
            ["gb......", "r......."]
        );
        assert_eq!(
            grid(Layout {
                from_right: true,
                ..usual
            })[..2],
            [".....yrg", ".......b"]
        );
        assert_eq!(
            grid(Layout {
                from_bottom: true,
                ..usual
            })[6..],
            ["b.......", "gry....."]
        );
        assert_eq!(
            grid(Layout {
                colours: [0, 2, 1],
                ..usual
            })[..2],
            ["rbm.....", "g......."]
        );
    }

    #[test]
    fn bad_timing_a_wrong_length_and_too_much_current_are_faults() {
        let white = [15; 192];
        assert_eq!(
            send(Layout::default(), &white, GOOD, 300 * US)
                .unwrap()
                .grid()[7],
            "wwwwwwww"
        );
        assert_fault(
            send(Layout::default(), &white, [(400, 850), GOOD[1]], 300 * US),
            "high for 400 ns",
        );
        assert_fault(
            send(Layout::default(), &white, [GOOD[0], (800, 450)], 300 * US),
            "450 ns after a one",
        );
        assert_fault(
            send(Layout::default(), &white, GOOD, 50 * US),
            "low for 50600 ns",
        );
        assert_fault(
            send(Layout::default(), &white[1..], GOOD, 300 * US),
            "1528 bits",
        );
        assert_fault(
            send(Layout::default(), &[0; 195], GOOD, 300 * US),
            "more than 64 LEDs",
        );
        assert_fault(
            send(Layout::default(), &[16; 192], GOOD, 300 * US),
            "draws 305 mA",
        );
    }
}
