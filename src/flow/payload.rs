//! What can be put on a board.

use anyhow::Result;

use super::board::Board;
use super::verilog;
use crate::rtl::design::Design;

/// A game in its console, a plain circuit, or the self-test.
pub(crate) trait Payload: Sync {
    /// As commands take it, and as its files are called.
    fn name(&self) -> &'static str;

    /// For `icecade list`.
    fn title(&self) -> &str;

    /// The board with the pins that this uses. Whatever takes a payload and a board expects this one.
    fn fit(&self, board: Board) -> Result<Board> {
        Ok(board)
    }

    /// Its whole Verilog. The outermost module is `top`, with a port for each of the board's pins.
    fn verilog(&self, board: &Board) -> Result<String>;

    fn as_game(&self) -> Option<&Design> {
        None
    }
}

impl Payload for Design {
    fn name(&self) -> &'static str {
        Design::name(self)
    }

    fn title(&self) -> &str {
        self.looks()[0].title
    }

    fn verilog(&self, board: &Board) -> Result<String> {
        verilog::emit(self, board)
    }

    fn as_game(&self) -> Option<&Design> {
        Some(self)
    }
}
