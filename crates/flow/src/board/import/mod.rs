//! Turns the pin files of other tools into a board file.

mod oscillator;
pub mod pin_file;
mod signals;
mod target;
#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Board, file, pull_resistor};
use crate::spelling::suggest;
use crate::toml_fields::Source;
use crate::wrong_call::WrongCall;
use pin_file::{Format, PinFile, Pull, quoted};
use signals::{Entry, Name, Signal};
use target::Target;

/// Names that leave no doubt of what they are. `rx` and `tx` do: some files name them from the computer's side.
const SYNONYMS: [(&str, &str); 2] = [("usb_rx", "uart_rx"), ("usb_tx", "uart_tx")];

/// What a pin file lacks, as the options give it.
#[derive(Default)]
pub struct Wishes {
    pub like: Option<String>,
    pub device: Option<String>,
    pub package: Option<String>,
    pub oscillator_hz: Option<u32>,
    /// A port of the file, and the name that it is to have.
    pub renames: Vec<(String, String)>,
    pub active_low: Vec<String>,
}

pub struct Imported {
    pub text: String,
    /// That text, loaded.
    pub board: Board,
    /// What the user should know, such as a pin that was left out.
    pub notes: Vec<String>,
}

/// Takes each pin file's name and text. `path` is where the board file is meant to go.
pub fn import(texts: &[(String, String)], wishes: &Wishes, path: &Path) -> Result<Imported> {
    let mut files = Vec::new();
    for (name, text) in texts {
        let format = Format::of(text).with_context(|| {
            format!("{name} has no pin: a .pcf has lines of `set_io`, and an .acf lines of `pin`")
        })?;
        let file = pin_file::parse(text, format).with_context(|| name.clone())?;
        files.push((name.as_str(), format, file));
    }
    let has_acf = files.iter().any(|(_, format, _)| *format == Format::Acf);
    let pins = files.iter().flat_map(|(_, _, file)| &file.pins);
    let places: Vec<&str> = pins.map(|pin| pin.place.as_str()).collect();
    let target = Target::of(wishes, has_acf, &places)?;

    let (mut entries, mut notes) = (Vec::new(), Vec::new());
    for (name, format, file) in &files {
        entries.extend(place(name, *format, file, &target, &mut notes)?);
    }
    rename(&mut entries, wishes)?;
    let clock = oscillator::take_pin(&mut entries, &target, &mut notes)?;
    let oscillator_hz = oscillator::rate(clock.as_ref(), &target, wishes, &mut notes)?;
    notes.extend(missing_resistors(&entries, &target));

    let names: Vec<&str> = files.iter().map(|(name, ..)| *name).collect();
    let signals = signals::gather(entries)?;
    notes.extend(signals.iter().filter_map(|signal| surprise(signal, wishes)));
    let text = writer::board_file(
        &names.join(" and "),
        &target,
        oscillator_hz,
        clock.as_ref(),
        &signals,
    );
    let board = file::parse(&Source::new(path, &text)?).context("these pins make no board")?;
    Ok(Imported { text, board, notes })
}

/// Finds each pin's ball.
fn place(
    name: &str,
    format: Format,
    file: &PinFile,
    target: &Target,
    notes: &mut Vec<String>,
) -> Result<Vec<Entry>> {
    let (mut entries, mut missing) = (Vec::new(), Vec::new());
    for pin in &file.pins {
        let origin = format!("{name}: line {}", pin.line);
        let Some(ball) = target.ball(pin, format).with_context(|| origin.clone())? else {
            missing.push(pin);
            continue;
        };
        let is_on_a_connector = format == Format::Acf && pin.place[1..].parse::<u8>().is_ok();
        let mut given = pin.clone();
        let rate = file
            .clocks
            .iter()
            .find(|(port, _)| port.eq_ignore_ascii_case(&pin.port));
        given.traits.hz = given.traits.hz.or(rate.map(|(_, hz)| *hz));
        entries.push(Entry {
            name: Name::of(&pin.port).with_context(|| origin.clone())?,
            header: is_on_a_connector.then(|| pin.place.clone()),
            active_low: false,
            given,
            origin,
            ball,
        });
    }
    // A maker's file for a whole board may list a few pins that no design can use, such as the chip's reset.
    let is_few = 4 * missing.len() <= file.pins.len();
    for pin in missing {
        let complaint = format!(
            "{name}: line {}: the {} has no user pin {}",
            pin.line,
            target.chip,
            quoted(&pin.place)
        );
        ensure!(
            is_few && pin.is_optional,
            "{complaint}: check the chip that the options name"
        );
        notes.push(format!("{complaint}, so {} is left out", quoted(&pin.port)));
    }
    notes.extend(file.ignored_lines.first().map(|line| {
        format!("{name}: line {line} places no pin, so it is left out, as are any like it")
    }));
    Ok(entries)
}

