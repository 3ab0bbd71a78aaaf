//! The four coloured lamps. They need no driver.

pub mod leds;
pub mod model;

use anyhow::{Context, Result};

use super::kit::Peripheral;
use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::Wire;
use crate::panel::{LAMP_COLOURS, Panel};
use model::Lamp;

pub const NAME: &str = "lamps";

fn signal(colour: &str) -> String {
    format!("lamp_{colour}")
}

#[derive(Debug)]
pub struct Lamps;

impl Peripheral for Lamps {
    fn roles() -> Vec<Role> {
        let role = |(lamp, colour)| {
            Role::new(signal(colour), Pad::Output(Tap::bit("lamps", lamp))).several()
        };
        LAMP_COLOURS.into_iter().enumerate().map(role).collect()
    }

    fn read(_: &Listing) -> Result<Self> {
        Ok(Self)
    }

    fn wire(&self, pin: &Pin) -> Wire {
        let colour = LAMP_COLOURS
            .into_iter()
            .find(|colour| pin.is(&signal(colour)));
        Wire::led(pin, colour.unwrap_or_default())
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        Ok(Box::new(LAMP_COLOURS.map(|colour| Wired {
            model: Lamp::default(),
            pins: hookup.of(&signal(colour)),
        })))
    }
}

impl Model for [Wired<Lamp>; 4] {
    #[inline]
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        for (Wired { model, pins }, colour) in self.iter_mut().zip(LAMP_COLOURS) {
            (model.see(now, pads.on, *pins)).with_context(|| format!("the {colour} lamp"))?;
        }
        Ok(())
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.lamps = Some(self.each_ref().map(|lamp| lamp.model.is_lit()));
    }
}
