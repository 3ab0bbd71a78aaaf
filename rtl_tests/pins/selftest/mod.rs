//! The self-test, seen at its pins.

mod faults;
mod visitor;

use super::{board, board_from, wait};
use crate::flow::board::Board;
use crate::flow::payload::Payload;
use crate::panel::control::{Button, Control};
use crate::panel::picture::{Picture, WIDTH, primary};
use crate::selftest::SelfTest;
use crate::selftest::plan::PATTERN;
use crate::selftest::protocol::HOLD;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};

fn fitted(board: Board) -> Board {
    SelfTest.fit(board).unwrap()
}

/// The board `cu` at 12 MHz, which simulates quickly, without VGA and reset, and with these `keys`.
fn breadboard(keys: &str) -> Board {
    let unwanted = ["clock_divider", "matrix_order", "vga_", "button_reset"];
    let is_wanted = |line: &&str| !unwanted.iter().any(|start| line.starts_with(start));
    board_from("cu", |file| {
        let lines = [keys].into_iter().chain(file.lines().filter(is_wanted));
        (Vec::from_iter(lines).join("\n")).replace("100_000_000", "12_000_000")
    })
}

/// A chip that was built for the `listed` board, among the parts of the `real` one.
fn start(listed: &Board, real: &Board, raw_uart: bool) -> PinEngine {
    let chip = Source::Netlist
        .load(&SelfTest.mount(listed.clone()).unwrap())
        .unwrap();
    let setup = Setup {
        raw_uart,
        ..Setup::default()
    };
    PinEngine::power_up(chip, real, &setup, None).unwrap()
}

/// As the bits of a `Colour`.
fn pixel(picture: &Picture, x: usize, y: usize) -> u8 {
    (0..8)
        .find(|&colour| primary(colour) == picture.0[y * WIDTH + x])
        .unwrap()
}

fn lines_after(engine: &mut PinEngine, ms: u64) -> Vec<String> {
    wait(engine, ms);
    engine.show().unwrap().serial.unwrap()
}

#[test]
fn it_reports_within_300_ms_and_then_tells_each_change() {
    let board = breadboard("");
    let mut engine = start(&board, &board, false);
    let report = lines_after(&mut engine, 120);
    assert!(report[0].starts_with("icecade selftest for cu ("));
    // The model's knob is an eighth of the way along, where it takes 207 µs.
    let rest = [
        "LCD: 0x27",
        "potentiometer: rises in 0.20 ms, level 1",
        "ready",
    ];
    assert_eq!(report[1..], rest);

    for (down, line) in [(true, "button_select: on"), (false, "button_select: off")] {
        let button = Button::Select;
        engine.set(Control::Button { button, down }).unwrap();
        assert_eq!(lines_after(&mut engine, 30), [line]);
    }
    let panel = engine.show().unwrap();
    assert_eq!(panel.grid.unwrap(), PATTERN);
    assert_eq!(
        panel.text.unwrap(),
        ["icecade selftest", "knob 0.20 ms    "]
    );

    engine.set(Control::Knob { level: 4 }).unwrap();
    let moved = "potentiometer: rises in 0.72 ms, level 4";
    assert_eq!(lines_after(&mut engine, 30), [moved]);
}

#[test]
fn the_first_report_tells_of_no_lcd_and_of_a_stuck_bus_and_a_later_one_of_the_mending() {
    let board = breadboard("");
    for (shorted, line) in [
        (false, "LCD: no answer"),
        (true, "LCD: stuck bus, SDA is low"),
    ] {
        let mut engine = start(&board, &board, false);
        engine.with_lcd(|_, lcd| {
            lcd.unplug();
            lcd.short(shorted);
        });
        assert_eq!(lines_after(&mut engine, 120)[1], line);
        engine.with_lcd(|now, lcd| {
            lcd.short(false);
            lcd.plug_in(now, 0x3F);
        });
        assert_eq!(lines_after(&mut engine, 300), ["LCD: 0x3F"]);
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, IceStorm and verilator"]
fn the_smallest_chips_walk_their_lamps_and_play_the_scale_from_their_bitstreams() {
    for name in ["lp384", "tinysimon"] {
        let engine = PinEngine::start(
            &SelfTest,
            &board(name),
            Source::Bitstream,
            &Setup::default(),
        );
        let mut engine = engine.unwrap();
        let mut after = |ms| {
            wait(&mut engine, ms);
            engine.show().unwrap()
        };
        after(250);
        for lamp in 0..4 {
            assert_eq!(after(0).lamps.unwrap(), [0, 1, 2, 3].map(|own| own == lamp));
            after(500);
        }
        for hz in [262, 330, 392, 440, 494, 523, 659, 784, 0] {
            assert!(after(0).tone_hz.unwrap().abs_diff(hz) <= hz / 100, "{hz}");
            after(250);
            after(if hz == 0 { 0 } else { 250 });
        }
        let button = Button::Down;
        engine.set(Control::Button { button, down: true }).unwrap();
        wait(&mut engine, 50);
        assert_eq!(
            engine.show().unwrap().lamps.unwrap(),
            [false, false, true, false]
        );
    }
}

/// The Go Board has digits with seven pins each, and its serial port under `[extra]`.
#[test]
fn the_go_board_reports_and_shows_the_approved_test_card() {
    let board = fitted(board("go-board"));
    let mut engine = start(&board, &board, false);
    assert_eq!(lines_after(&mut engine, 110)[1], "ready");
    let approved = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/img/screen-selftest.png");
    assert!(engine.screenshot().ok() == super::games::load(approved.as_ref()));

    engine.uart_send(&[HOLD + 12]);
    assert_eq!(lines_after(&mut engine, 10), ["holding step 0x0C"]);
    assert_eq!(engine.show().unwrap().digits.unwrap(), "8 ");
}

#[test]
fn every_built_in_board_has_a_self_test() {
    for board in Board::built_in().unwrap().into_iter().map(fitted) {
        let verilog = SelfTest.mount(board.clone()).unwrap().verilog().unwrap();
        assert_eq!(verilog.contains("module Reporter"), board.has("uart"));
    }
}
