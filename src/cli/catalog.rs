//! The designs that the command offers.

use anyhow::Result;

use super::WrongCall;
use crate::flow::payload::Payload;
use crate::hdl::circuit::Circuit;
use crate::rtl::arcade;
use crate::rtl::design::Design;
use crate::selftest::SelfTest;
use crate::spelling::suggest;

pub(super) struct Catalog {
    games: Vec<Design>,
    circuit: Option<Circuit>,
    /// What is offered beside the games, and is taken only by name.
    others: Vec<Box<dyn Payload>>,
}

impl Catalog {
    pub(super) fn with_arcade(games: Vec<Design>) -> Result<Self> {
        arcade::after(games).map(Self::of)
    }

    pub(super) fn of(games: Vec<Design>) -> Self {
        Self {
            games,
            circuit: None,
            others: vec![Box::new(SelfTest)],
        }
    }

    pub(super) fn with_circuit(circuit: Circuit) -> Self {
        Self {
            circuit: Some(circuit),
            ..Self::of(Vec::new())
        }
    }

    pub(super) fn designs(&self) -> &[Design] {
        &self.games
    }

    /// What the program was written for. It is never empty, and the last is meant when none is named.
    pub(super) fn own(&self) -> Vec<&dyn Payload> {
        let games = self.games.iter().map(|game| game as _);
        games
            .chain(self.circuit.iter().map(|circuit| circuit as _))
            .collect()
    }

    pub(super) fn others(&self) -> Vec<&dyn Payload> {
        self.others.iter().map(Box::as_ref).collect()
    }

    pub(super) fn all(&self) -> Vec<&dyn Payload> {
        [self.own(), self.others()].concat()
    }

    pub(super) fn find(&self, name: Option<&str>) -> Result<&dyn Payload> {
        let Some(name) = name else {
            return Ok(self.own().pop().expect("a catalog is never empty"));
        };
        let is_named = |payload: &&dyn Payload| payload.name().eq_ignore_ascii_case(name.trim());
        self.all().into_iter().find(is_named).ok_or_else(|| {
            let hint = suggest(name, self.all().into_iter().map(Payload::name));
            let kind = if self.games.is_empty() {
                "circuit"
            } else {
                "game"
            };
            WrongCall(format!("there is no {kind} `{name}`: {hint}")).into()
        })
    }

    /// For `play`, which takes nothing else.
    pub(super) fn find_game(&self, name: Option<&str>) -> Result<&Design> {
        let payload = self.find(name)?;
        crate::game_payload::as_game(payload).ok_or_else(|| {
            let name = payload.name();
            WrongCall(format!(
                "`play` is for games, and `{name}` is none: try it with `run {name} SCRIPT`, or put it on a board with `flash {name}`"
            ))
            .into()
        })
    }
}
