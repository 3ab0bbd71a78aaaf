//! A potentiometer as the knob.

pub mod model;

use anyhow::{Context, Result, ensure};

use super::contacts::switch;
use super::kit::Peripheral;
use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{End, Part, Rail, SERIES_RESISTOR, Wire};
use crate::panel::control::Control;
use crate::panel::control::KNOB_SOURCE_SWITCH;

pub const SIGNAL: &str = "potentiometer";

#[derive(Debug)]
pub struct Knob;

impl Peripheral for Knob {
    fn roles() -> Vec<Role> {
        let (low, level) = (Tap::of("pull_low"), Some(Tap::of("pin")));
        vec![Role::new(SIGNAL, Pad::OpenDrain { low, level })]
    }

    fn read(_: &Listing) -> Result<Self> {
        Ok(Self)
    }

    /// With no switch to say otherwise, this is the knob.
    fn idle_high(&self) -> Vec<Tap> {
        vec![switch(KNOB_SOURCE_SWITCH)]
    }

    fn wire(&self, _: &Pin) -> Wire {
        let parts = [
            SERIES_RESISTOR,
            Part::Capacitor("100 nF"),
            Part::Potentiometer,
            Part::Resistor(2_200),
        ];
        Wire::new(parts, End::Rail(Rail::Supply))
    }

    fn takes(&self, control: Control) -> bool {
        matches!(control, Control::Knob { .. })
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        let pins = hookup.of(SIGNAL);
        ensure!(
            !hookup.pull_ups.has(pins),
            "the chip's pull-up is on at the potentiometer, and would falsify it"
        );
        let model = model::Potentiometer::default();
        let mut wired = Wired { model, pins };
        wired.set(0, Control::Knob { level: 1 });
        Ok(Box::new(wired))
    }
}

impl Model for Wired<model::Potentiometer> {
    fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()> {
        (self.model.see(now, pads.drive(self.pins))).context("the potentiometer")?;
        inputs.set(self.pins, self.model.level());
        Ok(())
    }

    fn alarm(&self) -> Option<Nanos> {
        self.model.alarm()
    }

    /// Turns it to the middle of the level's quarter.
    fn set(&mut self, _: Nanos, control: Control) {
        if let Control::Knob { level } = control {
            self.model.turn((f64::from(level) - 0.5) / 4.0);
        }
    }
}
