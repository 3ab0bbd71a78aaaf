//! `icecade play`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::build::{BoardOption, DEFAULT_OUT};
use super::{Catalog, Entry, WrongCall};
use crate::play::Window;
use crate::play::circuit::{self, worker};
use crate::system::System;
#[cfg(feature = "games")]
use crate::{
    play::game::{self, Place},
    rtl::design::Design,
};

const EXAMPLES: &str = "\
Examples:
  icecade play
  icecade play simon --web
  icecade play letters --record game.txt
  cargo run -- play --web --watch --board icebreaker
  icecade play --port";

/// Play a circuit or a game in the terminal or a browser
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES} {}", System::HOST.usual_serial_port()))]
pub(super) struct Args {
    /// The game or the circuit, as `list` names it [default: the arcade, or your own]
    game: Option<String>,
    /// Play in a browser, with sound, at the address that is printed
    #[arg(long)]
    web: bool,
    /// As --web, on this TCP port; 0 is any free one [default: 8040, if it is free]
    #[arg(long, value_name = "NUMBER")]
    web_port: Option<u16>,
    #[command(flatten)]
    board: BoardOption,
    /// Build a circuit again and restart it whenever its source is saved
    #[arg(long, conflicts_with = "record")]
    watch: bool,
    /// Play the game that is flashed on the board behind this serial port
    #[arg(long, value_name = "DEVICE")]
    port: Option<String>,
    /// Write what is played as a script for `run`
    #[arg(long, value_name = "FILE", conflicts_with = "port")]
    record: Option<PathBuf>,
    /// Let the recording replace an earlier one, or another script
    #[arg(long, requires = "record")]
    force: bool,
    /// Write a circuit's waveforms into DIR/waveforms/NAME/
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        match catalog.find(self.game.as_deref())? {
            #[cfg(feature = "games")]
            Entry::Game(design) => self.play_game(design, catalog),
            entry if entry.is_circuit() => self.play_circuit(entry),
            entry => bail!(WrongCall(format!(
                "`{0}` is for a real board: put it on one with `flash {0}`, or try it with `run {0} SCRIPT`",
                entry.name()
            ))),
        }
    }

    fn window(&self) -> Window {
        match self.web || self.web_port.is_some() {
            true => Window::Browser(self.web_port),
            false => Window::Terminal,
        }
    }

    fn play_circuit(&self, entry: &Entry) -> Result<()> {
        ensure!(
            self.port.is_none(),
            WrongCall("only a game is played over a board's cable: leave out `--port`".into())
        );
        if worker::is_this_process() {
            let record = self.record.as_deref().map(|path| (path, self.force));
            return worker::work(&entry.vetted_on(self.board.load()?)?, record, &self.out);
        }
        self.board.load_quietly()?;
        circuit::play(
            self.window(),
            self.watch.then_some(Path::new(&self.board.board)),
        )
    }

    #[cfg(feature = "games")]
    fn play_game(&self, named: &Design, catalog: &Catalog) -> Result<()> {
        ensure!(
            !self.watch && self.board.is_usual(),
            WrongCall("`--watch`, `--board` and `--clock` are for a plain circuit: a game is played in its console, so leave them out".into())
        );
        let games = catalog.games();
        // The page can go to any game, and each must have one record, so there they all live in the arcade.
        let has_a_picker = self.window() != Window::Terminal && self.record.is_none();
        let arcade = games
            .iter()
            .find(|design| design.is_arcade() && has_a_picker);
        let place = match &self.port {
            Some(device) => Place::Board {
                device,
                expected: self.game.is_some().then(|| named.name()),
            },
            None => {
                let is_played = |design: &&Design| has_a_picker || design.name() == named.name();
                games
                    .iter()
                    .filter(is_played)
                    .try_for_each(super::catalog::vet)?;
                Place::Simulator {
                    design: arcade.unwrap_or(named),
                    game: named.name(),
                    record: self.record.as_deref(),
                    overwrite: self.force,
                }
            }
        };
        game::play(&games, &place, self.window())
    }
}
