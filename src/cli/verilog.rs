//! `icecade verilog`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::build::{BoardOption, DEFAULT_OUT};
use super::{Catalog, WrongCall};
use crate::flow::build::folder::Folder;
use crate::flow::{build, quartus};
use crate::hdl::{Printer, Root};
use crate::spelling::suggest;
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
    /// Write one block alone, for a Verilog project, into DIR/blocks/TYPE/. BLOCK is its type or the path of its field [default: the outermost]
    #[arg(long, value_name = "BLOCK", num_args = 0..=1, default_missing_value = "", conflicts_with = "game_only")]
    block: Option<String>,
    /// Write into DIR/BOARD/GAME/
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(self.game.as_deref())?;
        let board = self.board.load()?;
        if let Some(block) = &self.block {
            let path = write_block(design.alone(board.clock.hz)?, block.trim(), &self.out)?;
            return Ok(writeln!(std::io::stdout(), "{}", path.display())?);
        }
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

fn write_block((root, printer): (Root, Printer), wanted: &str, out: &Path) -> Result<PathBuf> {
    let mut blocks = root.blocks();
    // What is within a `#[verilog]` block is the user's own text already.
    blocks.retain(|(_, block)| {
        block
            .body
            .as_ref()
            .is_some_and(|module| module.source.is_some())
    });
    let by_path = blocks.iter().find(|(path, _)| path == wanted);
    let by_type = || {
        blocks
            .iter()
            .find(|(_, block)| block.module.eq_ignore_ascii_case(wanted))
    };
    let Some((_, block)) = by_path.or_else(by_type) else {
        let names = blocks
            .iter()
            .flat_map(|(path, block)| [path, &block.module]);
        let hint = suggest(
            wanted,
            names.map(String::as_str).filter(|name| !name.is_empty()),
        );
        bail!(WrongCall(format!("there is no block `{wanted}`: {hint}")));
    };
    let (name, text) = (
        &block.module,
        printer.finish_only(&Root::new((*block).clone())),
    );
    Folder::open(out, "blocks", name)?.write(&format!("{name}.v"), text.as_bytes())
}
