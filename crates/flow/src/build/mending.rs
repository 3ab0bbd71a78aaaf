//! Two changes to yosys's netlist, without which nextpnr would get it wrong.
//!
//! On every die but the 1k, nextpnr 0.4 gives a block RAM's read port the write port's edge, and the other way round. So a
//! block RAM comes out right with any version only if its two ports have the same edge.
//!
//! It also times a DSP block as if that were a register. With its clock tied low, the paths to it and from it are at
//! least reported apart from all others, and `timing` adds them up.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::hdl::yosys::Module;

/// The cells whose ports differ, each with the clock input that takes the rising edge.
const MIXED_CELLS: [(&str, &str); 2] = [("SB_RAM40_4KNR", "WCLK"), ("SB_RAM40_4KNW", "RCLK")];
const FALLING_CELL: &str = "SB_RAM40_4KNRNW";
const DSP_CELL: &str = "SB_MAC16";

/// `json` with those changes, if it needs any. `top` has been read from it.
pub(super) fn mended(json: &[u8], top: &Module) -> Result<Option<Vec<u8>>> {
    let is_concerned =
        |kind: &str| kind == DSP_CELL || MIXED_CELLS.iter().any(|mixed| mixed.0 == kind);
    if !top.cells.values().any(|cell| is_concerned(&cell.kind)) {
        return Ok(None);
    }
    let mut netlist: Value = serde_json::from_slice(json).context("cannot read yosys's netlist")?;
    let cells = netlist.pointer_mut("/modules/top/cells");
    for (name, cell) in cells.and_then(Value::as_object_mut).into_iter().flatten() {
        if cell["type"] == DSP_CELL && cell["connections"]["CLK"][0].is_null() {
            cell["connections"]["CLK"] = json!(["0"]);
            cell["port_directions"]["CLK"] = json!("input");
        }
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
    }
    Ok(Some(netlist.to_string().into_bytes()))
}

#[test]
fn a_block_ram_that_uses_both_edges_is_refused() {
    let json = br#"{"modules": {"top": {"ports": {}, "netnames": {}, "cells": {"words":
        {"type": "SB_RAM40_4KNR", "connections": {"RCLKN": [2], "WCLK": [2]}}}}}}"#;
    let error = mended(json, &Module::parse(json).unwrap())
        .unwrap_err()
        .to_string();
    assert!(error.contains("`words` is read on one edge"), "{error}");
}
