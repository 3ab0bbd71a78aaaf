//! `icecade pins`.

use std::io::Write;

use anyhow::Result;

use super::build::BoardOption;
use super::list::columns;
use crate::flow::wiring::{self, diagram};

/// Print a board's wiring: each signal's header pin and ball, and what to connect
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  icecade pins --board cu2\n  icecade pins --board my-board.toml --svg > wiring.svg"
)]
pub(super) struct Args {
    #[command(flatten)]
    board: BoardOption,
    /// Print a drawing of the wiring, as SVG
    #[arg(long)]
    svg: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let board = self.board.load()?;
        let mut out = std::io::stdout();
        if self.svg {
            return Ok(write!(out, "{}", diagram::svg(&board))?);
        }
        let mut rows = vec![wiring::COLUMNS.map(String::from)];
        rows.extend(board.pins.iter().map(|pin| wiring::row(pin, &board)));
        writeln!(
            out,
            "{}: {} ({})\n\n{}",
            board.name,
            board.title,
            board.chip,
            columns(&rows)
        )?;
        for note in wiring::notes(&board) {
            writeln!(out, "{note}")?;
        }
        writeln!(
            out,
            "The parts' values are calculated, and were not measured on a board."
        )?;
        Ok(())
    }
}
