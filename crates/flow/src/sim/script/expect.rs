//! `expect FIELD VALUE`.

use std::fmt;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::words::{number, spelled_out};
use crate::panel::LAMP_COLOURS;
use crate::panel::Panel;
use crate::sim::drawing::in_tune;
use crate::spelling::suggest;

/// Each field of the panel's JSON, with the values that it takes.
const FIELDS: [(&str, &str); 9] = [
    ("ms", "a number"),
    (
        "lamps",
        "four bits such as `0100`, the colours that are lit, or `none`",
    ),
    ("status", "0 to 255, `dark`, `dim` or `full`"),
    ("tone_hz", "a number of hertz"),
    ("digits", "up to six characters, such as `000---`"),
    ("text", "a line of text, or both lines as a JSON array"),
    (
        "grid",
        "eight rows of eight cells out of `.rgbcmyw`, with spaces between the rows",
    ),
    ("serial", "a line of text, or all the lines as a JSON array"),
    ("port", "a port's name and a number, such as `led 42`"),
];

/// What one field of the panel should hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    field: &'static str,
    /// One line of `text` or row of `grid`.
    index: Option<usize>,
    /// The value as the script has it.
    written: String,
    wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq)]
enum Wanted {
    /// The board lacks this output.
    Null,
    Ms(u64),
    Lamps([bool; 4]),
    Status {
        least: u8,
        most: u8,
    },
    Tone {
        hz: u32,
    },
    /// Without quotes, dark digits at either end do not count.
    Digits {
        digits: String,
        exact: bool,
    },
    AllLines(Vec<String>),
    AnyLine(String),
    Port {
        name: String,
        value: u64,
    },
}

/// An `expect` that found another value.
#[derive(Debug)]
pub(super) struct Mismatch {
    pub(super) ms: u64,
    /// Such as `text[0]` or `port led`.
    pub(super) field: String,
    /// As the script has it.
    pub(super) expected: String,
    pub(super) found: Value,
    /// The likely cause, if one is known.
    pub(super) hint: Option<&'static str>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, line: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            ms, field, found, ..
        } = self;
        let expected = spelled_out(&self.expected);
        write!(
            line,
            "at {ms} ms, expected {field} {expected}, but found {found}"
        )?;
        self.hint.map_or(Ok(()), |hint| write!(line, " ({hint})"))
    }
}

impl std::error::Error for Mismatch {}

impl Expectation {
    pub(super) fn parse(field: &str, value: &str) -> Result<Self> {
        let field = field.to_lowercase();
        let (name, index) = match field
            .strip_suffix(']')
            .and_then(|field| field.split_once('['))
        {
            Some((name, index)) => (name, Some(line_index(name, index)?)),
            None if field == "tone" => ("tone_hz", None),
            None => (field.as_str(), None),
        };
        let Some((field, takes)) = FIELDS.into_iter().find(|(known, _)| *known == name) else {
            bail!(
                "there is no field `{name}`: {}. For a circuit's port, write `expect port {name} {value}`",
                suggest(name, FIELDS.map(|(name, _)| name))
            );
        };
        let wanted = Wanted::parse(field, index.is_some(), value).with_context(|| {
            let takes = match (field, index) {
                ("grid", Some(_)) => "eight cells out of `.rgbcmyw` for one row",
                _ => takes,
            };
            format!("`{field}` cannot be `{value}`: it takes {takes}")
        })?;
        Ok(Self {
            field,
            index,
            written: value.into(),
            wanted,
        })
    }

    /// The port that it is about, if any, and the value.
    pub fn port(&self) -> Option<(&str, u64)> {
        match &self.wanted {
            Wanted::Port { name, value } => Some((name, *value)),
            _ => None,
        }
    }

