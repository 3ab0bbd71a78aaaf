use crate::hdl::parts::wheel::Wheel;
use crate::testing::{Bench, netlist_tests};

fn runs_round<const FIRST: u64, const LAST: u64>() {
    let mut wheel = Bench::new(Wheel::<FIRST, LAST>::default(), |block| &mut block.clock);
    wheel.step();
    assert_eq!(wheel.value.val(), 0);
    for due in (FIRST..=LAST).chain(FIRST..=LAST).chain([FIRST]) {
        for spin in [true, false] {
            wheel.spin.next = spin;
            wheel.step();
            assert_eq!(wheel.value.val(), due);
        }
    }
}

#[test]
fn every_number_comes_once_a_turn_and_a_draw_is_kept() {
    runs_round::<0, 23>();
    runs_round::<1000, 3000>();
}

#[test]
fn the_ends_of_the_range_are_no_exception() {
    runs_round::<0, 0>();
    runs_round::<5, 5>();
    runs_round::<1, 8>();
    runs_round::<65_530, 65_535>();
}

netlist_tests!(every_number_comes_once_a_turn_and_a_draw_is_kept);
