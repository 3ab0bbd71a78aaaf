//! The wiring as a drawing: the board on the left, and one row for each pin that needs a wire.

use super::canvas::{BRANCH_DEPTH, Canvas};
use super::{pins_to_wire, wire};
use crate::board::Board;
use crate::peripherals::kit::pin::Pin;
use crate::peripherals::kit::wire::{Device, End, Part, Wire};

// All in pixels.
const WIDTH: i32 = 860;
const MARGIN: i32 = 16;
const TOP: i32 = 68;
const BOARD_EDGE: i32 = 220;
const DEVICE_EDGE: i32 = 650;
const PART_PITCH: i32 = 105;
const ROW_PITCH: i32 = 38;
const LINE_PITCH: i32 = 16;

pub fn svg(board: &Board) -> String {
    let rows: Vec<(&Pin, Wire)> = pins_to_wire(board)
        .map(|pin| (pin, wire(pin, board)))
        .collect();
    let (mut boxes, mut wires) = (Canvas::default(), Canvas::default());
    let mut y = TOP + ROW_PITCH * 3 / 4;
    for group in rows.chunk_by(|(_, one), (_, next)| one.device() == next.device()) {
        let first = y;
        let mut last = y;
        for (pin, wire) in group {
            draw_row(&mut wires, y, pin, wire);
            last = y;
            y += ROW_PITCH
                + if has_branch(wire) {
                    BRANCH_DEPTH - ROW_PITCH / 2
                } else {
                    0
                };
        }
        if let Some(device) = group[0].1.device() {
            y = y.max(draw_device(&mut boxes, first, last, device) + ROW_PITCH / 2);
        }
    }
    if rows.is_empty() {
        wires.text((MARGIN + 10, y), "", "Nothing needs a wire.");
        y += ROW_PITCH;
    }
    let bottom = y - ROW_PITCH / 4;
    boxes.rectangle((MARGIN, TOP), (BOARD_EDGE - MARGIN, bottom - TOP), "board");
    boxes.text((MARGIN, 24), "title", &board.title);
    let legend = format!(
        "{}. Header pins are bold, and balls grey. Parts that are already fitted are left out.",
        board.chip
    );
    boxes.text((MARGIN, 46), "faint", &legend);
    boxes.finish(wires, (WIDTH, bottom + MARGIN))
}

fn has_branch(wire: &Wire) -> bool {
    wire.parts
        .iter()
        .any(|part| matches!(part, Part::Pull(..) | Part::Capacitor(_)))
}

fn draw_row(canvas: &mut Canvas, y: i32, pin: &Pin, wire: &Wire) {
    canvas.text((MARGIN + 10, y), "", &pin.role.name);
    let mut x = BOARD_EDGE - 10;
    if let Some(header) = &pin.header {
        canvas.text((x, y), "end bold", header);
        x -= 42;
    }
    canvas.text((x, y), "end faint", &pin.ball);

    let end = match wire.end {
        End::Rail(_) => BOARD_EDGE + PART_PITCH * wire.parts.len() as i32 + PART_PITCH / 4,
        End::Device(..) => DEVICE_EDGE,
    };
    canvas.path((BOARD_EDGE, y), "", &format!("H{end}"));
    canvas.circle((BOARD_EDGE, y), 3, "solid");
    for (part, place) in wire.parts.iter().zip(0..) {
        canvas.part(
            (BOARD_EDGE + PART_PITCH * 2 / 3 + PART_PITCH * place, y),
            *part,
        );
    }
    match &wire.end {
        End::Rail(rail) => canvas.rail((end, y), *rail),
        End::Device(_, name) => {
            canvas.circle((end, y), 3, "solid");
            canvas.text((end + 10, y), "", name);
        }
    }
}

/// Draws a box round the rows from `first` to `last`, and returns where the notes under it end.
fn draw_device(canvas: &mut Canvas, first: i32, last: i32, device: Device) -> i32 {
    let right = WIDTH - MARGIN;
    canvas.rectangle(
        (DEVICE_EDGE, first - 14),
        (right - DEVICE_EDGE, last - first + 28),
        "device",
    );
    canvas.text((right - 10, (first + last) / 2), "end bold", device.name);
    let mut y = last + 26;
    for note in device.notes {
        canvas.text((right, y), "end faint", note);
        y += LINE_PITCH;
    }
    y
}
