//! `icecade build`.

#[cfg(feature = "games")]
pub(super) mod advice;
pub(super) mod progress;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Catalog, Entry, WrongCall};
use crate::flow::board::{self, Board};
use crate::flow::build::{self, Report};
use crate::flow::side_by_side::side_by_side;
use progress::Progress;

pub(super) const DEFAULT_OUT: &str = "out";

/// Build bitstreams with yosys, nextpnr-ice40 and icepack
#[derive(clap::Args)]
#[command(after_help = "Example:\n  icecade build letters simon --board cu2")]
pub(super) struct Args {
    /// The games to build [default: all of them]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    board: BoardOption,
    /// Write into DIR/BOARD/GAME/
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
    /// Print each report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Show the cells and RAMs of each block
    #[arg(long, conflicts_with = "json")]
    blocks: bool,
    /// Show the slowest path, as signals with their lines and delays
    #[arg(long, conflicts_with = "json")]
    critical_path: bool,
    /// Place the cells another way, which may meet a clock that was just missed
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    seed: Option<u32>,
}

#[derive(clap::Args)]
pub(super) struct BoardOption {
    /// A board from `icecade list`, or the path of a board file
    #[arg(long, default_value = board::DEFAULT)]
    pub(super) board: String,
    /// Run the design at this rate, such as 50MHz, and not at the board's usual one
    #[arg(long, value_name = "RATE", value_parser = board::clock::rate_hz)]
    clock: Option<u32>,
}

impl BoardOption {
    pub(super) fn load(&self) -> Result<Board> {
        self.load_quietly().inspect(Board::announce)
    }

    #[cfg(feature = "games")]
    pub(super) fn is_usual(&self) -> bool {
        self.board == board::DEFAULT && self.clock.is_none()
    }

    pub(super) fn load_quietly(&self) -> Result<Board> {
        let board = Board::load(&self.board)?;
        match self.clock {
            Some(hz) => board
                .with_clock(hz)
                .map_err(|why| WrongCall(format!("`--clock`: {why:#}")).into()),
            None => Ok(board),
        }
    }
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let designs = self.designs(catalog)?;
        let mut board = self.board.load()?;
        board.seed = self.seed.unwrap_or(board.seed);
        let progress = Progress::new();
        let results = side_by_side(&designs, |&design| {
            build_with(&progress, design, &board, &self.out)
        });

        let mut failures = Vec::new();
        for (design, result) in designs.iter().zip(results) {
            match result {
                Ok(report) if self.json => {
                    writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?
                }
                Ok(report) => self.show(&report)?,
                Err(error) => failures.push((design.name(), format!("{error:#}"))),
            }
        }
        if !failures.is_empty() {
            bail!("{}", describe(&failures));
        }
        Ok(())
    }

    fn show(&self, report: &Report) -> Result<()> {
        let mut out = std::io::stdout();
        writeln!(out, "{report}")?;
        if self.blocks {
            writeln!(out, "\n{}", report.blocks)?;
        }
        if self.critical_path {
            writeln!(out, "\n{}", report.critical_path)?;
        }
        Ok(())
    }

    fn designs<'a>(&self, catalog: &'a Catalog) -> Result<Vec<&'a Entry>> {
        if self.games.is_empty() {
            return Ok(catalog.own.iter().collect());
        }
        let mut designs: Vec<&Entry> = Vec::new();
        for name in &self.games {
            let design = catalog.find(Some(name))?;
            if designs.iter().all(|other| other.name() != design.name()) {
                designs.push(design);
            }
        }
        Ok(designs)
    }
}

pub(super) fn build_with(
    progress: &Progress,
    design: &Entry,
    board: &Board,
    out: &Path,
) -> Result<Report> {
    #[cfg(feature = "games")]
    advice::advise(design, board);
    let (line, mount) = (progress.line(design.name()), || {
        design.vetted_on(board.clone())
    });
    build::build(design.name(), &board.name, out, &mount, &|stage| {
        line.show(stage)
    })
}

/// A cause that several games share, such as a missing tool, is given once.
fn describe(failures: &[(&str, String)]) -> String {
    let paragraph = |alike: &[(&str, String)]| {
        let games: Vec<&str> = alike.iter().map(|(game, _)| *game).collect();
        format!("cannot build {}: {}", games.join(", "), alike[0].1)
    };
    failures
        .chunk_by(|one, next| one.1 == next.1)
        .map(paragraph)
        .collect::<Vec<_>>()
        .join("\nerror: ")
}
