//! A processor for RV32I, but for its loads and stores of less than a word. It has a ROM, a RAM, LEDs and a UART.

use icecade::prelude::*;

use super::program;

pub const LOAD: u64 = 0b000_0011;
pub const IMMEDIATE: u64 = 0b001_0011;
pub const AUIPC: u64 = 0b001_0111;
pub const STORE: u64 = 0b010_0011;
pub const REGISTER: u64 = 0b011_0011;
pub const LUI: u64 = 0b011_0111;
pub const BRANCH: u64 = 0b110_0011;
pub const JALR: u64 = 0b110_0111;
pub const JAL: u64 = 0b110_1111;

pub const LED_ADDRESS: u64 = 0x400;
/// Reads 1 if the UART can take a byte.
pub const UART_ADDRESS: u64 = 0x404;
const SIGN: u64 = 1 << 31;

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Fetch,
    Decode,
    Execute,
    Load,
}

#[derive(LogicBlock, SmartDefault)]
pub struct Processor {
    clock: Signal<In, Clock>,
    led: Reg<Bits<8>, Out>,
    uart_tx: Signal<Out, Bit>,
    state: Reg<State>,
    pc: Reg<Bits<32>>,
    instruction: Reg<Bits<32>>,
    #[default(Rom::new(program::sorting()))]
    rom: Rom<Bits<32>, 8>,
    ram: Ram<Bits<32>, 8>,
    /// Two copies of the registers, since a block RAM has one port to read from.
    first: Ram<Bits<32>, 5>,
    second: Ram<Bits<32>, 5>,
    uart: UartTx,
}

#[kernel]
impl Logic for Processor {
    fn update(&mut self) {
        let pc = self.pc.val();
        let word = self.instruction.val();
        let opcode = word[0..7];
        let a = self.first.read_data.val();
        let b = self.second.read_data.val();
        let immediate = self.immediate();
        let address = a + immediate;

        self.rom.address.next = pc[2..10];
        self.first.read_address.next = self.rom.data.val()[15..20];
        self.second.read_address.next = self.rom.data.val()[20..25];
        self.ram.read_address.next = address[2..10];
        self.ram.write_address.next = address[2..10];
        self.ram.write_data.next = b;
        self.uart.data.next = b[0..8];

        let mut result: Bits<32> = 0;
        let mut has_result = false;
        match self.state.val() {
            State::Fetch => self.state.next = State::Decode,
            State::Decode => {
                self.instruction.next = self.rom.data.val();
                self.state.next = State::Execute;
            }
            State::Execute => {
                self.state.next = State::Fetch;
                self.pc.next = pc + 4;
                has_result = opcode != BRANCH && opcode != STORE && opcode != LOAD;
                match opcode {
                    REGISTER => result = self.alu(a, b),
                    IMMEDIATE => result = self.alu(a, immediate),
                    LUI => result = immediate,
                    AUIPC => result = pc + immediate,
                    JAL | JALR => {
                        result = pc + 4;
                        self.pc.next = if opcode == JAL {
                            pc + immediate
                        } else {
                            address
                        };
                    }
                    BRANCH if self.branches(a, b) => self.pc.next = pc + immediate,
                    LOAD => self.state.next = State::Load,
                    STORE if address == LED_ADDRESS => self.led.next = b[0..8],
                    STORE if address == UART_ADDRESS => self.uart.send.next = true,
                    STORE => self.ram.write.next = true,
                    _ => {}
                }
            }
            State::Load => {
                self.state.next = State::Fetch;
                has_result = true;
                result = self.ram.read_data.val();
                if address == UART_ADDRESS {
                    result = if self.uart.ready.val() { 1 } else { 0 };
                }
            }
        }

        let target = word[7..12];
        self.first
            .write_if(has_result && target != 0, target, result);
        self.second
            .write_if(has_result && target != 0, target, result);
        self.uart_tx.next = self.uart.line.val();
    }
}

#[kernel]
impl Processor {
    fn immediate(&self) -> Bits<32> {
        let word = self.instruction.val();
        let sign: Bits<32> = if word[31] { Bits::mask() } else { 0 };
        match word[0..7] {
            LUI | AUIPC => word & 0xFFFF_F000,
            STORE => sign << 12 | (word >> 20) & 0xFE0 | (word >> 7) & 0x1F,
            BRANCH => sign << 12 | (word << 4) & 0x800 | (word >> 20) & 0x7E0 | (word >> 7) & 0x1E,
            JAL => sign << 20 | word & 0xF_F000 | (word >> 9) & 0x800 | (word >> 20) & 0x7FE,
            _ => sign << 12 | word >> 20,
        }
    }

    fn alu(&self, a: Bits<32>, b: Bits<32>) -> Bits<32> {
        let word = self.instruction.val();
        let is_variant = word[30];
        let places = b[0..5];
        match word[12..15] {
            0 if is_variant && word[0..7] == REGISTER => a - b,
            0 => a + b,
            1 => a << places,
            2 if a ^ SIGN < b ^ SIGN => 1,
            3 if a < b => 1,
            2 | 3 => 0,
            4 => a ^ b,
            5 if is_variant && a[31] => !(!a >> places),
            5 => a >> places,
            6 => a | b,
            _ => a & b,
        }
    }

    fn branches(&self, a: Bits<32>, b: Bits<32>) -> bool {
        let word = self.instruction.val();
        let holds = match word[13..15] {
            0 => a == b,
            2 => a ^ SIGN < b ^ SIGN,
            _ => a < b,
        };
        holds != word[12]
    }
}
