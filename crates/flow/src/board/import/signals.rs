//! From a pin file's ports to a board file's signals: their names, their buses and their table.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use toml::de::DeTable;

use super::pin_file::{Assignment, quoted};
use crate::board::pin_table::all_roles;
use crate::peripherals;
use crate::peripherals::kit::Kind;
use crate::peripherals::kit::listing::Listing;
use crate::peripherals::kit::pin::{Count, Role};
use crate::toml_fields::{Source, Table};

/// One pin, on its way into the board file.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) given: Assignment,
    /// Its file and line.
    pub(super) origin: String,
    pub(super) ball: &'static str,
    pub(super) header: Option<String>,
    pub(super) name: Name,
    pub(super) active_low: bool,
}

/// A port's name as a board file can have it, and its indices.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Name {
    pub(super) stem: String,
    pub(super) indices: Vec<u16>,
}

/// A key of the board file, and its pins from bit 0.
pub(super) struct Signal {
    pub(super) key: String,
    pub(super) entries: Vec<Entry>,
    /// Set for one that goes under `[pins]`.
    pub(super) role: Option<Role>,
}

impl Name {
    pub(super) fn of(port: &str) -> Result<Self> {
        const LONGEST: usize = 100;
        let mut pieces = port
            .split(['[', ']', '<', '>'])
            .filter(|piece| !piece.is_empty());
        let plain = |letter: char| match letter.is_ascii_alphanumeric() {
            true => letter.to_ascii_lowercase(),
            false => '_',
        };
        let stem: String = pieces
            .next()
            .unwrap_or_default()
            .chars()
            .map(plain)
            .collect();
        let stem = stem.trim_start_matches('_');
        let indices = pieces.map(str::parse::<u16>).collect::<Result<_, _>>();
        match indices {
            Ok(indices) if !stem.is_empty() && port.len() <= LONGEST => Ok(Self {
                stem: match stem.starts_with(char::is_numeric) {
                    true => format!("pin_{stem}"),
                    false => stem.into(),
                },
                indices,
            }),
            _ => bail!("{} is no port such as `led` or `led[3]`", quoted(port)),
        }
    }

    /// `led[3]` is `led_3`.
    pub(super) fn flat(&self) -> String {
        let indices = self.indices.iter().map(|index| format!("_{index}"));
        self.stem.clone() + &String::from_iter(indices)
    }

    /// Whether this is `other`, or one bit of it.
    pub(super) fn is_part_of(&self, other: &Self) -> bool {
        self.stem == other.stem && self.indices.starts_with(&other.indices)
    }
}

impl Signal {
    /// It has a name that the games know, and still goes under `[extra]`.
    pub(super) fn lacks_its_part(&self) -> bool {
        self.role.is_none() && role(&self.key).is_some()
    }
}

/// With the name of its peripheral.
fn role(name: &str) -> Option<(&'static str, Role)> {
    all_roles().into_iter().find(|(_, role)| role.name == name)
}

/// In the order of the file. The pins of a part go under `[pins]` only if the part is whole.
pub(super) fn gather(mut entries: Vec<Entry>) -> Result<Vec<Signal>> {
    let mut signals = Vec::new();
    while let Some(stem) = entries.first().map(|entry| entry.name.stem.clone()) {
        let bus = entries.extract_if(.., |entry| entry.name.stem == stem);
        signals.extend(signals_of(&stem, bus.collect()));
    }
    refuse_namesakes(&signals)?;

    let mut taken_balls = Vec::new();
    for kind in peripherals::ALL {
        let mut own = Vec::new();
        for signal in &mut signals {
            let Some((_, role)) = role(&signal.key).filter(|(of, _)| *of == kind.name) else {
                continue;
            };
            for entry in &signal.entries {
                ensure!(
                    !taken_balls.contains(&entry.ball),
                    "{}: ball {} cannot be `{}` as well: delete one of its two lines",
                    entry.origin,
                    entry.ball,
                    signal.key
                );
                taken_balls.push(entry.ball);
            }
            own.push((signal, role));
        }
        if is_whole(kind, own.iter().map(|(signal, _)| &*signal.key)) {
            for (signal, role) in own {
                signal.role = Some(role);
            }
        }
    }
    Ok(signals)
}

