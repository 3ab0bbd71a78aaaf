//! Faults that yosys only warns of, or does not mention at all.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::placement::{NO_GAME_LEFT, Usage, check_fit};
use crate::board::Board;
use crate::verilog::{CONSOLE_CLOCK, FREE_CLOCK};

const UNDRIVEN: &str =
    "the design has an undriven wire (look in the blocks that have Verilog of their own)";

/// What yosys says, and what it means.
const FAULTS: [(&str, &str); 5] = [
    (
        "Latch inferred for signal",
        "the design has a latch (give the signal a value on every path through its kernel)",
    ),
    ("is used but has no driver", UNDRIVEN),
    ("is implicitly declared", UNDRIVEN),
    (
        "multiple conflicting drivers",
        "the design has a wire with two drivers",
    ),
    (
        "found logic loop",
        "the design has a loop with no flip-flop in it",
    ),
];

/// The clock inputs of the iCE40's flip-flops and block RAMs.
const CLOCK_PORTS: [&str; 5] = ["C", "RCLK", "RCLKN", "WCLK", "WCLKN"];

pub(super) fn check_log(log: &str) -> Result<()> {
    for line in log.lines() {
        if let Some((_, meaning)) = FAULTS.iter().find(|(sign, _)| line.contains(sign)) {
            bail!("{meaning}. yosys says: {}", line.trim());
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct Netlist {
    modules: Modules,
}

#[derive(Deserialize)]
struct Modules {
    top: Module,
}

/// A bit is a net's number, or a string for a constant.
#[derive(Deserialize)]
struct Module {
    cells: BTreeMap<String, Cell>,
    netnames: BTreeMap<String, Net>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "type")]
    kind: String,
    connections: BTreeMap<String, Vec<Value>>,
}

#[derive(Deserialize)]
struct Net {
    bits: Vec<Value>,
}

pub(super) fn check(netlist: &[u8], board: &Board) -> Result<()> {
    let netlist: Netlist =
        serde_json::from_slice(netlist).context("cannot read yosys's netlist")?;
    let top = netlist.modules.top;
    // Given a block RAM for a chip that has none, nextpnr crashes before it has counted.
    if !board.chip.has_block_ram() {
        let used = top
            .cells
            .values()
            .filter(|cell| cell.kind.starts_with("SB_RAM"))
            .count() as u32;
        check_fit(Usage::default(), Usage { used, available: 0 }, board)?;
    }
    // The clock's source and the hold have registers of their own, which stay when the game has gone.
    let is_used = |net: &Net| top.clocks().any(|bit| net.bits.contains(bit));
    ensure!(
        board.has_circuit() || top.netnames.get(CONSOLE_CLOCK).is_none_or(is_used),
        NO_GAME_LEFT
    );
    check_clocks(&top)
}

impl Module {
    /// The net at each clock input of each cell.
    fn clocks(&self) -> impl Iterator<Item = &Value> {
        let inputs = self.cells.values().flat_map(|cell| {
            CLOCK_PORTS
                .iter()
                .filter_map(|port| cell.connections.get(*port))
        });
        inputs.flatten()
    }
}

/// Refuses a clock that the pin file gives no rate for. nextpnr would time it against 12 MHz, or
/// not at all.
fn check_clocks(top: &Module) -> Result<()> {
    let netnames = &top.netnames;
    let constrained: Vec<&Value> = ["clock", FREE_CLOCK, CONSOLE_CLOCK]
        .iter()
        .filter_map(|name| netnames.get(*name))
        .flat_map(|net| &net.bits)
        .collect();
    if let Some(stray) = (top.clocks()).find(|bit| bit.is_number() && !constrained.contains(bit)) {
        let names = netnames.iter().filter(|(_, net)| net.bits.contains(stray));
        let name = names
            .map(|(name, _)| name.as_str())
            .min_by_key(|name| name.len())
            .unwrap_or("?");
        bail!(
            "the design has an unconstrained clock, `{name}` (run every flip-flop on the one \
             clock, with an enable)"
        );
    }
    Ok(())
}
