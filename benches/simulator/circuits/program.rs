//! The processor's program, and as much of an assembler as it needs.

use icecade::prelude::*;

use super::processor::{
    BRANCH, IMMEDIATE, JAL, LED_ADDRESS, LOAD, LUI, REGISTER, STORE, UART_ADDRESS,
};

const LIST_BYTES: i64 = 4 * 32;

// Registers.
const ZERO: u64 = 0;
const SEED: u64 = 1;
const PLACE: u64 = 2;
const END: u64 = 3;
const LOW: u64 = 4;
const HIGH: u64 = 5;

// Functions of the ALU, and of a branch.
const ADD: u64 = 0;
const SHIFT_LEFT: u64 = 1;
const XOR: u64 = 4;
const SHIFT_RIGHT: u64 = 5;
const AND: u64 = 7;
const EQUAL: u64 = 0;
const UNEQUAL: u64 = 1;
const LESS: u64 = 4;
const WORD: u64 = 2;

/// For ever: fills a list with random numbers, sorts it by bubbles, shows its first, and sends a character if it can.
pub fn sorting() -> Vec<Bits<32>> {
    let mut code = Code::default();
    code.put(LUI, [SEED, 0, 0, 0], 0x2545_F000);

    let again = code.here();
    code.immediate(ADD, END, ZERO, LIST_BYTES - 4);
    code.immediate(ADD, PLACE, ZERO, LIST_BYTES);
    let fill = code.here();
    for (shift, places) in [(SHIFT_LEFT, 13), (SHIFT_RIGHT, 17), (SHIFT_LEFT, 5)] {
        code.immediate(shift, LOW, SEED, places);
        code.put(REGISTER, [SEED, XOR, SEED, LOW], 0);
    }
    code.immediate(ADD, PLACE, PLACE, -4);
    code.store(SEED, PLACE, 0);
    code.branch(UNEQUAL, PLACE, ZERO, fill);

    let pass = code.here();
    code.immediate(ADD, PLACE, ZERO, 0);
    let compare = code.here();
    code.load(LOW, PLACE, 0);
    code.load(HIGH, PLACE, 4);
    code.branch(LESS, LOW, HIGH, code.here() + 3 * 4);
    code.store(HIGH, PLACE, 0);
    code.store(LOW, PLACE, 4);
    code.immediate(ADD, PLACE, PLACE, 4);
    code.branch(UNEQUAL, PLACE, END, compare);
    code.immediate(ADD, END, END, -4);
    code.branch(UNEQUAL, END, ZERO, pass);

    code.load(LOW, ZERO, 0);
    code.store(LOW, ZERO, LED_ADDRESS as i64);
    code.load(HIGH, ZERO, UART_ADDRESS as i64);
    code.branch(EQUAL, HIGH, ZERO, again);
    // A letter, or one time in 16 the end of the line.
    code.immediate(AND, LOW, LOW, 15);
    code.immediate(ADD, HIGH, ZERO, b'\n'.into());
    code.branch(EQUAL, LOW, ZERO, code.here() + 2 * 4);
    code.immediate(ADD, HIGH, LOW, b'a'.into());
    code.store(HIGH, ZERO, UART_ADDRESS as i64);
    code.jump(again);
    code.words
}

#[derive(Default)]
struct Code {
    words: Vec<Bits<32>>,
}

impl Code {
    fn here(&self) -> i64 {
        4 * self.words.len() as i64
    }

    fn put(&mut self, opcode: u64, [target, function, first, second]: [u64; 4], rest: i64) {
        let fields = opcode | target << 7 | function << 12 | first << 15 | second << 20;
        self.words.push(bits(fields | u64::from(rest as u32)));
    }

    fn immediate(&mut self, function: u64, target: u64, source: u64, number: i64) {
        self.put(IMMEDIATE, [target, function, source, 0], number << 20);
    }

    fn load(&mut self, target: u64, base: u64, offset: i64) {
        self.put(LOAD, [target, WORD, base, 0], offset << 20);
    }

    fn store(&mut self, source: u64, base: u64, offset: i64) {
        let rest = (offset >> 5) << 25 | (offset & 0x1F) << 7;
        self.put(STORE, [0, WORD, base, source], rest);
    }

    fn branch(&mut self, function: u64, first: u64, second: u64, to: i64) {
        let by = to - self.here();
        let rest = (by >> 12) << 31 | (by & 0x7E0) << 20 | (by & 0x1E) << 7 | (by & 0x800) >> 4;
        self.put(BRANCH, [0, function, first, second], rest);
    }

    fn jump(&mut self, to: i64) {
        let by = to - self.here();
        let rest = (by >> 20) << 31 | (by & 0x7FE) << 20 | (by & 0x800) << 9 | by & 0xF_F000;
        self.put(JAL, [ZERO, 0, 0, 0], rest);
    }
}
