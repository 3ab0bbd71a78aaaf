//! What cannot be printed exactly is refused, with the block, the signal, the line and the cure.

use crate::flow::board::Board;
use crate::flow::verilog;
use crate::hdl::emit;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;

#[derive(LogicBlock, Default)]
struct Wire<T: Synth> {
    from: Signal<In, T>,
    to: Signal<Out, T>,
}

impl<T: Synth> Logic for Wire<T> {
    #[kernel]
    fn update(&mut self) {
        self.to.next = self.from.val();
    }
}

/// Checks that a block with these parts and this kernel is refused with all of the words.
macro_rules! refused {
    ({ $($field:ident: $ty:ty),* }, $words:expr, $($logic:tt)*) => {{
        #[derive(LogicBlock, Default)]
        struct Faulty {
            clock: Signal<In, Clock>,
            open: Signal<In, bool>,
            data: Signal<In, Bits<4>>,
            out: Signal<Out, Bits<4>>,
            $($field: $ty),*
        }

        impl Logic for Faulty {
            $($logic)*
        }

        assert_refused(emit(&mut Faulty::default(), "top"), $words);
    }};
}

#[test]
fn a_latch_is_refused_at_its_line() {
    let place = format!("rtl_tests/hdl/refusals.rs:{}: in `Faulty`", line!() + 7);
    refused!(
        {},
        &[&place, "`out`", "latch", "give it a value"],
        #[kernel]
        fn update(&mut self) {
            if self.open.val() {
                self.out.next = self.data.val();
            }
        }
    );
}

#[test]
fn a_missing_attribute_is_refused() {
    refused!(
        {},
        &["`out`", "write `#[kernel]`"],
        fn update(&mut self) {
            self.out.next = self.data.val();
        }
    );
}

#[test]
fn an_undriven_input_of_a_part_is_refused() {
    refused!(
        { timer: Timer },
        &["in `Faulty`", "nothing drives `timer.restart`, `timer.limit`"],
        #[kernel]
        fn update(&mut self) {
            clock!(self, clock, timer);
            self.timer.tick.next = self.open.val();
            self.out.next = self.data.val();
        }
    );
}

#[test]
fn reading_a_parts_input_between_two_assignments_is_refused() {
    refused!(
        { count: DFF<Bits<4>> },
        &["`count.d` is a part's input", "read back", "`let`"],
        #[kernel]
        fn update(&mut self) {
            dff_setup!(self, clock, count);
            self.out.next = self.count.d.val();
            self.count.d.next = self.data.val();
        }
    );
}

#[test]
fn a_loop_through_a_part_is_refused() {
    refused!(
        { part: Wire<Bits<4>> },
        &["`part.from`", "`part.to`", "loop of logic", "`DFF`"],
        #[kernel]
        fn update(&mut self) {
            self.part.from.next = self.part.to.val() ^ self.data.val();
            self.out.next = self.part.to.val();
        }
    );
}

#[test]
fn a_local_that_is_read_too_early_is_refused() {
    refused!(
        { early: Signal<Local, Bits<4>> },
        &["`early` is read before it is assigned"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.early.val();
            self.early.next = self.data.val();
        }
    );
}

#[test]
fn assigning_an_input_is_refused() {
    refused!(
        {},
        &["`data` is an input"],
        #[kernel]
        fn update(&mut self) {
            self.data.next = 1.into();
        }
    );
}

#[test]
fn a_clock_routed_through_a_part_is_refused() {
    refused!(
        { detour: Wire<Clock>, late: DFF<Bits<4>> },
        &["`late.clock`", "`detour.to`", "own clock"],
        #[kernel]
        fn update(&mut self) {
            self.detour.from.next = self.clock.val();
            self.late.clock.next = self.detour.to.val();
            self.late.d.next = self.data.val();
            self.out.next = self.late.q.val();
        }
    );
}

#[test]
fn what_would_panic_in_rust_is_refused() {
    refused!(
        {},
        &["16 does not fit in `Bits<4>`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.data.val() + 16;
        }
    );
    refused!(
        {},
        &["`Bits<4>` has no bit 4"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.data.val().replace_bit(4, true);
        }
    );
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Side {
    Left,
    Right,
}

impl From<Side> for Bits<4> {
    fn from(side: Side) -> Self {
        bits(if side == Side::Right { 3 } else { 12 })
    }
}

impl Side {
    fn to_bits(self) -> Bits<1> {
        (self == Self::Left).into()
    }
}

#[test]
fn a_conversion_of_the_users_own_is_refused() {
    refused!(
        { side: Signal<In, Side> },
        &["operation on `Side`", "`#[kernel]` method"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = bit_cast::<4, 1>(self.side.val().to_bits());
        }
    );
    refused!(
        { side: Signal<In, Side> },
        &["from `Side` to `Bits<4>`", "`match`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.side.val().into();
        }
    );
}

#[derive(LogicBlock, Default)]
struct Circular {
    out: Signal<Out, bool>,
}

#[kernel]
impl Circular {
    fn one(&self, again: bool) -> bool {
        again && self.other()
    }

    fn other(&self) -> bool {
        self.one(!self.out.val())
    }
}

impl Logic for Circular {
    #[kernel]
    fn update(&mut self) {
        self.out.next = self.other();
    }
}

#[test]
fn methods_that_call_each_other_are_refused() {
    assert_refused(
        emit(&mut Circular::default(), "top"),
        &["leads back to a method"],
    );
}

#[derive(LogicBlock, Game, Default)]
struct Unmarked {
    io: Ports,
}

impl Logic for Unmarked {
    fn update(&mut self) {
        self.io.lamps.next = 1.into();
    }
}

#[test]
fn a_game_without_the_attribute_is_named_by_its_type_and_its_design() {
    let (design, line) = (
        Design::new(Look::new("unmarked", "Unmarked"), Unmarked::default),
        line!(),
    );
    let verilog = verilog::emit(&design, &Board::load("lp384").unwrap());
    let place = format!("refusals.rs:{}", line - 1);
    assert_refused(verilog, &["::Unmarked`", &place, "write `#[kernel]`"]);
}
