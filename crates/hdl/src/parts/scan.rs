//! The turns of a multiplexed display, at a pace that its owner sets.

use super::constant::constant;
use crate::prelude::*;

const LAST_PHASE: u64 = 7;

/// Gives each digit a turn of eight phases. The first and the last are dark, so that no digit bleeds into the next.
///
/// ```text
/// phase     0 1 2 3 4 5 6 7 0 1 2
/// place     0               1
/// selects   __------------____---
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct Scan {
    pub clock: Signal<In, Clock>,
    /// Ends phase 0, and with it the taking of `pattern`.
    pub ready: Signal<In, Bit>,
    /// Ends any other phase.
    pub beat: Signal<In, Bit>,
    /// The digit whose turn it is. The rightmost is 0.
    pub place: Reg<Bits<3>, Out>,
    /// Segment a is in bit 0, and the decimal point in bit 7.
    pub pattern: Signal<In, Bits<8>>,
    pub segments: Signal<Out, Bits<8>>,
    pub selects: Reg<Bits<8>, Out>,
    /// For a pair: high for the right digit.
    pub select: Signal<Out, Bit>,
    phase: Reg<Bits<3>>,
    shown: Reg<Bits<8>>,
    #[default(constant(0_u64))]
    leftmost: Constant<Bits<3>>,
    #[default(Constant::new(false))]
    is_pair: Constant<Bit>,
}

impl Scan {
    /// For one to eight digits, with a select each.
    pub fn new(digits: usize) -> Self {
        Self {
            leftmost: constant(digits as u64 - 1),
            ..Self::default()
        }
    }

    /// For two digits behind one pin. That always selects one of them, so it is the segments that go dark.
    pub fn pair() -> Self {
        Self {
            is_pair: Constant::new(true),
            ..Self::new(2)
        }
    }
}

#[kernel]
impl Logic for Scan {
    fn update(&mut self) {
        let (phase, place) = (self.phase.val(), self.place.val());
        let phase_ends = if phase == 0 {
            self.ready.val()
        } else {
            self.beat.val()
        };
        if phase_ends {
            self.phase.next += 1;
            if phase == LAST_PHASE {
                self.place.next = if place == self.leftmost.val() {
                    0
                } else {
                    place + 1
                };
            }
        }

        self.selects.next = 0;
        match phase {
            0 => self.shown.next = self.pattern.val(),
            LAST_PHASE => {}
            _ => self.selects.next[place] = true,
        }
        let is_dark = self.is_pair.val() && self.selects.val()[0..2] == 0;
        self.segments.next = if is_dark { 0 } else { self.shown.val() };
        self.select.next = !place[0];
    }
}
