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

netlist_tests!(sums_wrap_shifts_empty_and_complements_fit);
