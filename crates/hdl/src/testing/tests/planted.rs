//! A `Bench` fails where the printer has gone wrong, and nowhere else.

use std::rc::Rc;

use super::{failure, line_of};
use crate::expr::{Expr, Kind, Operator};
use crate::module::Module;
use crate::prelude::*;
use crate::steps::Steps;
use crate::testing::{Bench, SAID};
use crate::try_out;

#[derive(LogicBlock, Default)]
struct Adder {
    a: Signal<In, Bits<8>>,
    b: Signal<In, Bits<8>>,
    sum: Signal<Out, Bits<8>>,
}

impl Logic for Adder {
    #[kernel]
    fn update(&mut self) {
        self.sum.next = self.a.val() + self.b.val();
    }
}

#[derive(LogicBlock, Default)]
struct Meter {
    clock: Signal<In, Clock>,
    step: Signal<In, Bits<8>>,
    is_full: Signal<Out, bool>,
    late: Signal<Out, Bits<8>>,
    total: DFF<Bits<8>>,
    fallen: DFF<Bits<8>>,
    adder: Adder,
    spare: Adder,
}

impl Logic for Meter {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, total);
        self.adder.a.next = self.total.q.val();
        self.adder.b.next = self.step.val();
        self.total.d.next = self.adder.sum.val();
        self.is_full.next = self.total.q.val() >= 100;
        self.fallen.clock.next = !self.clock.val();
        self.fallen.d.next = self.step.val() ^ self.spare.sum.val();
        self.late.next = self.fallen.q.val();
    }
}

fn line(code: &str) -> String {
    line_of("planted.rs", include_str!("planted.rs"), code)
}

/// What a test that adds 10 in each cycle says, when the printer has made this slip.
fn failure_with(slip: impl FnOnce(&mut Module)) -> String {
    let mut meter = Meter::default();
    let mut root = try_out(&mut meter).unwrap().unwrap();
    slip(Rc::get_mut(root.interface.body.as_mut().unwrap()).unwrap());
    failure(|| {
        let mut bench = Bench::beside(meter, Some(&root), Some(|meter| &mut meter.clock));
        bench.step.next = 10.into();
        bench.steps(30);
    })
}

fn change(module: &mut Module, name: &str, change: impl FnOnce(&Expr) -> Expr) {
    let wire = module
        .wires
        .iter_mut()
        .find(|wire| wire.name == name)
        .unwrap();
    wire.steps = Steps::set(change(wire.steps.expr().unwrap()));
}

fn with_operator(expr: &Expr, operator: Operator) -> Expr {
    let Kind::Binary(a, _, b) = &*expr.kind else {
        panic!("{expr:?} has no operator");
    };
    a.binary(operator, b)
}

#[track_caller]
fn assert_says(message: &str, words: &[&str]) {
    assert!(words.iter().all(|it| message.contains(it)), "{message}");
}

#[test]
fn a_wrong_operator_is_named_with_its_cycle_and_its_line() {
    let message =
        failure_with(|meter| change(meter, "is_full", |it| with_operator(it, Operator::Greater)));
    let cause = format!(
        "{}: `is_full` is the first to differ",
        line("self.is_full.next")
    );
    let port = "`is_full` differs in cycle 10: Rust has 0x1, the printed circuit has 0x0 (inputs: clock = 0x1, step = 0xa)";
    assert_says(&message, &[port, &cause]);
}

#[test]
fn a_lost_bit_within_a_part_is_traced_through_the_register() {
    let message = failure_with(|meter| {
        let adder = meter.instances[0].interface.body.as_mut().unwrap();
        change(Rc::get_mut(adder).unwrap(), "sum", |sum| {
            sum.resize(6).resize(8)
        });
    });
    let register = format!("{}: `total.q` is the first", line("self.total.d.next"));
    let sum = format!("{}: `adder.sum` differs too", line("self.sum.next"));
    assert_says(
        &message,
        &["`is_full` differs in cycle 10", &register, &sum],
    );
}

#[test]
fn a_wrong_start_value_shows_before_the_first_cycle() {
    let message = failure_with(|meter| meter.registers[1].initial = Expr::constant(3_u8, 8));
    assert_says(
        &message,
        &["`late` differs in cycle 0", "`fallen.q` is the first"],
    );
}

#[test]
fn so_does_a_wrong_edge() {
    let message = failure_with(|meter| meter.registers[1].clock = meter.registers[0].clock.clone());
    assert_says(&message, &["`late` differs in cycle 1: Rust has 0x0"]);
}

#[test]
fn a_test_may_set_a_register_and_is_still_compared() {
    let mut meter = Meter::default();
    let mut root = try_out(&mut meter).unwrap().unwrap();
    let module = Rc::get_mut(root.interface.body.as_mut().unwrap()).unwrap();
    change(module, "is_full", |it| with_operator(it, Operator::Greater));
    let mut bench = Bench::beside(meter, Some(&root), Some(|meter| &mut meter.clock));
    bench.total.q.next = 102.into();
    bench.step.next = 255.into();
    bench.step();
    assert!(bench.is_full.val());
    assert_says(&failure(|| bench.step()), &["`is_full` differs in cycle 2"]);
}

