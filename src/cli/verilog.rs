//! `icecade verilog`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::build::{BoardOption, DEFAULT_OUT};
use super::{Catalog, WrongCall};
use crate::flow::{build, quartus};
#[cfg(feature = "games")]
use {
    super::Entry, super::build::advice::advise, super::catalog::vet,
    crate::assembly::game::game_source,
};

/// Write the Verilog and pin file, or a Quartus project, which needs no tool
#[derive(clap::Args)]
#[command(after_help = "Example:\n  icecade verilog simon --board lp384")]
pub(super) struct Args {
    /// A game or a circuit from `icecade list` [default: the arcade, or your own]
    game: Option<String>,
    #[command(flatten)]
    board: BoardOption,
    /// Write the game alone, with no drivers and for no board, into DIR/game-only/GAME/
    #[arg(long, conflicts_with = "board")]
    game_only: bool,
    /// Write into DIR/BOARD/GAME/
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(self.game.as_deref())?;
        let board = self.board.load()?;
        let paths = match (self.game_only, design) {
            #[cfg(feature = "games")]
            (true, Entry::Game(game)) => {
                vet(game)?;
                vec![game_source(game, &self.out)?]
            }
            (true, _) => bail!(WrongCall(format!(
                "`{}` is no game: leave out `--game-only`",
                design.name()
            ))),
            (false, _) => {
                #[cfg(feature = "games")]
                advise(design, &board);
                build::sources(&design.vetted_on(board.clone())?, &self.out)?
            }
        };
        for path in paths {
            writeln!(std::io::stdout(), "{}", path.display())?;
        }
        if !board.chip.is_ice40() {
            let [compile, load] = quartus::commands(design.name());
            writeln!(
                std::io::stdout(),
                "\nIn that folder, these compile it and load it:\n  {compile}\n  {load}"
            )?;
        }
        Ok(())
    }
}
