//! What nextpnr found: whether the design fits, and whether it is fast enough.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::board::Board;
use crate::board::clock::megahertz;

const CELLS: &str = "ICESTORM_LC";
const BRAMS: &str = "ICESTORM_RAM";

pub(super) const NO_GAME_LEFT: &str = "nothing of the game is left after synthesis, since this board's \
    pins cannot start it or show it: add its buttons and lamps to the board file";

/// nextpnr keeps a clock's period in whole picoseconds, so its rate comes back a little off.
const RATE_TOLERANCE: f64 = 0.002;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Usage {
    pub used: u32,
    pub available: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub cells: Usage,
    pub brams: Usage,
    pub fmax_mhz: f64,
}

/// The parts of nextpnr's `--report` that matter here.
#[derive(Deserialize)]
struct Timing {
    utilization: BTreeMap<String, Usage>,
    fmax: BTreeMap<String, Clock>,
}

/// In MHz.
#[derive(Deserialize)]
struct Clock {
    achieved: f64,
    constraint: f64,
}

#[derive(Debug)]
pub(super) struct MissedTiming {
    clock: String,
    needed_mhz: f64,
    reached_mhz: f64,
}

impl MissedTiming {
    pub(super) fn share_reached(&self) -> f64 {
        self.reached_mhz / self.needed_mhz
    }
}

impl fmt::Display for MissedTiming {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "the design misses timing: the clock `{}` runs at {:.2} MHz, and its logic only up to {:.2} MHz",
            self.clock, self.needed_mhz, self.reached_mhz
        )
    }
}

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
    let usage = |resource| logged_usage(log, resource).unwrap_or_default();
    check_fit(usage(CELLS), usage(BRAMS), board)?;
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

pub(super) fn check_fit(cells: Usage, brams: Usage, board: &Board) -> Result<()> {
    let excess: Vec<String> = [(cells, "cells"), (brams, "block RAMs")]
        .iter()
        .filter(|(usage, _)| usage.used > usage.available)
        .map(|(Usage { used, available }, name)| {
            format!("{used} {name} where there are {available}")
        })
        .collect();
    ensure!(
        excess.is_empty(),
        "the design does not fit the {}: it needs {}. {}",
        board.chip,
        excess.join(", and "),
        how_to_make_room(board)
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
pub(super) fn figures(report: &[u8], board: &Board) -> Result<Figures> {
    let timing: Timing = serde_json::from_slice(report).context("cannot read nextpnr's report")?;
    let runs_at =
        |clock: &Clock, hz| (clock.constraint / megahertz(hz) - 1.0).abs() < RATE_TOLERANCE;
    let console_hz = board.clock.fastest_hz();
    ensure!(board.has_circuit() || !timing.fmax.is_empty(), NO_GAME_LEFT);
    for (name, clock) in &timing.fmax {
        let Clock {
            achieved,
            constraint,
        } = clock;
        ensure!(
            runs_at(clock, console_hz) || runs_at(clock, board.clock.oscillator_hz),
            "the clock `{name}` is unconstrained: nextpnr timed it against {constraint:.2} MHz, \
             which is no rate of this board"
        );
        ensure!(
            achieved >= constraint,
            MissedTiming {
                clock: name.clone(),
                needed_mhz: *constraint,
                reached_mhz: *achieved,
            }
        );
    }
    let fmax_mhz = timing
        .fmax
        .values()
        .filter(|clock| runs_at(clock, console_hz))
        .map(|clock| clock.achieved)
        // A hold has a clock of its own at that rate.
        .reduce(f64::min)
        // A plain circuit may have no path from one register to another, which sets the clock no limit.
        .or(board.has_circuit().then_some(f64::INFINITY))
        .with_context(|| {
            format!(
                "the console's clock is unconstrained: nextpnr timed nothing at {} MHz",
                megahertz(console_hz)
            )
        })?;
    Ok(Figures {
        cells: *timing
            .utilization
            .get(CELLS)
            .context("nextpnr's report counts no cells")?,
        brams: timing.utilization.get(BRAMS).copied().unwrap_or_default(),
        fmax_mhz: (fmax_mhz * 100.0).round() / 100.0,
    })
}