/// One list if the ports make up a whole bus, and else a signal for each.
fn signals_of(stem: &str, mut entries: Vec<Entry>) -> Vec<Signal> {
    let signal = |key, entries| Signal {
        key,
        entries,
        role: None,
    };
    entries.sort_by(|one, other| one.name.indices.cmp(&other.name.indices));
    entries.dedup_by(|one, other| one.name == other.name && one.ball == other.ball);
    // `switch[1][2]` is icecade's `switch_10`, if each row has eight.
    let is_numbered = role(&format!("{stem}_0")).is_some_and(|(_, role)| role.count == Count::One);
    if is_numbered && entries[0].name.indices.len() > 1 && has_no_gap(&entries) {
        for (entry, bit) in entries.iter_mut().zip(0..) {
            entry.name.indices = vec![bit];
        }
    }
    let takes_a_list = match role(stem).map(|(_, role)| role.count) {
        Some(Count::One) => false,
        Some(Count::Bus(width)) => width == entries.len(),
        Some(Count::Several) => true,
        None => entries.len() > 1 && !is_numbered,
    };
    if takes_a_list && has_no_gap(&entries) {
        return vec![signal(stem.into(), entries)];
    }
    let single = |entry: Entry| match role(&entry.name.flat()).map(|(_, role)| role.count) {
        // One pin cannot be the seven of `segments_0`, which is how `segments[0]` would read.
        Some(Count::Bus(_)) => signal(entry.name.flat().replacen('_', "_bit_", 1), vec![entry]),
        _ => signal(entry.name.flat(), vec![entry]),
    };
    entries.into_iter().map(single).collect()
}

/// Whether the sorted indices count up from 0, in any number of dimensions.
fn has_no_gap(entries: &[Entry]) -> bool {
    let last = &entries[entries.len() - 1].name.indices;
    let mut sizes = last.iter().map(|index| usize::from(*index) + 1);
    let is_inside = |entry: &Entry| {
        let indices = &entry.name.indices;
        indices.len() == last.len() && indices.iter().zip(last).all(|(index, top)| index <= top)
    };
    sizes.try_fold(1, usize::checked_mul) == Some(entries.len())
        && entries.iter().all(is_inside)
        && entries.is_sorted_by(|one, next| one.name.indices < next.name.indices)
}

fn refuse_namesakes(signals: &[Signal]) -> Result<()> {
    let mut seen: Vec<(String, &Entry)> = Vec::new();
    for signal in signals {
        let bits = (signal.entries.iter().zip(0..)).filter(|_| signal.entries.len() > 1);
        let bits = bits.map(|(entry, bit)| (format!("{}_{bit}", signal.key), entry));
        for (name, entry) in bits.chain([(signal.key.clone(), &signal.entries[0])]) {
            if let Some((_, other)) = seen.iter().find(|(other, _)| *other == name) {
                bail!(
                    "{}: this pin would be `{name}`, and so would that of {}: delete or rename one",
                    entry.origin,
                    other.origin
                );
            }
            seen.push((name, entry));
        }
    }
    Ok(())
}

/// Asks the peripheral itself, with a table that has only these keys.
fn is_whole<'a>(kind: &Kind, keys: impl Iterator<Item = &'a str>) -> bool {
    let text: String = keys.map(|key| format!("{key} = 0\n")).collect();
    let read = || {
        let source = Source::new(Path::new(""), &text)?;
        let (listed, nothing) = (DeTable::parse(&text)?, DeTable::default());
        (kind.read)(&Listing {
            keys: &Table::new(&source, 0, &nothing),
            signals: &Table::new(&source, 0, listed.get_ref()),
        })
    };
    read().is_ok()
}
