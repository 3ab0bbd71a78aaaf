use rust_hdl::prelude::*;

use crate::hdl::parts::timer::Timer;
use crate::testing::{Bench, netlist_tests};

/// From power-up, with no restart.
fn started(limit: u64) -> Bench<Timer> {
    let mut timer = Bench::new(Timer::default(), |block| &mut block.clock);
    timer.limit.next = bits(limit);
    timer
}

fn restart(timer: &mut Bench<Timer>) {
    timer.restart.next = true;
    timer.step();
    timer.restart.next = false;
}

/// Gives `ticks` ticks, and lists those at which the timer expires, counting from 1.
fn expiries(timer: &mut Bench<Timer>, ticks: u64) -> Vec<u64> {
    timer.tick.next = true;
    let expires = |_: &u64| {
        timer.settle();
        let expired = timer.expired.val();
        timer.step();
        expired
    };
    (1..=ticks).filter(expires).collect()
}

#[test]
fn what_repeats_never_drifts() {
    for limit in (1..=33).chain([140, 1000, 5000]) {
        let due: Vec<u64> = (1..=4).map(|period| period * limit).collect();
        assert_eq!(expiries(&mut started(limit), 4 * limit), due);
    }
}

#[test]
fn an_unstarted_timer_is_exact_after_a_restart() {
    let mut timer = Bench::new(Timer::unstarted(), |block| &mut block.clock);
    timer.limit.next = 5.into();
    restart(&mut timer);
    assert_eq!(expiries(&mut timer, 10), [5, 10]);
}

#[test]
fn the_longest_limit_is_exact() {
    assert_eq!(expiries(&mut started(65_535), 65_540), [65_535]);
}

#[test]
fn a_pause_keeps_the_count_even_just_before_the_limit() {
    let mut timer = started(10);
    assert!(expiries(&mut timer, 9).is_empty());
    timer.tick.next = false;
    for _ in 0..50 {
        timer.step();
        assert!(!timer.expired.val());
        assert_eq!(timer.count.val(), 10);
    }
    assert_eq!(expiries(&mut timer, 11), [1, 11]);
}

#[test]
fn a_restart_counts_afresh_to_a_new_limit() {
    let mut timer = started(10);
    assert!(expiries(&mut timer, 7).is_empty());
    timer.limit.next = 5.into();
    restart(&mut timer);
    assert_eq!(expiries(&mut timer, 10), [5, 10]);
}

netlist_tests!(
    what_repeats_never_drifts,
    an_unstarted_timer_is_exact_after_a_restart,
    the_longest_limit_is_exact,
    a_pause_keeps_the_count_even_just_before_the_limit,
    a_restart_counts_afresh_to_a_new_limit,
);
