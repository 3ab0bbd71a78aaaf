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

netlist_tests!(
    a_command_that_nobody_gives_is_off,
    a_signal_can_pick_the_part_that_gets_a_command
);
