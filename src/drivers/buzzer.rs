//! A square wave for a piezo buzzer.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::hdl::parts::timer::Timer;
use crate::rtl::note::{Note, PITCHES};
use crate::rtl::step_rate::StepRate;

/// In tune to 0.6 % or better, and low in silence.
#[derive(LogicBlock, Default)]
pub(crate) struct Buzzer {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    pub(crate) note: Signal<In, Note>,
    pub(crate) pin: Reg<Bit, Out>,
    /// Taken between two half periods, since the timer's limit may change only then.
    sounding: Reg<Note>,
    /// In steps. A rest's is 0, on which the timer expires at every step.
    half_periods: Table<Bits<16>, 4>,
    timer: Timer,
}

impl Buzzer {
    pub(crate) fn new(rate: StepRate) -> Self {
        let half_period = |hz: u32| match hz {
            0 => 0,
            _ => rate.steps_in(0.5e6 / f64::from(hz)),
        };
        Self {
            half_periods: Table::new(PITCHES.map(|(_, hz)| bits(half_period(hz)))),
            // The first note is a rest, which restarts it.
            timer: Timer::unstarted(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Buzzer {
    fn update(&mut self) {
        let half_period = self.half_periods.read(self.sounding.val().into());
        if self.timer.run(self.step.val(), half_period) {
            self.sounding.next = self.note.val();
            self.pin.next = !self.pin.val() && self.note.val() != Note::Rest;
        }
    }
}
