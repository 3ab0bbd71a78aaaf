//! Digits that take turns, and digits that stay lit.

pub(crate) mod picker;

use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::scan::Scan;
use crate::peripherals::digits::Digits;
use crate::rtl::composer::Stroke;
use crate::rtl::look::Look;
use crate::rtl::step_rate::StepRate;
use picker::Picker;

/// The seven phases after the first end well before the next millisecond.
pub(crate) const PHASE_US: f64 = 120.0;

/// A multiplexed display. It lights one digit in each sweep, once its character has gone by.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct ScannedDigits {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) first_four: Signal<In, Bit>,
    /// Segment a in bit 0.
    pub(crate) segments: Signal<Out, Bits<7>>,
    /// The rightmost digit in bit 0.
    pub(crate) selects: Signal<Out, Bits<6>>,
    /// For a pair: high for the right digit.
    pub(crate) select: Signal<Out, Bit>,
    picker: Picker,
    scan: Scan,
    pace: Timer,
    #[default(constant(0_u64))]
    phase_steps: Constant<Bits<16>>,
}

impl ScannedDigits {
    pub(crate) fn new(wiring: Digits, looks: &[Look], rate: StepRate) -> Self {
        Self {
            picker: Picker::new(wiring.count(), looks),
            scan: scan_of(wiring),
            phase_steps: constant(rate.steps_in(PHASE_US)),
            ..Self::default()
        }
    }
}

pub(crate) fn scan_of(wiring: Digits) -> Scan {
    match wiring {
        Digits::Paired => Scan::pair(),
        _ => Scan::new(wiring.count()),
    }
}

#[kernel]
impl Logic for ScannedDigits {
    fn update(&mut self) {
        clock!(self, clock, picker, scan, pace);
        self.picker.stroke.next = self.stroke.val();
        self.picker.look.next = self.look.val();
        self.picker.first_four.next = self.first_four.val();
        self.picker.digit.next = self.scan.place.val();

        let found = self.picker.found.val();
        self.pace.tick.next = self.step.val();
        self.pace.limit.next = self.phase_steps.val();
        self.pace.restart.next = found;
        self.scan.ready.next = found;
        self.scan.beat.next = self.pace.expired.val();
        self.scan.pattern.next = if found {
            bit_cast::<8, 7>(self.picker.segments.val())
        } else {
            0.into()
        };

        self.segments.next = self.scan.segments.val().get_bits::<7>(0);
        self.selects.next = self.scan.selects.val().get_bits::<6>(0);
        self.select.next = self.scan.select.val();
    }
}

/// Digits with seven pins each, which stay lit.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct SteadyDigits {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) first_four: Signal<In, Bit>,
    /// Seven bits a digit, from segment a of the rightmost.
    pub(crate) segments: Signal<Out, Bits<42>>,
    picker: Picker,
    /// The digit that this sweep renews.
    turn: DFF<Bits<3>>,
    /// One for each digit, from the right.
    patterns: Vec<DFF<Bits<7>>>,
}

impl SteadyDigits {
    pub(crate) fn new(digits: usize, looks: &[Look]) -> Self {
        Self {
            picker: Picker::new(digits, looks),
            patterns: (0..digits).map(|_| DFF::default()).collect(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for SteadyDigits {
    fn update(&mut self) {
        dff_setup!(self, clock, turn);
        clock!(self, clock, picker);
        let turn = self.turn.q.val();
        if self.stroke.val().sweep_ends {
            let wraps = turn.index() == self.patterns.len() - 1;
            self.turn.d.next = if wraps { 0.into() } else { turn + 1 };
        }
        self.picker.digit.next = turn;
        self.picker.stroke.next = self.stroke.val();
        self.picker.look.next = self.look.val();
        self.picker.first_four.next = self.first_four.val();

        let mut segments = bits::<42>(0);
        for digit in (0..self.patterns.len()).rev() {
            let pattern = self.patterns[digit].q.val();
            let is_found = self.picker.found.val() && turn.index() == digit;
            self.patterns[digit].clock.next = self.clock.val();
            self.patterns[digit].d.next = if is_found {
                self.picker.segments.val()
            } else {
                pattern
            };
            segments = segments << 7 | bit_cast::<42, 7>(pattern);
        }
        self.segments.next = segments;
    }
}
