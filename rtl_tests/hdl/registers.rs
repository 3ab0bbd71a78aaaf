//! `Reg`, and the clock that reaches it by itself.

use super::{bench, refused};
use crate::prelude::*;
use crate::testing::{Bench, FastBench, netlist_tests};

#[derive(LogicBlock, SmartDefault)]
struct Counter {
    clock: Signal<In, Clock>,
    step: Signal<In, Bit>,
    #[default(Reg::new(14))]
    count: Reg<Bits<4>, Out>,
}

#[kernel]
impl Logic for Counter {
    fn update(&mut self) {
        if self.step.val() {
            self.count.next += 1;
        }
    }
}

#[test]
fn a_register_starts_at_its_value_and_keeps_it() {
    let mut counter = Bench::new(Counter::default(), |block| &mut block.clock);
    counter.steps(3);
    assert_eq!(counter.count.val(), 14);
    counter.step.next = true;
    counter.steps(3);
    assert_eq!(counter.count.val(), 1);
}

#[test]
fn the_clock_reaches_an_array_of_parts_and_of_registers() {
    let mut bench = bench!(
        { counters: [Counter; 3], stages: [Reg<Bits<4>>; 2], last: Signal<Out, Bits<4>> },
        fn update(&mut self) {
            self.counters[0].step.next = true;
            for i in 1..3 {
                self.counters[i].step.next = self.counters[i - 1].count.val() == 15;
            }
            self.stages[0].next = self.counters[2].count.val();
            self.stages[1].next = self.stages[0].val();
            self.last.next = self.stages[1].val();
        }
    );
    let seen = [(); 6].map(|()| {
        bench.step();
        bench.last.val().index()
    });
    assert_eq!(seen, [0, 14, 14, 14, 15, 0]);
}

#[test]
fn a_register_holds_integers_tuples_options_and_long_arrays() {
    let mut bench = bench!(
        {
            place: Signal<In, Bits<6>>,
            #[default(Reg::new(-2_i8))]
            falling: Reg<i8, Out>,
            visits: Reg<[u8; 64], Out>,
            last: Reg<Option<(Bits<6>, bool)>, Out>,
        },
        fn update(&mut self) {
            let place = self.place.val();
            self.falling.next -= 50;
            self.visits.next[place] += 1;
            self.last.next = (place != 0).then_some((place, self.last.val().is_some()));
        }
    );
    assert_eq!(bench.last.val(), None);
    for place in [63, 5, 63] {
        bench.place.next = bits(place);
        bench.step();
    }
    assert_eq!(bench.falling.val(), 104);
    assert_eq!([5, 6, 63].map(|place| bench.visits.val()[place]), [1, 0, 2]);
    assert_eq!(bench.last.val(), Some((bits(63), true)));
}

#[test]
fn a_falling_register_moves_half_a_cycle_later() {
    let mut bench = bench!(
        { rising: Reg<u8, Out>, #[falling] falling: Reg<u8, Out> },
        fn update(&mut self) {
            self.rising.next += 1;
            self.falling.next = self.rising.val();
        }
    );
    bench.steps(3);
    assert_eq!((bench.rising.val(), bench.falling.val()), (3, 2));
    bench.clock.next = false.into();
    bench.settle();
    assert_eq!((bench.rising.val(), bench.falling.val()), (3, 3));
}

#[test]
fn a_test_can_set_a_register() {
    let mut counter = Bench::new(Counter::default(), |block| &mut block.clock);
    counter.count.set(6);
    counter.step.next = true;
    counter.step();
    assert_eq!(counter.count.val(), 7);
}

#[test]
fn a_fast_bench_reads_a_register() {
    let mut counter = FastBench::new(Counter::default(), |block| &mut block.clock);
    counter.set(|block| &block.step, true);
    assert_eq!(counter.run_until(20, |block| &block.count, 3), 5);
}

#[test]
fn a_register_that_nothing_assigns_is_refused() {
    refused!(
        { idle: Reg<Bits<4>> },
        &["nothing assigns the register `idle`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.idle.val();
        }
    );
}

netlist_tests!(
    a_register_starts_at_its_value_and_keeps_it,
    the_clock_reaches_an_array_of_parts_and_of_registers,
    a_register_holds_integers_tuples_options_and_long_arrays,
    a_falling_register_moves_half_a_cycle_later,
);
