//! A fault, with the pins at which to look for it.

use super::person::wrapped;
use crate::flow::board::Board;
use crate::flow::wiring;
use crate::peripherals::digits::SEGMENT_NAMES;
use crate::peripherals::kit::pin::{Pad, Pin, Tap};

/// Nothing can be rewired there.
const FITTED_CURE: &str = "The board file says that this is soldered on, so first make sure that `--board` names \
                           your very board and version, and that any add-on board is pressed home.";

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) symptom: String,
    /// A line for each signal: where it is, and what should be wired there.
    pub(crate) places: Vec<String>,
    pub(crate) cure: String,
}

impl Fault {
    pub(super) fn at(board: &Board, signals: &[&str], symptom: &str, cure: &str) -> Self {
        let mut pins: Vec<&Pin> = Vec::new();
        for pin in signals.iter().flat_map(|signal| pins_of(board, signal)) {
            if !pins.contains(&pin) {
                pins.push(pin);
            }
        }
        let of_one_signal = pins.chunk_by(|one, next| one.role.name == next.role.name);
        Self {
            symptom: symptom.into(),
            places: of_one_signal.map(|pins| place(pins, board)).collect(),
            cure: match pins.iter().all(|pin| pin.fitted.is_some()) {
                true => format!("{FITTED_CURE} {cure}"),
                false => cure.into(),
            },
        }
    }

    pub(super) fn describe(&self, number: usize) -> String {
        let mut text = wrapped(&self.symptom, &format!("  {number:>2}. "), "      ");
        for place in &self.places {
            text += &wrapped(place, "      At:   ", "            ");
        }
        text + &wrapped(&self.cure, "      Cure: ", "            ")
    }
}

/// The pins that carry a signal, also on a board that has none of that name.
pub(super) fn pins_of<'b>(board: &'b Board, signal: &str) -> Vec<&'b Pin> {
    let those = |wanted: &dyn Fn(&Pin) -> bool| board.pins.iter().filter(|p| wanted(p)).collect();
    // With seven pins a digit, a pin's tap tells its segment.
    let is_segment = |pin: &Pin, name| {
        matches!(pin.role.pad, Pad::Output(Tap { port: "segments", bit })
            if SEGMENT_NAMES[bit % 7] == name)
    };
    match signal.split_once('_') {
        _ if board.pin(signal).is_some() => those(&|pin| pin.is(signal)),
        Some(("segment", name)) => those(&|pin| is_segment(pin, name)),
        Some(("digit", _)) if board.pin("digit_select").is_some() => pins_of(board, "digit_select"),
        Some(("digit", number)) if board.pin("segments_0").is_some() => {
            pins_of(board, &format!("segments_{number}"))
        }
        Some(("digit", _)) => those(&|pin| pin.owner == "digits"),
        _ => those(&|pin| pin.owner == "charlieplex"),
    }
}

fn place(pins: &[&Pin], board: &Board) -> String {
    let [signal, _, _, connection] = wiring::row(pins[0], board);
    let name = |pin: &&Pin| match &pin.header {
        Some(header) => format!("header {header} (ball {})", pin.ball),
        None => format!("ball {}", pin.ball),
    };
    let names: Vec<String> = pins.iter().map(name).collect();
    match pins[0].fitted {
        Some(_) => format!("{signal}, {}", names.join(", ")),
        None => format!("{signal}, {}: {connection}", names.join(", ")),
    }
}

/// A signal's name, with that of the parts that are soldered to its pins if they go by another.
pub(super) fn labelled(board: &Board, signal: &str) -> String {
    let pins = board.pins.iter().filter(|pin| pin.is(signal));
    let parts: Vec<&str> = pins.filter_map(|pin| pin.fitted.as_deref()).collect();
    let is_plain = |part: &str| {
        signal
            .split('_')
            .all(|word| part.split(' ').any(|its| its == word))
    };
    match parts[..] {
        [] => signal.into(),
        [only] if is_plain(only) => signal.into(),
        [only] => format!("{signal} ({only})"),
        [first, ref others @ ..] => format!("{signal} ({first} and {} more)", others.len()),
    }
}
