//! A reset that is declared once for a block.

use super::bench;
use crate::hdl::emit;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;
use crate::testing::netlist_tests;

#[derive(LogicBlock, SmartDefault)]
struct Inner {
    clock: Signal<In, Clock>,
    #[default(Reg::new(10_u8))]
    count: Reg<u8, Out>,
}

#[kernel]
impl Logic for Inner {
    fn update(&mut self) {
        self.count.next += 1;
    }
}

#[derive(LogicBlock, Default)]
struct Middle {
    clock: Signal<In, Clock>,
    inner: Inner,
    count: Signal<Out, Bits<8>>,
}

#[kernel]
impl Logic for Middle {
    fn update(&mut self) {
        self.count.next = self.inner.count.val();
    }
}

/// It counts in a register of its own, in a part of a part, and in a register that is spared.
macro_rules! counters {
    ($($kind:tt)*) => {
        bench!(
            {
                #[$($kind)*]
                reset: Signal<In, Bit>,
                own: Reg<u8, Out>,
                deep: Signal<Out, Bits<8>>,
                #[no_reset]
                spared: Reg<u8, Out>,
                middle: Middle,
            },
            fn update(&mut self) {
                self.own.next += 1;
                self.spared.next += 1;
                self.deep.next = self.middle.count.val();
            }
        )
    };
}

macro_rules! counts {
    ($bench:ident) => {
        [
            $bench.own.val(),
            $bench.deep.val().to_u8(),
            $bench.spared.val(),
        ]
    };
}

#[test]
fn a_synchronous_reset_waits_for_the_edge() {
    let mut bench = counters!(reset);
    bench.steps(3);
    bench.reset.next = true;
    bench.settle();
    bench.reset.next = false;
    bench.step();
    assert_eq!(counts!(bench), [4, 14, 4]);
    bench.reset.next = true;
    bench.step();
    assert_eq!(counts!(bench), [0, 10, 5]);
    bench.reset.next = false;
    bench.step();
    assert_eq!(counts!(bench), [1, 11, 6]);
}

#[test]
fn an_asynchronous_reset_needs_no_edge() {
    let mut bench = counters!(reset(async));
    bench.steps(3);
    bench.reset.next = true;
    bench.settle();
    assert_eq!(counts!(bench), [0, 10, 3]);
    bench.reset.next = false;
    bench.settle();
    assert_eq!(counts!(bench), [0, 10, 3]);
    bench.step();
    assert_eq!(counts!(bench), [1, 11, 4]);
}

#[test]
fn a_low_reset_holds_its_block_until_it_rises() {
    macro_rules! check {
        ($bench:expr) => {
            let mut bench = $bench;
            bench.steps(3);
            assert_eq!(counts!(bench), [0, 10, 3]);
            bench.reset.next = true;
            bench.steps(2);
            assert_eq!(counts!(bench), [2, 12, 5]);
        };
    }
    check!(counters!(reset(low)));
    check!(counters!(reset(async, low)));
}

#[test]
fn a_register_can_be_the_reset() {
    let mut bench = bench!(
        { #[reset(async)] is_full: Reg<Bit>, inner: Inner, count: Signal<Out, Bits<8>> },
        fn update(&mut self) {
            self.is_full.next = self.inner.count.val() == 12;
            self.count.next = self.inner.count.val();
        }
    );
    let seen = [(); 6].map(|()| {
        bench.step();
        bench.count.val().index()
    });
    assert_eq!(seen, [11, 12, 10, 10, 11, 12]);
}

#[test]
fn a_reset_that_could_glitch_or_cannot_arrive_is_refused() {
    #[derive(LogicBlock, Default)]
    struct Glitchy {
        clock: Signal<In, Clock>,
        level: Signal<In, Bits<4>>,
        #[reset(async)]
        is_full: Signal<Local, Bit>,
        count: Reg<u8, Out>,
    }
    #[kernel]
    impl Logic for Glitchy {
        fn update(&mut self) {
            self.is_full.next = self.level.val() == 9;
            self.count.next += 1;
        }
    }
    let verilog = emit(&mut Glitchy::default(), "top");
    assert_refused(verilog, &["`is_full` is an asynchronous reset", "glitches"]);

    #[derive(LogicBlock, Default)]
    struct Older {
        clock: Signal<In, Clock>,
        #[reset]
        reset: Signal<In, Bit>,
        count: DFF<Bits<4>>,
    }
    #[kernel]
    impl Logic for Older {
        fn update(&mut self) {
            self.count.d.next = self.count.q.val() + 1;
        }
    }
    let verilog = emit(&mut Older::default(), "top");
    assert_refused(verilog, &["cannot reach `count`", "make it a `Reg`"]);
}

netlist_tests!(
    a_synchronous_reset_waits_for_the_edge,
    an_asynchronous_reset_needs_no_edge,
    a_low_reset_holds_its_block_until_it_rises,
    a_register_can_be_the_reset,
);
