//! A RISC-V computer: an RV32I processor, 4 KiB of RAM with a program in it, and a serial port.
//!
//! `cargo run --example computer -- flash --board icebreaker` puts it on a board, and docs/course/8-computer.md explains it.

use std::process::ExitCode;

use icecade::prelude::*;

type Word = Bits<32>;

/// Each instruction's bits 2 to 6.
const LOAD: u64 = 0b00000;
const ADD_UPPER_TO_PC: u64 = 0b00101;
const STORE: u64 = 0b01000;
const CALCULATE: u64 = 0b01100;
const LOAD_UPPER: u64 = 0b01101;
const BRANCH: u64 = 0b11000;
const JUMP_TO_REGISTER: u64 = 0b11001;
const JUMP: u64 = 0b11011;

const PROGRAM: &str = "
    01c00513  // 00        li   a0, 0x1c     the place of the text
    00054583  // 04  next: lbu  a1, 0(a0)
    00058063  // 08        beqz a1, .        a zero ends it
    feb00fa3  // 0c        sb   a1, -1(zero) to the serial port
    00150513  // 10        addi a0, a0, 1
    ff1ff06f  // 14        j    next
    @7 6c6c6548 52202c6f 2d435349 000a2156  // 1c  Hello, RISC-V!
";

fn main() -> ExitCode {
    icecade::main_with_circuit("computer", || Computer::running(HexFile(PROGRAM)))
}

#[derive(LogicBlock, Default)]
struct Computer {
    clock: Signal<In, Clock>,
    uart_tx: Signal<Out, Bit>,
    cpu: Processor,
    memory: Ram<Word, 10, 4>,
    port: UartTx,
}

