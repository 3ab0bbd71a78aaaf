//! Running a circuit's netlist in step with its Rust simulation.

use std::cell::Cell;

use anyhow::Result;
use icecade_hdl::prelude::Block;

use super::netlist::synthesize;
use crate::hdl::testing::Follower;
use crate::hdl::testing::twin::{SUMMON, Summon};
use crate::hdl::{PortWords, Printer};

thread_local! {
    /// How many circuits have been compared on this thread.
    static COMPARED: Cell<u64> = const { Cell::new(0) };
}

/// Runs `test`, and compares each [`Bench`](super::Bench) and [`Player`](super::Player) that it
/// makes on this thread with the netlist that yosys's `synth_ice40` makes of the same circuit.
///
/// The netlist gets the same inputs, and all outputs are compared in each
/// cycle of the clock. What a block's own Verilog leaves undefined is made ones in the netlist, so that
/// it shows against Rust's zeros. Netlists are cached.
///
/// # Panics
///
/// At the first difference, with the signal and the cycle. Also if the circuit cannot be
/// printed, if yosys is missing, or if `test` ran no circuit.
#[track_caller]
pub fn with_netlist(test: impl FnOnce()) {
    /// Ends the comparing even if the test panics.
    struct Restore(Option<Summon>);
    impl Drop for Restore {
        fn drop(&mut self) {
            SUMMON.set(self.0);
        }
    }

    let _restore = Restore(SUMMON.replace(Some(synthesized)));
    let before = COMPARED.get();
    test();
    assert!(
        COMPARED.get() > before,
        "nothing was compared with a netlist: the test must run a Bench or a Player on its own thread"
    );
}

/// Follows `circuit`, which has just been powered up, with what yosys makes of it.
pub(super) fn synthesized(circuit: &mut dyn Block) -> Result<Follower> {
    COMPARED.set(COMPARED.get() + 1);
    let mut printer = Printer::default();
    let root = printer.add(circuit, Some("top"))?;
    let netlist = synthesize(&printer.finish(), &root.ports, &PortWords::of(circuit))?;
    Follower::new(circuit, netlist, "the netlist")
}
