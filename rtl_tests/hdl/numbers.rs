//! The operators and the methods of numbers, held to those of Rust's own integers.

use super::{bench, refused};
use crate::prelude::*;
use crate::testing::netlist_tests;

/// Checks each kernel's expression on `a` and `b`, as `$vector`s and as `$integer`s, against Rust's own on the latter.
macro_rules! agree {
    ($vector:ty, $integer:ty, |$a:ident, $b:ident| $($kernel:expr => $rust:expr),+ $(,)?) => {{
        const COUNT: usize = [$(stringify!($rust)),+].len();
        let mut bench = bench!(
            {
                pair: Signal<In, Bits<16>>,
                of_vectors: Reg<[$integer; COUNT], Out>,
                of_integers: Reg<[$integer; COUNT], Out>,
            },
            fn update(&mut self) {
                let (high, low) = (self.pair.val()[8..16], self.pair.val()[0..8]);
                let ($a, $b) = (high as $vector, low as $vector);
                self.of_vectors.next = [$($kernel as $integer),+];
                let ($a, $b) = (high as $integer, low as $integer);
                self.of_integers.next = [$($kernel as $integer),+];
            }
        );
        for (high, low) in (0..=255).flat_map(|high| [0, 1, 7, 100, 127, 128, 255].map(|low| (high, low))) {
            bench.pair.next = bits(high << 8 | low);
            bench.step();
            let ($a, $b) = (high as $integer, low as $integer);
            let right = [$($rust as $integer),+];
            assert_eq!(bench.of_vectors.val(), right, "for {} and {}", $a, $b);
            assert_eq!(bench.of_integers.val(), right, "for {} and {}", $a, $b);
        }
    }};
}

macro_rules! agree_on_all {
    ($vector:ty, $integer:ty) => {
        agree!($vector, $integer, |a, b|
            (a + b) => a.wrapping_add(b),
            (a - b) => a.wrapping_sub(b),
            (a * b) => a.wrapping_mul(b),
            (a & !b | a ^ 5) => (a & !b | a ^ 5),
            (a >> 2) => (a >> 2),
            (a >> b[0..3]) => (a >> (b & 7)),
            (a << b[0..3]) => (a << (b & 7)),
            (a / 7) => (a / 7),
            (a % 7) => (a % 7),
            (a / 4) => (a / 4),
            (a % 4) => (a % 4),
            (a < b) => (a < b),
            a.min(b) => a.min(b),
            a.max(9) => a.max(9),
            a.clamp(9, 90) => a.clamp(9, 90),
            a.overflowing_add(b).1 => a.overflowing_add(b).1,
            a.overflowing_sub(b).1 => a.overflowing_sub(b).1,
            a.overflowing_sub(b).0 => a.wrapping_sub(b),
            a.wrapping_neg() => a.wrapping_neg(),
            a.wrapping_mul(b) => a.wrapping_mul(b),
            a.saturating_add(b) => a.saturating_add(b),
            a.saturating_sub(b) => a.saturating_sub(b),
            a.saturating_mul(b) => a.saturating_mul(b),
            a.count_ones() => a.count_ones(),
            a.leading_zeros() => a.leading_zeros(),
            a.trailing_zeros() => a.trailing_zeros(),
            a.rotate_left(3) => a.rotate_left(3),
            a.rotate_right(b[0..4]) => a.rotate_right(b as u32 & 15),
            a.reverse_bits() => a.reverse_bits(),
        )
    };
}

#[test]
fn unsigned_numbers_calculate_as_rusts_do() {
    agree_on_all!(Bits<8>, u8);
}

#[test]
fn signed_numbers_calculate_as_rusts_do() {
    agree_on_all!(Signed<8>, i8);
    agree!(Signed<8>, i8, |a, b|
        a.abs() => a.wrapping_abs(),
        (b / -3) => (b / -3),
        (b % -3) => (b % -3),
        (-b) => b.wrapping_neg(),
    );
}

#[test]
fn a_product_a_slice_and_a_mask_take_the_width_of_their_place() {
    let mut bench = bench!(
        { a: Signal<In, Bits<12>>, product: Signal<Out, Bits<24>>, mixed: Signal<Out, Bits<12>>, wide: Signal<Out, Bits<72>> },
        fn update(&mut self) {
            let a = self.a.val();
            self.product.next = a * a;
            self.mixed.next = 0;
            self.mixed.next[4..12] = a[0..8];
            self.mixed.next[a[0..2]] = true;
            self.wide.next = !1;
            self.wide.next &= cat!([a; 6]);
        }
    );
    bench.a.next = bits(0xFA3);
    bench.settle();
    assert_eq!(bench.product.val(), 0xFA3 * 0xFA3);
    assert_eq!(bench.mixed.val(), 0xA38);
    assert_eq!(bench.wide.val().to_u128(), 0xFA_3FA3_FA3F_A3FA_3FA2);
}

