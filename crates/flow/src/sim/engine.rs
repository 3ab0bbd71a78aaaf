//! What a script needs from a simulation.

use anyhow::{Result, bail};
use icecade_models::pins::faults::Fault;

use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;

/// Why a game refuses the commands that are for plain circuits.
pub const NO_CIRCUIT: &str = "only a plain circuit has `set`, `step`, `send` and `expect port`: work a game with `press`, `switch` and `wait`";

/// A running design. Between two calls it stands midway between two ticks.
pub trait Engine {
    /// Game time since power-up.
    fn ms(&self) -> u64;

    fn set(&mut self, control: Control) -> Result<()>;

    /// Lets one millisecond pass.
    fn tick(&mut self) -> Result<()>;

    /// Lets some clock cycles pass.
    fn step(&mut self, _cycles: u64) -> Result<()> {
        bail!(NO_CIRCUIT)
    }

    /// Lets some cycles of another clock pass, which leaves that at its level.
    fn step_clock(&mut self, _name: &str, _cycles: u64) -> Result<()> {
        bail!(NO_CIRCUIT)
    }

    /// Starts or stops another clock.
    fn run_clock(&mut self, _name: &str, _runs: bool) -> Result<()> {
        bail!(NO_CIRCUIT)
    }

    fn set_port(&mut self, _name: &str, _value: u64) -> Result<()> {
        bail!(NO_CIRCUIT)
    }

    /// Fails unless there is such a port, and it can have this value.
    fn check_port(&self, _name: &str, _value: u64) -> Result<()> {
        bail!(NO_CIRCUIT)
    }

    /// Starts to send bytes to the serial port.
    fn send(&mut self, _bytes: &[u8]) -> Result<()> {
        bail!(NO_CIRCUIT)
    }

    /// What was heard during the last millisecond.
    fn sound(&self) -> Sound;

    /// Reads every output, and takes the serial lines that have arrived.
    fn show(&mut self) -> Result<Panel>;

    /// The latest at each part's pins, in a run that outlasts them.
    fn faults(&self) -> Vec<Fault> {
        Vec::new()
    }

    /// The last whole frame on the monitor.
    fn screenshot(&mut self) -> Result<Picture>;

    /// Brings the waveform file up to date, if there is one.
    fn flush(&mut self) -> Result<()>;
}
