use super::from_decimal;
use crate::hdl::parts::decimal_counter::DecimalCounter;
use crate::testing::{Bench, netlist_tests};

fn counts_to<const DIGITS: usize>(top: u64) {
    let mut counter = Bench::new(DecimalCounter::<DIGITS>::default(), |block| {
        &mut block.clock
    });
    counter.step.next = true;
    for steps in 1..top + 20 {
        counter.step();
        assert_eq!(from_decimal(counter.count.val()), steps.min(top));
        assert_eq!(counter.full.val(), steps >= top);
    }
}

#[test]
fn it_passes_every_value_and_stops_at_the_top() {
    counts_to::<1>(9);
    counts_to::<2>(99);
    counts_to::<3>(999);
    counts_to::<4>(9999);
}

#[test]
fn it_holds_without_a_step_and_a_clear_wins_over_one() {
    let mut counter = Bench::new(DecimalCounter::<4>::default(), |block| &mut block.clock);
    counter.step.next = true;
    counter.steps(19);
    counter.step.next = false;
    counter.steps(5);
    assert_eq!(from_decimal(counter.count.val()), 19);

    (counter.clear.next, counter.step.next) = (true, true);
    counter.step();
    assert_eq!(counter.count.val(), 0);
}

netlist_tests!(
    it_passes_every_value_and_stops_at_the_top,
    it_holds_without_a_step_and_a_clear_wins_over_one,
);