    pub(super) fn check(&self, panel: &Panel) -> Result<(), Mismatch> {
        let json = serde_json::json!(panel);
        let found = match (self.port(), self.index) {
            (Some((name, _)), _) => &json["ports"][name],
            (None, Some(index)) => &json[self.field][index],
            (None, None) => &json[self.field],
        };
        let lines = || match found.as_array() {
            Some(lines) => lines
                .iter()
                .filter_map(|line| line.as_str())
                .map(str::trim_end)
                .collect(),
            None => Vec::from_iter(found.as_str().map(str::trim_end)),
        };
        let matches = match &self.wanted {
            Wanted::Null => found.is_null(),
            Wanted::Ms(ms) => panel.ms == *ms,
            Wanted::Lamps(lamps) => panel.lamps == Some(*lamps),
            Wanted::Status { least, most } => panel
                .status
                .is_some_and(|status| (*least..=*most).contains(&status)),
            Wanted::Tone { hz } => panel.tone_hz.is_some_and(|found| in_tune(found, *hz)),
            Wanted::Digits { digits, exact } => (panel.digits.as_deref())
                .is_some_and(|found| digits == if *exact { found } else { found.trim() }),
            Wanted::AllLines(wanted) => !found.is_null() && lines() == *wanted,
            Wanted::AnyLine(wanted) => lines().iter().any(|line| line.trim() == wanted.trim()),
            Wanted::Port { value, .. } => *found == *value,
        };
        if matches {
            return Ok(());
        }
        let (field, expected) = match (self.port(), self.written.rsplit_once(char::is_whitespace)) {
            (Some((name, _)), Some((_, value))) => (format!("port {name}"), value.into()),
            _ => (self.indexed_field(), self.written.clone()),
        };
        let lack = match panel.ports {
            Some(_) => "the board has no such output, or the circuit does not drive it as one",
            None => "the board has no such output",
        };
        Err(Mismatch {
            ms: panel.ms,
            field,
            expected,
            found: found.clone(),
            hint: found.is_null().then_some(lack),
        })
    }

    fn indexed_field(&self) -> String {
        match self.index {
            Some(index) => format!("{}[{index}]", self.field),
            None => self.field.into(),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, line: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(line, "{} {}", self.indexed_field(), self.written)
    }
}

impl Wanted {
    fn parse(field: &str, one_line: bool, value: &str) -> Option<Self> {
        let lower_case = value.to_lowercase();
        let quoted = value.starts_with('"');
        let text = || {
            if quoted {
                json::<String>(value)
            } else {
                Some(value.into())
            }
        };
        let lines = || json::<Vec<String>>(value).filter(|_| !one_line);
        Some(match field {
            "port" => {
                let (name, value) = lower_case.split_once(char::is_whitespace)?;
                Self::Port {
                    name: name.into(),
                    value: number(value.trim()).ok()?,
                }
            }
            _ if lower_case == "null" => Self::Null,
            "ms" => Self::Ms(value.parse().ok()?),
            "lamps" => Self::Lamps(lamps(&lower_case)?),
            "status" => {
                let (least, most) = match lower_case.as_str() {
                    "dark" => (0, 0),
                    "dim" => (1, 254),
                    "full" => (255, 255),
                    number => number.parse().map(|level| (level, level)).ok()?,
                };
                Self::Status { least, most }
            }
            "tone_hz" => Self::Tone {
                hz: value.parse().ok()?,
            },
            "digits" => {
                let digits = text().filter(|digits| digits.len() <= 6)?.to_uppercase();
                Self::Digits {
                    digits,
                    exact: quoted,
                }
            }
            "grid" => {
                let rows = lines()
                    .map(|rows| rows.join(" "))
                    .or_else(text)?
                    .to_lowercase();
                let rows: Vec<String> = rows.split_whitespace().map(String::from).collect();
                let is_row = |row: &String| {
                    row.len() == 8 && row.chars().all(|cell| ".rgbcmyw".contains(cell))
                };
                let whole = rows.len() == if one_line { 1 } else { 8 } && rows.iter().all(is_row);
                Self::AllLines(whole.then_some(rows)?)
            }
            _ => match lines() {
                Some(lines) => {
                    Self::AllLines(lines.iter().map(|line| line.trim_end().into()).collect())
                }
                None => Self::AnyLine(text()?),
            },
        })
    }
}

fn json<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

fn line_index(field: &str, index: &str) -> Result<usize> {
    let count = match field {
        "text" => 2,
        "grid" => 8,
        _ => bail!("`{field}[{index}]`: only `text` and `grid` take an index"),
    };
    (index.parse().ok().filter(|index| *index < count)).with_context(|| {
        format!(
            "there is no `{field}[{index}]`: the index is 0 to {}",
            count - 1
        )
    })
}

fn lamps(value: &str) -> Option<[bool; 4]> {
    if let Ok(bits) = <[u8; 4]>::try_from(value.as_bytes())
        && bits.iter().all(|bit| b"01".contains(bit))
    {
        return Some(bits.map(|bit| bit == b'1'));
    }
    let lit: Vec<&str> = value
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .collect();
    if lit == ["none"] || lit.iter().all(|colour| LAMP_COLOURS.contains(colour)) {
        return Some(LAMP_COLOURS.map(|colour| lit.contains(&colour)));
    }
    json(value)
}
