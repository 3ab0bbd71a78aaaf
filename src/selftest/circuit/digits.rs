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

impl Logic for ScannedShapes {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, scan, pace);
        self.pace.tick.next = self.step.val();
        self.pace.limit.next = self.phase_steps.val();
        self.pace.restart.next = self.tick.val();
        self.scan.ready.next = self.tick.val();
        self.scan.beat.next = self.pace.expired.val();
        let is_wanted = self.digits.val().get_bit(self.scan.place.val().index());
        self.scan.pattern.next = if is_wanted {
            self.shape.val()
        } else {
            0.into()
        };

        self.segments.next = self.scan.segments.val().get_bits::<7>(0);
        self.point.next = self.scan.segments.val().get_bit(POINT);
        self.selects.next = self.scan.selects.val().get_bits::<6>(0);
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

impl Logic for SteadyShapes {
    #[kernel]
    fn update(&mut self) {
        let shape = bit_cast::<42, 7>(self.shape.val().get_bits::<7>(0));
        let mut segments = bits::<42>(0);
        for digit in (0..6).rev() {
            let is_wanted = self.digits.val().get_bit(digit);
            segments = segments << 7 | if is_wanted { shape } else { 0.into() };
        }
        self.segments.next = segments;
        self.point.next = self.shape.val().get_bit(POINT);
    }
}
