//! Shows any shape on any of the digits, where the games' drivers know only characters.

use icecade_hdl::prelude::*;

use crate::drivers::digits::{PHASE_US, scan_of};
use crate::hdl::parts::constant::constant;
use crate::hdl::parts::scan::Scan;
use crate::peripherals::digits::Digits;
use crate::rtl::step_rate::StepRate;

const POINT: usize = 7;

/// Digits that take turns, a millisecond each.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct ScannedShapes {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) step: Signal<In, Bit>,
    /// As in a `Cue`.
    pub(crate) shape: Signal<In, Bits<8>>,
    pub(crate) digits: Signal<In, Bits<6>>,
    pub(crate) segments: Signal<Out, Bits<7>>,
    pub(crate) point: Signal<Out, Bit>,
    pub(crate) selects: Signal<Out, Bits<6>>,
    /// High for the right digit of a pair.
    pub(crate) select: Signal<Out, Bit>,
    scan: Scan,
    pace: Timer,
    #[default(constant(0_u64))]
    phase_steps: Constant<Bits<16>>,
}

impl ScannedShapes {
    pub(crate) fn new(wiring: Digits, rate: StepRate) -> Self {
        Self {
            scan: scan_of(wiring),
            phase_steps: constant(rate.steps_in(PHASE_US)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for ScannedShapes {
    fn update(&mut self) {
        self.pace.restart.next = self.tick.val();
        self.scan.ready.next = self.tick.val();
        self.scan.beat.next = self.pace.run(self.step.val(), self.phase_steps.val());
        let is_wanted = self.digits.val()[self.scan.place.val()];
        self.scan.pattern.next = if is_wanted { self.shape.val() } else { 0 };

        self.segments.next = self.scan.segments.val()[0..7];
        self.point.next = self.scan.segments.val()[POINT];
        self.selects.next = self.scan.selects.val()[0..6];
        self.select.next = self.scan.select.val();
    }
}

/// Digits with seven pins each.
#[derive(LogicBlock, Default)]
pub(crate) struct SteadyShapes {
    pub(crate) shape: Signal<In, Bits<8>>,
    pub(crate) digits: Signal<In, Bits<6>>,
    /// Seven bits a digit, from segment a of the rightmost.
    pub(crate) segments: Signal<Out, Bits<42>>,
    pub(crate) point: Signal<Out, Bit>,
}

#[kernel]
impl Logic for SteadyShapes {
    fn update(&mut self) {
        for digit in 0..6 {
            let shape = if self.digits.val()[digit] {
                self.shape.val()
            } else {
                0
            };
            self.segments.next[7 * digit..7 * digit + 7] = shape[0..7];
        }
        self.point.next = self.shape.val()[POINT];
    }
}
