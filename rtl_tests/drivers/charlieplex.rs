//! The Charlieplex driver, by its own ports.

use rust_hdl::prelude::*;

use crate::drivers::charlieplex::Charlieplex;
use crate::rtl::note::Note;
use crate::rtl::step_rate::StepRate;
use crate::testing::{Bench, netlist_tests};

fn driver() -> Bench<Charlieplex> {
    let mut driver = Bench::new(Charlieplex::new(StepRate::new(1_000_000)), |block| {
        &mut block.clock
    });
    driver.step.next = true;
    driver
}

fn pins(driver: &Charlieplex) -> (u8, u8) {
    (
        driver.drives.val().to_u8(),
        (driver.high.val() & driver.drives.val()).to_u8(),
    )
}

#[test]
fn a_scan_charges_every_node_and_then_reads_each_as_its_own_pad() {
    for levels in 0..8_u64 {
        let mut driver = driver();
        (driver.levels.next, driver.survey.next) = (levels.into(), true);
        driver.step();
        driver.survey.next = false;
        driver.steps(60);
        assert_eq!((pins(&driver), driver.buttons.val()), ((7, 7), bits(0)));
        driver.steps(3);
        let pads = [(1, 0b0100), (2, 0b0001), (4, 0b1000)];
        let pressed = pads
            .iter()
            .filter(|(node, _)| levels & node == 0)
            .map(|(_, pad)| pad)
            .sum();
        assert_eq!(
            (pins(&driver), driver.buttons.val()),
            ((0, 0), bits(pressed))
        );
    }
}

#[test]
fn a_silent_lamp_holds_its_row_and_a_sounding_one_rests_low_after_a_scan() {
    for (lamp, row) in [0b101, 0b010, 0b100, 0b011].into_iter().enumerate() {
        let mut driver = driver();
        (driver.lamps.next, driver.survey.next) = (bits(1 << lamp), true);
        driver.steps(5);
        assert_eq!(pins(&driver), (7, row));

        driver.note.next = Note::B5;
        let mut seen = Vec::new();
        for _ in 0..300 {
            driver.step();
            seen.push(pins(&driver));
        }
        seen.dedup();
        assert!(
            seen.ends_with(&[(7, 7), (0, 0), (7, 0), (7, row)]),
            "{seen:?}"
        );
    }
}

netlist_tests!(
    a_scan_charges_every_node_and_then_reads_each_as_its_own_pad,
    a_silent_lamp_holds_its_row_and_a_sounding_one_rests_low_after_a_scan,
);
