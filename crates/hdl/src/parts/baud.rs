//! The serial port's rate, and the clocks that can keep it.

use crate::Flaw;

pub const BAUD: u32 = 115_200;
/// How far the rate may be from `BAUD`, so that the last bit is still sampled well inside.
const TOLERANCE: f64 = 0.02;

/// A beat of a UART's divider, in whole cycles of one clock.
pub struct Beat {
    clock_hz: u32,
    exact_cycles: f64,
    min_cycles: u32,
}

impl Beat {
    /// The transmitter's.
    pub fn whole_bit(clock_hz: u32) -> Self {
        Self {
            clock_hz,
            exact_cycles: f64::from(clock_hz) / f64::from(BAUD),
            min_cycles: 1,
        }
    }

    /// The receiver's. It samples up to two cycles late, which must be a small part of a bit.
    pub fn half_bit(clock_hz: u32) -> Self {
        Self {
            clock_hz,
            exact_cycles: f64::from(clock_hz) / f64::from(2 * BAUD),
            min_cycles: 4,
        }
    }

    pub fn cycles(&self) -> u32 {
        self.exact_cycles.round() as u32
    }

    pub fn keeps_the_rate(&self) -> bool {
        let error = f64::from(self.cycles()) / self.exact_cycles - 1.0;
        self.cycles() >= self.min_cycles && error.abs() <= TOLERANCE
    }

    pub fn flaw(&self) -> Flaw {
        let cause = format!(
            "a UART cannot keep within 2 % of {BAUD} baud on a clock of {} Hz: use a clock of 6 MHz or more",
            self.clock_hz
        );
        Flaw::unless(self.keeps_the_rate(), cause)
    }
}
