//! `icecade flash`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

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
    /// Of several boards, the one at this place, which `icecade doctor` shows
    #[arg(long, value_name = "BUS:DEVICE")]
    usb: Option<usb::Place>,
    /// Write to an unknown board, or to a known one with the same chip and other pins
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(self.game.as_deref())?;
        let board = self.board.load()?;
        let progress = Progress::new();
        let report = build_with(&progress, design, &board, Path::new(DEFAULT_OUT))
            .with_context(|| format!("cannot build {}", design.name()))?;
        writeln!(std::io::stdout(), "{report}")?;

        ensure!(
            board.usb.can_be_flashed(),
            WrongCall(format!(
                "{} has no programmer that icecade drives, as its board file names no FTDI chip on USB. The \
                 bitstream is {}: write it with a programmer of your own. `icecade build` makes it too",
                board.name,
                report.bitstream.display()
            ))
        );
        let attached = usb::attached();
        let device = choose(&attached, &board, self.usb, self.force)?;
        let programmer = Programmer::find(&report.bitstream, device)?;
        let line = progress.line(design.name());
        line.show(format!("writing to {device} with {}", programmer.name()));
        programmer.write(&report.bitstream, board.chip, device)?;
        drop(line);
        writeln!(
            std::io::stdout(),
            "{} is written to {device}, and verified",
            design.name()
        )?;
        Ok(())
    }
}