impl Computer {
    fn running(program: impl Contents<Word>) -> Self {
        Self {
            memory: Ram::skipping_collisions().holding(program),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Computer {
    fn update(&mut self) {
        let (address, data) = (self.cpu.address.val(), self.cpu.write_data.val());
        let bytes = self.cpu.write_bytes.val();
        // Every address with its top bit set is the serial port.
        let sends = address[31] && bytes.any();
        self.memory.read_address.next = address[2..12];
        self.memory
            .write_bytes(if sends { 0 } else { bytes }, address[2..12], data);
        if sends {
            self.port.send(data[0..8]);
        }
        self.cpu.read_data.next = self.memory.read_data.val();
        self.cpu.wait.next = !self.port.ready.val();
        self.uart_tx.next = self.port.line.val();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Fetch,
    Decode,
    Choose,
    Execute,
    Load,
}

#[derive(LogicBlock, SmartDefault)]
struct Processor {
    clock: Signal<In, Clock>,
    address: Signal<Out, Word>,
    /// The word at the last cycle's address.
    read_data: Signal<In, Word>,
    write_data: Signal<Out, Word>,
    write_bytes: Signal<Out, Bits<4>>,
    /// Holds the next instruction back.
    wait: Signal<In, Bit>,
    step: Reg<Step>,
    pc: Reg<Word>,
    instruction: Reg<Word>,
    a: Reg<Word>,
    operand: Reg<Word>,
    /// Where a jump or a branch leads.
    near: Reg<Word>,
    /// A RAM reads one word in a cycle, so each operand has a copy of the 32 registers.
    #[default([Ram::skipping_collisions(), Ram::skipping_collisions()])]
    registers: [Ram<Word, 5>; 2],
}

#[kernel]
impl Logic for Processor {
    fn update(&mut self) {
        let (step, pc, word) = (self.step.val(), self.pc.val(), self.instruction.val());
        let (opcode, target, function) = (word[2..7], word[7..12], word[12..15]);
        let (a, operand) = (self.a.val(), self.operand.val());
        let b = self.registers[1].read_data.val();
        let (sum, near) = (a + operand, self.near.val());
        let (is_below, is_less) = (a < operand, (a as Signed<32>) < operand as Signed<32>);

        self.near.next = pc + distance(word);
        self.a.next = self.registers[0].read_data.val();
        self.operand.next = match opcode {
            CALCULATE | BRANCH => b,
            STORE => cat!(word[25..32], target).sign_extend(),
            _ => word[20..32].sign_extend(),
        };
        let result = match opcode {
            LOAD => loaded(self.read_data.val(), sum[0..2], function),
            LOAD_UPPER => word & 0xFFFF_F000,
            ADD_UPPER_TO_PC => near,
            JUMP | JUMP_TO_REGISTER => pc + 4,
            _ => match function {
                0 if word[30] && opcode == CALCULATE => a - operand,
                0 => sum,
                1 => a << operand[0..5],
                2 => is_less as Word,
                3 => is_below as Word,
                4 => a ^ operand,
                5 => (cat!(word[30] && a[31], a) as Signed<33> >> operand[0..5]) as Word,
                6 => a | operand,
                _ => a & operand,
            },
        };
        let holds = match function[1..3] {
            0 => a == operand,
            2 => is_less,
            _ => is_below,
        };

        self.step.next = match step {
            Step::Fetch if self.wait.val() => Step::Fetch,
            Step::Fetch => Step::Decode,
            Step::Decode => Step::Choose,
            Step::Choose => Step::Execute,
            Step::Execute if opcode == LOAD => Step::Load,
            _ => Step::Fetch,
        };
        if step == Step::Decode {
            self.instruction.next = self.read_data.val();
        }
        if step == Step::Execute {
            self.pc.next = match opcode {
                JUMP => near,
                BRANCH if holds != function[0] => near,
                JUMP_TO_REGISTER => sum & !1,
                _ => pc + 4,
            };
        }

        // `fence`, `ecall` and `ebreak` name register 0, and so do nothing.
        let ends = step
            == if opcode == LOAD {
                Step::Load
            } else {
                Step::Execute
            };
        let writes = ends && opcode != STORE && opcode != BRANCH && target != 0;
        let coming = self.instruction.next;
        self.registers[0].read_address.next = coming[15..20];
        self.registers[1].read_address.next = coming[20..25];
        self.registers[0].write_if(writes, target, result);
        self.registers[1].write_if(writes, target, result);

        let (bytes, data): (Bits<4>, Word) = match function {
            0 => (0b0001, cat!([b[0..8]; 4])),
            1 => (0b0011, cat!([b[0..16]; 2])),
            _ => (0b1111, b),
        };
        let stores = step == Step::Execute && opcode == STORE;
        self.address.next = if step == Step::Fetch { pc } else { sum };
        self.write_bytes.next = if stores { bytes << sum[0..2] } else { 0 };
        self.write_data.next = data;
    }
}

/// From the program counter, for the instructions that count from there.
#[kernel]
fn distance(word: Word) -> Word {
    match word[2..7] {
        JUMP => cat!(word[31], word[12..20], word[20], word[21..31], false).sign_extend(),
        BRANCH => cat!(word[31], word[7], word[25..31], word[8..12], false).sign_extend(),
        _ => word & 0xFFFF_F000,
    }
}

/// The part of `word` that a load wants.
#[kernel]
fn loaded(word: Word, place: Bits<2>, function: Bits<3>) -> Word {
    let half = if place[1] { word[16..32] } else { word[0..16] };
    let byte = if place[0] { half[8..16] } else { half[0..8] };
    match function {
        0 => byte.sign_extend(),
        1 => half.sign_extend(),
        4 => byte.zero_extend(),
        5 => half.zero_extend(),
        _ => word,
    }
}

#[cfg(test)]
mod tests {
    use icecade::prelude::*;
    use icecade::testing::{Bench, netlist_tests};

    use super::{Computer, Step};

    const MEMORY_BYTES: usize = 4096;
    /// Stores go to the bytes from here to `DATA_END`, and so leave the program alone.
    const DATA: u32 = 0x700;
    const DATA_END: u32 = 0x740;
    const INSTRUCTIONS: usize = 300;
    const PROGRAMS: u64 = 60;

    /// What the standard says that each instruction does.
    struct Model {
        pc: u32,
        registers: [u32; 32],
        memory: Vec<u8>,
    }

    impl Model {
        fn load(&self, address: u32, bytes: usize) -> u32 {
            let bytes = &self.memory[address as usize..][..bytes];
            bytes
                .iter()
                .rfold(0, |high, &byte| high << 8 | u32::from(byte))
        }

        /// Runs one instruction, and gives the register that it has written, with its value.
        fn step(&mut self) -> Option<(u32, u32)> {
            let (pc, word) = (self.pc, self.load(self.pc, 4));
            let field = |low: u32, width: u32| word >> low & ((1 << width) - 1);
            let signed =
                |value: u32, width: u32| ((value << (32 - width)) as i32 >> (32 - width)) as u32;
            let [a, b] = [15, 20].map(|low| self.registers[field(low, 5) as usize]);
            let (function, number, upper) =
                (field(12, 3), signed(field(20, 12), 12), word & !0xFFF);
            let (bytes, opcode) = (1 << (function & 3), field(0, 7));
            self.pc += 4;
            let result = match opcode {
                0x37 => upper,
                0x17 => pc.wrapping_add(upper),
                0x6F => {
                    let distance = field(31, 1) << 20
                        | field(12, 8) << 12
                        | field(20, 1) << 11
                        | field(21, 10) << 1;
                    std::mem::replace(&mut self.pc, pc.wrapping_add(signed(distance, 21)))
                }
                0x67 => std::mem::replace(&mut self.pc, a.wrapping_add(number) & !1),
                0x63 => {
                    let distance = field(31, 1) << 12
                        | field(7, 1) << 11
                        | field(25, 6) << 5
                        | field(8, 4) << 1;
                    let tests = [a == b, false, (a as i32) < b as i32, a < b];
                    if tests[function as usize / 2] != (function & 1 == 1) {
                        self.pc = pc.wrapping_add(signed(distance, 13));
                    }
                    return None;
                }
                0x03 if function < 4 => {
                    signed(self.load(a.wrapping_add(number), bytes), 8 * bytes as u32)
                }
                0x03 => self.load(a.wrapping_add(number), bytes),
                0x23 => {
                    let address = a.wrapping_add(signed(field(25, 7) << 5 | field(7, 5), 12));
                    self.memory[address as usize..][..bytes]
                        .copy_from_slice(&b.to_le_bytes()[..bytes]);
                    return None;
                }
                0x13 | 0x33 => {
                    let b = if opcode == 0x13 { number } else { b };
                    match (function, field(30, 1)) {
                        (0, 1) if opcode == 0x33 => a.wrapping_sub(b),
                        (0, _) => a.wrapping_add(b),
                        (1, _) => a.wrapping_shl(b),
                        (2, _) => ((a as i32) < b as i32).into(),
                        (3, _) => (a < b).into(),
                        (4, _) => a ^ b,
                        (5, 0) => a.wrapping_shr(b),
                        (5, _) => (a as i32).wrapping_shr(b) as u32,
                        (6, _) => a | b,
                        _ => a & b,
                    }
                }
                _ => return None,
            };
            let target = Some(field(7, 5)).filter(|&target| target != 0)?;
            self.registers[target as usize] = result;
            Some((target, result))
        }
    }

    /// Xorshift.
    struct Dice(u64);

    impl Dice {
        fn below(&mut self, limit: u32) -> u32 {
            self.0 ^= self.0 << 13;
            self.0 ^= self.0 >> 7;
            self.0 ^= self.0 << 17;
            (self.0 >> 24) as u32 % limit
        }

        fn one_of(&mut self, choices: &[u32]) -> u32 {
            choices[self.below(choices.len() as u32) as usize]
        }

        /// Any instruction, with a target and an address that are in bounds. Register 31 points at `DATA_END`.
        fn instruction(&mut self) -> u32 {
            let [a, b, target] = [15, 20, 7].map(|low| self.below(31) << low);
            let (function, noise, pointer) = (self.below(8), self.below(u32::MAX), 31 << 15);
            let (width, alternative) = (self.below(3), self.below(2) << 30);
            let back =
                (self.below(DATA_END - DATA) >> width << width).wrapping_sub(DATA_END - DATA);
            let landing = 4 * (2 + self.below(INSTRUCTIONS as u32));
            match self.below(16) {
                0 => noise & !0xFFF | target | 0x37,
                1 => noise & !0xFFF | target | 0x17,
                2 => self.one_of(&[0x0080_0000, 0x0100_0000, 0xFF9F_F000]) | target | 0x6F,
                3 => {
                    (landing | self.below(2)).wrapping_sub(DATA_END) << 20 | pointer | target | 0x67
                }
                4 | 5 => {
                    let distance = self.one_of(&[0x0000_0400, 0x0200_0600, 0xFE00_0C80]);
                    distance
                        | a
                        | self.one_of(&[b, b, a << 5])
                        | self.one_of(&[0, 1, 4, 5, 6, 7]) << 12
                        | 0x63
                }
                6 | 7 => {
                    back << 20
                        | pointer
                        | (width | if width < 2 { function & 4 } else { 0 }) << 12
                        | target
                        | 0x03
                }
                8 | 9 => back >> 5 << 25 | (back & 31) << 7 | pointer | b | width << 12 | 0x23,
                10 => self.one_of(&[0x0FF0_000F, 0x0000_0073, 0x0010_0073]),
                11 if function & 3 == 1 => {
                    alternative & function << 28
                        | self.below(32) << 20
                        | a
                        | function << 12
                        | target
                        | 0x13
                }
                11 | 12 if function & 3 != 1 => noise << 20 | a | function << 12 | target | 0x13,
                _ if function == 0 || function == 5 => {
                    alternative | a | b | function << 12 | target | 0x33
                }
                _ => a | b | function << 12 | target | 0x33,
            }
        }
    }

    #[test]
    fn every_instruction_does_what_the_model_does() {
        let mut kinds = std::collections::BTreeSet::new();
        for seed in 1..=PROGRAMS {
            let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
            // It sets the pointer, and gives every other register a value.
            let mut program = vec![DATA_END << 20 | 31 << 7 | 0x13];
            program
                .extend((1..31).map(|target| dice.below(u32::MAX) & !0xFFF | target << 7 | 0x37));
            program.extend((0..INSTRUCTIONS).map(|_| dice.instruction()));
            let mut memory = Vec::from_iter(program.iter().flat_map(|word| word.to_le_bytes()));
            memory.resize(MEMORY_BYTES, 0);

            let mut computer =
                Bench::new(Computer::running(BinaryFile(&memory)), |it| &mut it.clock);
            let mut model = Model {
                pc: 0,
                registers: [0; 32],
                memory,
            };
            for _ in 0..INSTRUCTIONS {
                if model.pc as usize >= 4 * program.len() {
                    break;
                }
                let (word, mut written) = (model.load(model.pc, 4), None);
                computer.step();
                while computer.cpu.step.val() != Step::Fetch {
                    let copy = &computer.cpu.registers[0];
                    if copy.write.val() {
                        written = Some((
                            copy.write_address.val().to_u32(),
                            copy.write_data.val().to_u32(),
                        ));
                    }
                    computer.step();
                }
                assert_eq!(written, model.step(), "{word:08x} with seed {seed}");
                assert_eq!(
                    computer.cpu.pc.val().to_u32(),
                    model.pc,
                    "{word:08x} with seed {seed}"
                );
                kinds.insert(kind_of(word));
            }
        }
        assert_eq!(kinds.len(), 40, "RV32I has so many instructions");
    }

    /// The bits that say which instruction it is.
    fn kind_of(word: u32) -> u32 {
        match (word & 0x7F, word >> 12 & 7) {
            (0x37 | 0x17 | 0x6F, _) => word & 0x7F,
            (0x73, _) => word,
            (0x33, _) | (0x13, 5) => word & 0x4000_707F,
            _ => word & 0x707F,
        }
    }

    #[test]
    fn the_program_sends_its_first_letter() {
        let computer = Computer::running(HexFile(super::PROGRAM));
        let mut computer = Bench::new(computer, |it| &mut it.clock);
        computer.steps(16);
        assert!(computer.port.send.val());
        assert_eq!(computer.port.data.val(), u64::from(b'H'));
        computer.steps(5000);
    }

    netlist_tests!(the_program_sends_its_first_letter);
}
