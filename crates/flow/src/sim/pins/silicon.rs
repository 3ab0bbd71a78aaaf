//! What the virtual board needs of the chip in its middle.

use anyhow::Result;
use icecade_hdl::waveform::WaveformFile;

use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::{Nanos, SECOND};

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
}

/// How far a chip has run.
#[derive(Clone, Copy)]
pub struct Time {
    pub(super) period_ns: f64,
    pub(super) cycles: u64,
}

impl Time {
    pub(super) fn at_power_up(clock_hz: u32) -> Self {
        Self {
            period_ns: SECOND as f64 / f64::from(clock_hz),
            cycles: 0,
        }
    }

    pub(super) fn now(self) -> Nanos {
        (self.cycles as f64 * self.period_ns + 0.5) as Nanos
    }

    /// At least one.
    pub(super) fn cycles_until(self, deadline: Nanos) -> u64 {
        ((deadline.saturating_sub(self.now()) as f64 / self.period_ns) as u64).max(1)
    }
}
