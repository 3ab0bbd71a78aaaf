//! The expressions that rust-hdl's own printer gets wrong.

use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

#[derive(LogicBlock, SmartDefault)]
struct Traps {
    a: Signal<In, Bits<8>>,
    b: Signal<In, Bits<8>>,
    f: Signal<In, bool>,
    flags: [Signal<Out, bool>; 6],
    narrow: [Signal<Out, Bits<8>>; 5],
    wide: [Signal<Out, Bits<16>>; 5],
    signed_a: Signal<Local, Signed<8>>,
    #[default(Constant::new(1.into()))]
    one: Constant<Signed<8>>,
}

impl Logic for Traps {
    #[kernel]
    fn update(&mut self) {
        self.signed_a.next = signed_cast(self.a.val() | 1);
        self.flags[0].next = self.a.val() & 1 == 0;
        self.flags[1].next = self.a.val() + 1 == 0;
        self.flags[2].next = self.a.val() - self.b.val() < 10;
        self.flags[3].next = !self.a.val() == 0;
        self.flags[4].next = self.signed_a.val() < 1.into();
        self.flags[5].next = self.signed_a.val() < self.one.val();
        self.narrow[0].next = (self.a.val() + 1) >> 1;
        self.narrow[1].next = self.a.val().replace_bit(2, !self.f.val());
        self.narrow[2].next = bit_cast::<8, 1>((!self.f.val()).into());
        self.narrow[3].next = self.a.val().get_bits::<8>(4);
        self.narrow[4].next = self.a.val().get_bits::<8>((self.b.val() & 7).index());
        self.wide[0].next = bit_cast::<16, 8>(self.a.val() - self.b.val());
        self.wide[1].next = bit_cast::<16, 8>(self.a.val() + self.b.val());
        self.wide[2].next = bit_cast::<16, 8>(!self.a.val());
        self.wide[3].next = bit_cast::<16, 8>(self.a.val() << 1);
        self.wide[4].next = unsigned_cast(signed_bit_cast::<16, 8>(self.signed_a.val()));
    }
}

#[test]
fn they_mean_what_they_do_in_rust() {
    let mut block = Bench::unclocked(Traps::default());
    for a in 0..=u8::MAX {
        for b in [0, 1, 2, 247, 255] {
            let f = b % 2 == 1;
            (block.a.next, block.b.next, block.f.next) = (a.to_bits(), b.to_bits(), f);
            block.settle();
            let (signed_a, next) = ((a | 1).cast_signed(), a.wrapping_add(1));
            let flags = [
                a % 2 == 0,
                next == 0,
                a.wrapping_sub(b) < 10,
                a == 255,
                signed_a < 1,
                signed_a < 1,
            ];
            let narrow = [
                next >> 1,
                a & !4 | u8::from(!f) << 2,
                u8::from(!f),
                a >> 4,
                a >> (b & 7),
            ];
            let [difference, sum, inverse, double] =
                [a.wrapping_sub(b), a.wrapping_add(b), !a, a << 1].map(u16::from);
            let wide = [
                difference,
                sum,
                inverse,
                double,
                i16::from(signed_a).cast_unsigned(),
            ];
            assert_eq!(block.flags.each_ref().map(|flag| flag.val()), flags);
            assert_eq!(
                block.narrow.each_ref().map(|value| value.val().to_u8()),
                narrow
            );
            assert_eq!(
                block.wide.each_ref().map(|value| value.val().to_u16()),
                wide
            );
        }
    }
}

netlist_tests!(they_mean_what_they_do_in_rust);
