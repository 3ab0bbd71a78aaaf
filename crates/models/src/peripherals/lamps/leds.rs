//! An LED on each of some pins, whatever the board has there.

use anyhow::Result;

use super::model::Lamp;
use crate::peripherals::kit::hookup::Model;
use crate::peripherals::kit::levels::{Levels, Pads};
use crate::peripherals::kit::model::{MS, Nanos};

pub struct Leds {
    pins: Levels,
    /// By the number of the pin.
    lamps: Vec<Lamp>,
    on: Levels,
    /// By then even those that have not changed are due to be told the time.
    next_round: Nanos,
}

impl Leds {
    pub fn on(pins: Levels) -> Self {
        Self {
            pins,
            lamps: Vec::from_iter((0..Levels::CAPACITY).map(|_| Lamp::default())),
            on: Levels::default(),
            next_round: 0,
        }
    }

    pub fn brightness(&self, pin: usize) -> u8 {
        self.lamps[pin].brightness()
    }
}

impl Model for Leds {
    #[inline]
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        let on = pads.on & pads.driven;
        let mut due = (std::mem::replace(&mut self.on, on) ^ on) & self.pins;
        if now >= self.next_round {
            (due, self.next_round) = (self.pins, now + MS);
        }
        (due.numbers()).try_for_each(|pin| self.lamps[pin].see(now, on, Levels::of_number(pin)))
    }
}
