//! Times the potentiometer's rise.

use icecade_hdl::prelude::*;

use crate::drivers::potentiometer::Potentiometer;
use crate::hdl::parts::decimal_counter::DecimalCounter;
use crate::hdl::parts::divider::Divider;
use crate::hdl::parts::synchronizer::Synchronizer;
use crate::rtl::step_rate::StepRate;

/// The stopwatch counts hundredths of a millisecond.
const STOPWATCH_HZ: u32 = 100_000;
/// The driver taps the pin, and drains it only if the tap has found a charged capacitor.
const TAP_AND_DRAIN: u64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Measurement {
    pub(crate) answers: bool,
    /// In hundredths of a millisecond, as three decimal digits. It is 0 with no answer.
    pub(crate) rise: Bits<12>,
    /// What a game gets, 1 to 4.
    pub(crate) level: Bits<3>,
}

/// The games' own driver works the pin, and a stopwatch looks on.
#[derive(LogicBlock, Default)]
pub(crate) struct KnobMeter {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    /// Gives out the last measurement, and begins the next.
    pub(crate) survey: Signal<In, Bit>,
    pub(crate) pin: Signal<In, Bit>,
    pub(crate) pull_low: Signal<Out, Bit>,
    pub(crate) measurement: Reg<Measurement, Out>,
    driver: Potentiometer,
    pin_sync: Synchronizer<Bit>,
    hundredth: Divider,
    stopwatch: DecimalCounter<3>,
    was_pulling: Reg<Bit>,
    /// How often the driver has let the pin go since the survey.
    releases: Reg<Bits<2>>,
}

impl KnobMeter {
    pub(crate) fn new(clock_hz: u32) -> Self {
        Self {
            driver: Potentiometer::new(StepRate::new(clock_hz)),
            hundredth: Divider::new((clock_hz + STOPWATCH_HZ / 2) / STOPWATCH_HZ),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for KnobMeter {
    fn update(&mut self) {
        self.driver.step.next = self.step.val();
        self.driver.survey.next = self.survey.val();
        self.driver.pin.next = self.pin.val();
        let pulling = self.driver.pull_low.val();
        self.pull_low.next = pulling;

        self.hundredth.run.next = !self.pin_sync.sample(self.pin.val()) && !pulling;
        self.stopwatch.clear.next = pulling;
        self.stopwatch.step.next = self.hundredth.strobe.val();
        self.was_pulling.next = pulling;

        let answers = self.releases.val() == TAP_AND_DRAIN;
        let rise = self.stopwatch.count.val()[0..12];
        if self.survey.val() {
            self.releases.next = 0;
            self.measurement.next = Measurement {
                answers,
                rise: if answers { rise } else { 0 },
                level: self.driver.reading.val() as Bits<3> + 1,
            };
        } else if self.was_pulling.val() && !pulling {
            self.releases.next += 1;
        }
    }
}
