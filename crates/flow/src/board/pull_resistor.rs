//! The strength of a pin's pull-up, which only an UltraPlus can choose.

use anyhow::Result;

use super::Chip;
use crate::peripherals::kit::pin::Pull;
use crate::toml_fields::Table;

pub(super) const KEY: &str = "pull_resistor";
/// As nextpnr names them.
pub(super) const STRENGTHS: [&str; 4] = ["3P3K", "6P8K", "10K", "100K"];

pub(super) fn can_be_chosen(chip: &Chip) -> bool {
    chip.device == "up5k"
}

/// `pin` is the pin's table in a board file.
pub(super) fn read(pin: &Table, pull: Pull, chip: &Chip) -> Result<Option<&'static str>> {
    let Some(field) = pin.get(KEY) else {
        return Ok(None);
    };
    if !can_be_chosen(chip) {
        let complaint =
            format!("the pull-ups of the {chip} have only one strength: delete `{KEY}`");
        return Err(field.error(complaint));
    }
    if pull != Pull::Up {
        return Err(field.error(format!("`{KEY}` needs `pull = \"up\"`")));
    }
    field.choice(&STRENGTHS.map(|name| (name, Some(name))))
}
