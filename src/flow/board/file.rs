//! The board file's format, as docs/boards.md describes it.

use std::collections::HashMap;

use anyhow::Result;
use toml::de::DeTable;

use super::fields::{Field, Table};
use super::source::Source;
use super::{Board, Chip, Direction, Pin, Pull, Role, parts};

/// The newest format. Every release reads all formats up to its own.
const FORMAT: u32 = 1;
const MAX_OSCILLATOR_HZ: u32 = 275_000_000;
const MAX_CLOCK_DIVIDER: u32 = 256;

const KEYS: [&str; 10] = [
    "format",
    "title",
    "device",
    "package",
    "oscillator_hz",
    "clock_divider",
    "usb_product",
    "matrix_order",
    "lcd_address",
    "pins",
];
const POLARITIES: [(&str, bool); 2] = [("high", false), ("low", true)];
const PULLS: [(&str, Pull); 3] = [
    ("external", Pull::External),
    ("up", Pull::Up),
    ("emulated-down", Pull::EmulatedDown),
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
    file.allow_only(&KEYS)?;
    file.require("format")?;

    let name = source
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let chip = chip(&file)?;
    let (oscillator_hz, clock_hz) = clock_rates(&file)?;
    let signals = file.require("pins")?.table("a table")?;
    let pins = pins(&signals, &chip)?;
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
        chip,
        oscillator_hz,
        usb_product: file.optional_text("usb_product")?,
        hardware: parts::hardware(&file, &signals, &pins, clock_hz)?,
        pins,
    })
}

fn chip(file: &Table) -> Result<Chip> {
    let devices: Vec<_> = Chip::devices().map(|device| (device, device)).collect();
    let device = file.require("device")?.choice(&devices)?;
    let packages: Vec<_> = Chip::packages_of(device)
        .map(|chip| (chip.package, chip))
        .collect();
    file.require("package")?.choice(&packages)
}

/// The oscillator's rate, and the console's.
fn clock_rates(file: &Table) -> Result<(u32, u32)> {
    let wanted = format!("a whole number from 1 to {MAX_OSCILLATOR_HZ}");
    let oscillator_hz = file
        .require("oscillator_hz")?
        .number(&wanted, |hz| (1..=MAX_OSCILLATOR_HZ).contains(&hz))?;
    let wanted = format!("a power of two, up to {MAX_CLOCK_DIVIDER}, that divides `oscillator_hz`");
    let divides = |by: u32| {
        by.is_power_of_two() && by <= MAX_CLOCK_DIVIDER && oscillator_hz.is_multiple_of(by)
    };
    let divider = file
        .get("clock_divider")
        .map_or(Ok(1), |field| field.number(&wanted, divides))?;
    Ok((oscillator_hz, oscillator_hz / divider))
}

fn pins(signals: &Table, chip: &Chip) -> Result<Vec<Pin>> {
    if let Some(stray) = KEYS.iter().find_map(|key| signals.get(key)) {
        return Err(stray.error("this key is no signal: move its line above `[pins]`"));
    }
    let names: Vec<String> = Role::all().map(Role::name).collect();
    signals.allow_only(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
    let role_of = |signal: &Field| Role::all().find(|role| signal.is(&role.name()));

    let mut pins = Vec::new();
    let mut users = HashMap::new();
    for (signal, role) in signals
        .fields()
        .iter()
        .filter_map(|signal| Some((signal, role_of(signal)?)))
    {
        let items = signal.items();
        if items.is_empty() {
            return Err(signal.error("this list has no pin: give it one, or delete the line"));
        }
        if items.len() > 1 && !role.is_lamp() {
            return Err(signal.must_be("one pin (only a lamp can have several)"));
        }
        for (index, item) in items.iter().enumerate() {
            let mut pin = pin(item, role, chip)?;
            if items.len() > 1 {
                pin.port = format!("{}_{index}", pin.port);
            }
            if let Some((other, line)) = users.insert(pin.ball.clone(), (role.name(), item.line()))
            {
                return Err(item.error(format!(
                    "ball `{}` is used twice: `{other}` has it on line {line}",
                    pin.ball
                )));
            }
            pins.push(pin);
        }
    }
    pins.sort_by_key(|pin| pin.role);
    Ok(pins)
}

fn pin(field: &Field, role: Role, chip: &Chip) -> Result<Pin> {
    let table = field.table("a pin such as { ball = \"A1\" }")?;
    // The levels of a clock, a serial line or an open-drain line are not the board's to choose.
    let electrical: &[&str] = match role.direction() {
        _ if role.is_contact() => &["active", "pull"],
        Direction::Out if role != Role::UartTx => &["active"],
        _ => &[],
    };
    table.allow_only(&[&["ball", "header", "fitted"], electrical].concat())?;

    let usually_low = matches!(role, Role::VgaHsync | Role::VgaVsync);
    let active_low = table.choice_or("active", &POLARITIES, usually_low)?;
    // These lines must read as idle when nothing is wired to them.
    let idles_high = matches!(role, Role::LcdSda | Role::LcdScl | Role::UartRx);
    let pull = table.choice_or(
        "pull",
        &PULLS,
        if idles_high { Pull::Up } else { Pull::External },
    )?;
    let needed = match (pull, active_low) {
        (Pull::Up, false) if role.is_contact() => Some("low"),
        (Pull::EmulatedDown, true) => Some("high"),
        _ => None,
    };
    if let Some(level) = needed {
        return Err(field.error(format!(
            "with this `pull`, an open contact would read as closed: write `active = \"{level}\"`"
        )));
    }
    Ok(Pin {
        role,
        port: role.name(),
        ball: ball(&table.require("ball")?, chip)?.into(),
        header: table.optional_text("header")?,
        fitted: table.optional_text("fitted")?,
        active_low,
        pull,
    })
}

fn ball(field: &Field, chip: &Chip) -> Result<&'static str> {
    let name = field.text()?;
    chip.balls()
        .find(|ball| ball.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let mut known: Vec<_> = chip.balls().collect();
            // By row, and then by number.
            known.sort_by_key(|ball| (ball.trim_end_matches(char::is_numeric), ball.len(), *ball));
            let known = known.join(" ");
            field.error(format!(
                "unknown ball `{name}`: the user pins of the {chip} are {known}"
            ))
        })
}
