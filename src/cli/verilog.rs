//! `icecade verilog`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Catalog;
use super::build::{BoardOption, DEFAULT_OUT};
use crate::flow::build;

/// Write a game's Verilog and pin file, which needs no tool
#[derive(clap::Args)]
#[command(after_help = "Example:\n  icecade verilog simon --board lp384")]
pub(super) struct Args {
    /// A game from `icecade list`
    game: String,
    #[command(flatten)]
    board: BoardOption,
    /// Write into DIR/BOARD/GAME/
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(&self.game)?;
        for path in build::sources(design, &self.board.load()?, &self.out)? {
            writeln!(std::io::stdout(), "{}", path.display())?;
        }
        Ok(())
    }
}
