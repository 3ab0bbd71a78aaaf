//! The `rust` engine, held to real time.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::control_queue::ControlQueue;
use super::recording::Recording;
use super::session::Machine;
use super::view::{Reading, View};
use crate::panel::control::{Button, Control, Controls, SWITCH_COUNT};
use crate::rtl::design::Design;
use crate::sim::rust_engine::RustEngine;

/// A read of the whole panel costs as much as a hundred ticks. This is 40 frames a second, and a control, a
/// lamp or a note brings the next one forward.
const READ_EVERY_MS: u64 = 25;
/// After a longer stall, such as a stopped process, the game carries on from where it was.
const MOST_CATCH_UP_MS: u64 = 500;

pub(super) struct Simulator<'a> {
    /// Where to look for a game: in the design that play began with, and then in the arcade. So each game has
    /// one home, and one record.
    homes: Vec<&'a Design>,
    design: &'a Design,
    engine: RustEngine,
    /// The designs that were left, by name. They stand still, and keep their records.
    paused: HashMap<&'static str, RustEngine>,
    recording: Option<Recording>,
    controls: Controls,
    /// Game time, which runs on when another design is opened.
    ms: u64,
    /// Wall time that the game sat out.
    skipped_ms: u64,
    next_read_ms: u64,
}

impl<'a> Simulator<'a> {
    pub(super) fn new(designs: &'a [Design], design: &'a Design) -> Result<Self> {
        Ok(Self {
            homes: [design].into_iter().chain(designs.iter().rev()).collect(),
            design,
            engine: RustEngine::new(design)?,
            paused: HashMap::new(),
            recording: None,
            controls: Controls::default(),
            ms: 0,
            skipped_ms: 0,
            next_read_ms: 0,
        })
    }

    /// Records from power-up. A script is for one design, so no other can be opened after this.
    pub(super) fn record(&mut self, path: &Path, overwrite: bool) -> Result<()> {
        self.recording = Some(Recording::create(path, self.design.name(), overwrite)?);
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
            Some(recording) => recording.control(self.ms, control),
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
            in_arcade: self.design.is_arcade(),
        });
        for line in self.engine.take_lines() {
            view.log_line(&line);
        }
        view.opens_designs = self.recording.is_none();
        view.place = match self.recording {
            Some(_) => "simulator, recording".into(),
            None => "simulator".into(),
        };
        Ok(())
    }
}

impl Machine for Simulator<'_> {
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
            Some(recording) => recording.pass_time(self.ms),
            None => Ok(()),
        }
    }

    /// The switches and the knob stay where they are.
    fn open(&mut self, game: &str) -> Result<()> {
        let home = (self.homes.iter()).find(|design| design.find_look(game).is_some());
        let Some(&home) = home.filter(|home| home.name() != self.design.name()) else {
            return Ok(());
        };
        let engine = match self.paused.remove(home.name()) {
            Some(paused) => paused,
            None => RustEngine::new(home)?,
        };
        let mut left = std::mem::replace(&mut self.engine, engine);
        for button in Button::ALL {
            left.set(Control::Button {
                button,
                down: false,
            });
        }
        self.paused.insert(self.design.name(), left);
        self.design = home;
        self.next_read_ms = self.ms;
        for index in 0..SWITCH_COUNT {
            let on = self.controls.is_on(index);
            self.engine.set(Control::Switch { index, on });
        }
        self.engine.set(Control::Knob {
            level: self.controls.knob_level,
        });
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        match &mut self.recording {
            Some(recording) => recording.save(self.ms),
            None => Ok(()),
        }
    }
}
