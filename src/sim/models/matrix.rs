//! An 8×8 panel of WS2812B LEDs, held to the timing that suits both old and V5 parts.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::{Nanos, US};

const SIDE: usize = 8;
const LEDS: usize = SIDE * SIDE;
/// Green, red and blue for each LED.
const FRAME_BYTES: usize = 3 * LEDS;

/// For a zero, and then for a one.
const HIGH_NS: [RangeInclusive<Nanos>; 2] = [250..=380, 650..=950];
const LOW_NS: [RangeInclusive<Nanos>; 2] = [700..=1000, 580..=600];
const RESET: Nanos = 300 * US;

const DARK_LED_MA: usize = 1;
const FULL_CHANNEL_MA: usize = 20;
const BUDGET_MA: usize = 300;

pub(crate) struct Matrix {
    /// Every second row runs from right to left.
    zigzag: bool,
    high: bool,
    changed_at: Nanos,
    /// The bits since the last reset.
    arriving: Vec<bool>,
    showing: [u8; FRAME_BYTES],
}

impl Matrix {
    pub(crate) fn new(zigzag: bool) -> Self {
        Self {
            zigzag,
            high: false,
            changed_at: 0,
            arriving: Vec::new(),
            showing: [0; FRAME_BYTES],
        }
    }

    pub(crate) fn see(&mut self, now: Nanos, high: bool) -> Result<()> {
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
    pub(crate) fn grid(&self) -> [String; SIDE] {
        let cell = |row: usize, column: usize| {
            let place = if self.zigzag && row % 2 == 1 {
                SIDE - 1 - column
            } else {
                column
            };
            let led = &self.showing[3 * (row * SIDE + place)..];
            let [green, red, blue] = [0, 1, 2].map(|channel| usize::from(led[channel] > 0));
            char::from(b".rgybmcw"[red | green << 1 | blue << 2])
        };
        std::array::from_fn(|row| (0..SIDE).map(|column| cell(row, column)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::models::assert_fault;

    /// High and low times, for a zero and for a one.
    type Timing = [(Nanos, Nanos); 2];
    const GOOD: Timing = [(320, 960), (680, 600)];

    fn send(zigzag: bool, bytes: &[u8], timing: Timing, gap: Nanos) -> Result<Matrix> {
        let mut matrix = Matrix::new(zigzag);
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
        assert_eq!(
            send(false, &frame, GOOD, 300 * US).unwrap().grid()[..2],
            ["gry.....", "b......."]
        );
        assert_eq!(
            send(true, &frame, GOOD, 300 * US).unwrap().grid()[..2],
            ["gry.....", ".......b"]
        );
    }

    #[test]
    fn bad_timing_a_wrong_length_and_too_much_current_are_faults() {
        let white = [15; 192];
        assert_eq!(
            send(false, &white, GOOD, 300 * US).unwrap().grid()[7],
            "wwwwwwww"
        );
        assert_fault(
            send(false, &white, [(400, 850), GOOD[1]], 300 * US),
            "high for 400 ns",
        );
        assert_fault(
            send(false, &white, [GOOD[0], (800, 450)], 300 * US),
            "450 ns after a one",
        );
        assert_fault(send(false, &white, GOOD, 50 * US), "low for 50600 ns");
        assert_fault(send(false, &white[1..], GOOD, 300 * US), "1528 bits");
        assert_fault(send(false, &[0; 195], GOOD, 300 * US), "more than 64 LEDs");
        assert_fault(send(false, &[16; 192], GOOD, 300 * US), "draws 305 mA");
    }
}