#[test]
fn a_register_that_a_test_has_set_takes_its_unchanged_input_again() {
    let mut bench = Bench::new(Meter::default(), |meter| &mut meter.clock);
    bench.step.next = 7.into();
    bench.steps(3);
    bench.fallen.q.next = 50.into();
    bench.steps(2);
    assert_eq!(bench.late.val(), 7);
}

#[track_caller]
fn assert_said(words: &str) {
    let said = SAID.lock().unwrap().clone();
    assert!(said.iter().any(|it| it.contains(words)), "{said:?}");
}

#[test]
fn a_test_that_drives_a_loose_input_of_a_part_is_told_that_it_is_compared_no_more() {
    let mut bench = Bench::new(Meter::default(), |meter| &mut meter.clock);
    bench.steps(2);
    bench.spare.a.next = 7.into();
    bench.steps(2);
    assert_eq!(bench.late.val(), 7);
    assert_said("from cycle 2 on this test runs only as Rust, since it has changed `spare.a`");
}

#[derive(LogicBlock, Default)]
struct Plain {
    level: Signal<Out, bool>,
}

impl Logic for Plain {
    fn update(&mut self) {
        self.level.next = true;
    }
}

#[test]
fn so_is_one_of_plain_rust() {
    assert!(Bench::unclocked(Plain::default()).level.val());
    assert_said("`Plain` runs only as Rust");
}

/// Its data takes more passes to reach the registers than its clocks do.
#[derive(LogicBlock, Default)]
struct TwoClocks {
    near_clock: Signal<In, Clock>,
    far_clock: Signal<In, Clock>,
    data: Signal<In, Bits<8>>,
    near_out: Signal<Out, Bits<8>>,
    far_out: Signal<Out, Bits<8>>,
    near: DFF<Bits<8>>,
    far: DFF<Bits<8>>,
    adder: Adder,
}

impl Logic for TwoClocks {
    #[kernel]
    fn update(&mut self) {
        clock!(self, near_clock, near);
        clock!(self, far_clock, far);
        self.adder.a.next = self.data.val();
        self.adder.b.next = self.near.q.val();
        self.near.d.next = self.adder.sum.val();
        self.far.d.next = self.adder.sum.val();
        self.near_out.next = self.near.q.val();
        self.far_out.next = self.far.q.val();
    }
}

#[test]
fn every_clock_that_is_set_by_hand_moves_after_the_data() {
    let mut bench = Bench::new(TwoClocks::default(), |block| &mut block.near_clock);
    let (mut near, mut far) = (0, 0);
    for turn in 1..20 {
        let (near_is_high, far_is_high) = (turn % 2 == 1, turn % 3 == 1);
        bench.data.next = bits(turn);
        bench.near_clock.next = near_is_high.into();
        bench.far_clock.next = far_is_high.into();
        bench.settle();
        far = if far_is_high { near + turn } else { far };
        near += if near_is_high { turn } else { 0 };
        assert_eq!([bench.near_out.val(), bench.far_out.val()], [near, far]);
    }
}

/// Its registers are at three depths.
#[derive(LogicBlock, Default)]
struct Shifter {
    clock: Signal<In, Clock>,
    from: Signal<In, bool>,
    taps: Signal<Out, Bits<3>>,
    first: [DFF<bool>; 2],
    middle: Timer,
    last: DFF<bool>,
}

impl Logic for Shifter {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, middle, last);
        self.first[0].clock.next = self.clock.val();
        self.first[0].d.next = self.from.val();
        self.first[1].d.next = true;
        self.middle.tick.next = self.first[0].q.val();
        self.middle.limit.next = 2.into();
        self.last.d.next = self.middle.expired.val();
        self.taps.next = bits::<3>(0)
            .replace_bit(0, self.first[0].q.val())
            .replace_bit(1, self.first[1].q.val())
            .replace_bit(2, self.last.q.val());
    }
}

#[test]
fn a_step_moves_the_same_registers_as_a_clock_that_is_set_by_hand() {
    let bench = || Bench::new(Shifter::default(), |block| &mut block.clock);
    let (mut stepped, mut by_hand, mut seen) = (bench(), bench(), 0);
    for cycle in 0..40 {
        if cycle % 3 == 0 {
            (stepped.from.next, by_hand.from.next) = (cycle % 9 != 0, cycle % 9 != 0);
        }
        stepped.step();
        for high in [false, true] {
            by_hand.clock.next = high.into();
            by_hand.settle();
        }
        assert_eq!(stepped.taps.val(), by_hand.taps.val());
        seen |= stepped.taps.val().index();
    }
    assert_eq!(seen, 0b111);
}
