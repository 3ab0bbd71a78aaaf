//! Reads a potentiometer with no converter, by timing how fast it charges a capacitor.

use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::memory::Table;
use crate::hdl::parts::synchronizer::Synchronizer;
use crate::hdl::parts::timer::Timer;
use crate::rtl::step_rate::StepRate;
use Measuring::*;

/// A tap on the pin, and the wait after it. The capacitor hardly notices, but a bare pin stays low.
const PROBE_US: f64 = 7.0;
const DRAIN_US: f64 = 255.0;
/// The rise at either end of the travel, calculated for the parts on the wiring page.
pub(crate) const FASTEST_RISE_US: f64 = 120.0;
pub(crate) const SLOWEST_RISE_US: f64 = 810.0;
/// After this, the track is broken.
const GIVE_UP_US: f64 = 2000.0;
/// A knob that rests on a boundary keeps its level.
const HYSTERESIS_US: f64 = 20.0;
const LAST_ZONE: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Measuring {
    Idle,
    Tapping,
    Listening,
    Draining,
    Rising,
}

/// A pin with nothing wired would rise too, by leakage, after any time at all. So each measurement first
/// looks for the capacitor, which lifts the pin again at once after a tap.
///
/// The rise passes through four zones, one for each level. The zone that it ends in is the reading.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Potentiometer {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    /// Begins a measurement, which takes 2.3 ms at most.
    pub(crate) survey: Signal<In, Bit>,
    pub(crate) pin: Signal<In, Bit>,
    /// A register, so that the pin never glitches.
    pub(crate) pull_low: Reg<Bit, Out>,
    /// The level less one. 0 with nothing wired.
    pub(crate) reading: Reg<Bits<2>, Out>,
    pin_sync: Synchronizer<Bit>,
    state: Reg<Measuring>,
    zone: Reg<Bits<2>>,
    timer: Timer,
    /// By the last reading, which widens its own zone, and then by zone.
    zone_steps: Table<Bits<16>, 4>,
    #[default(constant(0_u64))]
    probe_steps: Constant<Bits<16>>,
    #[default(constant(0_u64))]
    drain_steps: Constant<Bits<16>>,
}

/// When `zone` ends, counted from the release of the pin.
fn zone_end_us(zone: u32, reading: u32) -> f64 {
    let boundary =
        FASTEST_RISE_US + (SLOWEST_RISE_US - FASTEST_RISE_US) * f64::from(zone + 1) / 4.0;
    match zone {
        3 => GIVE_UP_US,
        _ if zone < reading => boundary - HYSTERESIS_US,
        _ => boundary + HYSTERESIS_US,
    }
}

impl Potentiometer {
    pub(crate) fn new(rate: StepRate) -> Self {
        let steps = |zone: u32, reading| {
            let start = zone
                .checked_sub(1)
                .map_or(0.0, |before| zone_end_us(before, reading));
            bits(rate.steps_in(zone_end_us(zone, reading) - start))
        };
        Self {
            zone_steps: Table::new((0..16).map(|index| steps(index % 4, index / 4))),
            probe_steps: constant(rate.steps_in(PROBE_US)),
            drain_steps: constant(rate.steps_in(DRAIN_US)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Potentiometer {
    fn update(&mut self) {
        let (state, zone) = (self.state.val(), self.zone.val());
        let is_high = self.pin_sync.sample(self.pin.val());
        self.pull_low.next = matches!(state, Tapping | Draining);

        let zone_steps = self.zone_steps.read(cat!(self.reading.val(), zone));
        let steps = match state {
            Draining => self.drain_steps.val(),
            Rising => zone_steps,
            _ => self.probe_steps.val(),
        };
        let is_time = self.timer.run(self.step.val(), steps);
        self.timer.restart.next = state == Idle;

        if state == Rising && is_high {
            self.finish(zone);
        } else if state == Idle && self.survey.val() {
            self.zone.next = 0;
            self.state.next = Tapping;
        } else if is_time {
            match state {
                Tapping => self.state.next = Listening,
                Listening if is_high => self.state.next = Draining,
                Listening => self.finish(0),
                Draining => self.state.next = Rising,
                Rising if zone == LAST_ZONE => self.finish(0),
                Rising => self.zone.next += 1,
                Idle => {}
            }
        }
    }
}

#[kernel]
impl Potentiometer {
    fn finish(&mut self, reading: Bits<2>) {
        self.reading.next = reading;
        self.state.next = Idle;
    }
}
