//! The table `[extra]`: pins of any name, which only plain circuits meet.

use anyhow::Result;

use super::pin_table::{self, POLARITIES, PULLS};
use super::{Chip, Fitted, clock, pull_resistor};
use crate::peripherals;
use crate::peripherals::kit::listing::Listing;
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull, Role};
use crate::toml_fields::{Field, Table};

pub(super) const KEY: &str = "extra";
const CLOCK_HZ: &str = "clock_hz";
const DIRECTIONS: [(&str, Direction); 2] = [("in", Direction::In), ("out", Direction::Out)];

#[derive(Clone, Debug, Default)]
pub struct Extra {
    /// Each name in lower case, with its pins from bit 0.
    pub(super) signals: Vec<(String, Vec<Pin>)>,
    /// The peripherals that are listed here whole, and that games do without.
    pub(super) parts: Vec<Fitted>,
}

impl Extra {
    /// `known` are the pins under `[pins]`.
    pub(super) fn read(file: &Table, chip: &Chip, known: &[Pin]) -> Result<Self> {
        let Some(table) = file.get(KEY) else {
            return Ok(Self::default());
        };
        let table = table.table("a table")?;
        let keys: Vec<&str> = table.fields().iter().map(Field::key).collect();
        table.allow_only(&keys)?;

        let mut extra = Self {
            parts: whole_parts(file, &table, known),
            ..Self::default()
        };
        let roles = pin_table::all_roles();
        let mut ports: Vec<String> = known.iter().map(|pin| pin.port.clone()).collect();
        for field in table.fields() {
            let name = name(field, known)?;
            let is_listed = |owner| extra.parts.iter().any(|part| part.name == owner);
            let pins =
                match (roles.iter()).find(|(owner, role)| role.name == name && is_listed(*owner)) {
                    Some((owner, role)) => pin_table::signal(field, owner, role, chip)?,
                    None => plain_signal(field, &name, chip, known)?,
                };
            for pin in pins.iter().filter(|pin| !known.contains(pin)) {
                if ports.contains(&pin.port) {
                    return Err(field.error(format!(
                        "two pins would be called `{}`: rename one",
                        pin.port
                    )));
                }
                ports.push(pin.port.clone());
            }
            extra.signals.push((name, pins));
        }
        Ok(extra)
    }

    pub(super) fn pins(&self) -> impl Iterator<Item = &Pin> {
        self.signals.iter().flat_map(|(_, pins)| pins)
    }
}

/// Half a part is no mistake here: its pins are plain ones.
fn whole_parts(keys: &Table, signals: &Table, known: &[Pin]) -> Vec<Fitted> {
    let listing = Listing { keys, signals };
    let kinds = peripherals::ALL.iter().filter(|kind| {
        known.iter().all(|pin| pin.owner != kind.name)
            && (kind.roles)().iter().any(|role| listing.has(&role.name))
    });
    kinds
        .filter_map(|kind| Fitted::read(kind, &listing).ok())
        .collect()
}

fn name(field: &Field, known: &[Pin]) -> Result<String> {
    let name = field.key().to_lowercase();
    let is_fit = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && (name.chars()).all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if !is_fit {
        return Err(field.error(format!(
            "no port can be called `{}`: start with a letter, and go on with letters, digits and `_`",
            name.escape_debug()
        )));
    }
    if name == clock::SIGNAL || known.iter().any(|pin| pin.is(&name)) {
        return Err(field.error(format!(
            "`{name}` belongs to `[pins]`: choose another name here"
        )));
    }
    Ok(name)
}

fn plain_signal(field: &Field, name: &str, chip: &Chip, known: &[Pin]) -> Result<Vec<Pin>> {
    let items = pin_table::items(field)?;
    let mut pins: Vec<Pin> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let port = match items.len() {
            1 => name.into(),
            _ => format!("{name}_{index}"),
        };
        let pin = plain_pin(item, port, chip, known)?;
        if pins.iter().any(|other| other.ball == pin.ball) {
            return Err(item.error(format!("ball `{}` is in `{name}` twice", pin.ball)));
        }
        pins.push(pin);
    }
    Ok(pins)
}

fn plain_pin(item: &Field, port: String, chip: &Chip, known: &[Pin]) -> Result<Pin> {
    let table = item.table("").ok();
    let ball = match &table {
        Some(table) => pin_table::ball(&table.require("ball")?, chip)?,
        None => pin_table::ball(item, chip)?,
    };
    let twin = known.iter().find(|pin| pin.ball == ball);
    if twin.is_some_and(Pin::is_clock) {
        return Err(item.error(format!(
            "ball `{ball}` is the clock, and can have no other name"
        )));
    }
    let mut pin = Pin {
        role: Role::new(&port, Pad::Plain(Direction::Both)),
        owner: KEY,
        port,
        ball: ball.into(),
        header: None,
        fitted: None,
        active_low: false,
        pull: Pull::External,
        pull_resistor: None,
    };
    // A ball by itself is a second name for the pin that `[pins]` has there, if it has one.
    let Some(table) = table else {
        return Ok(twin.cloned().unwrap_or(pin));
    };

    table.allow_only(&[
        "ball",
        "header",
        "fitted",
        "active",
        "pull",
        pull_resistor::KEY,
        "direction",
        CLOCK_HZ,
    ])?;
    pin.header = table.optional_text("header")?;
    pin.fitted = table.optional_text("fitted")?;
    if let Some(rate) = table.get(CLOCK_HZ) {
        let keys = ["active", "pull", pull_resistor::KEY, "direction"];
        if let Some(stray) = keys.iter().find_map(|key| table.get(key)) {
            return Err(stray
                .error("a clock is an input, and reaches the circuit as it is: delete this key"));
        }
        pin.role.pad = Pad::OtherClock {
            hz: clock::pin_rate(&rate)?,
        };
        return Ok(pin);
    }
    pin.active_low = table.choice_or("active", &POLARITIES, false)?;
    pin.pull = table.choice_or("pull", &PULLS, Pull::External)?;
    pin.pull_resistor = pull_resistor::read(&table, pin.pull, chip)?;
    if pin.pull == Pull::EmulatedDown && pin.active_low {
        return Err(pin_table::reads_as_closed(item, "high"));
    }
    // Whatever feeds an input under `[pins]` is still there, and must not be fought.
    let is_fed = twin.is_some_and(|twin| matches!(twin.role.pad, Pad::Contact(_) | Pad::LineIn(_)));
    let must_read = is_fed || pin.pull == Pull::EmulatedDown;
    let usual = if must_read {
        Direction::In
    } else {
        Direction::Both
    };
    let direction = table.choice_or("direction", &DIRECTIONS, usual)?;
    if must_read && direction == Direction::Out {
        return Err(item.error(format!(
            "ball `{ball}` has a contact or a line on it, so it cannot be an output"
        )));
    }
    pin.role.pad = Pad::Plain(direction);
    Ok(pin)
}
