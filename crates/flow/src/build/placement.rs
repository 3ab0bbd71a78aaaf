//! What nextpnr found: how much of the chip a design takes, and whether it fits.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::timing::Timing;
use crate::board::Board;

const CELLS: &str = "ICESTORM_LC";
pub(super) const BRAMS: &str = "ICESTORM_RAM";
const SPRAMS: &str = "ICESTORM_SPRAM";
pub(super) const DSPS: &str = "ICESTORM_DSP";
const RESOURCES: [(&str, &str); 4] = [
    (CELLS, "cells"),
    (BRAMS, "block RAMs"),
    (SPRAMS, "SPRAMs"),
    (DSPS, "DSP blocks"),
];

pub(super) const NO_GAME_LEFT: &str = "nothing of the game is left after synthesis, since this board's \
    pins cannot start it or show it: add its buttons and lamps to the board file";

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Usage {
    pub used: u32,
    pub available: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub cells: Usage,
    pub brams: Usage,
    pub sprams: Usage,
    pub dsps: Usage,
    pub fmax_mhz: f64,
}

/// The design does not fit.
#[derive(Debug)]
pub(super) struct TooLarge {
    sentence: String,
    pub(super) lacks_dsp_blocks: bool,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.sentence)
    }
}

impl std::error::Error for TooLarge {}

/// `icepack` would fill in whatever a layout lacks. nextpnr writes the names of the wires last.
pub(super) fn check_layout(layout: &[u8]) -> Result<()> {
    ensure!(
        String::from_utf8_lossy(layout).contains("\n.sym "),
        "the layout that nextpnr wrote is cut short"
    );
    Ok(())
}

/// A design that does not fit gets no report, so its counts come from the log.
pub(super) fn check_log(log: &str, board: &Board) -> Result<()> {
    check_fit(|resource| logged_usage(log, resource), board)?;
    if let Some(line) = log
        .lines()
        .find(|line| line.starts_with("ERROR") && line.contains("is unconstrained"))
    {
        bail!(
            "the design has an unconstrained pin. nextpnr says: {}",
            line.trim()
        );
    }
    Ok(())
}

pub(super) fn check_fit(usage: impl Fn(&str) -> Option<Usage>, board: &Board) -> Result<()> {
    let lacking = |resource| usage(resource).filter(|usage| usage.used > usage.available);
    let excess = Vec::from_iter(RESOURCES.iter().filter_map(|&(resource, name)| {
        let Usage { used, available } = lacking(resource)?;
        Some(format!("{used} {name} where there are {available}"))
    }));
    ensure!(
        excess.is_empty(),
        TooLarge {
            sentence: format!(
                "the design does not fit the {}: it needs {}. {}",
                board.chip,
                excess.join(", and "),
                how_to_make_room(board)
            ),
            lacks_dsp_blocks: lacking(DSPS).is_some(),
        }
    );
    Ok(())
}

fn how_to_make_room(board: &Board) -> String {
    let mut parts: Vec<_> = board.parts.iter().filter(|part| part.cells > 0).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.cells));
    let names: Vec<String> = parts
        .iter()
        .map(|part| format!("`{}`", part.name))
        .collect();
    match names.is_empty() {
        true => "Make the design smaller, or choose a board with a larger chip".into(),
        false => format!(
            "Choose a smaller design, or leave parts out of the board file, the costliest first: {}",
            names.join(", ")
        ),
    }
}

/// Reads a line such as `Info:  ICESTORM_LC:   412/  384   107%`.
fn logged_usage(log: &str, resource: &str) -> Option<Usage> {
    let (_, counts) = log.split_once(&format!("{resource}:"))?;
    let (used, rest) = counts.split_once('/')?;
    Some(Usage {
        used: used.trim().parse().ok()?,
        available: rest.split_whitespace().next()?.parse().ok()?,
    })
}

/// The figures of a routed design, if every clock was timed at its real rate and met it.
pub(super) fn figures(timing: &Timing, board: &Board) -> Result<Figures> {
    let usage = |resource| timing.utilization.get(resource).copied();
    Ok(Figures {
        fmax_mhz: timing.fmax_mhz(board)?,
        cells: usage(CELLS).context("nextpnr's report counts no cells")?,
        brams: usage(BRAMS).unwrap_or_default(),
        sprams: usage(SPRAMS).unwrap_or_default(),
        dsps: usage(DSPS).unwrap_or_default(),
    })
}
