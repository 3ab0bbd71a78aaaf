//! The lamp that can be dimmed. Its model is that of the other lamps.

use anyhow::{Context, Result, ensure};

use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::Wire;
use super::kit::{Peripheral, Rate};
use super::lamps::model::Lamp;
use crate::panel::Panel;

pub const NAME: &str = "status";
const SIGNAL: &str = "status";
/// Below this the lamp's period of 65,536 cycles would flicker.
const SLOWEST_CLOCK_HZ: u32 = 7_000_000;

#[derive(Debug)]
pub struct StatusLed;

impl Peripheral for StatusLed {
    fn roles() -> Vec<Role> {
        vec![Role::new(SIGNAL, Pad::Output(Tap::of("pin"))).several()]
    }

    fn read(_: &Listing) -> Result<Self> {
        Ok(Self)
    }

    fn check_clock(&self, rate: Rate) -> Result<()> {
        ensure!(
            rate.hz >= SLOWEST_CLOCK_HZ,
            "the status lamp needs a clock of 7 MHz or more"
        );
        Ok(())
    }

    fn wire(&self, pin: &Pin) -> Wire {
        Wire::led(pin, "red")
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        Ok(Box::new(Wired {
            model: Lamp::default(),
            pins: hookup.of(SIGNAL),
        }))
    }
}

impl Model for Wired<Lamp> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        (self.model.see(now, pads.on, self.pins)).context("the status lamp")
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.status = Some(self.model.brightness());
    }
}
