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
        let view = (self.look.val(), self.first_four.val());
        let shape = self
            .picker
            .pick(self.stroke.val(), view, self.scan.place.val());
        self.pace.restart.next = shape.is_some();
        self.scan.ready.next = shape.is_some();
        self.scan.beat.next = self.pace.run(self.step.val(), self.phase_steps.val());
        self.scan.pattern.next = shape.unwrap_or(0).zero_extend();

        self.segments.next = self.scan.segments.val()[0..7];
        self.selects.next = self.scan.selects.val()[0..6];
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
    turn: Reg<Bits<3>>,
    /// One for each digit, from the right.
    patterns: Vec<Reg<Bits<7>>>,
}

impl SteadyDigits {
    pub(crate) fn new(digits: usize, looks: &[Look]) -> Self {
        Self {
            picker: Picker::new(digits, looks),
            patterns: (0..digits).map(|_| Reg::default()).collect(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for SteadyDigits {
    fn update(&mut self) {
        let (stroke, turn) = (self.stroke.val(), self.turn.val());
        if stroke.sweep_ends {
            self.turn.next = if turn == self.patterns.len() - 1 {
                0
            } else {
                turn + 1
            };
        }
        let view = (self.look.val(), self.first_four.val());
        if let Some(shape) = self.picker.pick(stroke, view, turn) {
            self.patterns[turn].next = shape;
        }
        self.segments.next = 0;
        for digit in 0..self.patterns.len() {
            self.segments.next[7 * digit..7 * digit + 7] = self.patterns[digit].val();
        }
    }
}
