//! Faults that yosys only warns of, or does not mention at all.

use anyhow::{Result, bail, ensure};

use super::placement::{BRAMS, NO_GAME_LEFT, Usage, check_fit};
use crate::board::Board;
use crate::hdl::yosys::{HIGH, Module, Net, Wire};
use crate::verilog::{CONSOLE_CLOCK, FREE_CLOCK};

const UNDRIVEN: &str =
    "the design has an undriven wire (look in the modules that are written in Verilog)";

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

/// The clock inputs of the iCE40's flip-flops and memories.
const CLOCK_PORTS: [&str; 6] = ["C", "CLOCK", "RCLK", "RCLKN", "WCLK", "WCLKN"];

pub(super) fn check_log(log: &str) -> Result<()> {
    for line in log.lines() {
        if let Some((_, meaning)) = FAULTS.iter().find(|(sign, _)| line.contains(sign)) {
            bail!("{meaning}. yosys says: {}", line.trim());
        }
    }
    Ok(())
}

pub(super) fn check(top: &Module, board: &Board) -> Result<()> {
    // Given a block RAM for a chip that has none, nextpnr crashes before it has counted.
    if !board.chip.has_block_ram() {
        let rams = top
            .cells
            .values()
            .filter(|it| it.kind.starts_with("SB_RAM"));
        let (used, available) = (rams.count() as u32, 0);
        check_fit(
            |resource| (resource == BRAMS).then_some(Usage { used, available }),
            board,
        )?;
    }
    // The clock's source and the hold have registers of their own, which stay when the game has gone.
    let is_used = |wire: &Wire| clocks(top).any(|net| wire.nets().contains(&net));
    ensure!(
        board.has_circuit() || top.netnames.get(CONSOLE_CLOCK).is_none_or(is_used),
        NO_GAME_LEFT
    );
    check_clocks(top, board)
}

/// The net at each clock input of each cell.
fn clocks(top: &Module) -> impl Iterator<Item = Net> {
    // A DSP block's `C` is data.
    let cells = top.cells.values().filter(|cell| cell.kind != "SB_MAC16");
    let inputs = cells.flat_map(|cell| CLOCK_PORTS.map(|port| cell.net(port)));
    inputs.filter(|&net| net > HIGH)
}

/// Refuses a clock that the pin file gives no rate for. nextpnr would time it against 12 MHz, or
/// not at all.
fn check_clocks(top: &Module, board: &Board) -> Result<()> {
    let names =
        (board.other_clocks().map(|(port, _)| port)).chain(["clock", FREE_CLOCK, CONSOLE_CLOCK]);
    let constrained = Vec::from_iter(
        names
            .filter_map(|name| top.netnames.get(name))
            .flat_map(Wire::nets),
    );
    if let Some(stray) = clocks(top).find(|net| !constrained.contains(net)) {
        bail!(
            "the design has an unconstrained clock, `{}` (run every flip-flop on one of the board's \
             clocks, with an enable)",
            top.name_of(stray)
        );
    }
    Ok(())
}
