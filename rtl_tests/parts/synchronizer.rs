use rust_hdl::prelude::*;

use crate::hdl::parts::synchronizer::Synchronizer;
use crate::testing::{Bench, netlist_tests};

#[test]
fn a_level_passes_two_registers() {
    let mut synchronizer = Bench::new(Synchronizer::<Bits<6>>::default(), |block| &mut block.clock);
    for level in 1..64 {
        synchronizer.pins.next = bits(level);
        synchronizer.step();
        assert_eq!(synchronizer.levels.val(), level - 1);
    }
}

netlist_tests!(a_level_passes_two_registers);
