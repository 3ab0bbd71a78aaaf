//! `icecade play`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Catalog, WrongCall};
#[cfg(feature = "games")]
use super::{Entry, catalog::vet};
use crate::system::System;
#[cfg(feature = "games")]
use crate::{
    play::{self, Place, Plan},
    rtl::design::Design,
};

const EXAMPLES: &str = "\
Examples:
  icecade play
  icecade play simon --web
  icecade play letters --record game.txt
  icecade play --port";

/// Play a game in the terminal or a browser, on the simulator or on a real board
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES} {}", System::HOST.usual_serial_port()))]
pub(super) struct Args {
    /// The game, as `list` names it [default: the arcade]
    game: Option<String>,
    /// Play in a browser, with sound, at the address that is printed
    #[arg(long)]
    web: bool,
    /// As --web, on this TCP port; 0 is any free one [default: 8040, if it is free]
    #[arg(long, value_name = "NUMBER")]
    web_port: Option<u16>,
    /// Play whatever is flashed on the board behind this serial port
    #[arg(long, value_name = "DEVICE")]
    port: Option<String>,
    /// Write what is played as a script for `run`
    #[arg(long, value_name = "FILE", conflicts_with = "port")]
    record: Option<PathBuf>,
    /// Let the recording replace an earlier one, or another script
    #[arg(long, requires = "record")]
    force: bool,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let entry = catalog.find(self.game.as_deref())?;
        #[cfg(feature = "games")]
        if let Entry::Game(design) = entry {
            return self.play(design, catalog);
        }
        let name = entry.name();
        bail!(WrongCall(format!(
            "`play` is for games, and `{name}` is none: try it with `run {name} SCRIPT`, or put it on a board with `flash {name}`"
        )))
    }

    #[cfg(feature = "games")]
    fn play(&self, design: &Design, catalog: &Catalog) -> Result<()> {
        let web = self.web || self.web_port.is_some();
        // The page can open any of them.
        let is_simulated =
            |other: &&Design| self.port.is_none() && (web || other.name() == design.name());
        let games = catalog.games();
        games.iter().filter(is_simulated).try_for_each(vet)?;
        let place = match &self.port {
            Some(device) => Place::Board {
                device,
                expected: self.game.is_some().then(|| design.name()),
            },
            None => Place::Simulator {
                design,
                record: self.record.as_deref(),
                overwrite: self.force,
            },
        };
        play::play(&Plan {
            designs: &games,
            place,
            web,
            web_port: self.web_port,
        })
    }
}
