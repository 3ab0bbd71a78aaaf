//! The bits that a counter never reaches cost nothing, and those that it does reach are kept.

use crate::prelude::*;
use crate::testing::{Bench, verilog};

/// Whether the printer has dropped the counter's top bits, and the most that it has reached beside its Rust.
macro_rules! counter {
    ($start:literal, $($logic:tt)*) => {{
        #[derive(LogicBlock, SmartDefault)]
        struct Counter {
            clock: Signal<In, Clock>,
            tick: Signal<In, Bit>,
            skip: Signal<In, Bit>,
            #[default(Reg::new($start))]
            count: Reg<Bits<8>, Out>,
        }

        #[kernel]
        impl Logic for Counter {
            $($logic)*
        }

        let mut bench = Bench::new(Counter::default(), |block| &mut block.clock);
        let counts = (0..2_000).map(|cycle| {
            (bench.tick.next, bench.skip.next) = (cycle % 3 > 0, cycle % 7 == 0);
            bench.step();
            bench.count.val().index()
        });
        (verilog(Counter::default()).contains("count[3:0]"), counts.max().unwrap())
    }};
}

#[test]
fn a_counter_that_starts_over_loses_its_top_bits() {
    let by_a_choice = counter!(
        0,
        fn update(&mut self) {
            let count = self.count.val();
            self.count.next = if count == 9 { 0 } else { count + 1 };
        }
    );
    let by_a_later_assignment = counter!(
        1,
        fn update(&mut self) {
            let is_due = self.tick.val() && self.count.val() >= 9;
            if self.tick.val() {
                self.count.next += 1;
            }
            if is_due {
                self.count.next = 1;
            }
        }
    );
    let by_stopping = counter!(
        0,
        fn update(&mut self) {
            if self.count.val() < 9 {
                self.count.next += 1;
            }
        }
    );
    assert_eq!(
        [by_a_choice, by_a_later_assignment, by_stopping],
        [(true, 9); 3]
    );
}

#[test]
fn a_counter_that_can_pass_its_number_keeps_them() {
    let by_its_start = counter!(
        10,
        fn update(&mut self) {
            let count = self.count.val();
            self.count.next = if count == 9 { 0 } else { count + 1 };
        }
    );
    let by_a_long_step = counter!(
        0,
        fn update(&mut self) {
            self.count.next += if self.skip.val() { 2 } else { 1 };
            if self.count.val() == 9 {
                self.count.next = 0;
            }
        }
    );
    let by_a_missed_tick = counter!(
        0,
        fn update(&mut self) {
            self.count.next += 1;
            if self.tick.val() && self.count.val() == 9 {
                self.count.next = 0;
            }
        }
    );
    assert_eq!(
        [by_its_start, by_a_long_step, by_a_missed_tick],
        [(false, 255); 3]
    );
}

#[test]
fn a_counter_that_a_test_sets_past_its_top_goes_on_as_rust() {
    let mut bench = super::bench!(
        { count: Reg<Bits<8>>, shown: Signal<Out, Bits<8>> },
        fn update(&mut self) {
            let count = self.count.val();
            self.count.next = if count == 9 { 0 } else { count + 1 };
            self.shown.next = count;
        }
    );
    bench.count.set(200);
    bench.steps(2);
    assert_eq!(bench.shown.val(), 202);
}
