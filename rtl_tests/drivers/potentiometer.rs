use super::stimulus::{Stopwatch, open_drain};
use crate::drivers::potentiometer::Potentiometer;
use crate::peripherals::kit::model::{Nanos, US};
use crate::peripherals::potentiometer::model;
use crate::rtl::step_rate::StepRate;
use crate::testing::{Bench, netlist_tests};

/// From one survey to the next.
const MEASUREMENT: Nanos = 8000 * US;

/// What the pin is wired to.
#[derive(Clone, Copy)]
enum Wiring {
    /// A potentiometer, this far along its travel.
    Knob(f64),
    /// Nothing, and so many nanoamperes leak into the pin.
    Bare(u64),
}
use Wiring::*;

struct Rig {
    driver: Bench<Potentiometer>,
    knob: model::Potentiometer,
    time: Stopwatch,
}

impl Rig {
    fn new(clock_hz: u32) -> Self {
        let driver = Bench::new(Potentiometer::new(StepRate::new(clock_hz)), |block| {
            &mut block.clock
        });
        let mut rig = Self {
            driver,
            knob: Default::default(),
            time: Stopwatch::new(clock_hz),
        };
        // The capacitor is empty at power-up.
        assert_eq!(rig.measure(Knob(1.0)), 1);
        rig
    }

    /// The level, 1 to 4, after one measurement.
    fn measure(&mut self, wiring: Wiring) -> u64 {
        if let Knob(travel) = wiring {
            self.knob.turn(travel);
        }
        let mut bare = model::BarePin::leaking(if let Bare(nanoamps) = wiring {
            nanoamps
        } else {
            0
        });
        let end = self.time.now() + MEASUREMENT;
        self.driver.survey.next = true;
        while self.time.now() < end {
            // A step, and two more cycles for the synchronizer.
            for step in [false, false, true] {
                self.driver.step.next = step;
                self.driver.step();
                self.driver.survey.next = false;
                let now = if step {
                    self.time.step()
                } else {
                    self.time.now()
                };
                let drive = open_drain(self.driver.pull_low.val());
                self.knob.see(now, drive).unwrap();
                self.driver.pin.next = match wiring {
                    Knob(_) => self.knob.level(),
                    Bare(_) => bare.level(now, drive),
                };
            }
        }
        self.driver.reading.val().to_u64() + 1
    }
}

fn finds_each_quarter_at(clock_hz: u32) {
    let mut rig = Rig::new(clock_hz);
    let middle = |level: u64| Knob((level as f64 - 0.5) / 4.0);
    for from in 1..=4 {
        for to in 1..=4 {
            assert_eq!(
                [from, to].map(|level| rig.measure(middle(level))),
                [from, to]
            );
        }
    }
    assert_eq!([0.0, 1.0].map(|end| rig.measure(Knob(end))), [1, 4]);
}

#[test]
fn each_quarter_of_the_travel_is_a_level() {
    finds_each_quarter_at(25_000_000);
}

#[test]
fn the_levels_are_the_same_at_other_clocks() {
    finds_each_quarter_at(1_000_000);
    finds_each_quarter_at(12_000_000);
}

#[test]
fn a_knob_that_trembles_on_a_boundary_keeps_its_level() {
    let mut rig = Rig::new(25_000_000);
    for below in 1..4 {
        let boundary = below as f64 / 4.0;
        for (approach, level) in [(-0.05, below), (0.05, below + 1)] {
            for offset in [approach, 0.01, -0.01, 0.01] {
                assert_eq!(
                    rig.measure(Knob(boundary + offset)),
                    level,
                    "at {boundary} + {offset}"
                );
            }
        }
    }
}

#[test]
fn with_nothing_wired_the_level_is_1_whatever_leaks() {
    let mut rig = Rig::new(25_000_000);
    // From 13 to 33 nA, the pin rises just as a knob at level 2, 3 or 4 would make it.
    for nanoamps in [0, 5, 13, 20, 30, 100, 1000, 10_000] {
        assert_eq!(rig.measure(Knob(1.0)), 4);
        assert_eq!(rig.measure(Bare(nanoamps)), 1, "{nanoamps} nA");
    }
}

netlist_tests!(
    each_quarter_of_the_travel_is_a_level,
    a_knob_that_trembles_on_a_boundary_keeps_its_level,
    with_nothing_wired_the_level_is_1_whatever_leaks,
);
