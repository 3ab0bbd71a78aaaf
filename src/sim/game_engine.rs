//! The games' `rust` engine, as a script sees it.

use anyhow::Result;

use super::engine::Engine;
use super::rust_engine::RustEngine;
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;

impl Engine for RustEngine {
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
        self.flush_trace()
    }
}
