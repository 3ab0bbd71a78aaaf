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
    pub place: Signal<Out, Bits<3>>,
    /// Segment a is in bit 0, and the decimal point in bit 7.
    pub pattern: Signal<In, Bits<8>>,
    pub segments: Signal<Out, Bits<8>>,
    pub selects: Signal<Out, Bits<8>>,
    /// For a pair: high for the right digit.
    pub select: Signal<Out, Bit>,
    phase: DFF<Bits<3>>,
    turn: DFF<Bits<3>>,
    shown: DFF<Bits<8>>,
    selected: DFF<Bits<8>>,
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
        dff_setup!(self, clock, phase, turn, shown, selected);
        let phase = self.phase.q.val();
        let turn = self.turn.q.val();
        let phase_ends = if phase == 0 {
            self.ready.val()
        } else {
            self.beat.val()
        };
        if phase_ends {
            self.phase.d.next = phase + 1;
            if phase == LAST_PHASE {
                let wraps = turn == self.leftmost.val();
                self.turn.d.next = if wraps { 0.into() } else { turn + 1 };
            }
        }

        self.selected.d.next = 0.into();
        if phase == 0 {
            self.shown.d.next = self.pattern.val();
        } else if phase != LAST_PHASE {
            self.selected.d.next = bits::<8>(1) << turn;
        }
        let is_dark = self.is_pair.val() && self.selected.q.val().get_bits::<2>(0) == 0;
        self.place.next = turn;
        self.segments.next = if is_dark {
            0.into()
        } else {
            self.shown.q.val()
        };
        self.selects.next = self.selected.q.val();
        self.select.next = !turn.get_bit(0);
    }
}
