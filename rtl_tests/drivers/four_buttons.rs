use rust_hdl::prelude::*;

use crate::drivers::contacts::FourButtons;
use crate::rtl_tests::designs;
use crate::testing::{Bench, netlist_tests};

const SELECT: u64 = 1 << 4;
const RESET: u64 = 1 << 5;

#[test]
fn one_pad_is_select_in_each_game_that_has_a_use_for_it_and_all_four_are_reset() {
    let arcade = designs::named("arcade");
    let mut driver = Bench::unclocked(FourButtons::new(arcade.looks()));
    for (index, look) in arcade.looks().iter().enumerate() {
        let select_pad = match look.name {
            "invaders" => 0b0100,
            "simon" | "restore" => 0,
            _ => 0b0001,
        };
        for pads in 0..16 {
            (driver.look.next, driver.pads_closed.next) = (index.to_bits(), bits(pads));
            driver.settle();
            let wanted = SELECT * u64::from(pads & select_pad != 0) + RESET * u64::from(pads == 15);
            assert_eq!(
                driver.more_buttons.val(),
                wanted,
                "{}, {pads:04b}",
                look.name
            );
        }
    }
}

netlist_tests!(one_pad_is_select_in_each_game_that_has_a_use_for_it_and_all_four_are_reset);
