//! Expressions that mean one thing in Rust and another in the Verilog that rust-hdl emits.
//! Literals are emitted 32 bits wide, and Verilog then widens the whole expression.

use rust_hdl::prelude::*;

use super::assert_caught;
use crate::testing::{Bench, netlist_tests};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Trap {
    MaskWithoutParentheses,
    ComparedSum,
    ComparedDifference,
    ComparedInverse,
    ShiftedSum,
    WidenedDifference,
    WidenedSum,
    WidenedInverse,
    WidenedShift,
    ReplacedByInverse,
    WidenedInverseBit,
    InclusiveRange,
    MatchGuard,
    SignedBelowLiteral,
    SignedBelowConstant,
    SignedCast,
    SliceOverTheTop,
    MovingSliceOverTheTop,
    ChildInputReadBack,
}

#[derive(LogicBlock, Default)]
struct Wire {
    from: Signal<In, Bits<8>>,
    to: Signal<Out, Bits<8>>,
}

impl Logic for Wire {
    #[hdl_gen]
    fn update(&mut self) {
        self.to.next = self.from.val();
    }
}

/// Computes the expression that `trap` picks, so that one synthesis serves them all.
#[derive(LogicBlock)]
struct Traps {
    trap: Signal<In, Trap>,
    a: Signal<In, Bits<8>>,
    b: Signal<In, Bits<8>>,
    f: Signal<In, bool>,
    flag: Signal<Out, bool>,
    narrow: Signal<Out, Bits<8>>,
    wide: Signal<Out, Bits<16>>,
    signed_a: Signal<Local, Signed<8>>,
    offset: Signal<Local, Bits<3>>,
    signed_one: Constant<Signed<8>>,
    child: Wire,
}

impl Logic for Traps {
    #[hdl_gen]
    fn update(&mut self) {
        self.flag.next = false;
        self.narrow.next = 0.into();
        self.wide.next = 0.into();
        self.signed_a.next = signed_cast(self.a.val());
        self.offset.next = self.b.val().get_bits::<3>(0);
        self.child.from.next = self.a.val();
        match self.trap.val() {
            Trap::MaskWithoutParentheses => self.flag.next = self.a.val() & 1 == 0,
            Trap::ComparedSum => self.flag.next = self.a.val() + 1 == 0,
            Trap::ComparedDifference => self.flag.next = self.a.val() - self.b.val() < 10,
            Trap::ComparedInverse => self.flag.next = !self.a.val() == 0,
            Trap::ShiftedSum => self.narrow.next = (self.a.val() + 1) >> 1,
            Trap::WidenedDifference => {
                self.wide.next = bit_cast::<16, 8>(self.a.val() - self.b.val());
            }
            Trap::WidenedSum => self.wide.next = bit_cast::<16, 8>(self.a.val() + self.b.val()),
            Trap::WidenedInverse => self.wide.next = bit_cast::<16, 8>(!self.a.val()),
            Trap::WidenedShift => self.wide.next = bit_cast::<16, 8>(self.a.val() << 1),
            Trap::ReplacedByInverse => {
                self.narrow.next = self.a.val().replace_bit(2, !self.f.val())
            }
            Trap::WidenedInverseBit => self.narrow.next = bit_cast::<8, 1>((!self.f.val()).into()),
            Trap::InclusiveRange => {
                for i in 0..=7 {
                    if self.a.val().get_bit(i) {
                        self.flag.next = true;
                    }
                }
            }
            Trap::MatchGuard if self.f.val() => self.flag.next = true,
            Trap::SignedBelowLiteral => self.flag.next = self.signed_a.val() < 1.into(),
            Trap::SignedBelowConstant => {
                self.flag.next = self.signed_a.val() < self.signed_one.val();
            }
            Trap::SignedCast => {
                self.wide.next = unsigned_cast(signed_bit_cast::<16, 8>(self.signed_a.val()));
            }
            Trap::SliceOverTheTop => self.narrow.next = self.a.val().get_bits::<8>(4),
            Trap::MovingSliceOverTheTop => {
                self.narrow.next = self.a.val().get_bits::<8>(self.offset.val().index());
            }
            Trap::ChildInputReadBack => self.narrow.next = self.child.from.val(),
            _ => {}
        }
        self.child.from.next = self.b.val();
    }
}

