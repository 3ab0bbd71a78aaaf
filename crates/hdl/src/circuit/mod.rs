//! A block that is no game, ready to be simulated or built.

pub mod live;

use std::sync::Arc;

use crate::prelude::Block;
use anyhow::{Context, Result, ensure};

use crate::netlist::Netlist;
use crate::parts::clock_rate::at_clock_rate;
use crate::{Port, Printer, Root};
use live::Live;

/// The port, and the board's signal, that carries the main clock.
pub const CLOCK: &str = "clock";

pub fn is_clock(port: &Port) -> bool {
    board_name(&port.signal) == CLOCK
}

/// Refuses a signal that passes from one clock to another other than through a part that is made for that.
pub fn check_crossings(root: &Root) -> Result<()> {
    match root.ports.iter().filter(|port| port.is_clock).count() {
        0 | 1 => Ok(()),
        // A block with an `InOut` has no netlist, and can meet no pins either.
        _ => Netlist::outline_of(root).map_or(Ok(()), |netlist| netlist.check_crossings()),
    }
}

/// The name of the board's signal that a port meets: `vga_red` for `vga.red`.
pub fn board_name(port: &str) -> String {
    port.replace('.', "_").to_lowercase()
}

/// A function that makes a block as it is at power-up: `fn() -> B`, or `fn(clock_hz: u32) -> B` for
/// a block that must know its clock's rate. In either, the `default` of a part is made for the board's rate.
///
/// Every such function has this trait, and nothing else needs it.
pub trait Constructor<Arguments>: Send + Sync + 'static {
    #[doc(hidden)]
    fn construct(&self, clock_hz: u32) -> Box<dyn Block>;
}

impl<B: Block + 'static, F: Fn() -> B + Send + Sync + 'static> Constructor<()> for F {
    fn construct(&self, _: u32) -> Box<dyn Block> {
        Box::new(self())
    }
}

impl<B: Block + 'static, F: Fn(u32) -> B + Send + Sync + 'static> Constructor<(u32,)> for F {
    fn construct(&self, clock_hz: u32) -> Box<dyn Block> {
        Box::new(self(clock_hz))
    }
}

#[derive(Clone)]
pub struct Circuit {
    pub name: &'static str,
    construct: Arc<dyn Fn(u32) -> Box<dyn Block> + Send + Sync>,
}

impl Circuit {
    pub fn new<A>(name: &'static str, constructor: impl Constructor<A>) -> Result<Self> {
        let suits_a_file = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        ensure!(
            name.starts_with(|first: char| first.is_ascii_alphanumeric())
                && name.chars().all(suits_a_file),
            "a circuit's name becomes the name of its files, which `{name}` cannot: use letters, digits, `_` and `-`"
        );
        Ok(Self {
            name,
            construct: Arc::new(move |clock_hz| {
                at_clock_rate(clock_hz, || constructor.construct(clock_hz))
            }),
        })
    }

    pub fn power_up(&self, clock_hz: u32) -> Result<Live> {
        Live::new((self.construct)(clock_hz)).with_context(|| self.in_words())
    }

    /// Fails too if a port cannot meet pins.
    pub fn print(&self, clock_hz: u32, printer: &mut Printer) -> Result<Root> {
        let mut block = (self.construct)(clock_hz);
        let root = printer.add(&mut *block, None);
        let checked = |root| {
            live::checked_ports(&*block)?;
            check_crossings(&root).map(|()| root)
        };
        root.and_then(checked).with_context(|| self.in_words())
    }

    /// The block as it is at power-up.
    pub fn block(&self, clock_hz: u32) -> Box<dyn Block> {
        (self.construct)(clock_hz)
    }

    fn in_words(&self) -> String {
        format!("the circuit `{}`", self.name)
    }
}
