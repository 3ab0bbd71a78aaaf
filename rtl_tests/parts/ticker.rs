use crate::rtl::parts::ticker::Ticker;
use crate::testing::{Bench, netlist_tests};

/// For the registers between the two dividers.
const SLACK_CYCLES: u32 = 2;

fn keeps_time_at(clock_hz: u32) {
    let millisecond = clock_hz / 1000;
    let reset = (15 * millisecond).div_ceil(1000);
    let mut ticker = Bench::new(Ticker::new(clock_hz), |block| &mut block.clock);
    let is_tick = |_: &u32| {
        ticker.step();
        ticker.tick.val()
    };
    let ticks: Vec<u32> = (1..millisecond * 7 / 2).filter(is_tick).collect();

    let first = ticks[0];
    let due = reset + millisecond;
    assert!(
        (due..=due + SLACK_CYCLES).contains(&first),
        "the first tick is in cycle {first}, not {due}"
    );
    assert_eq!(ticks, [first, first + millisecond, first + 2 * millisecond]);
}

#[test]
fn a_reset_of_15_us_is_followed_by_a_tick_each_millisecond() {
    [1_000_000, 12_000_000].into_iter().for_each(keeps_time_at);
}

#[test]
#[ignore = "long"]
fn fast_and_odd_clocks_keep_time_too() {
    [3_125_000, 25_000_000, 25_175_000, 100_000_000]
        .into_iter()
        .for_each(keeps_time_at);
}

netlist_tests!(a_reset_of_15_us_is_followed_by_a_tick_each_millisecond);
