//! The three ways in which digits are wired: scanned, steady, and a pair with one select.

pub(crate) mod picker;

use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::timer::Timer;
use crate::rtl::composer::Stroke;
use crate::rtl::look::Look;
use crate::rtl::step_rate::StepRate;
use picker::Picker;

/// The rest of each millisecond is dark, so that no digit bleeds into the next.
const LIT_US: f64 = 850.0;

/// A multiplexed display. It lights one digit after each sweep.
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
    picker: Picker,
    pattern: DFF<Bits<7>>,
    selected: DFF<Bits<6>>,
    timer: Timer,
    #[default(constant(0_u64))]
    lit_steps: Constant<Bits<16>>,
}

impl ScannedDigits {
    pub(crate) fn new(digits: usize, looks: &[Look], rate: StepRate) -> Self {
        Self {
            picker: Picker::new(digits, looks),
            lit_steps: constant(rate.steps_in(LIT_US)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for ScannedDigits {
    fn update(&mut self) {
        dff_setup!(self, clock, pattern, selected);
        clock!(self, clock, picker, timer);
        self.picker.stroke.next = self.stroke.val();
        self.picker.look.next = self.look.val();
        self.picker.first_four.next = self.first_four.val();
        self.segments.next = self.pattern.q.val();
        self.selects.next = self.selected.q.val();

        // The segments change in the dark, as every sweep begins by putting its digit out.
        if self.picker.found.val() {
            self.pattern.d.next = self.picker.segments.val();
        }
        self.timer.tick.next = self.step.val();
        self.timer.limit.next = self.lit_steps.val();
        self.timer.restart.next = self.stroke.val().sweep_ends;
        if self.stroke.val().sweep_ends {
            self.selected.d.next = bits::<6>(1) << self.picker.digit.val();
        } else if self.timer.expired.val() || self.stroke.val().sweep_begins {
            self.selected.d.next = 0.into();
        }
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
        clock!(self, clock, picker);
        self.picker.stroke.next = self.stroke.val();
        self.picker.look.next = self.look.val();
        self.picker.first_four.next = self.first_four.val();

        let mut segments = bits::<42>(0);
        for digit in (0..self.patterns.len()).rev() {
            let pattern = self.patterns[digit].q.val();
            let is_found = self.picker.found.val() && self.picker.digit.val().index() == digit;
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

/// Two digits behind one pin, which always selects one of them. So it is the segments that go dark for the change.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct PairedDigits {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) first_four: Signal<In, Bit>,
    pub(crate) segments: Signal<Out, Bits<7>>,
    /// High for the right digit.
    pub(crate) select: Signal<Out, Bit>,
    picker: Picker,
    coming: DFF<Bits<7>>,
    lit: DFF<Bits<7>>,
    on_the_right: DFF<Bit>,
}

impl PairedDigits {
    pub(crate) fn new(looks: &[Look]) -> Self {
        Self {
            picker: Picker::new(2, looks),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for PairedDigits {
    fn update(&mut self) {
        dff_setup!(self, clock, coming, lit, on_the_right);
        clock!(self, clock, picker);
        self.picker.stroke.next = self.stroke.val();
        self.picker.look.next = self.look.val();
        self.picker.first_four.next = self.first_four.val();
        self.segments.next = self.lit.q.val();
        self.select.next = self.on_the_right.q.val();

        if self.picker.found.val() {
            self.coming.d.next = self.picker.segments.val();
            self.on_the_right.d.next = self.picker.digit.val() == 0;
        }
        if self.stroke.val().sweep_begins {
            self.lit.d.next = 0.into();
        } else if self.stroke.val().sweep_ends {
            self.lit.d.next = self.coming.q.val();
        }
    }
}
