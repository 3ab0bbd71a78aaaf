//! Block RAM on the falling edge.
//!
//! On every die but the 1k, nextpnr 0.4 gives the read port the write port's edge, and the other way round. So a
//! block RAM comes out right with any version only if its two ports have the same edge.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The cells whose ports differ, each with the clock input that takes the rising edge.
const MIXED_CELLS: [(&str, &str); 2] = [("SB_RAM40_4KNR", "WCLK"), ("SB_RAM40_4KNW", "RCLK")];
const FALLING_CELL: &str = "SB_RAM40_4KNRNW";

/// yosys's netlist with each unused port on the edge of its block RAM's other port, if that changes anything.
pub(super) fn aligned(netlist: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut netlist: Value =
        serde_json::from_slice(netlist).context("cannot read yosys's netlist")?;
    let cells = netlist.pointer_mut("/modules/top/cells");
    let mut has_changed = false;
    for (name, cell) in cells.and_then(Value::as_object_mut).into_iter().flatten() {
        let Some((_, clock)) = MIXED_CELLS.iter().find(|(kind, _)| cell["type"] == *kind) else {
            continue;
        };
        // A constant is a string, and a net a number.
        ensure!(
            !cell["connections"][clock][0].is_number(),
            "the block RAM `{name}` is read on one edge of the clock and written on the other, which \
             nextpnr may swap: give both ports the same clock"
        );
        cell["type"] = FALLING_CELL.into();
        has_changed = true;
    }
    Ok(has_changed.then(|| netlist.to_string().into_bytes()))
}

#[test]
fn a_block_ram_that_uses_both_edges_is_refused() {
    let netlist = r#"{"modules": {"top": {"cells": {"words":
        {"type": "SB_RAM40_4KNR", "connections": {"RCLKN": [2], "WCLK": [2]}}}}}}"#;
    let error = aligned(netlist.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("`words` is read on one edge"), "{error}");
}
