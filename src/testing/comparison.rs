//! Running a circuit's netlist in step with its Rust simulation.

use std::cell::Cell;

use anyhow::Result;
use icecade_hdl::prelude::Block;

use super::netlist::{Family, synthesize};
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
/// cycle of the clock. What the chip leaves undefined is made ones in the netlist, so that it shows against
/// Rust's zeros. A circuit with a product or a `SinglePortRam` is compared with a UP5K's netlist too. Netlists are cached.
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
fn synthesized(circuit: &mut dyn Block) -> Result<Vec<Follower>> {
    COMPARED.set(COMPARED.get() + 1);
    let mut printer = Printer::default();
    let root = printer.add(circuit, Some("top"))?;
    let verilog = printer.finish();
    let follower = |&family| {
        let netlist = synthesize(&verilog, family, &root.ports, &PortWords::of(circuit))?;
        let what = match family {
            Family::Plain => "the netlist",
            Family::UltraPlus => "the netlist for a UP5K",
        };
        Follower::new(circuit, netlist, what)
    };
    Family::all_for(&verilog).iter().map(follower).collect()
}
