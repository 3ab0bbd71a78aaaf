//! What cannot be printed exactly is refused, with the block, the signal, the line and the cure.

use super::refused;
use crate::flow::board::Board;
use crate::flow::payload::Payload;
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
        &["in `Faulty`", "nothing drives `timer.limit`"],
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
        &["`part.from`", "`part.to`", "loop of logic", "`Reg`"],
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

#[test]
fn a_number_that_rust_hdl_would_cut_is_refused() {
    refused!(
        {},
        &["8 does not fit in `Signed<4>`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = unsigned_cast(signed::<4>(-8) + signed(8));
        }
    );
    refused!(
        { wide: Signal<In, Bits<40>> },
        &["does not fit in `Bits<40>`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = (self.wide.val() + (1 << 40)).get_bits::<4>(0);
        }
    );
    refused!(
        { wide: Signal<In, Bits<9>> },
        &["`Bits<9>` does not fit in a number of 8 bits"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.wide.val().to_u8().to_bits();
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
        &["leads back to a kernel"],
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
    let mounted = design.mount(Board::load("lp384").unwrap());
    let place = format!("refusals.rs:{}", line - 1);
    assert_refused(mounted, &["::Unmarked`", &place, "write `#[kernel]`"]);
}
