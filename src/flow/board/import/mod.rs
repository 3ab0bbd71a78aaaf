//! Turns the pin files of other tools into a board file.

pub(crate) mod pin_file;
mod signals;
mod target;
#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::clock::{self, megahertz};
use super::{Board, file};
use crate::spelling::suggest;
use crate::toml_fields::Source;
use crate::wrong_call::WrongCall;
use pin_file::{Assignment, Format, PinFile, Pull, quoted};
use signals::{Entry, Name};
use target::Target;

/// Names that leave no doubt of what they are. `rx` and `tx` do: some files name them from the computer's side.
const SYNONYMS: [(&str, &str); 2] = [("usb_rx", "uart_rx"), ("usb_tx", "uart_tx")];
/// What a clock's name may have in it beside `clk` or `clock` and its rate.
const CLOCK_WORDS: [&str; 8] = ["", "i", "in", "sys", "ext", "osc", "m", "mhz"];

/// What a pin file lacks, as the options give it.
#[derive(Default)]
pub(crate) struct Wishes {
    pub(crate) like: Option<String>,
    pub(crate) device: Option<String>,
    pub(crate) package: Option<String>,
    pub(crate) oscillator_hz: Option<u32>,
    /// A port of the file, and the name that it is to have.
    pub(crate) renames: Vec<(String, String)>,
    pub(crate) active_low: Vec<String>,
}

pub(crate) struct Imported {
    pub(crate) text: String,
    /// That text, loaded.
    pub(crate) board: Board,
    /// What the user should know, such as a pin that was left out.
    pub(crate) notes: Vec<String>,
}

/// Takes each pin file's name and text. `path` is where the board file is meant to go.
pub(crate) fn import(texts: &[(String, String)], wishes: &Wishes, path: &Path) -> Result<Imported> {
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
    let clock = take_the_clock(&mut entries, &target, &mut notes)?;
    let oscillator_hz = oscillator_hz(clock.as_ref(), &target, wishes, &mut notes)?;
    if entries
        .iter()
        .any(|entry| entry.given.traits.pull == Some(Pull::Down))
    {
        notes.push(
            "an iCE40 has no pull-downs, so those are left out. A contact with 330 Ω or more in series, as on the \
             Io, can have `pull = \"emulated-down\"`"
                .into(),
        );
    }

    let names: Vec<&str> = files.iter().map(|(name, ..)| *name).collect();
    let signals = signals::gather(entries)?;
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

/// Takes every name of the clock's ball out of `entries`. `None` is the chip's own oscillator.
fn take_the_clock(
    entries: &mut Vec<Entry>,
    target: &Target,
    notes: &mut Vec<String>,
) -> Result<Option<Entry>> {
    let models = (target.model.as_ref()).and_then(|model| model.pin(clock::SIGNAL));
    let models_ball = models.and_then(|pin| target.chip.balls().find(|ball| *ball == pin.ball));
    // From the surest sign to the least sure. A sign counts if it points to one ball.
    let signs: [&dyn Fn(&Entry) -> bool; 4] = [
        &|entry| entry.name.flat() == clock::SIGNAL,
        &|entry| Some(entry.ball) == models_ball,
        &|entry| entry.given.traits.hz.is_some() && models.is_none(),
        &|entry| sounds_like_a_clock(&entry.name.stem) && models.is_none(),
    ];
    let found = signs.iter().find_map(|sign| {
        let mut signed = entries.iter().filter(|entry| sign(entry));
        let first = signed.next()?;
        signed
            .all(|other| other.ball == first.ball)
            .then(|| first.clone())
    });
    let clock = match (found, models_ball) {
        (Some(clock), _) => clock,
        (None, Some(ball)) => Entry {
            given: Assignment::default(),
            origin: String::new(),
            ball,
            header: None,
            name: Name::of(clock::SIGNAL)?,
            active_low: false,
        },
        (None, None) if target.chip.has_oscillator() => return Ok(None),
        (None, None) => bail!(WrongCall(
            "it is not clear which pin is the clock: name it with `--rename PORT=clock`".into()
        )),
    };
    for entry in entries.extract_if(.., |entry| entry.ball == clock.ball) {
        if entry.name.flat() != clock::SIGNAL {
            notes.push(format!("{} is the pin `clock`", quoted(&entry.given.port)));
        }
    }
    Ok(Some(clock))
}

/// Such as `clk`, `i_clock` and `CLK_12MHz`, but not `spi_clk` or `sclk`.
fn sounds_like_a_clock(name: &str) -> bool {
    let spaced = name.replace("clock", "_").replace("clk", "_");
    let mut words = spaced.split(|letter: char| !letter.is_alphabetic());
    spaced != name && words.all(|word| CLOCK_WORDS.contains(&word))
}

fn oscillator_hz(
    clock: Option<&Entry>,
    target: &Target,
    wishes: &Wishes,
    notes: &mut Vec<String>,
) -> Result<u32> {
    // A file's rate is what its design had to meet, which need not be the oscillator's. So it comes last.
    let models = target.model.as_ref().map(|model| model.clock.oscillator_hz);
    let known = wishes.oscillator_hz.or(models);
    let Some(hz) = known.or(clock.and_then(|clock| clock.given.traits.hz)) else {
        bail!(WrongCall(match clock {
            Some(_) => "the file does not give the clock's rate: add it, as in `--oscillator 12MHz`".into(),
            None => "no pin seems to be the clock: name it with `--rename PORT=clock`, or add `--oscillator 12MHz` \
                     alone to run on the chip's own oscillator"
                .into(),
        }));
    };
    let mhz = megahertz(hz);
    match (clock, known) {
        (None, _) => notes.push(format!(
            "no pin is the clock, so the chip's own oscillator gives {mhz} MHz"
        )),
        (Some(_), None) => notes.push(format!("the oscillator has {mhz} MHz, going by the file")),
        (Some(_), Some(_)) => {}
    }
    Ok(hz)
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
