//! The choice of a chip for the virtual board.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use icecade_hdl::netlist::{Compiler, Netlist};
use icecade_models::pins::flat_top::FlatTop;
use icecade_models::pins::netlist_chip::NetlistChip;
use icecade_models::pins::silicon::{Silicon, Time};

use super::chip::Chip;
use super::power_up::{self, HeldCycles};
use super::stepped_chip::SteppedChip;
use crate::cache;
use crate::payload::Mounted;
use crate::peripherals::kit::levels::Levels;
use crate::remark::remark;
use crate::verilog::simulated::{self, DRIVEN, HIGH, IS_HELD, Inside, OUTSIDE};
use crate::verilog::top::CIRCUIT;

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
        design
            .circuit
            .check_primitives("icecade's simulator", |_| false)?;
        let (name, is_traced) = (design.name, self == Self::TracedNetlist);
        let (top, unheard) = (
            flat_top(design, Inside::Whole),
            design.circuit.needs_rust.first(),
        );
        let obstacle = (top.as_ref().err().map(|why| format!("{why:#}"))).or(unheard.cloned());
        if let (Some(why), Some(circuit)) = (obstacle, &design.in_rust) {
            remark!("note: {name} is stepped as Rust, which is slower: {why}");
            let top = flat_top(design, Inside::CutOut)?;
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
            false => Box::new(NetlistChip::new(top, COMPILER)),
        })
    }
}

fn flat_top(design: &Mounted, inside: Inside) -> Result<FlatTop> {
    let (board, root) = (&design.board, simulated::top(design, inside)?);
    let netlist = Rc::new(Netlist::of(&root)?);
    let port = |name| netlist.find(name).expect("`top` has this port").clone();
    Ok(FlatTop {
        outside: port(OUTSIDE),
        is_held: port(IS_HELD),
        driven: port(DRIVEN),
        high: port(HIGH),
        netlist,
        circuit: CIRCUIT,
        idle: Levels::of_pins(&board.pins, |pin| pin.active_low),
        pull_ups: power_up::pull_ups(board),
        time: Time::at_power_up(board.clock.hz),
        held_cycles: HeldCycles::of(design, &power_up::clocked_by_the_engine(board)).afterwards,
    })
}

const COMPILER: Compiler = Compiler {
    cache: cached,
    complain: |why| {
        remark!("note: the simulator cannot compile the circuit, and goes on more slowly: {why:#}");
    },
};

fn cached(
    key: &str,
    open: &mut dyn FnMut(&Path) -> Result<()>,
    fill: &dyn Fn(&Path) -> Result<()>,
) -> Result<()> {
    open(&cache::entry("simulators", &[key.as_bytes()], fill)?)
}
