//! An 8×8 panel of WS2812 LEDs, which shows the grid.

pub mod layout;
pub mod model;
pub mod timing;

use anyhow::{Context, Result};

use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Part, Rail, SERIES_RESISTOR, Wire};
use super::kit::{Peripheral, Rate};
use crate::panel::Panel;
use layout::Layout;

pub const SIGNAL: &str = "matrix";
const MATRIX: Device = Device {
    name: "WS2812 matrix",
    notes: &[
        "It needs its own fused 5 V supply, with a common ground.",
        "The 74AHCT125 runs on that 5 V, with /OE at ground.",
    ],
};

#[derive(Debug)]
pub struct LedPanel(pub Layout);

impl Peripheral for LedPanel {
    fn roles() -> Vec<Role> {
        vec![Role::new(SIGNAL, Pad::Output(Tap::of("pin")))]
    }

    fn keys() -> &'static [&'static str] {
        &layout::KEYS
    }

    fn read(listing: &Listing) -> Result<Self> {
        Layout::read(listing.keys).map(Self)
    }

    fn check_clock(&self, rate: Rate) -> Result<()> {
        rate.is_exact_for("the matrix")?;
        rate.serves_sweeps_for("the matrix")?;
        timing::BitTiming::at(rate.hz).map(drop)
    }

    fn wire(&self, _: &Pin) -> Wire {
        // The first resistor holds the line low while the chip is being configured.
        let parts = [
            Part::Pull(4_700, Rail::Ground),
            Part::Module("74AHCT125"),
            SERIES_RESISTOR,
        ];
        Wire::new(parts, MATRIX.pin("DIN"))
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        Ok(Box::new(Wired {
            model: model::Matrix::new(self.0),
            pins: hookup.of(SIGNAL),
        }))
    }
}

impl Model for Wired<model::Matrix> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        (self.model.see(now, pads.on.has(self.pins))).context("the LED matrix")
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.grid = Some(self.model.grid());
    }
}
