//! The board file's format, as docs/boards.md describes it.

use anyhow::Result;
use toml::de::DeTable;

use super::clock::{self, Needs};
use super::extra::{self, Extra};
use super::usb::{self, Usb};
use super::{Board, Chip, Fitted, pin_table, special_pins};
use crate::peripherals;
use crate::peripherals::kit::listing::Listing;
use crate::peripherals::kit::pin::Pin;
use crate::toml_fields::{Source, Table};

/// The newest format. Every release reads all formats up to its own.
const FORMAT: u32 = 1;

const KEYS: [&str; 7] = [
    "format",
    "title",
    "designs",
    "device",
    "package",
    "pins",
    extra::KEY,
];
/// Each key that says where a supply is to be had, and that supply's name.
const SUPPLIES: [(&str, &str); 3] = [
    ("ground", "Ground"),
    ("supply_3v3", "3.3 V"),
    ("supply_5v", "5 V"),
];
pub(super) fn parse(source: &Source) -> Result<Board> {
    let document = DeTable::parse(&source.text).map_err(|error| {
        source.error(
            error.span().unwrap_or_default().start,
            format!("not valid TOML: {}", error.message()),
        )
    })?;
    let file = Table::new(source, 0, document.get_ref());
    // A later format may have keys that this release does not know, so its number comes first.
    if let Some(format) = file.get("format") {
        let wanted = format!("{FORMAT} (a later format needs a later icecade)");
        format.number(&wanted, |format| (1..=FORMAT).contains(&format))?;
    }
    file.allow_only(&all_keys())?;
    file.require("format")?;

    let name = source
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let chip = chip(&file)?;
    let signals = file.require("pins")?.table("a table")?;
    let more = file.get(extra::KEY).map(|table| table.table("a table"));
    for table in [Some(&signals), more.transpose()?.as_ref()]
        .into_iter()
        .flatten()
    {
        if let Some(stray) = all_keys().iter().find_map(|key| table.get(key)) {
            return Err(
                stray.error("this key is no signal: move its line above `[pins]` and `[extra]`")
            );
        }
    }
    let pins = pin_table::read(&signals, &chip)?;
    let extra = Extra::read(&file, &chip, &pins)?;
    let parts = parts(&file, &signals, &pins)?;
    let needs = Needs {
        chip,
        pins: &pins,
        parts: &parts,
    };
    let (clock, note) = needs.choose(&file, &signals)?;
    if !pins.iter().chain(extra.pins()).any(Pin::can_be_driven) {
        return Err(signals.error(super::NO_OUTPUT));
    }
    let own_extra = extra.pins().filter(|pin| !pins.contains(pin));
    let warnings = special_pins::warnings(chip, pins.iter().chain(own_extra)).into_iter();
    let notes = note.map(|note| format!("note: {name}: {note}")).into_iter();
    let remarks = notes
        .chain(warnings.map(|warning| format!("warning: {name}: {warning}")))
        .collect();
    Ok(Board {
        title: file
            .optional_text("title")?
            .unwrap_or_else(|| name.to_string()),
        // The name becomes a folder, which "." and ".." cannot be.
        name: if name.trim_matches('.').is_empty() {
            "board".into()
        } else {
            name.into()
        },
        designs: file.texts("designs")?,
        chip,
        clock,
        usb: Usb::read(&file)?,
        supplies: supplies(&file)?,
        parts,
        pins,
        extra,
        joints: Vec::new(),
        seed: 1,
        remarks,
    })
}

fn all_keys() -> Vec<&'static str> {
    let supplies = SUPPLIES.map(|(key, _)| key);
    let own = [&KEYS[..], &clock::KEYS, &usb::KEYS, &supplies].concat();
    let of_parts = peripherals::ALL.iter().flat_map(|kind| (kind.keys)());
    own.into_iter().chain(of_parts.copied()).collect()
}

fn supplies(file: &Table) -> Result<Vec<(&'static str, String)>> {
    let mut supplies = Vec::new();
    for (key, name) in SUPPLIES {
        supplies.extend(file.optional_text(key)?.map(|place| (name, place)));
    }
    Ok(supplies)
}

/// The peripherals that have a pin. The others are read too, so that no mistake in a key goes unseen.
fn parts(keys: &Table, signals: &Table, pins: &[Pin]) -> Result<Vec<Fitted>> {
    let mut parts = Vec::new();
    for kind in peripherals::ALL {
        let part = Fitted::read(kind, &Listing { keys, signals })?;
        if pins.iter().any(|pin| pin.owner == part.name) {
            parts.push(part);
        }
    }
    Ok(parts)
}

fn chip(file: &Table) -> Result<Chip> {
    let devices: Vec<_> = Chip::devices().map(|device| (device, device)).collect();
    let device = file.require("device")?.choice(&devices)?;
    let names = Chip::by_package_names(device);
    let packages = Vec::from_iter(names.iter().map(|(name, chip)| (name.as_str(), *chip)));
    file.require("package")?.choice(&packages)
}
