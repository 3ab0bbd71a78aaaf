//! A game, ready to be simulated or built.

use std::any::type_name;
use std::panic::Location;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use icecade_hdl::prelude::{Block, LogicLink};

use super::look::{Look, program};
use super::machine::Machine;
use super::ports::Game;
use crate::hdl::{self, Printer, Root};

/// A game's circuit together with its look.
#[derive(Clone)]
pub struct Design {
    looks: Arc<[Look]>,
    construct: Arc<dyn Fn() -> Box<dyn Game> + Send + Sync>,
    /// The game's type, and where it became a design. A block without `#[kernel]` tells neither.
    origin: (&'static str, &'static Location<'static>),
}

impl Design {
    /// `construct` makes a fresh circuit, as at power-up. It is usually the game's `default`.
    #[track_caller]
    pub fn new<G: Game>(look: Look, construct: impl Fn() -> G + Send + Sync + 'static) -> Self {
        Self::with_looks(vec![look], construct)
    }

    #[track_caller]
    pub(crate) fn with_looks<G: Game>(
        looks: Vec<Look>,
        construct: impl Fn() -> G + Send + Sync + 'static,
    ) -> Self {
        Self {
            looks: looks.into(),
            construct: Arc::new(move || Box::new(construct())),
            origin: (type_name::<G>(), Location::caller()),
        }
    }

    /// The same circuit in another look.
    #[cfg(test)]
    pub(crate) fn with_look(&self, look: Look) -> Self {
        Self {
            looks: [look].into(),
            ..self.clone()
        }
    }

    /// Whether one is a clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.looks, &other.looks)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.looks[0].name
    }

    /// The design's own look first; the arcade then has one for each of its games.
    pub(crate) fn looks(&self) -> &[Look] {
        &self.looks
    }

    /// Which of its looks has this name.
    pub(crate) fn find_look(&self, name: &str) -> Option<usize> {
        self.looks.iter().position(|look| look.name == name)
    }

    pub(crate) fn is_arcade(&self) -> bool {
        self.looks.len() > 1
    }

    pub(crate) fn game(&self) -> Box<dyn Game> {
        (self.construct)()
    }

    /// Adds the game by itself to `printer`. An output that it leaves alone is 0, as in a `Slot`.
    pub(crate) fn print_game(&self, printer: &mut Printer) -> Result<Root> {
        let mut game = self.game();
        game.io().link_connect_source();
        let root = printer.add(&mut *game, None).and_then(on_the_rising_edge);
        root.with_context(|| self.in_words())
    }

    /// Refuses a machine that cannot be printed.
    pub(crate) fn print_machine(&self) -> Result<Root> {
        let root = self
            .machine()
            .and_then(|mut machine| Printer::default().add(&mut machine, None));
        // The game by itself tells the same fault in the names that its author knows.
        let reword = |fault| {
            self.print_game(&mut Printer::default())
                .err()
                .unwrap_or(fault)
        };
        root.and_then(on_the_rising_edge).map_err(reword)
    }

    /// Powers up its machine, and refuses what the chip would play differently. Plain Rust gives no `Root`.
    pub(crate) fn try_out(&self) -> Result<(Machine, Option<Root>)> {
        let checked =
            |block: &mut dyn Block| hdl::try_out(block)?.map(on_the_rising_edge).transpose();
        let mut machine = self.machine()?;
        let root = checked(&mut machine)
            .map_err(|fault| checked(&mut *self.game()).err().unwrap_or(fault));
        Ok((machine, root.with_context(|| self.in_words())?))
    }

    fn in_words(&self) -> String {
        let (name, (block, place)) = (self.name(), self.origin);
        let (file, line) = (place.file(), place.line());
        format!("the circuit of `{name}` (`{block}`, at {file}:{line})")
    }

    /// The game between its debouncers and its composer. Fails if a template is at fault.
    pub(crate) fn machine(&self) -> Result<Machine> {
        Ok(Machine::new(self.game(), &program::compile(&self.looks)?))
    }
}

/// The `rust` engine runs only some of a game's cycles, and a falling edge lies between two.
fn on_the_rising_edge(game: Root) -> Result<Root> {
    match &game.inversion {
        Some(inversion) => bail!(
            "{inversion}, and a game moves only on the rising edge: give the part `io.clock` as it is"
        ),
        None => Ok(game),
    }
}
