//! A passive piezo buzzer.

pub mod model;

use anyhow::{Context, Result};

use super::kit::Peripheral;
use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{End, Part, SERIES_RESISTOR, Wire};
use crate::panel::Panel;
use crate::panel::sound::Sound;

const SIGNAL: &str = "buzzer";

#[derive(Debug)]
pub struct Piezo;

impl Peripheral for Piezo {
    fn roles() -> Vec<Role> {
        vec![Role::new(SIGNAL, Pad::Output(Tap::of("pin")))]
    }

    fn read(_: &Listing) -> Result<Self> {
        Ok(Self)
    }

    fn wire(&self, pin: &Pin) -> Wire {
        Wire::new([SERIES_RESISTOR, Part::Piezo], End::far_rail(pin))
    }

    fn sounds(&self) -> bool {
        true
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        Ok(Box::new(Wired {
            model: model::Buzzer::default(),
            pins: hookup.of(SIGNAL),
        }))
    }
}

impl Model for Wired<model::Buzzer> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        (self.model.see(now, pads.on.has(self.pins))).context("the buzzer")
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.tone_hz = Some(self.model.tone_hz());
    }

    fn sound(&self) -> Option<Sound> {
        Some(self.model.sound())
    }
}
