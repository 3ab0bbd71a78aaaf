//! The designs that the command offers.

use anyhow::Result;

use super::WrongCall;
use crate::flow::board::Board;
use crate::flow::payload::{Mounted, Payload};
use crate::hdl::circuit::{Circuit, check_crossings};
use crate::hdl::netlist::Netlist;
use crate::hdl::{Printer, Root};
use crate::remark::remark;
use crate::spelling::suggest;
#[cfg(feature = "games")]
use crate::{rtl::arcade, rtl::design::Design, selftest::SelfTest, testing::vetting::vet_game};

#[cfg(not(feature = "games"))]
pub(super) const NO_SELF_TEST: &str = "this program was compiled without the self-test: run the same command with `icecade` itself, or in its checkout";

pub(super) enum Entry {
    #[cfg(feature = "games")]
    Game(Design),
    Circuit(Circuit),
    #[cfg(feature = "games")]
    SelfTest,
}

impl Entry {
    pub(super) fn payload(&self) -> &dyn Payload {
        match self {
            #[cfg(feature = "games")]
            Self::Game(game) => game,
            Self::Circuit(circuit) => circuit,
            #[cfg(feature = "games")]
            Self::SelfTest => &SelfTest,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        self.payload().name()
    }

    pub(super) fn is_circuit(&self) -> bool {
        matches!(self, Self::Circuit(_))
    }

    /// Its own block with nothing round it, and the printer that has that block's Verilog.
    pub(super) fn alone(&self, clock_hz: u32) -> Result<(Root, Printer)> {
        let mut printer = Printer::default();
        let root = match self {
            Self::Circuit(circuit) => printer.add(&mut *circuit.block(clock_hz), None)?,
            #[cfg(feature = "games")]
            Self::Game(game) => game.print_game(&mut printer)?,
            #[cfg(feature = "games")]
            Self::SelfTest => anyhow::bail!(WrongCall(
                "the self-test is made for a board, and is no block by itself".into()
            )),
        };
        check_crossings(&root).map(|()| (root, printer))
    }

    /// Mounts it on a board, if the chip would do what the Rust does.
    pub(super) fn vetted_on(&self, board: Board) -> Result<Mounted> {
        match self {
            Self::Circuit(circuit) => {
                let mounted = circuit.mount(board)?;
                let races = Netlist::outline_of(&mounted.circuit).map(|netlist| netlist.races());
                (races.iter().flatten())
                    .for_each(|race| remark!("warning: {}: {race}", circuit.name));
                Ok(mounted)
            }
            #[cfg(feature = "games")]
            Self::Game(game) => vet(game).and_then(|()| game.mount(board)),
            #[cfg(feature = "games")]
            Self::SelfTest => SelfTest.mount(board),
        }
    }
}

/// Warns of what deserves a line, and fails if the chip would not play as the Rust does.
#[cfg(feature = "games")]
pub(super) fn vet(game: &Design) -> Result<()> {
    vet_game(game, &|line| remark!("{line}"))
}

pub(super) struct Catalog {
    /// What the program was written for. It is never empty, and the last is meant when none is named.
    pub(super) own: Vec<Entry>,
}

impl Catalog {
    /// What is offered beside a program's own designs, and is taken only by name.
    pub(super) const OTHERS: &[Entry] = &[
        #[cfg(feature = "games")]
        Entry::SelfTest,
    ];

    #[cfg(feature = "games")]
    pub(super) fn with_arcade(games: Vec<Design>) -> Result<Self> {
        arcade::after(games).map(Self::of)
    }

    #[cfg(feature = "games")]
    pub(super) fn of(games: Vec<Design>) -> Self {
        let own = games.into_iter().map(Entry::Game).collect();
        Self { own }
    }

    pub(super) fn with_circuit(circuit: Circuit) -> Self {
        let own = vec![Entry::Circuit(circuit)];
        Self { own }
    }

    #[cfg(feature = "games")]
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
        #[cfg(not(feature = "games"))]
        anyhow::ensure!(name != "selftest", WrongCall(NO_SELF_TEST.into()));
        let is_named = |entry: &&Entry| entry.name().eq_ignore_ascii_case(name.trim());
        self.all().find(is_named).ok_or_else(|| {
            let hint = suggest(name, self.all().map(Entry::name));
            let kind = match self.own[0].is_circuit() {
                true => "circuit",
                false => "game",
            };
            WrongCall(format!("there is no {kind} `{name}`: {hint}")).into()
        })
    }
}
