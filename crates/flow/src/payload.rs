//! What can be put on a board.

use std::any::Any;

use anyhow::{Context, Result, ensure};

use super::board::{Board, NO_OUTPUT, joints};
use super::verilog;
use crate::hdl::Printer;
use crate::hdl::circuit::Circuit;
use crate::peripherals::kit::pin::Pin;

/// A game in its console, a plain circuit, or the self-test.
pub trait Payload: Any + Sync {
    /// As commands take it, and as its files are called.
    fn name(&self) -> &'static str;

    /// For `icecade list`.
    fn title(&self) -> &str;

    /// The board with the pins that this uses. Whatever takes a payload and a board expects this one.
    fn fit(&self, board: Board) -> Result<Board> {
        let name = &board.name;
        ensure!(
            board.pins.iter().any(Pin::can_be_driven),
            "{name}: {NO_OUTPUT} under `[pins]`, as only a plain circuit meets `[extra]`"
        );
        Ok(board)
    }

    /// Its whole Verilog. The outermost module is `top`, with a port for each of the board's pins.
    fn verilog(&self, board: &Board) -> Result<String>;

    /// The same, with whatever lets Verilator run it faster.
    fn verilog_to_simulate(&self, board: &Board) -> Result<String> {
        self.verilog(board)
    }

    fn as_circuit(&self) -> Option<&Circuit> {
        None
    }
}

impl Payload for Circuit {
    fn name(&self) -> &'static str {
        self.name
    }

    fn title(&self) -> &str {
        "a plain circuit"
    }

    fn fit(&self, board: Board) -> Result<Board> {
        // What the printer refuses has no meaning on a chip, so no command takes it.
        self.print(board.clock.hz, &mut Printer::default())?;
        let live = self.power_up(board.clock.hz)?;
        joints::join(live.ports(), board).with_context(|| format!("the circuit `{}`", self.name))
    }

    fn verilog(&self, board: &Board) -> Result<String> {
        verilog::circuit::emit(self, board)
    }

    fn as_circuit(&self) -> Option<&Circuit> {
        Some(self)
    }
}
