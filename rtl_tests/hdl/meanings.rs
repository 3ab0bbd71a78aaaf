//! A name means what the compiler takes it for. Where that is the user's own code, it is printed exactly or refused.

use std::cmp::Ordering;

use super::refused;
use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
enum Side {
    Left,
    Right,
}

impl From<Side> for bool {
    fn from(side: Side) -> Self {
        side == Side::Left
    }
}

impl From<Side> for Bits<8> {
    fn from(side: Side) -> Self {
        bits(if side == Side::Right { 3 } else { 12 })
    }
}

mod mirror {
    use crate::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq, LogicState)]
    pub(super) enum Side {
        Left,
        Right,
    }

    impl From<super::Side> for Side {
        fn from(side: super::Side) -> Self {
            [Self::Right, Self::Left][side as usize]
        }
    }
}

#[derive(LogicBlock, Default)]
struct Converter {
    side: Signal<In, Side>,
    is_left: Signal<Out, bool>,
    code: Signal<Out, Bits<8>>,
    page: Signal<Out, Bits<4>>,
    mirrored: Signal<Out, mirror::Side>,
}

impl Logic for Converter {
    #[kernel]
    fn update(&mut self) {
        self.is_left.next = self.side.val().into();
        self.code.next = Bits::from(self.side.val());
        self.page.next = self.side.val().into();
        self.mirrored.next = self.side.val().into();
    }
}

#[test]
fn an_enums_own_conversions_are_exact() {
    let mut block = Bench::unclocked(Converter::default());
    for (side, code, mirrored) in [
        (Side::Left, 12, mirror::Side::Right),
        (Side::Right, 3, mirror::Side::Left),
    ] {
        block.side.next = side;
        block.settle();
        assert_eq!(block.is_left.val(), side == Side::Left);
        assert_eq!(
            (block.code.val(), block.mirrored.val()),
            (bits(code), mirrored)
        );
        assert_eq!(block.page.val(), side as u64);
    }
}

macro_rules! namesakes {
    ($theirs:ident) => {
        #[derive(LogicBlock, Default)]
        struct Namesakes {
            a: Signal<In, Bits<8>>,
            y: Signal<Out, Bits<8>>,
        }

        impl Logic for Namesakes {
            #[kernel]
            fn update(&mut self) {
                let mut $theirs = self.a.val();
                let value: Bits<8> = 1.into();
                for value in 2..3_u64 {
                    $theirs = $theirs << value;
                }
                self.y.next = match self.a.val() {
                    value if value.any() => $theirs ^ value,
                    _ => value,
                };
            }
        }
    };
}
namesakes!(value);

#[test]
fn variables_that_only_hygiene_keeps_apart_stay_apart() {
    let mut block = Bench::unclocked(Namesakes::default());
    for (a, y) in [(0, 1), (3, 15)] {
        block.a.next = bits(a);
        block.settle();
        assert_eq!(block.y.val(), y);
    }
}

#[derive(LogicBlock, Default)]
struct TypedByAnAssertion {
    a: Signal<In, Bits<8>>,
    wraps: Signal<Out, bool>,
}

impl Logic for TypedByAnAssertion {
    #[kernel]
    fn update(&mut self) {
        let limit = 200;
        assert!(self.a.val().to_u8() < limit);
        self.wraps.next = limit + limit < limit;
    }
}

#[test]
fn a_type_that_only_an_assertion_decides_is_kept() {
    let mut block = Bench::unclocked(TypedByAnAssertion::default());
    block.settle();
    assert!(block.wraps.val());
}

netlist_tests!(
    an_enums_own_conversions_are_exact,
    variables_that_only_hygiene_keeps_apart_stay_apart,
    a_type_that_only_an_assertion_decides_is_kept,
);

#[derive(Clone, Copy, Debug, LogicState)]
enum Lamp {
    Off,
    Dim,
    Bright,
}

impl PartialEq for Lamp {
    fn eq(&self, other: &Self) -> bool {
        matches!(self, Self::Off) == matches!(other, Self::Off)
    }
}

#[derive(Clone, Copy, Debug, Default, LogicStruct)]
struct Maybe {
    is_missing: bool,
    value: Bits<40>,
}

impl PartialEq for Maybe {
    fn eq(&self, other: &Self) -> bool {
        self.is_missing == other.is_missing && (self.is_missing || self.value == other.value)
    }
}

#[test]
fn an_own_equality_is_refused_even_where_no_kernel_compares() {
    let place = format!("meanings.rs:{}: in `Faulty`", line!() + 6);
    refused!(
        { lamp: Signal<In, Lamp> },
        &[&place, "`Lamp` has a `PartialEq` of its own"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = bit_cast::<4, 2>(self.lamp.val().into());
        }
    );
    refused!(
        { maybe: Signal<In, Maybe> },
        &["`Maybe` has a `PartialEq` of its own"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = bit_cast(self.maybe.val().value);
        }
    );
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (*other as u8).partial_cmp(&(*self as u8))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Flag {
    is_low: bool,
}

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        !flag.is_low
    }
}

#[test]
fn an_own_order_or_conversion_of_a_struct_is_refused() {
    refused!(
        { side: Signal<In, Side> },
        &["`Side` has a `PartialOrd` of its own"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.data.val() + (self.side.val() < Side::Right);
        }
    );
    refused!(
        { flag: Signal<In, Flag> },
        &["this conversion of `Flag`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.data.val() + bool::from(self.flag.val());
        }
    );
}

#[test]
fn an_own_function_with_a_known_name_is_refused() {
    fn bits(number: u64) -> Bits<4> {
        (number + 1).into()
    }
    fn mask() -> Bits<4> {
        std::env::args().count().to_bits()
    }
    refused!(
        {},
        &["this `bits` is `icecade::rtl_tests::"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = bits(1);
        }
    );
    refused!(
        {},
        &["mask` is none", "`const { .. }`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = mask();
        }
    );
}

/// It claims to be plain bits, and could give its operators any meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Wrapped(Bits<4>);

impl Synth for Wrapped {
    const BITS: usize = 4;

    fn descriptor() -> TypeDescriptor {
        Bits::<4>::descriptor()
    }

    fn vcd(self) -> VCDValue {
        self.0.vcd()
    }

    fn verilog(self) -> VerilogLiteral {
        self.0.verilog()
    }
}

#[test]
fn a_type_without_our_derives_is_refused() {
    refused!(
        { wrapped: Signal<In, Wrapped> },
        &["what the bits of", "::Wrapped`", "derive `LogicState`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.data.val() + (self.wrapped.val() == Wrapped::default());
        }
    );
}

#[derive(LogicBlock, Default)]
struct Overridden {
    out: Signal<Out, bool>,
}

impl Overridden {
    fn update(&mut self) {
        self.out.next = true;
    }
}

impl Logic for Overridden {
    #[kernel]
    fn update(&mut self) {
        self.out.next = false;
    }
}

#[test]
#[should_panic(expected = "a method `update` of its own")]
fn an_update_that_rust_runs_in_place_of_the_kernel_is_refused() {
    Bench::unclocked(Overridden::default());
}
