//! The `rust` engine, held to real time.

use std::path::Path;

use anyhow::Result;

use super::control_queue::ControlQueue;
use super::session::Machine;
use super::view::{Reading, View};
use crate::panel::control::{Control, Controls};
use crate::play::recording::{Moment, Recording};
use crate::rtl::design::Design;
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::{Command, recording_heading};

/// A read of the whole panel costs as much as a hundred ticks. This is 40 frames a second, and a control, a
/// lamp or a note brings the next one forward.
const READ_EVERY_MS: u64 = 25;
/// After a longer stall, such as a stopped process, the game carries on from where it was.
const MOST_CATCH_UP_MS: u64 = 500;

pub(super) struct Simulator {
    engine: RustEngine,
    is_arcade: bool,
    recording: Option<Recording>,
    controls: Controls,
    /// Game time.
    ms: u64,
    /// Wall time that the game sat out.
    skipped_ms: u64,
    next_read_ms: u64,
}

impl Simulator {
    pub(super) fn new(design: &Design) -> Result<Self> {
        Ok(Self {
            engine: RustEngine::new(design)?,
            is_arcade: design.is_arcade(),
            recording: None,
            controls: Controls::default(),
            ms: 0,
            skipped_ms: 0,
            next_read_ms: 0,
        })
    }

    /// Records from power-up.
    pub(super) fn record(&mut self, path: &Path, design: &str, overwrite: bool) -> Result<()> {
        self.recording = Some(Recording::create(
            path,
            &recording_heading(design),
            overwrite,
        )?);
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn ms(&self) -> u64 {
        self.ms
    }

    fn tick(&mut self, view: &mut View) -> Result<()> {
        let debounced = self.engine.debounced();
        self.engine.tick()?;
        self.ms += 1;
        let glance = self.engine.glance();
        if debounced != self.engine.debounced() {
            self.next_read_ms = self.ms + 1;
        } else if (glance.lamps, glance.tone_hz) != (view.lamps, view.tone_hz()) {
            self.next_read_ms = self.ms;
        }
        view.lamps = glance.lamps;
        view.sound(self.ms, glance.tone_hz);
        Ok(())
    }

    fn set(&mut self, control: Control) -> Result<()> {
        self.engine.set(control);
        self.controls.apply(control);
        match &mut self.recording {
            Some(recording) => recording.add(Moment::at(self.ms), Command::Set(control)),
            None => Ok(()),
        }
    }

    fn read_panel(&mut self, view: &mut View) -> Result<()> {
        self.next_read_ms = self.ms + READ_EVERY_MS;
        let glance = self.engine.glance();
        view.update(Reading {
            sweep: self.engine.sweep()?.clone(),
            lamps: glance.lamps,
            status: glance.status,
            tone_hz: glance.tone_hz,
            asleep: glance.asleep,
            in_arcade: self.is_arcade,
        });
        for line in self.engine.take_lines() {
            view.log_line(&line);
        }
        view.place = match self.recording {
            Some(_) => "simulator, recording".into(),
            None => "simulator".into(),
        };
        Ok(())
    }
}

impl Machine for Simulator {
    fn advance(&mut self, now_ms: u64, queue: &mut ControlQueue, view: &mut View) -> Result<()> {
        let mut behind_ms = now_ms - self.skipped_ms - self.ms;
        if behind_ms > MOST_CATCH_UP_MS {
            self.skipped_ms += behind_ms - 1;
            behind_ms = 1;
        }
        for _ in 0..behind_ms {
            while let Some(control) = queue.pop(self.ms) {
                self.set(control)?;
            }
            self.tick(view)?;
        }
        view.controls = self.controls;
        if self.ms >= self.next_read_ms {
            self.read_panel(view)?;
        }
        match &mut self.recording {
            Some(recording) => recording.pass_time(Moment::at(self.ms)),
            None => Ok(()),
        }
    }

    fn finish(&mut self) -> Result<()> {
        match &mut self.recording {
            Some(recording) => recording.save(Moment::at(self.ms)),
            None => Ok(()),
        }
    }
}
