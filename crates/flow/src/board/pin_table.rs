//! The table `[pins]`: the signals that icecade knows.

use std::collections::HashMap;

use anyhow::{Error, Result};

use super::{Chip, clock, pull_resistor};
use crate::peripherals;
use crate::peripherals::kit::pin::{Count, Pad, Pin, Pull, Role};
use crate::toml_fields::{Field, Table};

/// How other pin files begin a signal's name, and how ours does.
const OTHER_WORDS: [(&str, &str); 6] = [
    ("led_", "lamp_"),
    ("btn_", "button_"),
    ("key_", "button_"),
    ("sw_", "switch_"),
    ("seg_", "segment_"),
    ("clk", "clock"),
];
pub(super) const POLARITIES: [(&str, bool); 2] = [("high", false), ("low", true)];
pub(super) const PULLS: [(&str, Pull); 3] = [
    ("external", Pull::External),
    ("up", Pull::Up),
    ("emulated-down", Pull::EmulatedDown),
];

/// Every signal, with the name of its peripheral.
pub(super) fn all_roles() -> Vec<(&'static str, Role)> {
    let of_parts = (peripherals::ALL.iter())
        .flat_map(|kind| (kind.roles)().into_iter().map(|role| (kind.name, role)));
    [(clock::SIGNAL, clock::role())]
        .into_iter()
        .chain(of_parts)
        .collect()
}

/// A name from another project's pin file, as a board file would have it.
pub(super) fn in_our_words(typed: &str) -> Option<String> {
    let translate = |(theirs, ours)| Some(format!("{ours}{}", typed.strip_prefix(theirs)?));
    OTHER_WORDS.into_iter().find_map(translate)
}

/// Refuses a key under `[pins]` that is none of `names`, with the best hint that there is.
fn check_signals(signals: &Table, names: &[&str]) -> Result<()> {
    for signal in signals.fields() {
        let meant = in_our_words(&signal.key().to_lowercase());
        if let Some(meant) = meant.filter(|meant| names.contains(&meant.as_str())) {
            return Err(signal.error(format!(
                "unknown key `{}`: did you mean `{meant}`?",
                signal.key()
            )));
        }
    }
    signals.allow_only(names)
}

pub(super) fn read(signals: &Table, chip: &Chip) -> Result<Vec<Pin>> {
    let roles = all_roles();
    let names: Vec<&str> = roles.iter().map(|(_, role)| role.name.as_str()).collect();
    check_signals(signals, &names)?;

    let mut pins = Vec::new();
    let mut users = HashMap::new();
    for field in signals.fields() {
        let Some((owner, role)) = roles.iter().find(|(_, role)| field.is(&role.name)) else {
            continue;
        };
        for (pin, item) in signal(field, owner, role, chip)?
            .into_iter()
            .zip(field.items())
        {
            if let Some((other, line)) = users.insert(pin.ball.clone(), (&role.name, item.line())) {
                return Err(item.error(format!(
                    "ball `{}` is used twice: `{other}` has it on line {line}",
                    pin.ball
                )));
            }
            pins.push(pin);
        }
    }
    pins.sort_by_key(|pin| names.iter().position(|name| pin.is(name)));
    Ok(pins)
}

pub(super) fn items<'a>(field: &Field<'a>) -> Result<Vec<Field<'a>>> {
    let items = field.items();
    match items.is_empty() {
        true => Err(field.error("this list has no pin: give it one, or delete the line")),
        false => Ok(items),
    }
}

/// The pins of one signal.
pub(super) fn signal(
    field: &Field,
    owner: &'static str,
    role: &Role,
    chip: &Chip,
) -> Result<Vec<Pin>> {
    let items = items(field)?;
    match role.count {
        Count::One if items.len() > 1 => {
            return Err(field.must_be("one pin (only a lamp or a VGA colour can have several)"));
        }
        Count::Bus(width) if items.len() != width => {
            return Err(field.error(format!(
                "`{}` must be a list of {width} pins, and has {}",
                role.name,
                items.len()
            )));
        }
        _ => {}
    }
    let numbered = |(index, item)| {
        let mut pin = pin(item, owner, &role.at(index), chip)?;
        if items.len() > 1 {
            pin.port = format!("{}_{index}", pin.port);
        }
        Ok(pin)
    };
    items.iter().enumerate().map(numbered).collect()
}

fn pin(field: &Field, owner: &'static str, role: &Role, chip: &Chip) -> Result<Pin> {
    let table = field.table("a pin such as { ball = \"A1\" }")?;
    // The levels of a clock, a serial line or an open-drain line are not the board's to choose.
    let electrical: &[&str] = match role.pad {
        Pad::Contact(_) => &["active", "pull", pull_resistor::KEY],
        Pad::Output(_) | Pad::Dark => &["active"],
        _ if role.usual_pull == Pull::Up => &[pull_resistor::KEY],
        _ => &[],
    };
    table.allow_only(&[&["ball", "header", "fitted"], electrical].concat())?;

    let active_low = table.choice_or("active", &POLARITIES, role.usually_low)?;
    let pull = table.choice_or("pull", &PULLS, role.usual_pull)?;
    let needed = match (pull, active_low) {
        (Pull::Up, false) if matches!(role.pad, Pad::Contact(_)) => Some("low"),
        (Pull::EmulatedDown, true) => Some("high"),
        _ => None,
    };
    if let Some(level) = needed {
        return Err(reads_as_closed(field, level));
    }
    Ok(Pin {
        role: role.clone(),
        owner,
        port: role.name.clone(),
        ball: ball(&table.require("ball")?, chip)?.into(),
        header: table.optional_text("header")?,
        fitted: table.optional_text("fitted")?,
        active_low,
        pull,
        pull_resistor: pull_resistor::read(&table, pull, chip)?,
    })
}

pub(super) fn reads_as_closed(field: &Field, needed_level: &str) -> Error {
    field.error(format!(
        "with this `pull`, an open contact would read as closed: write `active = \"{needed_level}\"`"
    ))
}

pub(super) fn ball(field: &Field, chip: &Chip) -> Result<&'static str> {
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
