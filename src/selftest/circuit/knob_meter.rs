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
    pub(crate) measurement: Signal<Out, Measurement>,
    driver: Potentiometer,
    pin_sync: Synchronizer<Bit>,
    hundredth: Divider,
    stopwatch: DecimalCounter<3>,
    was_pulling: DFF<Bit>,
    /// How often the driver has let the pin go since the survey.
    releases: DFF<Bits<2>>,
    last: DFF<Measurement>,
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

impl Logic for KnobMeter {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, was_pulling, releases, last);
        clock!(self, clock, driver, pin_sync, hundredth, stopwatch);
        self.driver.step.next = self.step.val();
        self.driver.survey.next = self.survey.val();
        self.driver.pin.next = self.pin.val();
        let pulling = self.driver.pull_low.val();
        self.pull_low.next = pulling;

        self.pin_sync.pins.next = self.pin.val();
        self.hundredth.run.next = !pulling && !self.pin_sync.levels.val();
        self.stopwatch.clear.next = pulling;
        self.stopwatch.step.next = self.hundredth.strobe.val();
        self.was_pulling.d.next = pulling;

        let answers = self.releases.q.val() == TAP_AND_DRAIN;
        let rise = bit_cast::<12, 16>(self.stopwatch.count.val());
        if self.survey.val() {
            self.releases.d.next = 0.into();
            self.last.d.next = Measurement {
                answers,
                rise: if answers { rise } else { 0.into() },
                level: bit_cast::<3, 2>(self.driver.reading.val()) + 1,
            };
        } else if self.was_pulling.q.val() && !pulling {
            self.releases.d.next = self.releases.q.val() + 1;
        }
        self.measurement.next = self.last.q.val();
    }
}
