//! The two ways to step a game's `Machine`: as its netlist, or as Rust.

mod in_rust;
mod printed;
mod rest;

use anyhow::Result;

use crate::hdl::waveform::Traced;
pub(super) use in_rust::InRust;
pub(super) use printed::Printed;
pub(super) use rest::Sight;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Inputs {
    pub(super) strobe: Option<Strobe>,
    pub(super) contacts: u64,
    pub(super) switch_contacts: u64,
}

/// The inputs that are high for one cycle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strobe {
    Tick,
    Refresh,
    RefreshAtOnce,
}

/// The outputs that matter in every cycle.
pub(super) struct Work {
    pub(super) is_game_busy: bool,
    /// The game or the composer is.
    pub(super) is_busy: bool,
    /// The composer's stroke.
    pub(super) draws: bool,
    pub(super) prints: bool,
    pub(super) data: u8,
}

/// The game's other outputs.
pub(super) struct Outputs {
    pub(super) lamps: u64,
    pub(super) status: u64,
    pub(super) note: u64,
    pub(super) asleep: bool,
    pub(super) look: u64,
}

/// A machine, which between two cycles has settled with its clock low.
pub(super) trait Stepped {
    /// Lowers the clock, gives it these inputs, and lets it settle.
    fn drive(&mut self, inputs: Inputs) -> Result<()>;

    /// Lets the kernels print, and raises the clock. It must settle only if it `is_traced`.
    fn rise(&mut self, is_traced: bool) -> Result<()>;

    fn work(&self) -> Work;

    fn outputs(&self) -> Outputs;

    /// The held pads, `select`, `restart`, the switches and the knob, as the game gets them.
    fn debounced(&self) -> [u64; 5];

    fn sight(&mut self) -> Sight<'_>;

    fn trace(&self, write: &mut dyn FnMut(&dyn Traced) -> Result<()>) -> Result<()>;
}
