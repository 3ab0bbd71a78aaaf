use super::stimulus::{Stopwatch, open_drain};
use crate::rtl::drivers::potentiometer::Potentiometer;
use crate::rtl::drivers::step_rate::StepRate;
use crate::sim::models::{self, Nanos, US};
use crate::testing::{Bench, netlist_tests};

const MEASUREMENT: Nanos = 2300 * US;

/// What the pin is wired to.
#[derive(Clone, Copy)]
enum Wiring {
    /// A potentiometer, this far along its travel.
    Knob(f64),
    Level(bool),
}
use Wiring::*;

struct Rig {
    driver: Bench<Potentiometer>,
    knob: models::potentiometer::Potentiometer,
    time: Stopwatch,
}

impl Rig {
    fn new(clock_hz: u32) -> Self {
        let mut driver = Bench::new(Potentiometer::new(StepRate::new(clock_hz)), |block| {
            &mut block.clock
        });
        driver.step.next = true;
        Self {
            driver,
            knob: Default::default(),
            time: Stopwatch::new(clock_hz),
        }
    }

    /// The level, 1 to 4, after one measurement.
    fn measure(&mut self, wiring: Wiring) -> u64 {
        if let Knob(travel) = wiring {
            self.knob.turn(travel);
        }
        let end = self.time.now() + MEASUREMENT;
        self.driver.start.next = true;
        while self.time.now() < end {
            self.driver.step();
            self.driver.start.next = false;
            self.knob
                .see(self.time.step(), open_drain(&self.driver.pull_low))
                .unwrap();
            self.driver.pin.next = match wiring {
                Knob(_) => self.knob.level(),
                Level(high) => high && !self.driver.pull_low.val(),
            };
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
fn with_nothing_wired_the_level_is_1() {
    let mut rig = Rig::new(25_000_000);
    for floats_high in [false, true] {
        assert_eq!(rig.measure(Knob(1.0)), 4);
        assert_eq!(rig.measure(Level(floats_high)), 1);
    }
}

netlist_tests!(
    each_quarter_of_the_travel_is_a_level,
    a_knob_that_trembles_on_a_boundary_keeps_its_level,
    with_nothing_wired_the_level_is_1,
);
