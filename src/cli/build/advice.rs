//! What a player must know of a game on a board.

use crate::cli::Entry;
use crate::flow::board::Board;
use crate::panel::control::{Button, Control};
use crate::peripherals::serial;
use crate::remark::remark;
use crate::rtl::design::Design;

/// Says what a player will miss on this board, or must know of it.
pub(in crate::cli) fn advise(design: &Entry, board: &Board) {
    let Entry::Game(design) = design else {
        return;
    };
    let missing = missing_buttons(design, board);
    if !missing.is_empty() {
        remark!(
            "warning: {} is played with buttons that {} lacks: {}",
            design.name(),
            board.name,
            missing.join(", ")
        );
    }
    for advice in board
        .parts
        .iter()
        .filter_map(|part| crate::drivers::advice(part, design.looks()))
    {
        remark!("note: {} on {}: {advice}", design.name(), board.name);
    }
}

/// The buttons that the game's controls name, and that neither a pin nor the link can press.
fn missing_buttons(design: &Design, board: &Board) -> Vec<String> {
    let is_named = |button: &Button| design.looks()[0].names(button.name());
    let is_made_up = |button| {
        board
            .parts
            .iter()
            .any(|part| part.peripheral.makes_up_for(button))
    };
    let has_link = board.pin(serial::RX).is_some();
    (Button::ALL.into_iter().filter(is_named))
        .filter(|&button| {
            !has_link && !is_made_up(button) && !board.takes(Control::Button { button, down: true })
        })
        .map(|button| format!("button_{}", button.name()))
        .collect()
}
