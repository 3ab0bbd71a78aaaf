//! `icecade pins`.

use std::io::Write;

use anyhow::Result;

use super::Catalog;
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
    /// Print only the names that a plain circuit's ports can have on this board
    #[arg(long, conflicts_with = "svg")]
    names: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (whole, own) = (self.board.load()?, catalog.find(None)?);
        let mut out = std::io::stdout();
        if self.names {
            return Ok(writeln!(out, "clock\n{}", whole.port_names().join("\n"))?);
        }
        // A circuit needs only the pins that it meets, and knows them by its own ports.
        let (board, signals) = match own.is_circuit() {
            true => own.vetted_on(whole)?.board.in_use(),
            false => {
                let signals = whole.pins.iter().map(|pin| pin.role.name.clone()).collect();
                (whole, signals)
            }
        };
        if self.svg {
            return Ok(write!(out, "{}", diagram::svg(&board))?);
        }
        let mut rows = vec![wiring::COLUMNS.map(String::from)];
        for (pin, signal) in board.pins.iter().zip(signals) {
            let [_, header, ball, connection] = wiring::row(pin, &board);
            rows.push([signal, header, ball, connection]);
        }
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
        if own.is_circuit() {
            writeln!(
                out,
                "The board's own outputs are held off, and its other pins are undriven. `pins --names` lists all that a port can meet."
            )?;
        }
        writeln!(
            out,
            "The parts' values are calculated, and were not measured on a board."
        )?;
        Ok(())
    }
}
