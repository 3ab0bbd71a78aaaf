//! Buttons and switches, a pin each. The console debounces them itself.

pub mod model;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::kit::Peripheral;
use super::kit::hookup::{Hookup, Model};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Pull, Role, Tap};
use super::kit::wire::{End, Part, Rail, SERIES_RESISTOR, Wire};
use crate::panel::control::{BUTTON_NAMES, KNOB_SOURCE_SWITCH, KNOB_SWITCH, SWITCHES};
use crate::panel::control::{Button, Control};
use model::Contact;

pub const NAME: &str = "contacts";
const FOUR_BUTTONS: &str = "four_buttons";
const BUTTONS_PORT: &str = "buttons";
const SWITCHES_PORT: &str = "switches";

pub fn button(index: usize) -> Tap {
    Tap::bit(BUTTONS_PORT, index)
}

pub(super) fn switch(index: usize) -> Tap {
    Tap::bit(SWITCHES_PORT, index)
}

/// The contacts that a control moves, and whether it closes each.
fn moves(control: Control) -> Vec<(Tap, bool)> {
    match control {
        Control::Button {
            button: which,
            down,
        } => vec![(button(which as usize), down)],
        Control::Switch { index, on } => vec![(switch(index), on)],
        Control::Knob { level } => [0, 1]
            .map(|bit| (switch(KNOB_SWITCH + bit), (level - 1) >> bit & 1 == 1))
            .into(),
    }
}

#[derive(Debug, Default)]
pub struct Contacts {
    listed: Vec<Pad>,
    /// The pads stand in for `select` and reset.
    pub four_buttons: bool,
}

impl Peripheral for Contacts {
    fn roles() -> Vec<Role> {
        let buttons = BUTTON_NAMES
            .iter()
            .enumerate()
            .map(|(index, name)| Role::new(format!("button_{name}"), Pad::Contact(button(index))));
        let switches = (0..SWITCHES)
            .map(|index| Role::new(format!("switch_{index}"), Pad::Contact(switch(index))));
        buttons.chain(switches).collect()
    }

    fn keys() -> &'static [&'static str] {
        &[FOUR_BUTTONS]
    }

    fn read(listing: &Listing) -> Result<Self> {
        let key = listing.keys.get(FOUR_BUTTONS);
        let four_buttons = key.map_or(Ok(false), |key| key.flag())?;
        let mut pads = Self::roles().into_iter().take(Button::PADS.len());
        if let (true, Some(key), Some(pad)) =
            (four_buttons, key, pads.find(|pad| !listing.has(&pad.name)))
        {
            return Err(key.error(format!("`{FOUR_BUTTONS}` needs `{}` as well", pad.name)));
        }
        let listed = Self::roles()
            .into_iter()
            .filter(|role| listing.has(&role.name));
        Ok(Self {
            listed: listed.map(|role| role.pad).collect(),
            four_buttons,
        })
    }

    fn makes_up_for(&self, button: Button) -> bool {
        self.four_buttons && !Button::PADS.contains(&button)
    }

    fn wire(&self, pin: &Pin) -> Wire {
        let contact = match pin.feeds() {
            Some(tap) if tap.port == SWITCHES_PORT => Part::Switch,
            _ => Part::Button,
        };
        let (closed, open) = if pin.active_low {
            (Rail::Ground, Rail::Supply)
        } else {
            (Rail::Supply, Rail::Ground)
        };
        let parts = match pin.pull {
            Pull::Up => vec![contact],
            Pull::External => vec![Part::Pull(10_000, open), contact],
            // The pin is drained even while the contact is closed.
            Pull::EmulatedDown => vec![SERIES_RESISTOR, contact],
        };
        Wire::new(parts, End::Rail(closed))
    }

    fn takes(&self, control: Control) -> bool {
        let is_listed = |(tap, _): &(Tap, bool)| self.listed.contains(&Pad::Contact(*tap));
        moves(control).iter().all(is_listed)
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        let wired = hookup.pins.iter().filter_map(|pin| {
            let Pad::Contact(tap) = pin.role.pad else {
                return None;
            };
            let place = hookup.of(&pin.role.name);
            let pull = match pin.pull {
                Pull::External => Some(pin.active_low),
                Pull::Up | Pull::EmulatedDown => hookup.pull_ups.has(place).then_some(true),
            };
            let closes_high = !pin.active_low && pin.pull != Pull::Up;
            Some(WiredContact {
                name: pin.role.name.clone(),
                tap,
                place,
                contact: Contact::new(closes_high, pull),
                closes_high,
            })
        });
        Ok(Box::new(Fingers {
            contacts: wired.collect(),
            bounce: (hookup.setup.bounce_seed).map(Xoshiro256PlusPlus::seed_from_u64),
        }))
    }
}

struct WiredContact {
    name: String,
    tap: Tap,
    place: Levels,
    contact: Contact,
    closes_high: bool,
}

/// All the contacts, under a player's hands.
struct Fingers {
    contacts: Vec<WiredContact>,
    bounce: Option<Xoshiro256PlusPlus>,
}

impl Model for Fingers {
    fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()> {
        for wired in &mut self.contacts {
            (wired.contact.see(now, pads.drive(wired.place)))
                .with_context(|| wired.name.clone())?;
            inputs.set(wired.place, wired.contact.level());
        }
        Ok(())
    }

    fn alarm(&self) -> Option<Nanos> {
        let alarms = self
            .contacts
            .iter()
            .filter_map(|wired| wired.contact.alarm());
        alarms.min()
    }

    fn set_contacts(&mut self, now: Nanos, pins: Levels, high: Levels) {
        for wired in self
            .contacts
            .iter_mut()
            .filter(|wired| pins.has(wired.place))
        {
            let closed = high.has(wired.place) == wired.closes_high;
            wired.contact.set(now, closed, self.bounce.as_mut());
        }
    }

    fn high_contacts(&self) -> Levels {
        let high =
            (self.contacts.iter()).filter(|wired| wired.contact.is_pressed() == wired.closes_high);
        high.fold(Levels::default(), |pins, wired| pins | wired.place)
    }

    fn set(&mut self, now: Nanos, control: Control) {
        let hands_the_knob_over = |wired: &WiredContact| {
            wired.tap == switch(KNOB_SOURCE_SWITCH) && wired.contact.is_pressed()
        };
        if matches!(control, Control::Knob { .. }) && self.contacts.iter().any(hands_the_knob_over)
        {
            return;
        }
        for (tap, closed) in moves(control) {
            for wired in self.contacts.iter_mut().filter(|wired| wired.tap == tap) {
                wired.contact.set(now, closed, self.bounce.as_mut());
            }
        }
    }
}
