//! What to connect to each pin. The table and the diagram are both drawn from this.

mod canvas;
pub mod diagram;
#[cfg(test)]
mod tests;

use super::board::Board;
use super::board::clock::megahertz;
use crate::peripherals::kit::pin::Pin;
use crate::peripherals::kit::wire::{Device, Wire};

const OSCILLATOR: Device = Device {
    name: "oscillator",
    notes: &[],
};
const OWN_PART: Device = Device {
    name: "your own part",
    notes: &["It must keep to 3.3 V, and draw 8 mA at most from a pin."],
};

fn wire(pin: &Pin, board: &Board) -> Wire {
    match board
        .parts
        .iter()
        .find(|part| part.name == pin.owner && !pin.is_extra_input())
    {
        Some(part) => part.peripheral.wire(pin),
        None if !pin.is_clock() => Wire::new([], OWN_PART.pin(&pin.port)),
        None => Wire::new(
            [],
            OSCILLATOR.pin(format!("{} MHz", megahertz(board.clock.oscillator_hz))),
        ),
    }
}

pub const COLUMNS: [&str; 4] = ["signal", "header", "ball", "connect"];

/// A pin's row of the wiring table.
pub fn row(pin: &Pin, board: &Board) -> [String; 4] {
    let connection = match &pin.fitted {
        Some(part) => format!("fitted: {part}"),
        None => wire(pin, board).to_string(),
    };
    [
        pin.role.name.clone(),
        pin.header.as_deref().unwrap_or("-").into(),
        pin.ball.clone(),
        connection,
    ]
}

/// What the table's rows leave out: where the board has its supplies, and what each device needs of them.
pub fn notes(board: &Board) -> Vec<String> {
    let mut notes: Vec<String> = pins_to_wire(board)
        .filter_map(|pin| wire(pin, board).device())
        .filter(|device| !device.notes.is_empty())
        .map(|device| format!("{}: {}", device.name, device.notes.join(" ")))
        .collect();
    notes.dedup();
    supplies(board).chain(notes).collect()
}

fn supplies(board: &Board) -> impl Iterator<Item = String> {
    (board.supplies.iter()).map(|(supply, place)| format!("{supply}: {place}."))
}

fn pins_to_wire(board: &Board) -> impl Iterator<Item = &Pin> {
    board.pins.iter().filter(|pin| pin.fitted.is_none())
}
