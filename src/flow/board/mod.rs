//! A board, as its file in `constraints/` describes it.

mod chip;
mod fields;
mod file;
mod parts;
mod pin;
mod source;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;

use crate::cli::WrongCall;
use crate::rtl::hardware::Hardware;
use crate::spelling::suggest;
pub(crate) use chip::Chip;
pub(crate) use pin::{Direction, Pin, Pull, Role};
use source::Source;

/// The board meant when none is named.
pub(crate) const DEFAULT: &str = "cu-io";

const BUILT_IN: [(&str, &str); 5] = [
    ("cu-io", include_str!("../../../constraints/cu-io.toml")),
    ("cu2-io", include_str!("../../../constraints/cu2-io.toml")),
    ("cu", include_str!("../../../constraints/cu.toml")),
    ("cu2", include_str!("../../../constraints/cu2.toml")),
    ("lp384", include_str!("../../../constraints/lp384.toml")),
];

/// A checked board file.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// The file's name without its extension.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) chip: Chip,
    /// The rate at the clock pin, before any divider.
    pub(crate) oscillator_hz: u32,
    /// What the board's FT2232H calls itself. A board without one cannot be flashed.
    pub(crate) usb_product: Option<String>,
    pub(crate) hardware: Hardware,
    /// In the order of their roles, whatever the order of the file.
    pub(crate) pins: Vec<Pin>,
}

impl Board {
    /// A built-in board by its name, or else the board file at that path.
    pub(crate) fn load(name_or_path: &str) -> Result<Self> {
        let is_named = |(name, _): &&(&str, &str)| name.eq_ignore_ascii_case(name_or_path.trim());
        if let Some((name, text)) = BUILT_IN.iter().find(is_named) {
            return file::parse(&Source::new(Path::new(name), text)?);
        }
        let path = Path::new(name_or_path);
        if path.exists() {
            return file::parse(&Source::read(path)?);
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
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub(crate) fn built_in() -> Result<Vec<Self>> {
        Self::names().map(Self::load).collect()
    }

    /// A power of two; 1 if the console runs on the oscillator itself.
    pub(crate) fn clock_divider(&self) -> u32 {
        self.oscillator_hz / self.hardware.clock_hz
    }

    pub(crate) fn pin(&self, role: Role) -> Option<&Pin> {
        self.pins.iter().find(|pin| pin.role == role)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.pin(role).is_some()
    }
}
