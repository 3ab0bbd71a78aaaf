//! What can be put on a board.

use anyhow::{Context, Result};

use super::board::Board;
use super::board::joints::{self, Joint};
use super::verilog;
use crate::hdl::circuit::Circuit;
use crate::hdl::{Printer, Root};

/// A plain circuit reads a drained contact once in so many cycles.
pub const SHORTEST_DRAIN_PERIOD_CYCLES: u32 = 256;

/// A game in its console, a plain circuit, or the self-test.
pub trait Payload: Sync {
    /// As commands take it, and as its files are called.
    fn name(&self) -> &'static str;

    /// For `icecade list`.
    fn title(&self) -> &str;

    /// Prints it for this board, and joins its ports to the pins.
    fn mount(&self, board: Board) -> Result<Mounted>;
}

/// A design as one printed circuit, whose ports meet the pins of one board.
pub struct Mounted {
    pub name: &'static str,
    /// It has just the pins that the design must mind.
    pub board: Board,
    pub circuit: Root,
    /// The Verilog of `circuit`, and of all that is inside it.
    pub modules: String,
    /// One for each of the circuit's ports but its clock.
    pub joints: Vec<Joint>,
    /// How often a contact that has no pull-down is drained and read. It is a power of two.
    pub drain_period_cycles: u32,
    /// Its first values keep the serial line idle and let go of every shared pin, so a hold need not see to that.
    pub starts_idle: bool,
    /// The same circuit as one block, if it is one.
    pub in_rust: Option<Circuit>,
    /// The instances that lead to a part which stands still in most cycles, if there is one.
    pub resting_part: Option<[&'static str; 2]>,
}

impl Mounted {
    /// The whole Verilog. Its outermost module is `top`, with a port for each of the board's pins.
    pub fn verilog(&self) -> Result<String> {
        verilog::emit(self, &self.board)
    }
}

impl Payload for Circuit {
    fn name(&self) -> &'static str {
        self.name
    }

    fn title(&self) -> &str {
        "a plain circuit"
    }

    fn mount(&self, board: Board) -> Result<Mounted> {
        let mut printer = Printer::default();
        let circuit = self.print(board.clock.hz, &mut printer)?;
        let board = joints::fit(&circuit.ports, board)
            .with_context(|| format!("the circuit `{}`", self.name))?;
        Ok(Mounted {
            name: self.name,
            circuit,
            modules: printer.finish(),
            joints: board.joints.clone(),
            board,
            drain_period_cycles: SHORTEST_DRAIN_PERIOD_CYCLES,
            starts_idle: false,
            in_rust: Some(self.clone()),
            resting_part: None,
        })
    }
}
