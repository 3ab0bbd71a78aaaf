//! One line of a script, parsed and printed.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::expect::Expectation;
use super::words::{MAX_WAIT_MS, duration_ms, number, spelled_out, with_plain_spaces};
use crate::panel::LAMP_COLOURS;
use crate::panel::control::{Button, Control, SWITCH_COUNT};
use crate::spelling::suggest;

const MAX_STEP_CYCLES: u64 = 1_000_000_000;
/// How long `press` holds its button, and how long it waits afterwards.
pub const PRESS_HALF_MS: u64 = 40;

/// Each command, with an example.
const EXAMPLES: [(&str, &str); 13] = [
    ("wait", "wait 250ms"),
    ("hold", "hold left"),
    ("release", "release left"),
    ("press", "press select"),
    ("switch", "switch 6 on"),
    ("knob", "knob 3"),
    ("show", "show"),
    ("expect", "expect digits 000---"),
    ("screenshot", "screenshot screen.png"),
    ("set", "set switch 42"),
    ("step", "step 3"),
    ("clock", "clock sck on"),
    ("send", "send hello"),
];

/// `Display` gives a line that parses back to the same command.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Wait { ms: u64 },
    Set(Control),
    Press(Button),
    Show,
    Expect(Expectation),
    Screenshot(PathBuf),
    SetPort { name: String, value: u64 },
    Step { cycles: u64 },
    StepClock { name: String, cycles: u64 },
    RunClock { name: String, runs: bool },
    Send(String),
}

impl Command {
    /// Gives `None` for a line that is blank or only a comment.
    pub fn parse(line: &str) -> Result<Option<Self>> {
        Self::read(line).map_err(|error| anyhow!(spelled_out(&format!("{error:#}"))))
    }

    fn read(line: &str) -> Result<Option<Self>> {
        let (verb, rest) = first_word(without_comment(line));
        let lower_case = rest.to_lowercase();
        let words: Vec<&str> = lower_case.split_whitespace().collect();
        let button_is = |name, down| {
            Ok::<_, anyhow::Error>(Control::Button {
                button: button(name)?,
                down,
            })
        };
        Ok(Some(
            match (verb.to_lowercase().as_str(), words.as_slice()) {
                ("", _) => return Ok(None),
                ("wait", [_, ..]) => Self::Wait {
                    ms: duration_ms(&lower_case)?,
                },
                ("hold", [name]) => Self::Set(button_is(name, true)?),
                ("release", [name]) => Self::Set(button_is(name, false)?),
                ("press", [name]) => Self::Press(button(name)?),
                ("switch", [index, position]) => Self::Set(switch(index, position)?),
                ("knob", [level]) => Self::Set(knob(level)?),
                ("show", []) => Self::Show,
                ("expect", [_, _, ..]) => {
                    let (field, value) = first_word(rest);
                    Self::Expect(Expectation::parse(field, &with_plain_spaces(value))?)
                }
                ("screenshot", [_, ..]) => Self::Screenshot(png_path(rest)?),
                ("set", [name, value]) => Self::SetPort {
                    name: (*name).into(),
                    value: number(value)?,
                },
                ("step", []) => Self::Step { cycles: 1 },
                ("step", [count]) => Self::Step {
                    cycles: cycles(count)?,
                },
                ("step", [count, name]) if name.starts_with(char::is_alphabetic) => {
                    Self::StepClock {
                        cycles: cycles(count)?,
                        name: (*name).into(),
                    }
                }
                ("clock", [name, state @ ("on" | "off")]) => Self::RunClock {
                    name: (*name).into(),
                    runs: *state == "on",
                },
                ("send", [_, ..]) => Self::Send(bytes_to_send(&with_plain_spaces(rest))?),
                (verb, _) => match EXAMPLES.iter().find(|(name, _)| *name == verb) {
                    Some((_, example)) => {
                        bail!(
                            "cannot read `{}`: write it like `{example}`",
                            without_comment(line)
                        )
                    }
                    None => bail!(
                        "there is no command `{verb}`: {}",
                        suggest(verb, EXAMPLES.map(|(name, _)| name))
                    ),
                },
            },
        ))
    }

    /// As many waits as it takes to let `ms` pass: none for 0, and several beyond the limit.
    pub fn waits(ms: u64) -> impl Iterator<Item = Self> {
        (0..ms.div_ceil(MAX_WAIT_MS)).map(move |done| Self::Wait {
            ms: MAX_WAIT_MS.min(ms - done * MAX_WAIT_MS),
        })
    }

