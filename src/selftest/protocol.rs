//! The self-test's serial lines, as the chip writes them and as the guide reads them.

use icecade_hdl::prelude::LogicState;

use super::plan::fingerprint;
use crate::flow::board::Board;

/// Asks for the report again.
pub(crate) const ASK: u8 = b'?';
/// This plus a step's number stops the walk there, and any other byte lets it go on. No text has such a
/// byte, so a terminal that echoes the chip's lines stops nothing.
pub(crate) const HOLD: u8 = 0x80;
pub(crate) const WALK_ON: u8 = b' ';

const GREETING: &str = "icecade selftest for ";
const LONGEST_NAME: usize = 40;
pub(crate) const READY: &str = "ready";
/// In a template, the codes 0 to 3 stand for the hex digits of a value, from the lowest.
pub(crate) const HOLDING: &str = "holding step 0x\x01\x00";
/// By whether it answers.
pub(crate) const KNOB_LINES: [&str; 2] = [
    "potentiometer: no answer",
    "potentiometer: rises in \x02.\x01\x00 ms, level \x03",
];

/// What was found on the LCD's two wires.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Bus {
    Silent,
    Answers,
    /// It answers only with each wire in the other's role.
    Crossed,
    SdaLow,
    SclLow,
    BothLow,
}

/// In the order of `Bus`.
pub(crate) const LCD_LINES: [(Bus, &str); 6] = [
    (Bus::Silent, "LCD: no answer"),
    (Bus::Answers, "LCD: 0x\x01\x00"),
    (Bus::Crossed, "LCD: SDA and SCL are crossed, at 0x\x01\x00"),
    (Bus::SdaLow, "LCD: stuck bus, SDA is low"),
    (Bus::SclLow, "LCD: stuck bus, SCL is low"),
    (Bus::BothLow, "LCD: stuck bus, SDA and SCL are low"),
];

/// The first line of a report.
pub(crate) fn greeting(board: &Board) -> String {
    let plain = |letter: char| match letter.is_ascii_alphanumeric() || "-_.".contains(letter) {
        true => letter,
        false => '_',
    };
    let name: String = board.name.chars().map(plain).take(LONGEST_NAME).collect();
    format!("{GREETING}{name} ({})", fingerprint(board))
}

pub(crate) fn contact_line(name: &str, closed: bool) -> String {
    format!("{name}: {}", if closed { "on" } else { "off" })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rise {
    pub(crate) microseconds: u32,
    /// As a game gets it, 1 to 4.
    pub(crate) level: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Line {
    Greeting { board: String, fingerprint: String },
    Lcd { bus: Bus, address: u8 },
    Knob(Option<Rise>),
    Contact { name: String, closed: bool },
    Ready,
    Holding(usize),
}

impl Line {
    /// `None` for what no self-test sends, such as a game's line or half of one.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        if let Some((_, rest)) = line.split_once(GREETING) {
            let (board, fingerprint) = rest.strip_suffix(')')?.split_once(" (")?;
            return Some(Self::Greeting {
                board: board.into(),
                fingerprint: fingerprint.into(),
            });
        }
        for (bus, template) in LCD_LINES {
            if let Some([low, high, ..]) = digits_in(line, template) {
                let address = (16 * high + low) as u8;
                return Some(Self::Lcd { bus, address });
            }
        }
        if let Some([low, high, ..]) = digits_in(line, HOLDING) {
            return Some(Self::Holding((16 * high + low) as usize));
        }
        if let Some([hundredths, tenths, whole, level]) = digits_in(line, KNOB_LINES[1]) {
            return Some(Self::Knob(Some(Rise {
                microseconds: 1000 * whole + 100 * tenths + 10 * hundredths,
                level,
            })));
        }
        match line.split_once(": ") {
            Some((name, state @ ("on" | "off"))) => Some(Self::Contact {
                name: name.into(),
                closed: state == "on",
            }),
            _ if line == KNOB_LINES[0] => Some(Self::Knob(None)),
            _ => (line == READY).then_some(Self::Ready),
        }
    }
}

/// The digits with which `template` gives `line`, if there are any.
fn digits_in(line: &str, template: &str) -> Option<[u32; 4]> {
    let mut digits = [0; 4];
    for (found, wanted) in line.chars().zip(template.chars()) {
        match digits.get_mut(wanted as usize) {
            Some(digit) => *digit = found.to_digit(16)?,
            None if found == wanted => {}
            None => return None,
        }
    }
    (line.len() == template.len()).then_some(digits)
}
