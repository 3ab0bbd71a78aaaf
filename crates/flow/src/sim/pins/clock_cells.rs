//! The PLL and the inner oscillator of an unpacked bitstream.
//!
//! Each gives way to the clock pin, which the engine then runs at the rate that their configuration bits make.

use anyhow::{Context, Result, ensure};

use super::icestorm_text::{net_at, section, with_port};
use super::power_up;
use crate::board::clock::INNER_OSCILLATOR_HZ;
use crate::board::{Board, pll};

/// The bit that puts the UltraPlus's oscillator on a global net.
const OSCILLATOR_ON_NET: &str = ".extra_bit 1 690 174";
/// That net, as `icebox_vlog` places it.
const OSCILLATOR_NET: [&str; 3] = ["0", "0", "glb_netwk_4"];
/// The tile that holds that oscillator's divider, and the row and column of its two bits.
const OSCILLATOR_TILE: &str = ".dsp1_tile 0 16";
const OSCILLATOR_DIVIDER_BITS: [(usize, usize); 2] = [(2, 7), (5, 7)];
/// Likewise for the bit that says where its PLL is fed from.
const PLL_TILE: &str = ".io_tile 12 31";
const PLL_FED_BY_FABRIC_BIT: (usize, usize) = (2, 3);

fn uses_oscillator(configuration: &str, board: &Board) -> bool {
    board.pin("clock").is_none() && configuration.contains(OSCILLATOR_ON_NET)
}

/// The configuration as `icebox_vlog` can read it, which has two faults on the UltraPlus.
///
/// It takes the oscillator for the pad that shares its global net, and would join the two. And it fails on a PLL that is
/// fed through the fabric, so it is shown one that is fed by its pad, with the same dividers.
pub(super) fn readable(configuration: &str, board: &Board) -> String {
    let mut lines: Vec<String> = configuration.lines().map(String::from).collect();
    if uses_oscillator(configuration, board) {
        lines.retain(|line| line != OSCILLATOR_ON_NET);
    }
    let (row, column) = PLL_FED_BY_FABRIC_BIT;
    if board.chip.device == "up5k"
        && let Some(tile) = lines.iter().position(|line| line == PLL_TILE)
        && let Some(bits) = lines
            .get_mut(tile + 1 + row)
            .filter(|bits| bits.len() > column)
    {
        bits.replace_range(column..=column, "0");
    }
    lines.join("\n") + "\n"
}

/// The netlist with no clock cell, and the rate of the one that it had.
pub(super) fn replace(
    netlist: &str,
    configuration: &str,
    board: &Board,
) -> Result<(String, Option<u32>)> {
    let direct = board.clocked_directly();
    let pin = format!(
        "pin_{}",
        direct.pin("clock").context("the board has no clock")?.ball
    );
    let (netlist, hz) = if let Some(start) = netlist.find("SB_PLL40") {
        replace_pll(netlist, start, &pin, board.clock.oscillator_hz)?
    } else if uses_oscillator(configuration, board) {
        // A circuit with no register has no use for it.
        let feed = net_at(netlist, OSCILLATOR_NET).map(|net| format!("assign {net} = {pin};\n"));
        let fed = netlist.replacen("endmodule", &(feed.unwrap_or_default() + "endmodule"), 1);
        (
            fed,
            oscillator_hz(configuration).context("the bitstream lacks its oscillator's tile")?,
        )
    } else {
        return Ok((netlist.into(), None));
    };
    Ok((with_port(&netlist, "input", &pin), Some(hz)))
}

fn replace_pll(
    netlist: &str,
    start: usize,
    pin: &str,
    oscillator_hz: u32,
) -> Result<(String, u32)> {
    let (cell, rest) =
        (netlist[start..].split_once("\n);")).context("the PLL's cell has no end")?;
    let setting = |name: &str| between(cell, &format!(".{name}("), ")");
    let number = |name: &str| {
        let (_, bits) = setting(name)?.split_once("'b").unwrap_or_default();
        u32::from_str_radix(bits, 2).with_context(|| format!("the PLL's {name} is no number"))
    };
    ensure!(
        setting("FEEDBACK_PATH")? == "\"SIMPLE\"",
        "only a PLL with simple feedback can be simulated"
    );
    // A PLL on its own pad has no such port, and no choice.
    let reference = setting("REFERENCECLK").unwrap_or(pin);
    ensure!(
        reference == pin,
        "the PLL is fed by {reference}, and not by the oscillator"
    );
    let dividers = [number("DIVR")?, number("DIVF")?, number("DIVQ")?];
    let hz = pll::output_hz(oscillator_hz, dividers).round() as u32;

    let (running, global) = (setting("RESETB")?, setting("PLLOUTGLOBAL")?);
    let stand_in = format!(
        "{}\nassign {} = {global};",
        power_up::pll(hz, &format!("{pin} & {running}"), global, setting("LOCK")?),
        setting("PLLOUTCORE")?
    );
    let parts = [&netlist[..start], &stand_in, rest, power_up::PLL_MODULE];
    Ok((parts.concat(), hz))
}

fn oscillator_hz(configuration: &str) -> Option<u32> {
    let mut halvings = 0;
    for (bit, (row, column)) in OSCILLATOR_DIVIDER_BITS.into_iter().enumerate() {
        let row = section(configuration, OSCILLATOR_TILE).nth(row)?;
        halvings |= u32::from(*row.as_bytes().get(column)? == b'1') << bit;
    }
    Some(INNER_OSCILLATOR_HZ >> halvings)
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Result<&'a str> {
    let found = (text.split_once(before)).and_then(|(_, rest)| rest.split_once(after));
    Ok(found
        .with_context(|| format!("the unpacked netlist has no `{before}`"))?
        .0)
}
