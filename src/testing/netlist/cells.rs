//! What each kind of iCE40 cell does.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::block_ram::BlockRam;
use super::logic::Gate;
use super::synthesis::{Cell, Module};
use super::{HIGH, LOW, Net};

/// A plain D flip-flop. A cell's enable, set and reset become a gate in front of it.
pub(super) struct FlipFlop {
    pub(super) next: Net,
    pub(super) output: Net,
}

/// A module's cells, reduced to three kinds.
#[derive(Default)]
pub(super) struct Cells {
    pub(super) gates: Vec<Gate>,
    /// By their clock.
    pub(super) flip_flops: BTreeMap<Net, Vec<FlipFlop>>,
    pub(super) rams: Vec<BlockRam>,
    pub(super) net_count: usize,
}

impl Cells {
    pub(super) fn of(module: &Module) -> Result<Self> {
        let mut cells = Self {
            net_count: module.net_count(),
            ..Self::default()
        };
        for cell in module.cells() {
            let cell = &cells.on_the_rising_edge(cell);
            match cell.kind.as_str() {
                "SB_LUT4" => cells.gates.push(Gate {
                    inputs: ["I0", "I1", "I2", "I3"].map(|pin| cell.net(pin)),
                    table: cell.words("LUT_INIT").next().unwrap_or(0),
                    output: cell.net("O"),
                }),
                "SB_CARRY" => cells.gates.push(Gate::new(
                    [cell.net("I0"), cell.net("I1"), cell.net("CI"), LOW],
                    cell.net("CO"),
                    |[a, b, carry, _]| (a && b) || (carry && (a || b)),
                )),
                "SB_DFF" => cells.add_flip_flop(cell, HIGH, LOW, false),
                "SB_DFFSR" => cells.add_flip_flop(cell, HIGH, cell.net("R"), false),
                "SB_DFFSS" => cells.add_flip_flop(cell, HIGH, cell.net("S"), true),
                "SB_DFFE" => cells.add_flip_flop(cell, cell.net("E"), LOW, false),
                "SB_DFFESR" => cells.add_flip_flop(cell, cell.net("E"), cell.net("R"), false),
                "SB_DFFESS" => cells.add_flip_flop(cell, cell.net("E"), cell.net("S"), true),
                "SB_RAM40_4K" => cells.rams.push(BlockRam::new(cell)),
                other => bail!(
                    "the netlist has a cell of type {other}, which cannot be compared: \
                     test a block that holds only logic, memories and flip-flops with no asynchronous reset"
                ),
            }
        }
        Ok(cells)
    }

    /// The same cell, with an inverter before each clock pin that waits for a falling edge.
    fn on_the_rising_edge(&mut self, cell: &Cell) -> Cell {
        let mut plain = cell.clone();
        let falling: &[_] = if let Some(rest) = cell.kind.strip_prefix("SB_DFFN") {
            plain.kind = format!("SB_DFF{rest}");
            &[("C", "C")]
        } else if cell.kind.starts_with("SB_RAM40_4KN") {
            plain.kind = "SB_RAM40_4K".into();
            &[("RCLKN", "RCLK"), ("WCLKN", "WCLK")]
        } else {
            &[]
        };
        for (pin, plain_pin) in falling.iter().filter(|(pin, _)| !cell.nets(pin).is_empty()) {
            let (inputs, inverted) = ([cell.net(pin), LOW, LOW, LOW], self.add_net());
            self.gates
                .push(Gate::new(inputs, inverted, |[clock, ..]| !clock));
            plain.connect(plain_pin, inverted);
        }
        plain
    }

    fn add_net(&mut self) -> Net {
        self.net_count += 1;
        self.net_count as Net - 1
    }

    /// While `enable` is high, an edge stores `forced_level` if `force` is high, and else the data.
    fn add_flip_flop(&mut self, cell: &Cell, enable: Net, force: Net, forced_level: bool) {
        let (next, output) = (self.add_net(), cell.net("Q"));
        let function = |[enable, force, data, held]: [bool; 4]| match (enable, force) {
            (false, _) => held,
            (true, true) => forced_level,
            (true, false) => data,
        };
        self.gates.push(Gate::new(
            [enable, force, cell.net("D"), output],
            next,
            function,
        ));
        self.flip_flops
            .entry(cell.net("C"))
            .or_default()
            .push(FlipFlop { next, output });
    }
}
