//! A module that is written in Verilog, from the netlist that yosys has made of it.
//!
//! | file | job |
//! |---|---|
//! | `reader` | makes a `Module` of the netlist, with its registers and memories |
//! | `logic` | says what each of yosys's operations gives |
//! | `originals` | joins the texts of several for the build |
//! | `ports` | holds a struct's ports to the module's |

mod logic;
mod originals;
mod ports;
mod reader;

use anyhow::{Result, ensure};
use rust_hdl_core::prelude::AtomKind;

use crate::module::{Interface, Terminal};
use crate::yosys::{self, Direction};
pub(crate) use originals::Originals;
pub use originals::{ORIGINALS, Original, SYSTEM_VERILOG};
pub(crate) use ports::paired;
pub use ports::port_for;

pub struct Import {
    pub name: String,
    pub files: Vec<Original>,
    /// All that the files define.
    pub modules: Vec<String>,
    /// It has no body if it holds primitives.
    pub interface: Interface,
    /// The inputs that clock something.
    clocks: Vec<String>,
}

impl Import {
    /// `with_parameters` is what stands before the name of an instance.
    pub fn new(
        name: &str,
        with_parameters: String,
        (files, modules): (Vec<Original>, Vec<String>),
        netlist: &yosys::Module,
    ) -> Result<Self> {
        for (port, yosys::Port { direction, .. }) in &netlist.ports {
            ensure!(
                *direction != Direction::InOut,
                "its port `{port}` goes both ways: split it into the outputs `{port}` and `{port}_enable`, and the input `{port}_in`"
            );
        }
        let kinds = netlist.cells.values().map(|cell| cell.kind.clone());
        let mut primitives = Vec::from_iter(kinds.filter(|kind| !kind.starts_with('$')));
        primitives.sort();
        primitives.dedup();
        let (interface, clocks) = match primitives.is_empty() {
            true => reader::read(netlist)?,
            false => (opaque(netlist, primitives), Vec::new()),
        };
        Ok(Self {
            name: name.into(),
            files,
            modules,
            interface: Interface {
                module: with_parameters,
                holds_verilog: true,
                needs_the_plain_clock: true,
                ..interface
            },
            clocks,
        })
    }
}

fn opaque(netlist: &yosys::Module, primitives: Vec<String>) -> Interface {
    let terminal = |(name, port): (&String, &yosys::Port)| {
        let kind = match port.direction {
            Direction::Input => AtomKind::InputParameter,
            _ => AtomKind::OutputParameter,
        };
        Terminal::opaque(name, name, port.nets().len(), kind)
    };
    Interface {
        ports: netlist.ports.iter().map(terminal).collect(),
        may_take_block_ram: true,
        primitives,
        ..Interface::default()
    }
}
