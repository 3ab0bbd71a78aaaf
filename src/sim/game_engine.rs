//! The games' `rust` engine, as a script sees it.

use anyhow::Result;
use icecade_hdl::prelude::Block;

use super::engine::Engine;
use super::rust_engine::{Observer, RustEngine};
use super::vcd::VcdWriter;
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;

impl Observer for VcdWriter {
    fn observe(&mut self, circuit: &dyn Block, ms: u64, clock_high: bool) -> Result<()> {
        VcdWriter::observe(self, circuit, ms, clock_high)
    }
}

impl Engine for RustEngine<VcdWriter> {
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
        self.observer.as_mut().map_or(Ok(()), VcdWriter::flush)
    }
}
