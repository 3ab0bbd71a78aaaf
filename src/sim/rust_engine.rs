//! The `rust` engine: debouncers, game and composer in rust-hdl's simulator.

use anyhow::{Result, bail};
use rust_hdl::prelude::Block;

use super::control::Control;
use super::panel::Panel;
use crate::rtl::design::Design;

/// Watches every simulated clock cycle, for a waveform or a netlist comparison.
pub(crate) trait Observer {
    /// Called twice a cycle with the circuit settled: with the clock low just before its rising
    /// edge, and with it high just after. The circuit's clock port is named `clock`.
    fn observe(&mut self, circuit: &dyn Block, ms: u64, clock_high: bool) -> Result<()>;
}

/// The outputs that cost nothing to read, unlike the whole panel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Glance {
    pub(crate) lamps: [bool; 4],
    pub(crate) status: u8,
    pub(crate) tone_hz: u32,
}

/// Not `Send`: make it on the thread that runs it.
pub(crate) struct RustEngine<O = ()> {
    pub(crate) observer: Option<O>,
}

impl Observer for () {
    fn observe(&mut self, _: &dyn Block, _: u64, _: bool) -> Result<()> {
        Ok(())
    }
}

impl RustEngine {
    pub(crate) fn new(design: &Design) -> Result<Self> {
        Self::observed(design, None)
    }
}

impl<O: Observer> RustEngine<O> {
    pub(crate) fn observed(_design: &Design, _observer: Option<O>) -> Result<Self> {
        bail!("the engine is not written yet")
    }

    /// The simulated circuit, for `generate_verilog`.
    pub(crate) fn circuit(&self) -> &dyn Block {
        unreachable!()
    }

    pub(crate) fn ms(&self) -> u64 {
        0
    }

    pub(crate) fn set(&mut self, _control: Control) {}

    /// Lets one millisecond pass.
    pub(crate) fn tick(&mut self) -> Result<()> {
        Ok(())
    }

    pub(crate) fn glance(&self) -> Glance {
        Glance::default()
    }

    /// Reads the whole panel, which takes some 200 clock cycles and no game time.
    pub(crate) fn show(&mut self) -> Result<Panel> {
        Ok(Panel::default())
    }
}
