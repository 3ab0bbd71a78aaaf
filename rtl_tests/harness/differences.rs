//! A circuit that differs on the chip, since its Verilog has made yosys a false promise.

use super::assert_caught;
use crate::prelude::*;
use crate::testing::Bench;

/// The word at address 0 is always 0, unless it is read while it is written.
#[verilog("careless_ram.v", module = "careless_ram")]
pub(super) struct CarelessRam {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<8>>,
    pub read_address: Signal<In, Bits<8>>,
    pub is_wrong: Signal<Out, Bit>,
}

#[test]
#[ignore = "needs yosys"]
fn the_netlists_block_ram_gives_a_wrong_word_in_a_collision() {
    assert_caught("`is_wrong` differs in cycle 3", || {
        let mut ram = Bench::new(CarelessRam::default(), |block| &mut block.clock);
        for (write, address) in [(false, 0), (true, 1), (true, 0)] {
            (ram.write.next, ram.write_address.next) = (write, bits(address));
            ram.step();
            assert!(!ram.is_wrong.val());
        }
    });
}
