//! The choice of a chip for the virtual board.

use anyhow::{Context, Result};

use super::chip::Chip;
use super::flat_top::FlatTop;
use super::netlist_chip::NetlistChip;
use super::silicon::Silicon;
use super::stepped_chip::SteppedChip;
use crate::payload::Mounted;
use crate::remark::remark;
use crate::verilog::simulated::Inside;

/// What is simulated. A traced source can write every inner signal to a waveform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The board's netlist, on our own simulator.
    Netlist,
    TracedNetlist,
    /// The board's whole emitted Verilog, on Verilator.
    Verilog,
    TracedVerilog,
    /// The very file that `flash` would write, on Verilator.
    Bitstream,
}

impl Source {
    /// A plain circuit's time starts where its hold ends, with its own first cycle.
    pub fn load(self, design: &Mounted) -> Result<Box<dyn Silicon>> {
        super::socket::check_size(&design.board)?;
        if !matches!(self, Self::Netlist | Self::TracedNetlist) {
            return Ok(Box::new(Chip::load(design, self)?));
        }
        let (name, is_traced) = (design.name, self == Self::TracedNetlist);
        let (top, unheard) = (
            FlatTop::new(design, Inside::Whole),
            design.circuit.needs_rust.first(),
        );
        let obstacle = (top.as_ref().err().map(|why| format!("{why:#}"))).or(unheard.cloned());
        if let (Some(why), Some(circuit)) = (obstacle, &design.in_rust) {
            remark!("note: {name} is stepped as Rust, which is slower: {why}");
            let top = FlatTop::new(design, Inside::CutOut)?;
            let live = circuit.power_up(design.board.clock.hz)?;
            return Ok(Box::new(SteppedChip::new(top, Some(live), is_traced)?));
        }
        let top = top.with_context(|| {
            format!(
                "the board engine cannot run {name} (use the rust engine, or `--engine verilog`)"
            )
        })?;
        for why in &design.circuit.needs_rust {
            remark!("note: only the rust engine runs this line of {name}: {why}");
        }
        Ok(match is_traced {
            true => Box::new(SteppedChip::new(top, None, true)?),
            false => Box::new(NetlistChip::new(top)),
        })
    }
}
