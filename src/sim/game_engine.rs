//! The games' `rust` engine, as a script sees it.

use anyhow::Result;
use icecade_hdl::prelude::Block;
use icecade_hdl::waveform::Waveform;

use super::engine::Engine;
use super::rust_engine::{Observer, RustEngine};
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;
use crate::peripherals::kit::model::MS;

/// As on the Cu, at 25 MHz.
const HALF_CYCLE_NS: u64 = 20;

/// The engine skips idle clocks, so each millisecond starts with a burst of cycles, and then stands still.
pub(crate) struct Recorder {
    pub(crate) waveform: Waveform,
    pub(crate) now_ns: u64,
}

impl Observer for Recorder {
    fn observe(&mut self, circuit: &dyn Block, ms: u64, _: bool) -> Result<()> {
        self.now_ns = (self.now_ns + HALF_CYCLE_NS).max(ms * MS);
        self.waveform.record(self.now_ns, &circuit)
    }
}

impl Engine for RustEngine<Recorder> {
    fn ms(&self) -> u64 {
        RustEngine::ms(self)
    }

    fn set(&mut self, control: Control) -> Result<()> {
        RustEngine::set(self, control);
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        RustEngine::tick(self)
    }

    fn sound(&self) -> Sound {
        Sound::Tone {
            hz: self.glance().tone_hz,
        }
    }

    fn show(&mut self) -> Result<Panel> {
        RustEngine::show(self)
    }

    fn screenshot(&mut self) -> Result<Picture> {
        RustEngine::screenshot(self)
    }

    fn flush(&mut self) -> Result<()> {
        (self.observer.as_mut()).map_or(Ok(()), |it| it.waveform.flush(it.now_ns))
    }
}
