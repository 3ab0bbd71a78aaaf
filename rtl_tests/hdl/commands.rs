//! The kernel methods that a part offers to the block around it.

use super::{bench, refused};
use crate::prelude::*;
use crate::testing::netlist_tests;

#[derive(LogicBlock, Default)]
struct Purse {
    clock: Signal<In, Clock>,
    #[command]
    income: Signal<In, Bits<8>>,
    coins: Reg<Bits<8>>,
}

#[kernel]
impl Logic for Purse {
    fn update(&mut self) {
        self.coins.next += self.income.val();
    }
}

#[kernel]
impl Purse {
    fn pay_in(&mut self, coins: Bits<8>) {
        self.income.next = coins;
    }

    fn is_empty(&self) -> bool {
        self.coins.val() == 0
    }

    fn holds(&self) -> Bits<8> {
        self.coins.val()
    }

    fn rob(&mut self) {
        self.coins.next = 0;
    }
}

#[test]
fn a_command_that_nobody_gives_is_off() {
    let mut bench = bench!(
        { pays: Signal<In, Bit>, is_empty: Signal<Out, Bit>, coins: Signal<Out, Bits<8>>, purse: Purse },
        fn update(&mut self) {
            if self.pays.val() {
                self.purse.pay_in(5);
            }
            self.is_empty.next = self.purse.is_empty();
            self.coins.next = self.purse.holds();
        }
    );
    bench.step();
    assert!(bench.is_empty.val());
    for pays in [true, false, true, false, false] {
        bench.pays.next = pays;
        bench.step();
    }
    assert!(!bench.is_empty.val());
    assert_eq!(bench.coins.val(), 10);
}

#[test]
fn a_signal_can_pick_the_part_that_gets_a_command() {
    let mut bench = bench!(
        { payee: Signal<In, Bits<2>>, coins: Signal<Out, Bits<8>>, purses: [Purse; 4] },
        fn update(&mut self) {
            self.purses[self.payee.val()].pay_in(3);
            self.coins.next = self.purses[self.payee.val()].holds();
        }
    );
    let seen = [2, 0, 2, 3, 2].map(|payee| {
        bench.payee.next = bits(payee);
        bench.step();
        bench.coins.val().index()
    });
    assert_eq!(seen, [3, 3, 6, 3, 9]);
}

#[test]
fn a_method_cannot_assign_its_parts_register_from_outside() {
    refused!(
        { purse: Purse },
        &["`purse.coins`", "`#[command]`"],
        #[kernel]
        fn update(&mut self) {
            self.purse.rob();
            self.out.next = 0;
        }
    );
}

#[test]
fn a_part_cannot_answer_two_questions_in_one_cycle() {
    refused!(
        { #[default(Table::new((0..16).map(bits)))] table: Table<Bits<4>, 4> },
        &[file!(), "`table.address`", "call the part's method once"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = self.table.read(self.data.val()) + self.table.read(3);
        }
    );
}

#[test]
fn a_method_that_must_always_be_called_is_refused_at_its_call() {
    refused!(
        { up: Debouncer },
        &[file!(), "`up.contact`", "call its method before any `if`"],
        #[kernel]
        fn update(&mut self) {
            self.out.next = 0;
            if self.open.val() && self.up.is_pressed(self.data.val()[0]) {
                self.out.next = 1;
            }
        }
    );
}

/// Stores 42 at address 1 if `first`, and 7 at address 2 if `second`. Gives those two words.
fn words_after_writes(first: Bit, second: Bit) -> [u8; 2] {
    let mut bench = bench!(
        { wanted: Signal<In, Bits<2>>, address: Signal<In, Bits<2>>, word: Signal<Out, Bits<8>>, ram: Ram<Bits<8>, 2> },
        fn update(&mut self) {
            self.ram.write_if(self.wanted.val()[0], 1, 42);
            self.ram.write_if(self.wanted.val()[1], 2, 7);
            self.ram.read_address.next = self.address.val();
            self.word.next = self.ram.read_data.val();
        }
    );
    bench.wanted.next = cat!(second, first);
    bench.step();
    [1, 2].map(|address| {
        bench.address.next = bits(address);
        bench.step();
        bench.word.val().to_u8()
    })
}

#[test]
fn a_write_that_is_not_wanted_cancels_no_other() {
    assert_eq!(words_after_writes(true, false), [42, 0]);
    assert_eq!(words_after_writes(false, true), [0, 7]);
}

#[test]
#[should_panic(expected = "a `Ram` stores one word in a cycle")]
fn two_writes_in_one_cycle_stop_the_test() {
    words_after_writes(true, true);
}

netlist_tests!(
    a_write_that_is_not_wanted_cancels_no_other,
    a_command_that_nobody_gives_is_off,
    a_signal_can_pick_the_part_that_gets_a_command
);
