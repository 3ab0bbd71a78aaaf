//! `Proof`, as a user calls it.

use crate::flow::proof::Outcome;
use crate::flow::sim::alone::AloneEngine;
use crate::hdl::try_out;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;
use crate::sim::script::{Format, Runner, Script};
use crate::testing::{Proof, prove};

/// Counts up and down, and promises to stay below 5.
#[derive(LogicBlock, Default)]
struct Lift {
    clock: Signal<In, Clock>,
    up: Signal<In, Bit>,
    down: Signal<In, Bit>,
    floor: Reg<Bits<3>, Out>,
}

#[kernel]
impl Logic for Lift {
    fn update(&mut self) {
        let floor = self.floor.val();
        assume!(!(self.up.val() && self.down.val()));
        assert!(floor < 5, "it is on floor {floor:x}");
        self.floor.next = floor + (self.up.val() && floor < 4)
            - (self.down.val() && (self.up.val() || floor > 0));
    }
}

#[test]
#[ignore = "needs yosys"]
fn an_assertion_is_proved_under_its_assumption() {
    prove(Lift::default());
}

#[derive(LogicBlock, Default)]
struct Building {
    clock: Signal<In, Clock>,
    calls: Signal<In, Bits<2>>,
    lift: Lift,
}

#[kernel]
impl Logic for Building {
    fn update(&mut self) {
        self.lift.up.next = self.calls.val()[0];
        self.lift.down.next = self.calls.val()[1] && self.lift.floor.val() == 3;
    }
}

#[test]
#[ignore = "needs yosys"]
fn what_a_part_assumes_its_owner_must_keep() {
    let failure = Proof::of(Building::default()).assert_fails();
    assert!(
        failure.contains("assumption failed") && failure.contains("after 3 cycles, and no sooner"),
        "{failure}"
    );
}

/// It opens at the third of the right digits in a row.
#[derive(LogicBlock, Default)]
struct Lock {
    clock: Signal<In, Clock>,
    digit: Signal<In, Bits<8>>,
    digits: Reg<Bits<24>>,
}

#[kernel]
impl Logic for Lock {
    fn update(&mut self) {
        self.digits.next = cat!(self.digits.val()[0..16], self.digit.val());
        assert!(self.digits.val() != 0x07_2A_63, "it is open");
    }
}

#[test]
#[ignore = "needs yosys"]
fn the_shortest_failing_run_is_a_script_that_fails_again() {
    let Outcome::Fails(failure) = Proof::of(Lock::default()).outcome().unwrap() else {
        panic!("it cannot hold");
    };
    assert!(
        failure
            .script
            .as_ref()
            .unwrap()
            .starts_with("set digit 7\nstep 1\nset digit 42\nstep 1\nset digit 99\nstep "),
        "{}",
        failure.script.as_ref().unwrap()
    );
    let replay = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let root = try_out(&mut Lock::default()).unwrap().unwrap();
        let (mut engine, mut printed) = (AloneEngine::new(&root, 1000).unwrap(), Vec::new());
        let mut runner = Runner::new(&mut engine, Format::Json, &mut printed);
        Script::new("script", failure.script.as_ref().unwrap().as_bytes())
            .for_each(|command| runner.obey(command))
    }));
    assert!(crate::hdl::testing::words_of_a_panic(&*replay.unwrap_err()).contains("it is open"));
}

#[derive(LogicBlock, Default)]
struct Even {
    clock: Signal<In, Clock>,
    count: Reg<Bits<4>>,
}

#[kernel]
impl Logic for Even {
    fn update(&mut self) {
        self.count.next += 2;
        if self.count.val() == 7 {
            assert!(self.count.val()[2]);
        }
    }
}

#[test]
#[ignore = "needs yosys"]
#[should_panic(expected = "this assertion can never be reached")]
fn an_assertion_that_nothing_reaches_is_reported() {
    prove(Even::default());
}

#[derive(LogicBlock, Default)]
struct Slow {
    clock: Signal<In, Clock>,
    count: Reg<Bits<32>>,
}

#[kernel]
impl Logic for Slow {
    fn update(&mut self) {
        self.count.next += 1;
        assert!(self.count.val() != 1_000_000);
    }
}

#[test]
#[ignore = "needs yosys"]
fn neither_a_search_that_gives_up_nor_a_block_with_no_assertion_passes() {
    assert_refused(
        Proof::of(Slow::default()).with_depth(20).outcome(),
        &["no proof was found"],
    );
    assert_refused(
        Proof::of(Synchronizer::<Bit>::default()).outcome(),
        &["nothing to prove"],
    );
}

#[derive(LogicBlock, Default)]
struct DeadEnd {
    clock: Signal<In, Clock>,
    guess: Signal<In, Bits<4>>,
    count: Reg<Bits<4>, Out>,
}

#[kernel]
impl Logic for DeadEnd {
    fn update(&mut self) {
        assume!(self.guess.val() > self.count.val() && self.guess.val() < 4);
        assert!(self.count.val() != 9);
        self.count.next += 1;
    }
}

#[test]
#[ignore = "needs yosys"]
#[should_panic(expected = "no inputs can keep the assumptions")]
fn assumptions_that_end_every_run_prove_nothing() {
    prove(DeadEnd::default());
}

/// Reads one word for ever, which it writes first if it `CLEARS`. It promises that the word is steady, and is not `FEARED`.
#[derive(LogicBlock, Default)]
struct Notebook<const CLEARS: bool, const FEARED: u64> {
    clock: Signal<In, Clock>,
    has_started: Reg<Bit>,
    last: Reg<Bits<16>>,
    ram: SinglePortRam<Bits<16>, 2>,
}

#[kernel]
impl<const CLEARS: bool, const FEARED: u64> Logic for Notebook<CLEARS, FEARED> {
    fn update(&mut self) {
        self.has_started.next = true;
        self.ram.write_if(CLEARS && !self.has_started.val(), 3, 0);
        let (word, last) = (self.ram.read_data.val(), self.last.val());
        self.last.next = word;
        assert!(last == 0 || word == last);
        assert!(word as Bits<17> != FEARED);
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_proof_covers_any_first_contents_of_a_single_port_ram() {
    prove(Notebook::<true, 0x1234>::default());
    prove(Notebook::<false, 0x1_0000>::default());
    assert_refused(
        Proof::of(Notebook::<false, 0x1234>::default())
            .outcome()
            .map(drop),
        &["proving.rs:", "powers up with other contents"],
    );
}
