//! The VGA test card.

use anyhow::Result;

use super::Visit;
use super::diagnosis::{Kind, Signals, Trial, diagnose};
use super::fault::Fault;
use crate::rtl::colour::Colour;
use crate::selftest::plan::BARS;

/// In the order of `Colour`, and of its bits.
const COLOUR_NAMES: [&str; 8] = [
    "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
];
const COLOUR_SIGNALS: [&str; 3] = ["vga_red", "vga_green", "vga_blue"];
const SYNCS: [&str; 2] = ["vga_hsync", "vga_vsync"];

const COLOURS: Kind = Kind {
    plural: "colours",
    is_dead: "is missing from the picture",
    if_dead: "Look for a loose wire or resistor. The socket's pins are numbered the other way round from its back.",
    if_all_dead: "The syncs arrive, but no colour does. Check the three resistors, and that pins 6 to 8 go to ground.",
    if_stuck: "Look for a short circuit to 3.3 V, or for a wire on the wrong pin.",
};

pub(super) fn check(visit: &mut Visit) -> Result<()> {
    let bars = BARS.map(|colour| COLOUR_NAMES[colour as usize]);
    let question = format!(
        "The monitor should show squares and fine stripes, under eight bars: {}. What do you see?",
        bars.join(", ")
    );
    let answers = ["ok", "wrong-colours", "unsteady", "no-signal"];
    let (symptom, cure) = match visit.person.choose(&question, &answers)? {
        "ok" => return Ok(()),
        "wrong-colours" => return colours(visit),
        "unsteady" => (
            "The picture is unsteady, or cut off.",
            "Let the monitor adjust itself to the test card. Keep the wires short, and take pins 5 to 8 and 10 to ground.",
        ),
        _ => (
            "The monitor finds no signal.",
            "Choose its VGA input. Then check that the two syncs are neither loose nor swapped, and that pins 5 and 10 go to ground.",
        ),
    };
    (visit.faults).push(Fault::at(visit.board, &SYNCS, symptom, cure));
    Ok(())
}

fn colours(visit: &mut Visit) -> Result<()> {
    let at_rest = lit_in_bar(visit, Colour::Black)?;
    let mut trials = Vec::new();
    let pure = [Colour::Red, Colour::Green, Colour::Blue];
    for (signal, colour) in COLOUR_SIGNALS.into_iter().zip(pure) {
        trials.push(Trial {
            signal: signal.into(),
            moved: &lit_in_bar(visit, colour)? ^ &at_rest,
        });
    }
    (visit.faults).extend(diagnose(visit.board, &COLOURS, &at_rest, &trials));
    Ok(())
}

/// The signals that reach the monitor in the bar that should have this colour.
fn lit_in_bar(visit: &mut Visit, colour: Colour) -> Result<Signals> {
    let number = BARS.iter().take_while(|bar| **bar != colour).count() + 1;
    let mut words = COLOUR_NAMES;
    words[..=colour as usize].rotate_right(1);
    let question = format!("What is the colour of bar {number} of 8, from the left?");
    let word = visit.person.choose(&question, &words)?;
    let bits = COLOUR_NAMES
        .iter()
        .take_while(|name| **name != word)
        .count();
    let lit = (0..3).filter(|bit| bits >> bit & 1 == 1);
    Ok(lit.map(|bit| COLOUR_SIGNALS[bit].into()).collect())
}
