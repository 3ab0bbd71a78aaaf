//! Rust's integers wrap and shift as the chip's do. This crate checks for overflow, and `exactness` does not.

use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

const ALL_BUT_TWO: u64 = !0b110;

#[derive(LogicBlock, Default)]
struct Edges {
    a: Signal<In, Bits<8>>,
    far: Signal<In, Bits<70>>,
    bytes: [Signal<Out, Bits<8>>; 9],
    is_zero: Signal<Out, bool>,
}

impl Logic for Edges {
    #[kernel]
    fn update(&mut self) {
        let n = self.a.val().to_u8();
        self.bytes[0].next = (n << (n + 6)).to_bits();
        self.bytes[1].next = (n + 254).to_bits();
        self.bytes[2].next = (n - 4).to_bits();
        self.bytes[3].next = (n * 100).to_bits();
        self.bytes[4].next = self.a.val() & !1;
        self.bytes[5].next = self.a.val() & ALL_BUT_TWO;
        self.bytes[6].next = (!1).into();
        self.bytes[7].next = self.a.val() << self.far.val();
        self.bytes[8].next = self.a.val() & (!0 << (n * 3));
        self.is_zero.next = matches!(n >> (n + 5), 0);
    }
}

#[test]
fn sums_wrap_shifts_empty_and_complements_fit() {
    let mut block = Bench::unclocked(Edges::default());
    block.a.next = 3.into();
    block.far.next = bits::<70>(1) << 65;
    block.settle();
    let bytes = block.bytes.each_ref().map(|byte| byte.val().to_u8());
    assert_eq!(bytes, [0, 1, 255, 44, 2, 1, 0xFE, 0, 0]);
    assert!(block.is_zero.val());
}

const STEPS: [i8; 3] = [-128, 0, 127];

#[derive(LogicBlock, Default)]
struct Ordinary<const N: usize> {
    a: Signal<In, Bits<8>>,
    step: Signal<Out, Signed<10>>,
    narrow: Signal<Out, Signed<8>>,
}

impl<const N: usize> Logic for Ordinary<N> {
    #[kernel]
    fn update(&mut self) {
        const LAST: usize = STEPS.len() - 1;
        let a = self.a.val();
        let mut step: i8 = -128;
        for i in 0..N.min(LAST + 1) {
            if a.get_bit(i) {
                step = STEPS[i];
            }
        }
        self.step.next = step.to_signed_bits();
        self.narrow.next = signed(i64::from(step) + i64::from(a.all()));
        assert_eq!(a & !0xF0, a & 0x0F);
        assert!(a.to_u8() + 255 != a.to_u8());
        assert!(a != 9);
        assert!(format!("{a:x}").len() == 2, "{}", 0.5 * 2.0);
    }
}

fn ordinary(a: u64) -> Signed<10> {
    let mut block = Bench::unclocked(Ordinary::<8>::default());
    block.a.next = bits(a);
    block.settle();
    block.step.val()
}

#[test]
fn constants_widen_with_their_sign_and_assertions_calculate_as_kernels_do() {
    assert_eq!([0x80, 2, 0xF4].map(ordinary), [-128, 0, 127].map(signed));
}

#[test]
#[should_panic(expected = "assertion failed: a != 9")]
fn an_assertion_is_quoted_as_it_was_written() {
    ordinary(9);
}

#[test]
#[should_panic(expected = "128 does not fit in 8 bits")]
fn a_value_that_would_change_its_sign_stops_the_simulation() {
    ordinary(0xFF);
}

netlist_tests!(
    sums_wrap_shifts_empty_and_complements_fit,
    constants_widen_with_their_sign_and_assertions_calculate_as_kernels_do,
);