fn rename(entries: &mut [Entry], wishes: &Wishes) -> Result<()> {
    let given: Vec<Name> = entries.iter().map(|entry| entry.name.clone()).collect();
    let those = |option: &str, port: &str| {
        let wanted = Name::of(port).map_err(|error| WrongCall(format!("`{option}`: {error}")))?;
        let found: Vec<usize> = (0..given.len())
            .filter(|&at| given[at].is_part_of(&wanted))
            .collect();
        let mut stems: Vec<&str> = given.iter().map(|name| name.stem.as_str()).collect();
        stems.dedup();
        ensure!(
            !found.is_empty(),
            WrongCall(format!(
                "`{option}`: there is no port `{port}`: {}",
                suggest(port, stems)
            ))
        );
        Ok((wanted, found))
    };
    for entry in entries.iter_mut() {
        if let Some((_, ours)) = SYNONYMS
            .iter()
            .find(|(theirs, _)| *theirs == entry.name.flat())
        {
            entry.name = Name::of(ours)?;
        }
    }
    for (theirs, ours) in &wishes.renames {
        let (old, found) = those("--rename", theirs)?;
        let new = Name::of(ours).map_err(|error| WrongCall(format!("`--rename`: {error}")))?;
        for at in found {
            // The new name no longer says what the old one did.
            entries[at].active_low = old.stem.ends_with("_n") && !new.stem.ends_with("_n");
            entries[at].name = Name {
                stem: new.stem.clone(),
                indices: [&new.indices, &given[at].indices[old.indices.len()..]].concat(),
            };
        }
    }
    for port in &wishes.active_low {
        for at in those("--active-low", port)?.1 {
            entries[at].active_low = true;
        }
    }
    Ok(())
}

/// The resistors that the file asks for, and that this chip does not have.
fn missing_resistors(entries: &[Entry], target: &Target) -> impl Iterator<Item = String> {
    let lacks_a_pull_down = entries.iter().any(|entry| {
        entry.given.traits.pull == Some(Pull::Down) && !target.emulates_a_pull_down(entry.ball)
    });
    let pull_downs = lacks_a_pull_down.then(|| {
        "an iCE40 has no pull-downs, so those are left out. A contact with 330 Ω or more in series, as on the \
         Io, can have `pull = \"emulated-down\"`"
            .into()
    });
    let chip = target.chip;
    let lacks_a_strength = !pull_resistor::can_be_chosen(&chip)
        && (entries.iter()).any(|entry| entry.given.pull_resistor.is_some());
    let strengths = lacks_a_strength.then(|| {
        format!(
            "the pull-ups of the {chip} have only one strength, so `-pullup_resistor` is left out"
        )
    });
    pull_downs.into_iter().chain(strengths)
}

/// Why a signal is under `[extra]`, if the user may have meant it for the games.
fn surprise(signal: &Signal, wishes: &Wishes) -> Option<String> {
    let key = &signal.key;
    let is_new_name = (wishes.renames.iter()).any(|(_, new)| new.eq_ignore_ascii_case(key));
    let reason = if signal.lacks_its_part() {
        "its part has more pins than the file gives"
    } else if is_new_name && signal.role.is_none() {
        "that is none of the games' signals, which docs/boards.md lists"
    } else {
        return None;
    };
    Some(format!("`{key}` is under `[extra]`, since {reason}"))
}

/// Tells of `import`, if this is a pin file that was given as a board file.
pub(super) fn pointer(source: &Source) -> Option<anyhow::Error> {
    let extension = source
        .path
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let is_pin_file = extension == "pcf"
        || extension == "acf"
        || (extension != "toml" && Format::of(&source.text).is_some());
    let path = source.path.display();
    is_pin_file.then(|| {
        WrongCall(format!(
            "{path} is a pin file, and no board file: `icecade import {path}` makes one of it"
        ))
        .into()
    })
}
