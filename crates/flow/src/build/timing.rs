//! Whether a routed design is fast enough, from nextpnr's report.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::placement::{DSPS, NO_GAME_LEFT, Usage};
use crate::board::Board;
use crate::board::clock::megahertz;
use crate::verilog::CONSOLE_CLOCK;

/// nextpnr keeps a clock's period in whole picoseconds, so its rate comes back a little off.
const RATE_TOLERANCE: f64 = 0.002;
/// nextpnr's name for the clock of the DSP blocks, which is tied low.
const TIED_LOW: &str = "$PACKER_GND_NET";
/// The slowest way through a product of 16 by 16 bits, in IceStorm's timings for the UP5K.
const DSP_DELAY_NS: f64 = 9.05;
const NS_PER_US: f64 = 1000.0;

/// The parts of nextpnr's `--report` that matter here.
#[derive(Deserialize)]
pub(super) struct Timing {
    pub(super) utilization: BTreeMap<String, Usage>,
    fmax: BTreeMap<String, Rates>,
    #[serde(default)]
    critical_paths: Vec<Path>,
}

/// In MHz.
#[derive(Deserialize)]
struct Rates {
    achieved: f64,
    constraint: f64,
}

/// The slowest from one edge to another, such as `posedge clock`.
#[derive(Deserialize)]
struct Path {
    from: String,
    to: String,
    path: Vec<Step>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Step {
    #[serde(rename = "delay")]
    pub(super) delay_ns: f64,
    /// If it is a wire, and not a cell.
    pub(super) net: Option<String>,
    pub(super) to: End,
}

#[derive(Clone, Deserialize)]
pub(super) struct End {
    pub(super) cell: String,
}

/// One clock, as it was timed.
pub(super) struct Clock {
    name: String,
    needed_mhz: f64,
    reached_mhz: f64,
    pub(super) slowest_path: Vec<Step>,
}

impl Timing {
    pub(super) fn parse(report: &[u8]) -> Result<Self> {
        serde_json::from_slice(report).context("cannot read nextpnr's report")
    }

    /// The fastest that the main clock could run, if every clock was timed at its real rate and met it.
    pub(super) fn fmax_mhz(&self, board: &Board) -> Result<f64> {
        let (clocks, console_hz) = (self.clocks(board), board.clock.fastest_hz());
        ensure!(board.has_circuit() || !clocks.is_empty(), NO_GAME_LEFT);
        for clock in &clocks {
            let mut rates = (board.other_clocks().map(|(_, hz)| hz))
                .chain([console_hz, board.clock.oscillator_hz]);
            ensure!(
                rates.any(|hz| clock.runs_at(hz)),
                "the clock `{}` is unconstrained: nextpnr timed it against {:.2} MHz, which is no rate of this board",
                clock.name,
                clock.needed_mhz
            );
            ensure!(clock.share_reached() >= 1.0, clock.missed());
        }
        let main = clocks
            .iter()
            .filter(|clock| clock.runs_at(console_hz) && other_rate(board, &clock.name).is_none());
        let fmax_mhz = (main.map(|clock| clock.reached_mhz))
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
        Ok((fmax_mhz * 100.0).round() / 100.0)
    }

    /// The clock that has the least time to spare.
    pub(super) fn tightest(&self, board: &Board) -> Option<Clock> {
        (self.clocks(board).into_iter())
            .min_by(|a, b| a.share_reached().total_cmp(&b.share_reached()))
    }

    fn clocks(&self, board: &Board) -> Vec<Clock> {
        let timed = self
            .fmax
            .iter()
            .filter(|(name, _)| !name.contains(TIED_LOW));
        let mut clocks = Vec::from_iter(timed.map(|(name, rates)| {
            Clock {
                name: name.clone(),
                needed_mhz: rates.constraint,
                reached_mhz: rates.achieved,
                slowest_path: self
                    .slowest(name, name)
                    .map_or(Vec::new(), |path| path.path.clone()),
            }
        }));
        let into_a_dsp = (self.critical_paths.iter())
            .filter(|it| it.to.contains(TIED_LOW) && !it.from.contains(TIED_LOW));
        clocks.extend(into_a_dsp.filter_map(|path| self.through_a_dsp(path, board)));
        clocks
    }

    /// Between these clocks. One from an edge to the other has only half a period.
    fn slowest(&self, from: &str, to: &str) -> Option<&Path> {
        let paths = self
            .critical_paths
            .iter()
            .filter(|it| it.from.contains(from) && it.to.contains(to));
        let period = |it: &Path| total_ns(&it.path) * if it.from == it.to { 1.0 } else { 2.0 };
        paths.max_by(|a, b| period(a).total_cmp(&period(b)))
    }

    /// Joins the slowest way into any DSP block to the slowest out of any, which no true path exceeds.
    fn through_a_dsp(&self, into: &Path, board: &Board) -> Option<Clock> {
        let (_, name) = into.from.split_once(' ')?;
        let out = self.slowest(TIED_LOW, name)?;
        let dsp = Step {
            delay_ns: DSP_DELAY_NS,
            net: None,
            to: into.path.last()?.to.clone(),
        };
        let mut path = [&into.path[..], std::slice::from_ref(&dsp)].concat();
        if let Some(between) = self.slowest(TIED_LOW, TIED_LOW) {
            for _ in 1..self.utilization.get(DSPS)?.used {
                path.extend(between.path.iter().chain([&dsp]).cloned());
            }
        }
        path.extend(out.path.iter().cloned());
        let share_of_a_period = if into.from == out.to { 1.0 } else { 0.5 };
        Some(Clock {
            name: name.into(),
            needed_mhz: megahertz(other_rate(board, name).unwrap_or(board.clock.fastest_hz())),
            reached_mhz: NS_PER_US * share_of_a_period / total_ns(&path),
            slowest_path: path,
        })
    }
}

/// nextpnr adds to a pin's name the cells that its clock has passed.
fn other_rate(board: &Board, clock: &str) -> Option<u32> {
    let mut clocks = board.other_clocks();
    clocks.find_map(|(port, hz)| (clock.split('$').next() == Some(port)).then_some(hz))
}

fn total_ns(path: &[Step]) -> f64 {
    path.iter().map(|step| step.delay_ns).sum()
}

impl Clock {
    fn runs_at(&self, hz: u32) -> bool {
        (self.needed_mhz / megahertz(hz) - 1.0).abs() < RATE_TOLERANCE
    }

    fn share_reached(&self) -> f64 {
        self.reached_mhz / self.needed_mhz
    }

    fn missed(&self) -> MissedTiming {
        let Self {
            needed_mhz,
            reached_mhz,
            ..
        } = self;
        let name = self
            .name
            .split('$')
            .next()
            .unwrap_or_default()
            .trim_end_matches('_');
        let name = match name {
            CONSOLE_CLOCK => String::new(),
            other => format!(" `{other}`"),
        };
        MissedTiming {
            share_reached: self.share_reached(),
            sentence: format!(
                "the design misses timing: the clock{name} runs at {needed_mhz:.2} MHz, and its logic only up to {reached_mhz:.2} MHz"
            ),
        }
    }
}

#[derive(Debug)]
pub(super) struct MissedTiming {
    pub(super) share_reached: f64,
    pub(super) sentence: String,
}

impl fmt::Display for MissedTiming {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.sentence)
    }
}

impl std::error::Error for MissedTiming {}
