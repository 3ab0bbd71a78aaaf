//! The checks that every command makes of a game or a circuit, before it does anything with it.

#[cfg(feature = "games")]
pub(crate) mod game;

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, bail};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::comparison::synthesized;
use crate::flow::payload::Mounted;
use crate::hdl::Root;
use crate::hdl::circuit::Circuit;
use crate::hdl::circuit::live::Live;
use crate::hdl::stepping::muted;
use crate::hdl::testing::Follower;

const SEED: u64 = 1;
const NETLIST_CYCLES: u64 = 50_000;
/// How long a circuit's input keeps its value, on average.
const CYCLES_PER_CHANGE: u32 = 16;

pub(crate) fn vet_circuit(circuit: &Circuit, mounted: &Mounted) -> Result<()> {
    compared(&mounted.circuit, "", "the circuit", || {
        let mut live = circuit.power_up(mounted.board.clock.hz)?;
        let comparison = synthesized(live.block_mut())?;
        shake(live, comparison)
    })
}

/// Runs `comparison` if any block has Verilog of its own, since nothing else holds that to its Rust.
/// The path `own` leads to the user's block, which messages call `whole`.
fn compared(
    root: &Root,
    own: &str,
    whole: &str,
    comparison: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if root.unseen.is_empty() {
        return Ok(());
    }
    let block = |path: &String| {
        let path = format!("{path}.");
        match path
            .strip_prefix(own)
            .unwrap_or(&path)
            .trim_end_matches('.')
        {
            "" => whole.into(),
            path => format!("`{path}`"),
        }
    };
    let blocks = root.unseen.iter().map(block).collect::<Vec<_>>().join(", ");
    at_random(comparison).with_context(|| {
        format!("the Verilog of {blocks} is not shown to do what the Rust does (mend one of them, or write a `#[kernel]`)")
    })
}

/// A kernel's own `assert!` may hold only for the inputs that its author had in mind, so it is left out.
fn at_random(trial: impl FnOnce() -> Result<()>) -> Result<()> {
    match catch_unwind(AssertUnwindSafe(|| muted(trial))) {
        Ok(outcome) => outcome,
        Err(_) => bail!("it panics under random inputs, at the line given above"),
    }
}

/// Changes a circuit's inputs at random, and compares it after each edge of the clock.
fn shake(mut circuit: Live, mut comparison: Follower) -> Result<()> {
    let mut random = StdRng::seed_from_u64(SEED);
    for _ in 0..NETLIST_CYCLES {
        for number in 0..circuit.ports().len() {
            let port = &circuit.ports()[number];
            if port.is_input && random.random_ratio(1, CYCLES_PER_CHANGE) {
                circuit.set(
                    number,
                    random.random_range(0..=u64::MAX >> (u64::BITS as usize - port.width)),
                );
            }
        }
        for high in [false, true] {
            circuit.edge(high)?;
            comparison.follow(circuit.block_mut())?;
        }
    }
    Ok(())
}