    /// Likewise for cycles.
    pub fn steps(cycles: u64) -> impl Iterator<Item = Self> {
        (0..cycles.div_ceil(MAX_STEP_CYCLES)).map(move |done| Self::Step {
            cycles: MAX_STEP_CYCLES.min(cycles - done * MAX_STEP_CYCLES),
        })
    }

    /// The game time that the command takes.
    pub fn ms(&self) -> u64 {
        match self {
            Self::Wait { ms } => *ms,
            Self::Press(_) => 2 * PRESS_HALF_MS,
            _ => 0,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, line: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait { ms } => write!(line, "wait {ms}ms"),
            Self::Set(Control::Button { button, down }) => {
                write!(
                    line,
                    "{} {}",
                    if *down { "hold" } else { "release" },
                    button.name()
                )
            }
            Self::Set(Control::Switch { index, on }) => {
                write!(line, "switch {index} {}", if *on { "on" } else { "off" })
            }
            Self::Set(Control::Knob { level }) => write!(line, "knob {level}"),
            Self::Press(button) => write!(line, "press {}", button.name()),
            Self::Show => write!(line, "show"),
            Self::Expect(expectation) => write!(line, "expect {expectation}"),
            Self::Screenshot(path) => write!(line, "screenshot \"{}\"", path.display()),
            Self::SetPort { name, value } => write!(line, "set {name} {value}"),
            Self::Step { cycles } => write!(line, "step {cycles}"),
            Self::StepClock { name, cycles } => write!(line, "step {cycles} {name}"),
            Self::RunClock { name, runs } => {
                write!(line, "clock {name} {}", if *runs { "on" } else { "off" })
            }
            Self::Send(text) => write!(line, "send {}", serde_json::Value::from(text.as_str())),
        }
    }
}

/// A `#` between double quotes starts no comment.
fn without_comment(line: &str) -> &str {
    let (mut quoted, mut escaped) = (false, false);
    for (index, character) in line.char_indices() {
        match character {
            '#' if !quoted => return line[..index].trim(),
            '"' if !escaped => quoted = !quoted,
            _ => {}
        }
        escaped = character == '\\' && !escaped;
    }
    line.trim()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn button(name: &str) -> Result<Button> {
    let buttons = Button::ALL.map(|button| (button.name(), button));
    let names = || {
        buttons
            .into_iter()
            .chain(LAMP_COLOURS.into_iter().zip(Button::PADS))
    };
    names()
        .find(|(known, _)| *known == name)
        .map(|(_, button)| button)
        .ok_or_else(|| {
            anyhow!(
                "there is no button `{name}`: {}",
                suggest(name, names().map(|(known, _)| known))
            )
        })
}

fn switch(index: &str, position: &str) -> Result<Control> {
    let index = (index.parse().ok().filter(|index| *index < SWITCH_COUNT)).with_context(|| {
        format!(
            "there is no switch `{index}`: they are 0 to {}",
            SWITCH_COUNT - 1
        )
    })?;
    ensure!(
        ["on", "off"].contains(&position),
        "a switch is `on` or `off`, not `{position}`"
    );
    Ok(Control::Switch {
        index,
        on: position == "on",
    })
}

fn knob(level: &str) -> Result<Control> {
    match level.parse() {
        Ok(level @ 1..=4) => Ok(Control::Knob { level }),
        _ => bail!("the knob has no level `{level}`: its levels are 1 to 4"),
    }
}

fn cycles(text: &str) -> Result<u64> {
    let cycles = number(text)?;
    ensure!(
        cycles <= MAX_STEP_CYCLES,
        "one `step` is {MAX_STEP_CYCLES} cycles at most: use `wait` for a longer time"
    );
    Ok(cycles)
}

/// A line, or just what is between the quotes.
fn bytes_to_send(text: &str) -> Result<String> {
    if !text.starts_with('"') {
        return Ok(format!("{text}\r\n"));
    }
    (serde_json::from_str(text).ok())
        .with_context(|| format!("cannot read the text {text}: write it like `send \"ok\\n\"`"))
}

fn png_path(text: &str) -> Result<PathBuf> {
    let name = text
        .strip_prefix('"')
        .and_then(|text| text.strip_suffix('"'))
        .unwrap_or(text);
    ensure!(
        name.to_lowercase().ends_with(".png"),
        "a screenshot's name must end in `.png`, and `{name}` does not"
    );
    Ok(name.into())
}
