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
    led: Signal<Out, Bits<8>>,
    uart_tx: Signal<Out, Bit>,
    state: DFF<State>,
    pc: DFF<Bits<32>>,
    instruction: DFF<Bits<32>>,
    lit: DFF<Bits<8>>,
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
        dff_setup!(self, clock, state, pc, instruction, lit);
        clock!(self, clock, rom, ram, first, second, uart);
        let pc = self.pc.q.val();
        let word = self.instruction.q.val();
        let opcode = word.get_bits::<7>(0);
        let a = self.first.read_data.val();
        let b = self.second.read_data.val();
        let immediate = self.immediate();
        let address = a + immediate;

        self.rom.address.next = pc.get_bits::<8>(2);
        self.first.read_address.next = self.rom.data.val().get_bits::<5>(15);
        self.second.read_address.next = self.rom.data.val().get_bits::<5>(20);
        self.ram.read_address.next = address.get_bits::<8>(2);
        self.ram.write_address.next = address.get_bits::<8>(2);
        self.ram.write_data.next = b;
        self.ram.write.next = false;
        self.uart.data.next = b.get_bits::<8>(0);
        self.uart.send.next = false;

        let mut result: Bits<32> = 0.into();
        let mut has_result = false;
        match self.state.q.val() {
            State::Fetch => self.state.d.next = State::Decode,
            State::Decode => {
                self.instruction.d.next = self.rom.data.val();
                self.state.d.next = State::Execute;
            }
            State::Execute => {
                self.state.d.next = State::Fetch;
                self.pc.d.next = pc + 4;
                has_result = opcode != BRANCH && opcode != STORE && opcode != LOAD;
                match opcode.to_u64() {
                    REGISTER => result = self.alu(a, b),
                    IMMEDIATE => result = self.alu(a, immediate),
                    LUI => result = immediate,
                    AUIPC => result = pc + immediate,
                    JAL | JALR => {
                        result = pc + 4;
                        self.pc.d.next = if opcode == JAL {
                            pc + immediate
                        } else {
                            address
                        };
                    }
                    BRANCH if self.branches(a, b) => self.pc.d.next = pc + immediate,
                    LOAD => self.state.d.next = State::Load,
                    STORE if address == LED_ADDRESS => self.lit.d.next = b.get_bits::<8>(0),
                    STORE if address == UART_ADDRESS => self.uart.send.next = true,
                    STORE => self.ram.write.next = true,
                    _ => {}
                }
            }
            State::Load => {
                self.state.d.next = State::Fetch;
                has_result = true;
                result = self.ram.read_data.val();
                if address == UART_ADDRESS {
                    result = if self.uart.ready.val() {
                        1.into()
                    } else {
                        0.into()
                    };
                }
            }
        }

        let target = word.get_bits::<5>(7);
        self.first.write.next = has_result && target != 0;
        self.first.write_address.next = target;
        self.first.write_data.next = result;
        self.second.write.next = has_result && target != 0;
        self.second.write_address.next = target;
        self.second.write_data.next = result;
        self.led.next = self.lit.q.val();
        self.uart_tx.next = self.uart.line.val();
    }
}

#[kernel]
impl Processor {
    fn immediate(&self) -> Bits<32> {
        let word = self.instruction.q.val();
        let sign: Bits<32> = if word.get_bit(31) {
            Bits::mask()
        } else {
            0.into()
        };
        match word.get_bits::<7>(0).to_u64() {
            LUI | AUIPC => word & 0xFFFF_F000,
            STORE => sign << 12 | (word >> 20) & 0xFE0 | (word >> 7) & 0x1F,
            BRANCH => sign << 12 | (word << 4) & 0x800 | (word >> 20) & 0x7E0 | (word >> 7) & 0x1E,
            JAL => sign << 20 | word & 0xF_F000 | (word >> 9) & 0x800 | (word >> 20) & 0x7FE,
            _ => sign << 12 | word >> 20,
        }
    }

    fn alu(&self, a: Bits<32>, b: Bits<32>) -> Bits<32> {
        let word = self.instruction.q.val();
        let is_variant = word.get_bit(30);
        let places = b.get_bits::<5>(0);
        match word.get_bits::<3>(12).index() {
            0 if is_variant && word.get_bits::<7>(0) == REGISTER => a - b,
            0 => a + b,
            1 => a << places,
            2 if a ^ SIGN < b ^ SIGN => 1.into(),
            3 if a < b => 1.into(),
            2 | 3 => 0.into(),
            4 => a ^ b,
            5 if is_variant && a.get_bit(31) => !(!a >> places),
            5 => a >> places,
            6 => a | b,
            _ => a & b,
        }
    }

    fn branches(&self, a: Bits<32>, b: Bits<32>) -> bool {
        let word = self.instruction.q.val();
        let holds = match word.get_bits::<2>(13).index() {
            0 => a == b,
            2 => a ^ SIGN < b ^ SIGN,
            _ => a < b,
        };
        holds != word.get_bit(12)
    }
}
