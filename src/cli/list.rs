//! `icecade list`.

use std::io::Write;

use anyhow::Result;

use super::Catalog;
use crate::flow::board::{self, Board};

/// List the games and the boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  icecade list")]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let [games, others] = [&catalog.own, Catalog::OTHERS].map(|designs| {
            let rows = designs
                .iter()
                .map(|design| [design.name(), design.payload().title()]);
            Vec::from_iter(rows.map(|row| row.map(String::from)))
        });
        let describe = |board: Board| {
            let default = if board.name == board::DEFAULT {
                " (the default)"
            } else {
                ""
            };
            [
                board.name.clone(),
                board.chip.to_string(),
                format!("{}{default}", board.title),
                designs_for(&board, catalog),
            ]
        };
        let boards: Vec<_> = Board::built_in()?.into_iter().map(describe).collect();
        write!(
            std::io::stdout(),
            "{}:\n{}\nBoards:\n{}",
            if catalog.own[0].is_circuit() {
                "Circuits"
            } else {
                "Games"
            },
            columns(&games),
            columns(&boards),
        )?;
        if !others.is_empty() {
            write!(std::io::stdout(), "\nTests:\n{}", columns(&others))?;
        }
        Ok(())
    }
}

/// Which of the catalog's designs the board's file names. Of a user's own game it knows nothing.
fn designs_for(board: &Board, catalog: &Catalog) -> String {
    let games: Vec<_> = catalog
        .own
        .iter()
        .filter(|entry| !entry.is_circuit())
        .collect();
    let names = games.iter().map(|design| design.name());
    let fitting: Vec<&str> = names
        .filter(|name| board.designs.iter().any(|fits| fits == name))
        .collect();
    match fitting.len() {
        0 => String::new(),
        all if all == games.len() => "takes them all".into(),
        _ => format!("takes {}", fitting.join(", ")),
    }
}

/// The rows as indented lines, with their cells aligned.
pub(super) fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells: String = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("  {cell:width$}"))
            .collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
