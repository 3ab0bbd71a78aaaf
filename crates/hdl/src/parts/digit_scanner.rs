//! Lights the digits of a multiplexed display in turn.

use super::clock_rate::default_clock_hz;
use super::divider::Divider;
use super::scan::Scan;
use crate::prelude::*;

/// A digit's turn lasts a millisecond, in eight phases.
const PHASES_PER_SECOND: u32 = 8_000;

/// Scans one to eight digits that share their segment pins.
///
/// It asks for one digit at a time, so one decoder serves them all: look at `place`, and answer on
/// `pattern`. The first and the last eighth of each turn are dark, so that no digit bleeds into the next.
///
/// ```text
/// phase     0 1 2 3 4 5 6 7 0 1 2
/// place     0               1
/// selects   __------------____---
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct DigitScanner<const DIGITS: usize> {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// The digit whose turn it is. The rightmost is 0.
    pub place: Signal<Out, Bits<3>>,
    /// The segments that this digit should show, with a in bit 0.
    pub pattern: Signal<In, Bits<7>>,
    /// For the board's `segment`.
    pub segments: Signal<Out, Bits<7>>,
    /// For the board's `digit`.
    pub selects: Signal<Out, Bits<DIGITS>>,
    #[default(Self::pace(default_clock_hz()))]
    pace: Divider,
    #[default(Scan::new(DIGITS))]
    scan: Scan,
}

impl<const DIGITS: usize> DigitScanner<DIGITS> {
    /// For a clock of 8 kHz or more. `default` is for the board's clock, and for 25 MHz in a test.
    pub fn new(clock_hz: u32) -> Self {
        Self {
            pace: Self::pace(clock_hz),
            ..Self::default()
        }
    }

    fn pace(clock_hz: u32) -> Divider {
        const {
            assert!(
                DIGITS >= 1 && DIGITS <= 8,
                "a DigitScanner has 1 to 8 digits"
            )
        };
        Divider::at_rate(PHASES_PER_SECOND, clock_hz)
    }
}

#[kernel]
impl<const DIGITS: usize> Logic for DigitScanner<DIGITS> {
    fn update(&mut self) {
        let phase_ends = self.pace.tick();
        self.scan.ready.next = phase_ends;
        self.scan.beat.next = phase_ends;
        self.scan.pattern.next = self.pattern.val().zero_extend();
        self.place.next = self.scan.place.val();
        self.segments.next = self.scan.segments.val()[0..7];
        self.selects.next = self.scan.selects.val()[0..DIGITS];
    }
}
