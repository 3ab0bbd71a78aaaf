//! The adapter that lets an ordinary kernel hold any game.

use icecade_hdl::prelude::*;

use super::ports::{Game, Ports};
use crate::hdl::stepping::{Pass, settle};
use crate::hdl::support::{self, Method, here};

/// A kernel can name fields but cannot call `Game::io`, so this block is written without `#[kernel]`.
/// It passes every port through, and ties the outputs that the game leaves alone to 0.
pub(crate) struct Slot {
    pub(crate) io: Ports,
    game: Box<dyn Game>,
    /// The last pass of the simulator changed nothing in the game.
    game_settled: bool,
    /// The game ran in the last pass, so its outputs may be new.
    is_stirring: bool,
}

impl Slot {
    pub(crate) fn new(mut game: Box<dyn Game>) -> Self {
        game.connect_all();
        Self {
            io: Ports::default(),
            game,
            game_settled: false,
            is_stirring: false,
        }
    }

    pub(crate) fn game(&self) -> &dyn Block {
        &*self.game
    }
}

impl Logic for Slot {
    fn update(&mut self) {
        self.io.link(self.game.io());
    }

    fn connect(&mut self) {
        logic::logic_connect_link_fn(&mut self.io, self.game.io());
        // The outputs that the game leaves alone count as driven, and so keep their first value.
        self.game.io().link_connect_source();
    }

    fn hdl(&self) -> Verilog {
        support::hdl(self, Method::link::<Ports>(here!(), "io", "game.io"))
    }
}

impl Block for Slot {
    fn connect_all(&mut self) {
        self.connect();
    }

    /// A signal crosses one block's boundary in a pass of rust-hdl's simulator, and each pass visits every
    /// block. So the game takes all the passes that it needs here, and none while its inputs stand still.
    fn update_all(&mut self) {
        if Pass::now() != Pass::Rippling && self.game_settled && !self.is_stirring {
            // Only the game's assertions and prints have anything to do.
            return self.game.update_all();
        }
        let clock_was_high = self.io.clock.val().clk;
        self.io.update_all();
        self.is_stirring = !self.game_settled || self.io.has_changed();
        if !self.is_stirring {
            return;
        }

        self.update();
        self.game.io().update_all();
        // After a rising edge it takes one pass and waits, so that the falling edge can share the rest.
        let clock_rose = self.io.clock.val().clk && !clock_was_high;
        self.game_settled = if clock_rose {
            self.game.update_all();
            !self.game.has_changed()
        } else {
            settle(&mut *self.game).is_ok()
        };
        self.update();
        self.io.update_all();
    }

    fn has_changed(&self) -> bool {
        self.is_stirring
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        probe.visit_start_scope(name, self);
        self.io.accept("io", probe);
        self.game.accept("game", probe);
        probe.visit_end_scope(name, self);
    }
}
