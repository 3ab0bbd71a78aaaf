//! The UltraPlus's large RAM, `SB_SPRAM256KA`, and its DSP block, `SB_MAC16`, as a build sets them up.

use anyhow::{Result, ensure};

use super::Reader;
use crate::hdl::netlist::Operation::{And, Multiply, Subtract, Xor};
use crate::hdl::netlist::{Word, Write, ones};
use crate::hdl::yosys::Cell;

const WIDTH: usize = 16;
const DEPTH: usize = 16_384;
/// Each bit of `MASKWREN` lets so many be written.
const BITS_IN_A_MASK: usize = 4;

impl Reader {
    /// Its contents start as ones, as all that is undefined does. So does its output, which a write spoils.
    pub(super) fn add_large_ram(&mut self, cell: &Cell, output: Word) {
        let [clock, is_selected, writes, address, data] =
            ["CLOCK", "CHIPSELECT", "WREN", "ADDRESS", "DATAIN"]
                .map(|pin| self.number(&cell.nets(pin)));
        let masks = cell
            .nets("MASKWREN")
            .into_iter()
            .flat_map(|net| [net; BITS_IN_A_MASK]);
        let written = self.number(&Vec::from_iter(masks));
        let (builder, name) = (&mut self.builder, cell.kind.as_str().into());
        let memory = builder.memory(&name, WIDTH, &vec![ones(WIDTH); DEPTH]);
        let old = builder.read(memory, address);
        let differences = builder.operation(Xor, old, data);
        let flipped = builder.operation(And, differences, written);
        let port = Write {
            clock,
            enable: builder.operation(And, is_selected, writes),
            address,
            data: builder.operation(Xor, old, flipped),
        };
        builder.write(memory, port);
        let spoiled = builder.with(Xor, output, ones(WIDTH));
        let word = builder.choose(writes, spoiled, old);
        let next = builder.choose(is_selected, word, output);
        builder.clock(&name, output, clock, next);
    }

    pub(super) fn product(&mut self, cell: &Cell) -> Result<Word> {
        ensure!(
            cell.nets("CLK").is_empty() && cell.parameters.size("TOPOUTPUT_SELECT") == 3,
            "the netlist has a DSP block that does more than multiply, which cannot be compared"
        );
        let [a, b] = ["A", "B"].map(|pin| {
            let is_signed = cell.parameters.is_set(&format!("{pin}_SIGNED"));
            let (factor, sign) = (
                self.number(&cell.nets(pin)),
                u64::from(is_signed) << (WIDTH - 1),
            );
            let moved_up = self.builder.with(Xor, factor, sign);
            self.builder.with(Subtract, moved_up, sign)
        });
        Ok(self.builder.operation(Multiply, a, b))
    }
}
