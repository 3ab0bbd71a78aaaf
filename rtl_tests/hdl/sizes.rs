//! The Verilog of a long loop grows as the loop does.

use crate::prelude::*;
use crate::testing::{Bench, netlist_tests, verilog};

#[derive(LogicBlock, Default)]
struct Shuffler<const N: usize> {
    a: Signal<In, Bits<N>>,
    reversed: Signal<Out, Bits<N>>,
    scattered: Signal<Out, Bits<N>>,
}

/// It shares no factor with any width here, so its multiples reach every bit.
const STRIDE: usize = 37;

impl<const N: usize> Logic for Shuffler<N> {
    #[kernel]
    fn update(&mut self) {
        let a = self.a.val();
        let mut reversed = a;
        self.scattered.next = a;
        for i in 0..N {
            reversed = reversed.replace_bit(i, a.get_bit(N - 1 - i));
            let changes = a.get_bit(i) ^ a.get_bit((i + 1) % N);
            self.scattered.next = self.scattered.val().replace_bit(i * STRIDE % N, changes);
        }
        self.reversed.next = reversed;
    }
}

#[test]
fn a_wide_value_may_be_built_bit_by_bit() {
    const N: usize = 1200;
    let mut block = Bench::unclocked(Shuffler::<N>::default());
    for modulus in [3, 7, 11] {
        let level = |i: usize| (i * i) % modulus == 1;
        block.a.next = (0..N).fold(Bits::default(), |a, i| a.replace_bit(i, level(i)));
        block.settle();
        for i in 0..N {
            assert_eq!(block.reversed.val().get_bit(N - 1 - i), level(i));
            let changes = level(i) ^ level((i + 1) % N);
            assert_eq!(block.scattered.val().get_bit(i * STRIDE % N), changes);
        }
    }
}

#[test]
fn and_then_has_no_wire_for_each_version() {
    let text = verilog(Shuffler::<400>::default());
    assert_eq!(text.matches("[399:0]").count(), 3, "{text}");
}

netlist_tests!(a_wide_value_may_be_built_bit_by_bit);
