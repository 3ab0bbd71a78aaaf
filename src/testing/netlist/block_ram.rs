//! The iCE40's 4-kilobit block RAM, `SB_RAM40_4K`.
//!
//! What the chip leaves undefined is made wrong here, so that a circuit which relies on it fails its test.

use super::{Reader, words};
use crate::hdl::netlist::Operation::{And, Equal, ShiftLeft, ShiftRight, Xor};
use crate::hdl::netlist::{Word, Write, ones};
use crate::hdl::yosys::{Cell, LOW};

const WIDTH: usize = 16;
/// The address bits that pick one of the 256 words. Those above pick a lane.
const WORD_ADDRESS_BITS: usize = 8;
/// Mode 0 to 3 splits a word into 1, 2, 4 or 8 interleaved lanes. These are the bits of the first lane.
const FIRST_LANE: [u64; 4] = [0xFFFF, 0x5555, 0x1111, 0x0101];
/// In each mode, the first data pin in use.
const FIRST_PIN: [u64; 4] = [0, 0, 1, 3];

struct RamPort {
    clock: Word,
    enable: Word,
    word: Word,
    lane: Word,
    mode: usize,
}

impl Reader {
    /// The register behind its outputs, which are undefined until the first read.
    pub(super) fn ram_output(&mut self, cell: &Cell, pin: &str) -> Word {
        self.hold(&cell.nets(pin), ones(WIDTH))
    }

    pub(super) fn add_ram(&mut self, cell: &Cell, output: Word) {
        let (read, write) = (
            self.port(cell, 'R', "READ_MODE"),
            self.port(cell, 'W', "WRITE_MODE"),
        );
        let pins = self.number(&cell.nets("WDATA"));
        let kept = match write.mode {
            0 => self.number(&cell.nets("MASK")),
            _ => self.level(LOW),
        };
        let (builder, name) = (&mut self.builder, cell.kind.as_str().into());
        let words = (0..16).flat_map(|part| words(cell, &format!("INIT_{part:X}")));
        let mut words = Vec::from_iter(words.map(u64::from));
        words.resize(1 << WORD_ADDRESS_BITS, 0);
        let memory = builder.memory(&name, WIDTH, &words);

        let in_lane = builder.with(Xor, kept, FIRST_LANE[write.mode]);
        let written = builder.operation(ShiftLeft, in_lane, write.lane);
        let new = builder.with(ShiftRight, pins, FIRST_PIN[write.mode]);
        let new = builder.operation(ShiftLeft, new, write.lane);
        let old = builder.read(memory, write.word);
        let differences = builder.operation(Xor, old, new);
        let flipped = builder.operation(And, differences, written);
        let data = builder.operation(Xor, old, flipped);
        let port = Write {
            clock: write.clock,
            enable: write.enable,
            address: write.word,
            data: builder.with(And, data, ones(WIDTH)),
        };
        builder.write(memory, port);

        let mut word = builder.read(memory, read.word);
        if read.clock == write.clock {
            // A bit that is read as it is written is undefined too.
            let is_same = builder.operation(Equal, read.word, write.word);
            let collides = builder.operation(And, is_same, write.enable);
            let spoiled = builder.operation(Xor, word, written);
            word = builder.choose(collides, spoiled, word);
        }
        let lane = builder.operation(ShiftRight, word, read.lane);
        let lane = builder.with(And, lane, FIRST_LANE[read.mode]);
        let pins = builder.with(ShiftLeft, lane, FIRST_PIN[read.mode]);
        let next = builder.choose(read.enable, pins, output);
        builder.clock(&name, output, read.clock, next);
    }

    fn port(&mut self, cell: &Cell, side: char, mode: &str) -> RamPort {
        let nets = |pin| cell.nets(&format!("{side}{pin}"));
        let [rising, clock_enable, enable] =
            ["CLK", "CLKE", "E"].map(|pin| self.number(&nets(pin)));
        let (address, mode) = (nets("ADDR"), words(cell, mode).next().unwrap_or(0).into());
        RamPort {
            clock: match nets("CLKN")[..] {
                [falling] => self.builder.not(self.level(falling)),
                _ => rising,
            },
            enable: self.builder.operation(And, clock_enable, enable),
            word: self.number(&address[..WORD_ADDRESS_BITS]),
            lane: self.number(&address[WORD_ADDRESS_BITS..][..mode]),
            mode,
        }
    }
}
