//! The designs that the command offers.

use anyhow::Result;

use super::WrongCall;
use crate::flow::board::Board;
use crate::flow::payload::{Mounted, Payload};
use crate::hdl::circuit::Circuit;
use crate::remark::remark;
use crate::rtl::arcade;
use crate::rtl::design::Design;
use crate::selftest::SelfTest;
use crate::spelling::suggest;
use crate::testing::vetting::{vet_circuit, vet_game};

pub(super) enum Entry {
    Game(Design),
    Circuit(Circuit),
    SelfTest,
}

impl Entry {
    pub(super) fn payload(&self) -> &dyn Payload {
        match self {
            Self::Game(game) => game,
            Self::Circuit(circuit) => circuit,
            Self::SelfTest => &SelfTest,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        self.payload().name()
    }

    /// Mounts it on a board, if the chip would do what the Rust does.
    pub(super) fn vetted_on(&self, board: Board) -> Result<Mounted> {
        if let Self::Game(game) = self {
            vet(game)?;
        }
        let mounted = self.payload().mount(board)?;
        if let Self::Circuit(circuit) = self {
            vet_circuit(circuit, &mounted)?;
        }
        Ok(mounted)
    }
}

/// Warns of what deserves a line, and fails if the chip would not play as the Rust does.
pub(super) fn vet(game: &Design) -> Result<()> {
    vet_game(game, &|line| remark!("{line}"))
}

pub(super) struct Catalog {
    /// What the program was written for. It is never empty, and the last is meant when none is named.
    pub(super) own: Vec<Entry>,
}

impl Catalog {
    /// What is offered beside a program's own designs, and is taken only by name.
    pub(super) const OTHERS: &[Entry] = &[Entry::SelfTest];

    pub(super) fn with_arcade(games: Vec<Design>) -> Result<Self> {
        arcade::after(games).map(Self::of)
    }

    pub(super) fn of(games: Vec<Design>) -> Self {
        let own = games.into_iter().map(Entry::Game).collect();
        Self { own }
    }

    pub(super) fn with_circuit(circuit: Circuit) -> Self {
        let own = vec![Entry::Circuit(circuit)];
        Self { own }
    }

    pub(super) fn games(&self) -> Vec<Design> {
        let games = self.own.iter().filter_map(|entry| match entry {
            Entry::Game(game) => Some(game.clone()),
            Entry::Circuit(_) | Entry::SelfTest => None,
        });
        games.collect()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Entry> {
        self.own.iter().chain(Self::OTHERS)
    }

    pub(super) fn find(&self, name: Option<&str>) -> Result<&Entry> {
        let Some(name) = name else {
            return Ok(self.own.last().expect("a catalog is never empty"));
        };
        let is_named = |entry: &&Entry| entry.name().eq_ignore_ascii_case(name.trim());
        self.all().find(is_named).ok_or_else(|| {
            let hint = suggest(name, self.all().map(Entry::name));
            let kind = match self.games().is_empty() {
                true => "circuit",
                false => "game",
            };
            WrongCall(format!("there is no {kind} `{name}`: {hint}")).into()
        })
    }

    /// For `play`, which takes nothing else.
    pub(super) fn find_game(&self, name: Option<&str>) -> Result<&Design> {
        let entry = self.find(name)?;
        let Entry::Game(game) = entry else {
            let name = entry.name();
            return Err(WrongCall(format!(
                "`play` is for games, and `{name}` is none: try it with `run {name} SCRIPT`, or put it on a board with `flash {name}`"
            ))
            .into());
        };
        Ok(game)
    }
}
