//! The resistors that turn the pins of one colour into its brightness. Each pin weighs twice as much as the one before it.

use crate::peripherals::kit::levels::Levels;

/// With every pin high, it gives 0.72 V into the monitor's 75 Ω.
const COLOUR_OHMS: f64 = 270.0;
/// A picture has no finer steps.
const MOST_BITS: u32 = u8::BITS;

/// The resistor on pin `bit` of a colour that has so many.
pub(super) fn ohms(pins: usize, bit: i32) -> u32 {
    let all_weights = 2_f64.powi(pins as i32) - 1.0;
    (COLOUR_OHMS * all_weights / 2_f64.powi(bit)).round() as u32
}

pub(super) struct Ladder {
    lowest_pin: u32,
    /// For the eight pins from that one on, of which those that are not its own have no effect.
    levels: [u8; 1 << MOST_BITS],
}

impl Ladder {
    /// The pins of one signal stand side by side.
    pub(super) fn of(pins: Levels) -> Self {
        let bits = pins.count().clamp(1, MOST_BITS);
        let full = (1 << bits) - 1;
        Self {
            lowest_pin: pins.first().unwrap_or(0) as u32 + pins.count().saturating_sub(bits),
            levels: std::array::from_fn(|on| (((on & full) * 255 + full / 2) / full) as u8),
        }
    }

    #[inline]
    pub(super) fn level(&self, on: Levels) -> u8 {
        self.levels[usize::from((on.0 >> self.lowest_pin) as u8)]
    }
}

#[test]
fn each_pin_has_its_weight() {
    let ladder = Ladder::of(Levels(0b111 << 63));
    let levels = [0, 1, 3, 4, 7, 0b1000].map(|on| ladder.level(Levels(on << 63)));
    assert_eq!(levels, [0, 36, 109, 146, 255, 0]);
    assert_eq!(Ladder::of(Levels(0x3FF)).level(Levels(0x203)), 128);
    assert_eq!([ohms(1, 0), ohms(2, 0), ohms(2, 1)], [270, 810, 405]);
}
