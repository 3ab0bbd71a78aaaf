//! The buttons, switches and knob of a virtual board.

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::levels::{Levels, Pads};
use crate::flow::board::{Board, Pull, Role};
use crate::sim::control::Control;
use crate::sim::models::Nanos;
use crate::sim::models::contact::Contact;
use crate::sim::models::potentiometer::Potentiometer;

/// Where no potentiometer is in use, these hold the knob's level less one.
const KNOB_SWITCHES: [Role; 2] = [Role::Switch(10), Role::Switch(11)];

/// Refuses a control that the board lacks.
pub(crate) fn check_control(board: &Board, control: Control) -> Result<()> {
    let (present, name) = match control {
        Control::Button { button, .. } => (
            board.has(Role::Button(button as usize)),
            format!("`{}` button", button.name()),
        ),
        Control::Switch { index, .. } => {
            (board.has(Role::Switch(index)), format!("switch {index}"))
        }
        Control::Knob { .. } => {
            let switches = KNOB_SWITCHES.iter().all(|switch| board.has(*switch));
            (switches || board.has(Role::Potentiometer), "knob".into())
        }
    };
    ensure!(
        present,
        "the board {} has no {name}: choose another `--board`, or the rust engine",
        board.name
    );
    Ok(())
}

pub(super) struct Controls {
    board: Board,
    contacts: Vec<(Role, Levels, Contact)>,
    potentiometer: Option<(Levels, Potentiometer)>,
    bounce: Option<Xoshiro256PlusPlus>,
}

impl Controls {
    pub(super) fn new(board: &Board, pull_ups: Levels, bounce_seed: Option<u64>) -> Result<Self> {
        let wired = board.pins.iter().filter(|pin| pin.role.is_contact());
        let contacts = wired.map(|pin| {
            let place = Levels::of_role(board, pin.role);
            let pull = match pin.pull {
                Pull::External => Some(pin.active_low),
                Pull::Up | Pull::EmulatedDown => pull_ups.has(place).then_some(true),
            };
            (pin.role, place, Contact::new(!pin.active_low, pull))
        });
        let place = Levels::of_role(board, Role::Potentiometer);
        ensure!(
            !pull_ups.has(place),
            "the chip's pull-up is on at the potentiometer, and would falsify it"
        );
        let mut controls = Self {
            board: board.clone(),
            contacts: contacts.collect(),
            potentiometer: board
                .has(Role::Potentiometer)
                .then(|| (place, Potentiometer::default())),
            bounce: bounce_seed.map(Xoshiro256PlusPlus::seed_from_u64),
        };
        controls.turn_knob(0, 1);
        Ok(controls)
    }

    pub(super) fn set(&mut self, now: Nanos, control: Control) -> Result<()> {
        check_control(&self.board, control)?;
        match control {
            Control::Button { button, down } => {
                self.press(now, Role::Button(button as usize), down)
            }
            Control::Switch { index, on } => self.press(now, Role::Switch(index), on),
            Control::Knob { level } => self.turn_knob(now, level),
        }
        Ok(())
    }

    /// Sets the level of each of their pins in `inputs`.
    pub(super) fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()> {
        for (role, place, contact) in &mut self.contacts {
            contact
                .see(now, pads.drive(*place))
                .with_context(|| role.name())?;
            inputs.set(*place, contact.level());
        }
        if let Some((place, potentiometer)) = &mut self.potentiometer {
            potentiometer
                .see(now, pads.drive(*place))
                .context("the potentiometer")?;
            inputs.set(*place, potentiometer.level());
        }
        Ok(())
    }

    pub(super) fn alarm(&self) -> Option<Nanos> {
        let contacts = self
            .contacts
            .iter()
            .filter_map(|(.., contact)| contact.alarm());
        contacts
            .chain(self.potentiometer.as_ref().and_then(|(_, pot)| pot.alarm()))
            .min()
    }

    fn press(&mut self, now: Nanos, wanted: Role, pressed: bool) {
        for (.., contact) in self
            .contacts
            .iter_mut()
            .filter(|(role, ..)| *role == wanted)
        {
            contact.set(now, pressed, self.bounce.as_mut());
        }
    }

    /// Turns the potentiometer to the middle of the level's quarter. The switches that stand in for
    /// it follow, unless the knob has been handed to the potentiometer.
    fn turn_knob(&mut self, now: Nanos, level: u8) {
        if let Some((_, potentiometer)) = &mut self.potentiometer {
            potentiometer.turn((f64::from(level) - 0.5) / 4.0);
        }
        let hands_over = |(role, _, contact): &(Role, _, Contact)| {
            *role == Role::KNOB_SOURCE && contact.is_pressed()
        };
        if !self.contacts.iter().any(hands_over) {
            for (bit, switch) in KNOB_SWITCHES.into_iter().enumerate() {
                self.press(now, switch, (level - 1) >> bit & 1 == 1);
            }
        }
    }
}
