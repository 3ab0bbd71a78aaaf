//! What a peripheral must say of itself, and the types that it says it with.

pub mod history;
pub mod hookup;
pub mod levels;
pub mod listing;
pub mod model;
pub mod pin;
pub mod wire;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::panel::control::{Button, Control};
use hookup::{Hookup, Model};
use listing::Listing;
use pin::{Pin, Role, Tap};
use wire::Wire;

/// A tick's work, a serial line and a sweep of the panel then take a small part of the millisecond.
const SLOWEST_SWEEP_CLOCK_HZ: u32 = 8_000_000;

/// A peripheral, as one board has it.
pub trait Peripheral: Any + Debug + Send + Sync {
    /// The signals that it may have under `[pins]`.
    fn roles() -> Vec<Role>
    where
        Self: Sized;

    /// Its keys above `[pins]`.
    fn keys() -> &'static [&'static str]
    where
        Self: Sized,
    {
        &[]
    }

    /// Reads those keys, and refuses half a part. A board that lists none of its signals drops it afterwards.
    fn read(listing: &Listing) -> Result<Self>
    where
        Self: Sized;

    /// Says why, if this clock cannot serve the part.
    fn check_clock(&self, _rate: Rate) -> Result<()> {
        Ok(())
    }

    /// The inputs that read 1, and not 0, when no pin feeds them.
    fn idle_high(&self) -> Vec<Tap> {
        Vec::new()
    }

    /// What to connect to one of its pins.
    fn wire(&self, pin: &Pin) -> Wire;

    /// Whether a player can work this control through it.
    fn takes(&self, _control: Control) -> bool {
        false
    }

    /// Whether it can be heard.
    fn sounds(&self) -> bool {
        false
    }

    /// Whether it makes up for this button with others.
    fn makes_up_for(&self, _button: Button) -> bool {
        false
    }

    /// The real part, for the virtual board.
    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>>;
}

/// An entry in the list of peripherals.
pub struct Kind {
    /// Names the driver in the Verilog, and the part in messages.
    pub name: &'static str,
    /// About how many cells its driver takes, which orders the advice for a design that does not fit.
    pub cells: u32,
    pub roles: fn() -> Vec<Role>,
    pub keys: fn() -> &'static [&'static str],
    pub read: fn(&Listing) -> Result<Arc<dyn Peripheral>>,
}

impl Kind {
    pub(super) const fn of<P: Peripheral + 'static>(name: &'static str, cells: u32) -> Self {
        Self {
            name,
            cells,
            roles: P::roles,
            keys: P::keys,
            read: |listing| Ok(Arc::new(P::read(listing)?)),
        }
    }
}

/// A clock that a part is offered.
#[derive(Clone, Copy)]
pub struct Rate {
    pub hz: u32,
    /// It comes from a crystal, and not from the oscillator inside the chip.
    pub is_exact: bool,
}

impl Rate {
    /// For a part that takes what it shows from the composer's sweeps.
    pub(super) fn serves_sweeps_for(self, part: &str) -> Result<()> {
        ensure!(
            self.hz >= SLOWEST_SWEEP_CLOCK_HZ,
            "{part} needs 8 MHz or more"
        );
        Ok(())
    }

    pub(super) fn is_exact_for(self, part: &str) -> Result<()> {
        ensure!(
            self.is_exact,
            "the chip's own oscillator may be 10 % off, which is too loose for {part}: list a `clock` pin"
        );
        Ok(())
    }
}
