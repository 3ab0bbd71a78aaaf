//! How the model of a part meets the virtual board.

use std::any::Any;

use anyhow::Result;

use super::history::History;
use super::levels::{Levels, Pads};
use super::model::Nanos;
use super::pin::Pin;
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;

/// How the parts round the chip behave.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    /// Makes every contact bounce, in a way that this seed decides.
    pub bounce_seed: Option<u64>,
    /// Keeps the chip's serial bytes as they are, where otherwise they must be lines of text.
    pub raw_uart: bool,
    /// A part's fault is only noted, and the run goes on.
    pub outlasts_faults: bool,
    /// The outputs whose brightness is measured one by one.
    pub leds: Levels,
}

/// What a model is plugged into.
pub struct Hookup<'a> {
    /// All the board's pins.
    pub pins: &'a [Pin],
    /// Those whose pull-up is on in the chip.
    pub pull_ups: Levels,
    pub setup: Setup,
    /// The chip holds a plain circuit, and not our drivers. A model then forgives what the real part would.
    pub is_forgiving: bool,
}

impl Hookup<'_> {
    /// The pins of one signal, which are none if the board lacks it.
    pub fn of(&self, signal: &str) -> Levels {
        Levels::of_pins(self.pins, |pin| pin.is(signal))
    }
}

/// A part on the virtual board.
pub trait Model: Any {
    /// Called when one of its pins changes, when its alarm is due, and at least once a millisecond.
    /// It sets in `inputs` the levels that the chip would read.
    fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()>;

    /// Sees each change of `pins`, which are outputs. Each model has a copy of this loop, with its `see` inside.
    fn follow(
        &mut self,
        history: History,
        pins: Levels,
        inputs: &mut Levels,
    ) -> Result<(), (Nanos, anyhow::Error)> {
        let mut last = history.before.high;
        for (now, pads) in history.iter() {
            if (std::mem::replace(&mut last, pads.high) ^ pads.high).has(pins) {
                self.see(now, pads, inputs).map_err(|fault| (now, fault))?;
            }
        }
        Ok(())
    }

    /// When it next wants to change an input by itself.
    fn alarm(&self) -> Option<Nanos> {
        None
    }

    /// Every part is handed every control.
    fn set(&mut self, _now: Nanos, _control: Control) {}

    /// Moves those of `pins` that are its contacts, so that the ones in `high` read high.
    fn set_contacts(&mut self, _now: Nanos, _pins: Levels, _high: Levels) {}

    /// Those of its contacts that read high, once they have settled and while they are not drained.
    fn high_contacts(&self) -> Levels {
        Levels::default()
    }

    /// Fills in its own fields.
    fn show(&mut self, _panel: &mut Panel) {}

    fn picture(&self) -> Option<Result<Picture>> {
        None
    }

    /// How many pictures it has finished, if it shows one.
    fn frames(&self) -> Option<u64> {
        None
    }

    /// The lit segments of each digit from the left, with a in bit 0 and the point in bit 7.
    fn shapes(&self) -> Option<Vec<u8>> {
        None
    }

    fn sound(&self) -> Option<Sound> {
        None
    }
}

/// A model together with its pins.
pub struct Wired<M, P = Levels> {
    pub model: M,
    pub pins: P,
}
