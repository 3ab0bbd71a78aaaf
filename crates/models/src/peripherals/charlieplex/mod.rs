//! TinySimon's three nodes, which carry four lamps, three of the pads and the piezo between them.

pub mod model;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::kit::Peripheral;
use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Part, Rail, Wire};
use crate::panel::Panel;
use crate::panel::control::{Button, Control};
use crate::panel::sound::Sound;

const SIGNALS: [&str; 3] = ["node_a", "node_b", "node_c"];
/// The pad whose button shorts each node to ground. Yellow's has a pin of its own.
const BUTTONS: [Button; 3] = [Button::Down, Button::Left, Button::Right];

const NETWORK: Device = Device {
    name: "Charlieplex",
    notes: &[
        "LEDs, anode first: red A to B, yellow B to A, green C to A, blue A to C.",
        "Piezo and 1 kΩ from B to C. Buttons to ground: green A, red B, blue C.",
    ],
};

#[derive(Debug)]
pub struct Nodes;

fn node_of(control: Control) -> Option<(usize, bool)> {
    let Control::Button { button, down } = control else {
        return None;
    };
    Some((BUTTONS.iter().position(|&own| own == button)?, down))
}

impl Peripheral for Nodes {
    fn roles() -> Vec<Role> {
        let role = |(node, name)| {
            let [drives, high, level] =
                ["drives", "high", "levels"].map(|port| Tap::bit(port, node));
            Role::new(
                name,
                Pad::Tristate {
                    drives,
                    high,
                    level,
                },
            )
        };
        SIGNALS.into_iter().enumerate().map(role).collect()
    }

    fn read(listing: &Listing) -> Result<Self> {
        listing.all_or_none(&SIGNALS).map(|()| Self)
    }

    fn wire(&self, pin: &Pin) -> Wire {
        let node = SIGNALS
            .iter()
            .position(|signal| pin.is(signal))
            .unwrap_or_default();
        Wire::new(
            [Part::Resistor(1_000), Part::Pull(1_000_000, Rail::Supply)],
            NETWORK.pin(["A", "B", "C"][node]),
        )
    }

    fn takes(&self, control: Control) -> bool {
        node_of(control).is_some()
    }

    fn sounds(&self) -> bool {
        true
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        let bounce = hookup
            .setup
            .bounce_seed
            .map(Xoshiro256PlusPlus::seed_from_u64);
        Ok(Box::new(Wired {
            model: model::Network::new(bounce),
            pins: SIGNALS.map(|signal| hookup.of(signal)),
        }))
    }
}

impl Model for Wired<model::Network, [Levels; 3]> {
    fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()> {
        let levels = self
            .model
            .see(now, self.pins.map(|pin| pads.drive(pin)))
            .context("the Charlieplex")?;
        self.pins
            .iter()
            .zip(levels)
            .for_each(|(&pin, level)| inputs.set(pin, level));
        Ok(())
    }

    fn alarm(&self) -> Option<Nanos> {
        self.model.alarm()
    }

    fn set(&mut self, now: Nanos, control: Control) {
        if let Some((node, down)) = node_of(control) {
            self.model.press(now, node, down);
        }
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.lamps = Some(self.model.lamps());
        panel.tone_hz = Some(self.model.ear.tone_hz());
    }

    fn sound(&self) -> Option<Sound> {
        Some(self.model.ear.sound())
    }
}
