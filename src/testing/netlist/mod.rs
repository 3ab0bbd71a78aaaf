//! A simulator for the cells that `synth_ice40` leaves: look-up tables, carries, flip-flops and
//! block RAMs.
//!
//! Interpreting them needs no compiler, and so no wait before a test. It also lets the netlist run
//! beside the Rust circuit, so that no trace has to be stored.

mod block_ram;
mod cells;
mod logic;
mod synthesis;

use std::collections::BTreeMap;

use anyhow::Result;

use block_ram::BlockRam;
use cells::{Cells, FlipFlop};
use logic::Logic;

/// The number of a one-bit wire. yosys counts from 2, which leaves room for the constants.
pub(super) type Net = u32;
const LOW: Net = 0;
const HIGH: Net = 1;

/// A synthesized circuit and its present state.
pub(super) struct Netlist {
    ports: BTreeMap<String, Vec<Net>>,
    logic: Logic,
    domains: Vec<ClockDomain>,
    rams: Vec<BlockRam>,
    /// What a clock edge changes, held back until every cell has sampled its inputs.
    changes: Vec<(Net, bool)>,
}

/// The flip-flops on one clock.
struct ClockDomain {
    clock: ClockInput,
    flip_flops: Vec<FlipFlop>,
}

/// A cell's clock pin, which remembers its level so as to see an edge.
struct ClockInput {
    net: Net,
    /// Until it is first looked at, it has no level, and so no edge.
    was_high: Option<bool>,
}

impl ClockInput {
    fn new(net: Net) -> Self {
        Self {
            net,
            was_high: None,
        }
    }

    fn rose(&mut self, logic: &Logic) -> bool {
        let is_high = logic.get(self.net);
        self.was_high.replace(is_high) == Some(false) && is_high
    }
}

impl Netlist {
    /// Synthesizes the module `top`. Flip-flops start at 0, as on the chip.
    pub(super) fn synthesize(verilog: &str) -> Result<Self> {
        let module = synthesis::synthesize(verilog)?;
        let cells = Cells::of(&module)?;
        let logic = Logic::new(cells.gates, cells.net_count, |net| module.name_of(net))?;
        let domains = cells.flip_flops.into_iter();
        let domains = domains.map(|(clock, flip_flops)| ClockDomain {
            clock: ClockInput::new(clock),
            flip_flops,
        });
        let mut netlist = Self {
            ports: module.ports(),
            logic,
            domains: domains.collect(),
            rams: cells.rams,
            changes: Vec::new(),
        };
        netlist.settle();
        Ok(netlist)
    }

    /// The nets of the port with this Verilog name, the least significant first.
    pub(super) fn port(&self, name: &str) -> Option<&[Net]> {
        self.ports.get(name).map(Vec::as_slice)
    }

    pub(super) fn drive(&mut self, nets: &[Net], levels: &[bool]) {
        for (&net, &level) in nets.iter().zip(levels) {
            self.logic.set(net, level);
        }
    }

    pub(super) fn read(&self, nets: &[Net]) -> impl Iterator<Item = bool> {
        nets.iter().map(|&net| self.logic.get(net))
    }

    /// Follows what was driven through the logic, and through any clock edges that it makes.
    pub(super) fn settle(&mut self) {
        loop {
            self.logic.propagate();
            for domain in &mut self.domains {
                if domain.clock.rose(&self.logic) {
                    for &FlipFlop { next, output } in &domain.flip_flops {
                        if self.logic.get(next) != self.logic.get(output) {
                            self.changes.push((output, self.logic.get(next)));
                        }
                    }
                }
            }
            for ram in &mut self.rams {
                ram.follow_clocks(&self.logic, &mut self.changes);
            }
            if self.changes.is_empty() {
                return;
            }
            for (net, level) in self.changes.drain(..) {
                self.logic.set(net, level);
            }
        }
    }
}
