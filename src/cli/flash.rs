//! `icecade flash`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::build::progress::Progress;
use super::build::{BoardOption, DEFAULT_OUT, build_with};
use super::{Catalog, WrongCall};
use crate::flow::flash::{Programmer, choose, usb};

/// Build a game, and write it to the board on USB
#[derive(clap::Args)]
#[command(after_help = "Example:\n  icecade flash --board cu2-io")]
pub(super) struct Args {
    /// A game from `icecade list` [default: the arcade, which has them all]
    game: Option<String>,
    #[command(flatten)]
    board: BoardOption,
    /// Write to an unknown board, or to a Cu of the other version
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find_or_default(self.game.as_deref())?;
        let board = self.board.load()?;
        let product = board.usb_product.as_deref().ok_or_else(|| {
            WrongCall(format!(
                "{} cannot be flashed, as its board file has no `usb_product`: run `icecade \
                 build`, and use a programmer of your own",
                board.name
            ))
        })?;

        let progress = Progress::new();
        let report = build_with(&progress, design, &board, Path::new(DEFAULT_OUT))
            .with_context(|| format!("cannot build {}", design.name()))?;
        writeln!(std::io::stdout(), "{report}")?;

        let attached = usb::attached();
        let device = choose(&attached, product, self.force)?;
        let programmer = Programmer::find()?;
        let line = progress.line(design.name());
        line.show(format!("writing to {device} with {}", programmer.name()));
        programmer.write(&report.bitstream, device)?;
        drop(line);
        writeln!(
            std::io::stdout(),
            "{} is written to {device}, and verified",
            design.name()
        )?;
        Ok(())
    }
}
