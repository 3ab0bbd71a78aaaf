//! Circuits that the printer cannot see whole, and that differ on the chip.

use super::assert_caught;
use crate::prelude::*;
use crate::testing::Bench;

/// Its Verilog slices past the top bit, which is zeros in Rust and undefined there.
#[derive(LogicBlock, Default)]
struct Undefined {
    a: Signal<In, Bits<8>>,
    offset: Signal<In, Bits<3>>,
    part: Signal<Out, Bits<8>>,
}

impl Logic for Undefined {
    fn update(&mut self) {
        self.part.next = self.a.val() >> self.offset.val();
    }

    fn connect(&mut self) {
        self.part.connect();
    }

    fn hdl(&self) -> Verilog {
        Verilog::Custom("always @* part = a[offset +: 8];".into())
    }
}

#[test]
#[ignore = "needs yosys"]
fn undefined_bits_in_a_blocks_own_verilog_are_caught() {
    assert_caught("Rust has 0x0, the netlist has 0xc0", || {
        let mut block = Bench::unclocked(Undefined::default());
        block.offset.next = 2.into();
        block.settle();
    });
}
