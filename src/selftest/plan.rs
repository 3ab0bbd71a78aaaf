//! What the self-test shows on a board, and in which order.

use sha2::{Digest, Sha256};

use crate::flow::board::Board;
use crate::panel::LAMP_COLOURS;
use crate::panel::control::{Button, Control};
use crate::peripherals::digits::{DECIMAL_POINT, Digits, SEGMENT_NAMES};
use crate::rtl::colour::Colour;
use crate::rtl::controls::{BUTTONS, SWITCHES};
use crate::rtl::note::Note;

/// The buttons, and then the switches.
pub(crate) const CONTACTS: usize = BUTTONS + SWITCHES;
pub(crate) const SCALE: [Note; 8] = {
    use Note::*;
    [C4, E4, G4, A4, B4, C5, E5, G5]
};

/// The test card's bars, from the left.
pub(crate) const BARS: [Colour; 8] = {
    use Colour::*;
    [Red, Green, Blue, Yellow, Magenta, Cyan, White, Black]
};

/// No two ways to chain a panel, or to order its colours, turn this into the same picture.
pub(crate) const PATTERN: [&str; 8] = [
    "wrrrrr..", //
    "gw......", //
    "g.w.....", //
    "g..w....", //
    "....w...", //
    ".....w..", //
    "......w.", //
    ".....bbw",
];

pub(crate) const LCD_TITLE: &str = "icecade selftest";

/// One step of the walk. It works one signal, and leaves all others off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// From red.
    Lamp(usize),
    Status,
    /// That segment of every digit.
    Segment(usize),
    /// An 8 on that digit, counted from the right.
    Digit(usize),
    Tone(Note),
    Dark,
}

/// The steps for which the board has pins.
pub(crate) fn walk(board: &Board) -> Vec<Step> {
    let mut steps = Vec::new();
    for (lamp, colour) in LAMP_COLOURS.into_iter().enumerate() {
        if board.has("charlieplex") || board.pin(&format!("lamp_{colour}")).is_some() {
            steps.push(Step::Lamp(lamp));
        }
    }
    steps.extend(board.has("status").then_some(Step::Status));
    if let Some(digits) = board.parts.iter().find_map(|part| part.as_a::<Digits>()) {
        let lacks_point = board.pin(DECIMAL_POINT).is_none();
        steps.extend((0..SEGMENT_NAMES.len() - usize::from(lacks_point)).map(Step::Segment));
        steps.extend((0..digits.count()).map(Step::Digit));
    }
    if board.parts.iter().any(|part| part.peripheral.sounds()) {
        steps.extend(SCALE.map(Step::Tone));
    }
    steps.push(Step::Dark);
    steps
}

/// Each contact's name in a board file, by its bit.
pub(crate) fn contact_names() -> impl Iterator<Item = String> {
    let buttons = Button::ALL.map(|button| format!("button_{}", button.name()));
    let switches = (0..SWITCHES).map(|index| format!("switch_{index}"));
    buttons.into_iter().chain(switches)
}

/// The bits and names of those that the board has. A Charlieplex has buttons with no pin of their own.
pub(crate) fn contacts(board: &Board) -> impl Iterator<Item = (usize, String)> {
    let has = |(bit, name): &(usize, String)| match Button::ALL.get(*bit) {
        Some(&button) => board.takes(Control::Button { button, down: true }),
        None => board.pin(name).is_some(),
    };
    contact_names().enumerate().filter(has)
}

/// Four hex digits that change with the wiring, which show a board file that was edited and not flashed again.
pub(crate) fn fingerprint(board: &Board) -> String {
    let mut hash = Sha256::new();
    for pin in board.pins.iter().filter(|pin| !pin.is_clock()) {
        hash.update(format!(
            "{:?}",
            (&pin.port, &pin.ball, pin.active_low, pin.pull)
        ));
    }
    for part in &board.parts {
        hash.update(format!("{:?}", part.peripheral));
    }
    let digest = hash.finalize();
    format!("{:02x}{:02x}", digest[0], digest[1])
}
