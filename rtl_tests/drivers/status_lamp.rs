use rust_hdl::prelude::*;

use crate::drivers::status_lamp::StatusLamp;
use crate::testing::{Bench, netlist_tests};

const PERIOD: u64 = 65_536;

fn lit_cycles(brightness: u64) -> u64 {
    let mut lamp = Bench::new(StatusLamp::default(), |block| &mut block.clock);
    lamp.status.next = bits(brightness);
    let cycle = |_| {
        lamp.step();
        u64::from(lamp.pin.val())
    };
    (0..PERIOD).map(cycle).sum()
}

#[test]
fn the_duty_rises_as_the_square_from_dark_to_steadily_lit() {
    for brightness in [0, 1, 100, 254] {
        assert_eq!(lit_cycles(brightness), brightness * brightness);
    }
    assert_eq!(lit_cycles(255), PERIOD);
}

netlist_tests!(the_duty_rises_as_the_square_from_dark_to_steadily_lit);