#[test]
fn a_shifted_number_a_bit_and_a_slice_suit_what_is_beside_them() {
    let mut bench = bench!(
        { byte: Signal<In, Bits<8>>, place: Signal<In, Bits<3>>, results: Reg<[Bits<8>; 5], Out> },
        fn update(&mut self) {
            let (byte, place) = (self.byte.val(), self.place.val());
            let cut = (0x180 >> place) as Bits<4>;
            let nibble = byte[place + 1..place + 3];
            self.results.next = [
                byte & (0x80 >> place),
                cut.zero_extend(),
                1 << place >> 2,
                byte[0] | byte << 1,
                nibble.zero_extend(),
            ];
        }
    );
    (bench.byte.next, bench.place.next) = (bits(0b0100_0101), bits(5));
    bench.step();
    assert_eq!(bench.results.val(), [4, 12, 8, 0b1000_1011, 1].map(bits));
}

#[test]
#[should_panic(expected = "the first bound of this `clamp` is above its second")]
fn a_clamp_whose_bounds_are_crossed_stops_the_test() {
    let mut bench = bench!(
        { least: Signal<In, Bits<8>>, held: Signal<Out, Bits<8>> },
        fn update(&mut self) {
            self.held.next = self.least.val().clamp(self.least.val(), 10);
        }
    );
    bench.least.next = bits(11);
    bench.step();
}

#[test]
fn a_product_with_an_integer_loses_no_bit() {
    let mut bench = bench!(
        { lane: Signal<In, Bits<1>>, a: Signal<In, Bits<8>>, results: Reg<[i32; 5], Out> },
        fn update(&mut self) {
            let (lane, a) = (self.lane.val(), self.a.val());
            let (word, thrice) = (cat!(a, !a), a * 3);
            let offset: Bits<16> = a[0..4] * 300 + 1;
            self.results.next = [
                word[lane * 8..lane * 8 + 8] as i32,
                thrice as i32,
                offset as i32,
                (100_u8 * a) as i32,
                (a as Signed<8> * -200) as i32,
            ];
        }
    );
    (bench.lane.next, bench.a.next) = (bits(1), bits(135));
    bench.step();
    assert_eq!(bench.results.val(), [135, 405, 2_101, 13_500, 24_200]);
    refused!(
        { wide: Signal<In, Bits<63>> },
        &["this product may not fit", "give it a place"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = (self.wide.val() * 5 >> 62) as Bits<4>;
        }
    );
}

#[test]
fn a_number_whose_64_bits_are_too_few_is_refused() {
    macro_rules! refused_beside_128_bits {
        ($words:expr, |$wide:ident| $value:expr) => {
            refused!(
                { wide: Signal<In, Bits<128>> },
                &[$words],
                #[kernel]
                fn update(&mut self) {
                    let $wide = self.wide.val();
                    let value: Bits<128> = $value;
                    self.out.next = (value ^ $wide)[124..128];
                }
            )
        };
    }
    refused_beside_128_bits!("`!bits::<128>(..)`", |wide| wide & !0xF);
    refused_beside_128_bits!("`!bits::<128>(..)`", |wide| wide & (!0xF | 1));
    refused_beside_128_bits!("has overflowed", |wide| 0x1_0000_0000 * 0x3_0000_0000);
    refused_beside_128_bits!("has overflowed", |wide| wide + (0 - 1));
}

#[test]
fn a_number_that_does_not_fit_its_place_is_refused() {
    refused!(
        {},
        &["numbers.rs:", "16 does not fit in `Bits<4>`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = 0;
            for i in 0..=16 {
                if self.open.val() {
                    self.out.next = i;
                }
            }
        }
    );
    refused!(
        {},
        &["may not fit in `Bits<4>`", "`as Bits<4>`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.data.val() as u8 + 1;
        }
    );
}

netlist_tests!(
    unsigned_numbers_calculate_as_rusts_do,
    signed_numbers_calculate_as_rusts_do,
    a_product_with_an_integer_loses_no_bit,
    a_product_a_slice_and_a_mask_take_the_width_of_their_place,
);
