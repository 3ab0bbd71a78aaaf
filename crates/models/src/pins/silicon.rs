//! What the virtual board needs of the chip in its middle.

use anyhow::{Result, bail};
use icecade_hdl::waveform::{Reading, WaveformFile};

use crate::peripherals::kit::history::Change;
pub use crate::peripherals::kit::history::Time;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;

pub trait Silicon {
    fn time(&self) -> Time;

    fn pull_ups(&self) -> Levels;

    /// The pins that the chip drives, and those of them that it drives high.
    fn driven(&self) -> Levels;
    fn high(&self) -> Levels;

    /// Lets the inputs ripple through, with no edge of the clock.
    fn settle(&mut self, outside: Levels) -> Result<()>;

    /// Runs at least one cycle, and on until `deadline` or a change of pins.
    fn run(&mut self, outside: Levels, deadline: Nanos) -> Result<()>;

    /// Lets `run` go on past a change of pins that are not `urgent`. Those that are `seen` must then be in `passed`.
    fn mind(&mut self, _seen: Levels, _urgent: Levels) {}

    /// The changes before the last run's last cycle.
    fn passed(&self) -> &[Change] {
        &[]
    }

    /// Whether it writes every inner signal to a waveform, once it has a file.
    fn is_traced(&self) -> bool {
        false
    }

    fn trace_to(&mut self, _file: WaveformFile) -> Result<()> {
        Ok(())
    }

    fn flush_trace(&mut self) -> Result<()> {
        Ok(())
    }

    /// The circuit's own signals, if it knows their names.
    fn readings(&mut self) -> Vec<Reading> {
        Vec::new()
    }

    /// Starts to keep what `write_the_past` needs.
    fn keep_the_past(&mut self) {}

    /// Writes the circuit's signals over its last cycles.
    fn write_the_past(&self, _file: WaveformFile) -> Result<()> {
        bail!(
            "this circuit is stepped as Rust, and keeps no past: play it with `--record`, and give that script to `run --vcd-all`"
        )
    }
}
