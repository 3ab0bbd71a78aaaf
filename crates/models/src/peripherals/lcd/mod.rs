//! A 16×2 HD44780 LCD behind a PCF8574 backpack, which shows the two text lines.

pub mod model;

use anyhow::{Context, Result};

use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Part, Wire};
use super::kit::{Peripheral, Rate};
use crate::panel::Panel;

pub const SDA: &str = "lcd_sda";
pub const SCL: &str = "lcd_scl";
const ADDRESS: &str = "lcd_address";
/// Where most backpacks answer.
const USUAL_ADDRESS: u8 = 0x27;
const BACKPACK: Device = Device {
    name: "LCD backpack",
    notes: &[
        "It runs on 5 V, which no pin of the chip tolerates.",
        "The level shifter takes 3.3 V on the chip's side.",
    ],
};

#[derive(Debug)]
pub struct TextDisplay {
    /// Where the backpack answers on the I2C bus. With none, the driver searches.
    pub address: Option<u8>,
}

impl Peripheral for TextDisplay {
    fn roles() -> Vec<Role> {
        let line = |name, low, level| Role::new(name, Pad::OpenDrain { low, level }).pulled_up();
        vec![
            line(SDA, Tap::of("sda_low"), Some(Tap::of("sda"))),
            line(SCL, Tap::of("scl_low"), Some(Tap::of("scl"))),
        ]
    }

    fn keys() -> &'static [&'static str] {
        &[ADDRESS]
    }

    fn read(listing: &Listing) -> Result<Self> {
        listing.all_or_none(&[SDA, SCL])?;
        let is_backpack = |address| matches!(address, 0x20..=0x27 | 0x38..=0x3F);
        let address = (listing.keys.get(ADDRESS))
            .map(|field| field.number("from 0x20 to 0x27 or from 0x38 to 0x3F", is_backpack));
        Ok(Self {
            address: address.transpose()?.map(|address| address as u8),
        })
    }

    fn check_clock(&self, rate: Rate) -> Result<()> {
        rate.serves_sweeps_for("the LCD")
    }

    fn wire(&self, pin: &Pin) -> Wire {
        let line = if pin.is(SDA) { "SDA" } else { "SCL" };
        Wire::new([Part::Module("I2C level shifter")], BACKPACK.pin(line))
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        let pins = [SDA, SCL].map(|signal| hookup.of(signal));
        let mut model = model::Lcd::absent(hookup.pull_ups.has(pins[0]));
        model.plug_in(0, self.address.unwrap_or(USUAL_ADDRESS));
        Ok(Box::new(Wired { model, pins }))
    }
}

/// Its pins are SDA and SCL.
pub type WiredLcd = Wired<model::Lcd, [Levels; 2]>;

impl Model for WiredLcd {
    fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()> {
        let [sda, scl] = self.pins;
        (self.model.see(now, pads.drive(sda), pads.drive(scl))).context("the LCD")?;
        inputs.set(sda, self.model.sda());
        inputs.set(scl, !pads.driven.has(scl));
        Ok(())
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.text = self.model.text();
    }
}
