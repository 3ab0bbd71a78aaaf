//! The guide, on a board that is wired otherwise than its file says.

use super::visitor::visit;
use super::{breadboard, fitted, start};
use crate::flow::board::Board;
use crate::peripherals::kit::pin::{Pin, Pull};
use crate::rtl_tests::pins::board;
use crate::sim::pins::PinEngine;

fn pin<'a>(board: &'a mut Board, signal: &str) -> &'a mut Pin {
    board.pins.iter_mut().find(|pin| pin.is(signal)).unwrap()
}

/// Each of the two parts hangs on the other's ball.
fn swap(board: &mut Board, signals: [&str; 2]) {
    let places = signals.map(|signal| board.pins.iter().position(|pin| pin.is(signal)).unwrap());
    board.pins.swap(places[0], places[1]);
}

/// The chip is built for the breadboard, and stands on what `miswire` makes of that.
fn miswired(miswire: impl FnOnce(&mut Board)) -> PinEngine {
    let mut real = breadboard("");
    miswire(&mut real);
    start(&breadboard(""), &real, true)
}

/// The guide finds this fault and no other, and its description has all of `details`.
#[track_caller]
fn assert_finds(engine: PinEngine, symptom: &str, details: &[&str]) {
    let (faults, record) = visit(engine, &breadboard(""));
    let symptoms: Vec<&str> = faults.iter().map(|fault| &*fault.symptom).collect();
    assert_eq!(symptoms, [symptom]);
    let (_, result) = record.split_once("The result").unwrap();
    let result = Vec::from_iter(result.split_whitespace()).join(" ");
    for detail in details {
        assert!(result.contains(detail), "`{detail}` is not in: {result}");
    }
}

#[test]
#[ignore = "simulates for long"]
fn a_sound_board_with_every_part_has_no_fault() {
    let board = fitted(board("cu-io"));
    let (faults, record) = visit(start(&board, &board, true), &board);
    assert!(faults.is_empty());
    for said in ["switch_12: on", "Only segment_dp", "level 4", "No fault"] {
        assert!(record.contains(said), "{said}");
    }
}

#[test]
#[ignore = "simulates for long"]
fn a_dead_button_is_found() {
    // The pin has only its pull-up: no button that the visitor presses leads there.
    let unwired = |real: &mut Board| {
        pin(real, "button_down").role.pad = pin(&mut board("cu"), "button_reset").role.pad;
    };
    assert_finds(
        miswired(unwired),
        "button_down is dead: the chip sees no press.",
        &["header B23 (ball H12): push button → ground", "loose wire"],
    );
}

#[test]
#[ignore = "simulates for long"]
fn an_inverted_button_is_found() {
    let to_the_supply = |real: &mut Board| {
        let up = pin(real, "button_up");
        (up.active_low, up.pull) = (false, Pull::External);
    };
    assert_finds(
        miswired(to_the_supply),
        "button_up is inverted: it is on when it should be off, and off when it should be on.",
        &["header B28", "`active = \"high\"`"],
    );
}

#[test]
#[ignore = "simulates for long"]
fn two_swapped_buttons_are_found() {
    assert_finds(
        miswired(|real| swap(real, ["button_left", "button_right"])),
        "button_left and button_right are swapped.",
        &["header B24", "header C49", "Exchange their two wires"],
    );
}

#[test]
#[ignore = "simulates for long"]
fn two_swapped_lamps_are_found() {
    assert_finds(
        miswired(|real| swap(real, ["lamp_red", "lamp_green"])),
        "lamp_green and lamp_red are swapped.",
        &["header A11", "header A23"],
    );
}

#[test]
#[ignore = "simulates for long"]
fn a_missing_lcd_is_found() {
    let mut engine = miswired(|_| {});
    engine.with_lcd(|_, lcd| lcd.unplug());
    let details = ["header C43", "header C45", "GND, VCC, SDA and SCL"];
    assert_finds(engine, "No LCD answers.", &details);
}

#[test]
#[ignore = "simulates for long"]
fn crossed_sda_and_scl_are_found() {
    assert_finds(
        miswired(|real| swap(real, ["lcd_sda", "lcd_scl"])),
        "SDA and SCL are crossed: the LCD answers at 0x27 with each in the other's role.",
        &["header C43", "header C45", "Exchange their two wires"],
    );
}

#[test]
#[ignore = "simulates for long"]
fn a_zigzag_panel_is_found() {
    assert_finds(
        miswired(|real| *real = breadboard("matrix_order = 'zigzag'")),
        "The matrix is not chained as the board file says.",
        &["header C42", "write `matrix_order = \"zigzag\"`."],
    );
}

#[test]
#[ignore = "simulates for long"]
fn a_turned_panel_with_other_colours_is_found() {
    let keys = "matrix_order = 'columns'\nmatrix_corner = 'top-right'\nmatrix_colours = 'rgb'";
    assert_finds(
        miswired(|real| *real = breadboard(keys)),
        "The matrix is not chained as the board file says.",
        &["\"columns\"", "\"top-right\"", "\"rgb\""],
    );
}
