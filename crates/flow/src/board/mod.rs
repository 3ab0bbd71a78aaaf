//! A board, as its file in `constraints/` describes it.

pub mod chip;
pub mod clock;
mod extra;
mod file;
pub mod import;
pub mod joints;
mod pin_table;
pub mod pll;
mod pull_resistor;
mod special_pins;
#[cfg(test)]
mod tests;
pub mod usb;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use icecade_constraints::BUILT_IN;

use crate::panel::control::Control;
use crate::peripherals::kit::listing::Listing;
use crate::peripherals::kit::pin::{Pin, Pull};
use crate::peripherals::kit::{Kind, Peripheral};
use crate::remark::remark;
use crate::spelling::suggest;
use crate::text_file;
use crate::toml_fields::Source;
use crate::wrong_call::WrongCall;
pub use chip::Chip;
use clock::{Clock, megahertz};
use extra::Extra;
use joints::Joint;
use usb::Usb;

/// The board meant when none is named.
pub const DEFAULT: &str = "cu-io";
pub const NO_OUTPUT: &str = "the board has no output: add a lamp, a display or `uart_tx`";

/// A checked board file.
#[derive(Clone, Debug)]
pub struct Board {
    /// The file's name without its extension.
    pub name: String,
    pub title: String,
    /// The built-in designs that fit it and can be played on it, as far as its file says.
    pub designs: Vec<String>,
    pub chip: Chip,
    pub clock: Clock,
    pub usb: Usb,
    /// Ground and the supplies, each with the place where the board offers it.
    pub supplies: Vec<(&'static str, String)>,
    pub parts: Vec<Fitted>,
    /// In the order of their roles, whatever the order of the file.
    pub pins: Vec<Pin>,
    pub extra: Extra,
    /// The ports that a script can name, once the board is fitted to a plain circuit.
    pub joints: Vec<Joint>,
    /// For nextpnr. It is fixed, so that the same input gives the same bytes.
    pub seed: u32,
    /// What the user should know, though it is no error.
    remarks: Vec<String>,
}

/// A peripheral that the board has pins for.
#[derive(Clone, Debug)]
pub struct Fitted {
    pub name: &'static str,
    pub cells: u32,
    pub peripheral: Arc<dyn Peripheral>,
}

impl Fitted {
    fn read(kind: &Kind, listing: &Listing) -> Result<Self> {
        Ok(Self {
            name: kind.name,
            cells: kind.cells,
            peripheral: (kind.read)(listing)?,
        })
    }

    /// The peripheral, if it is of this type.
    pub fn as_a<P: Peripheral>(&self) -> Option<&P> {
        (&*self.peripheral as &dyn Any).downcast_ref()
    }
}

impl Board {
    /// A built-in board by its name, or else the board file at that path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let is_named = |(name, _): &&(&str, &str)| name.eq_ignore_ascii_case(name_or_path.trim());
        if let Some((name, text)) = BUILT_IN.iter().find(is_named) {
            return file::parse(&Source::new(Path::new(name), text)?);
        }
        let path = Path::new(name_or_path);
        if path.exists() {
            let source = Source::new(path, &text_file::read(path, "board file")?)?;
            return file::parse(&source).map_err(|error| import::pointer(&source).unwrap_or(error));
        }
        let complaint = if path.extension().is_some() || path.components().count() > 1 {
            format!(
                "there is no board file {name_or_path}: `icecade list` names the built-in boards"
            )
        } else if path.with_extension("toml").is_file() {
            format!(
                "there is no board `{name_or_path}`: did you mean the file {name_or_path}.toml?"
            )
        } else {
            let hint = suggest(name_or_path, Self::names());
            format!("there is no board `{name_or_path}`: {hint}, or the path of a board file")
        };
        Err(WrongCall(complaint).into())
    }

    /// The names of the built-in boards.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub fn built_in() -> Result<Vec<Self>> {
        Self::names().map(Self::load).collect()
    }

    /// Prints its notes and warnings on standard error.
    pub fn announce(&self) {
        for line in &self.remarks {
            remark!("{line}");
        }
    }

    /// Fails with the reason if the clock cannot serve one of the parts.
    pub fn check_clock(&self) -> Result<()> {
        self.clock.serves(&self.parts).with_context(|| {
            let mhz = megahertz(self.clock.hz);
            format!("a clock of {mhz} MHz cannot serve this board (change the clock, or leave the part out of its file)")
        })
    }

    /// The same board with the console's own clock at its clock pin, for a simulator.
    pub fn clocked_directly(&self) -> Self {
        self.clocked_directly_at(self.clock.hz)
    }

    pub(crate) fn clocked_directly_at(&self, hz: u32) -> Self {
        let mut board = self.clone();
        board.clock = Clock {
            source: clock::Source::Pin,
            oscillator_hz: hz,
            hz,
        };
        if self.pin(clock::SIGNAL).is_none() {
            // It comes last, so that every other pin keeps its number.
            board.pins.push(Pin {
                role: clock::role(),
                owner: clock::SIGNAL,
                port: clock::SIGNAL.into(),
                ball: "oscillator".into(),
                header: None,
                fitted: None,
                active_low: false,
                pull: Pull::External,
                pull_resistor: None,
            });
        }
        board
    }

    /// The port and the rate of each clock beside the main one.
    pub(crate) fn other_clocks(&self) -> impl Iterator<Item = (&str, u32)> {
        (self.pins.iter()).filter_map(|pin| Some((pin.port.as_str(), pin.other_clock_hz()?)))
    }

    pub fn pin(&self, signal: &str) -> Option<&Pin> {
        self.pins.iter().find(|pin| pin.is(signal))
    }

    /// Takes this peripheral over from `[extra]`, if it is whole there and its balls are free.
    pub fn adopt(&mut self, peripheral: &str) {
        let pins = Vec::from_iter(self.extra.pins().filter(|pin| pin.owner == peripheral));
        let is_free = |pin: &&Pin| self.pins.iter().all(|other| other.ball != pin.ball);
        if pins.iter().all(is_free) {
            self.pins.extend(pins.into_iter().cloned());
            let parts = self.extra.parts.iter();
            (self.parts).extend(parts.filter(|part| part.name == peripheral).cloned());
        }
    }

    pub(crate) fn has_circuit(&self) -> bool {
        !self.joints.is_empty()
    }

    /// Says that there is no such output, which for a circuit includes one that it leaves alone.
    pub fn lacks(&self, output: &str) -> String {
        let unused = match self.has_circuit() {
            true => " that the circuit drives",
            false => "",
        };
        format!("the board {} has no {output}{unused}", self.name)
    }

    /// Whether it has the peripheral of this name.
    pub fn has(&self, peripheral: &str) -> bool {
        self.parts.iter().any(|part| part.name == peripheral)
    }

    /// Whether a player can work this control on the board itself.
    pub fn takes(&self, control: Control) -> bool {
        self.parts.iter().any(|part| part.peripheral.takes(control))
    }
}