fn traps() -> Bench<Traps> {
    Bench::unclocked(Traps {
        trap: Signal::default(),
        a: Signal::default(),
        b: Signal::default(),
        f: Signal::default(),
        flag: Signal::default(),
        narrow: Signal::default(),
        wide: Signal::default(),
        signed_a: Signal::default(),
        offset: Signal::default(),
        signed_one: Constant::new(1.into()),
        child: Wire::default(),
    })
}

/// Checks that with these inputs Rust computes `in_rust`, and the netlist `on_chip`.
#[track_caller]
fn assert_differs(trap: Trap, [a, b]: [u64; 2], port: &str, in_rust: &str, on_chip: &str) {
    let complaint =
        format!("`{port}` differs in cycle 0: Rust has {in_rust}, the netlist has {on_chip} ");
    assert_caught(&complaint, || {
        let mut block = traps();
        block.trap.next = trap;
        block.a.next = a.into();
        block.b.next = b.into();
        block.settle();
    });
}

#[test]
#[ignore = "needs yosys"]
fn a_mask_without_parentheses_is_caught() {
    assert_differs(Trap::MaskWithoutParentheses, [0, 0], "flag", "0x1", "0x0");
}

#[test]
#[ignore = "needs yosys"]
fn arithmetic_inside_a_comparison_is_caught() {
    assert_differs(Trap::ComparedSum, [255, 0], "flag", "0x1", "0x0");
    assert_differs(Trap::ComparedDifference, [0, 255], "flag", "0x1", "0x0");
    assert_differs(Trap::ComparedInverse, [255, 0], "flag", "0x1", "0x0");
}

#[test]
#[ignore = "needs yosys"]
fn a_shifted_sum_is_caught() {
    assert_differs(Trap::ShiftedSum, [255, 0], "narrow", "0x00", "0x80");
}

#[test]
#[ignore = "needs yosys"]
fn a_widened_expression_is_caught() {
    assert_differs(Trap::WidenedDifference, [0, 1], "wide", "0x00ff", "0xffff");
    assert_differs(Trap::WidenedSum, [255, 1], "wide", "0x0000", "0x0100");
    assert_differs(Trap::WidenedInverse, [0, 0], "wide", "0x00ff", "0xffff");
    assert_differs(Trap::WidenedShift, [255, 0], "wide", "0x00fe", "0x01fe");
}

#[test]
#[ignore = "needs yosys"]
fn a_widened_inverse_of_one_bit_is_caught() {
    assert_differs(Trap::ReplacedByInverse, [0, 0], "narrow", "0x04", "0xfc");
    assert_differs(Trap::WidenedInverseBit, [0, 0], "narrow", "0x01", "0xff");
}

#[test]
#[ignore = "needs yosys"]
fn an_inclusive_range_is_caught() {
    assert_differs(Trap::InclusiveRange, [0x80, 0], "flag", "0x1", "0x0");
}

#[test]
#[ignore = "needs yosys"]
fn a_match_guard_is_caught() {
    assert_differs(Trap::MatchGuard, [0, 0], "flag", "0x0", "0x1");
}

#[test]
#[ignore = "needs yosys"]
fn signed_values_are_caught() {
    assert_differs(Trap::SignedBelowLiteral, [255, 0], "flag", "0x1", "0x0");
    assert_differs(Trap::SignedBelowConstant, [255, 0], "flag", "0x1", "0x0");
    assert_differs(Trap::SignedCast, [255, 0], "wide", "0xffff", "0x00ff");
}

#[test]
#[ignore = "needs yosys"]
fn a_slice_past_the_top_bit_is_caught() {
    assert_differs(Trap::SliceOverTheTop, [0, 0], "narrow", "0x00", "0xf0");
    assert_differs(
        Trap::MovingSliceOverTheTop,
        [0, 2],
        "narrow",
        "0x00",
        "0xc0",
    );
}

#[test]
#[ignore = "needs yosys"]
fn reading_back_a_childs_input_is_caught() {
    assert_differs(Trap::ChildInputReadBack, [1, 2], "narrow", "0x02", "0x01");
}

/// The comparison has no quarrel with the block as such.
#[test]
fn a_sum_that_does_not_overflow_is_the_same_on_the_chip() {
    let mut block = traps();
    block.trap.next = Trap::ShiftedSum;
    for a in 0..255_u64 {
        block.a.next = a.into();
        block.settle();
        assert_eq!(block.narrow.val(), a.div_ceil(2));
    }
}

netlist_tests!(a_sum_that_does_not_overflow_is_the_same_on_the_chip);
