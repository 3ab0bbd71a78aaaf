//! Circuits with nothing wrong, which between them use each kind of port and of cell.

use icecade_macros::{LogicState, LogicStruct, kernel};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rust_hdl::prelude::*;

use crate::testing::{Bench, netlist_tests};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Operation {
    Keep,
    Add,
    Clear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Order {
    amount: Bits<40>,
    operation: Operation,
}

#[derive(LogicInterface, Default)]
struct Ports {
    clock: Signal<In, Clock>,
    order: Signal<In, Order>,
    total: Signal<Out, Bits<40>>,
    last_operation: Signal<Out, Operation>,
}

#[derive(LogicBlock, Default)]
struct Accumulator {
    io: Ports,
    total: DFF<Bits<40>>,
    last_operation: DFF<Operation>,
}

impl Logic for Accumulator {
    #[kernel]
    fn update(&mut self) {
        self.total.clock.next = self.io.clock.val();
        self.last_operation.clock.next = self.io.clock.val();
        self.total.d.next = self.total.q.val();
        self.last_operation.d.next = self.io.order.val().operation;
        if self.io.order.val().operation == Operation::Add {
            self.total.d.next = self.total.q.val() + self.io.order.val().amount;
        } else if self.io.order.val().operation == Operation::Clear {
            self.total.d.next = 0x5555.into();
        }
        self.io.total.next = self.total.q.val();
        self.io.last_operation.next = self.last_operation.q.val();
    }
}

#[test]
fn ports_may_be_interfaces_structs_enums_and_wide() {
    let mut random = StdRng::seed_from_u64(1);
    let mut block = Bench::new(Accumulator::default(), |block| &mut block.io.clock);
    let mut total = 0;
    for _ in 0..1000 {
        let amount = random.random_range(0..1_u64 << 40);
        let operation;
        (operation, total) = match random.random_range(0..8) {
            0 => (Operation::Clear, 0x5555),
            1 => (Operation::Keep, total),
            _ => (Operation::Add, (total + amount) % (1 << 40)),
        };
        block.io.order.next = Order {
            amount: amount.into(),
            operation,
        };
        block.step();
        assert_eq!(block.io.total.val(), total);
        assert_eq!(block.io.last_operation.val(), operation);
    }
}

#[derive(LogicBlock)]
struct Memory<const WIDTH: usize, const ADDRESS_BITS: usize> {
    clock: Signal<In, Clock>,
    read_address: Signal<In, Bits<ADDRESS_BITS>>,
    read_data: Signal<Out, Bits<WIDTH>>,
    write_address: Signal<In, Bits<ADDRESS_BITS>>,
    write_data: Signal<In, Bits<WIDTH>>,
    write_enable: Signal<In, bool>,
    ram: RAM<Bits<WIDTH>, ADDRESS_BITS>,
}

impl<const WIDTH: usize, const ADDRESS_BITS: usize> Logic for Memory<WIDTH, ADDRESS_BITS> {
    #[kernel]
    fn update(&mut self) {
        self.ram.read_clock.next = self.clock.val();
        self.ram.write_clock.next = self.clock.val();
        self.ram.read_address.next = self.read_address.val();
        self.ram.write_address.next = self.write_address.val();
        self.ram.write_data.next = self.write_data.val();
        self.ram.write_enable.next = self.write_enable.val();
        self.read_data.next = self.ram.read_data.val();
    }
}

fn read_and_write_at_random<const WIDTH: usize, const ADDRESS_BITS: usize>() {
    let mut random = StdRng::seed_from_u64(2);
    let mut draw = |bits: usize| random.random_range(0..1_u64 << bits);
    let mut words: Vec<u64> = (0..1 << ADDRESS_BITS).map(|_| draw(WIDTH)).collect();
    let contents = (0_u64..)
        .zip(&words)
        .map(|(address, &word)| (address.into(), word.into()));
    let memory = Memory::<WIDTH, ADDRESS_BITS> {
        clock: Signal::default(),
        read_address: Signal::default(),
        read_data: Signal::default(),
        write_address: Signal::default(),
        write_data: Signal::default(),
        write_enable: Signal::default(),
        ram: RAM::new(contents.collect()),
    };
    let mut memory = Bench::new(memory, |memory| &mut memory.clock);
    for _ in 0..10_000 {
        let (read_address, write_address) = (draw(ADDRESS_BITS), draw(ADDRESS_BITS));
        let (word, writes) = (draw(WIDTH), draw(1) == 1);
        memory.read_address.next = read_address.into();
        memory.write_address.next = write_address.into();
        memory.write_data.next = word.into();
        memory.write_enable.next = writes;
        memory.step();
        assert_eq!(memory.read_data.val(), words[read_address as usize]);
        if writes {
            words[write_address as usize] = word;
        }
    }
}

#[test]
fn block_rams_of_every_shape_keep_their_words() {
    read_and_write_at_random::<16, 8>();
    read_and_write_at_random::<8, 9>();
    read_and_write_at_random::<4, 10>();
    read_and_write_at_random::<2, 11>();
}

netlist_tests!(
    ports_may_be_interfaces_structs_enums_and_wide,
    block_rams_of_every_shape_keep_their_words,
);
