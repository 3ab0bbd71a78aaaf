//! The LCD's driver, with the display at several addresses, absent, late and upset.

use super::{design, fast_board, wait};
use crate::flow::board::Board;
use crate::panel::control::{Button, Control};
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};

/// Time enough to search every address, wait for the display's power, start it and fill it.
const RECOVERY_MS: u64 = 200;

fn lcd_board(first_line: &str) -> Board {
    fast_board(
        &["vga_", "matrix", "uart_", "buzzer", "potentiometer"],
        first_line,
    )
}

fn colors(board: &Board) -> PinEngine {
    PinEngine::start(&design("colors"), board, Source::Netlist, &Setup::default()).unwrap()
}

fn shows_level(engine: &mut PinEngine, level: u8) -> bool {
    let wanted =
        ["Set difficulty".into(), format!("Level: {level}")].map(|line| format!("{line:16}"));
    engine.show().unwrap().text == Some(wanted)
}

#[track_caller]
fn assert_shows_level_within(engine: &mut PinEngine, level: u8, limit_ms: u64) {
    let deadline = engine.ms() + limit_ms;
    while !shows_level(engine, level) {
        assert!(
            engine.ms() < deadline,
            "after {limit_ms} ms the LCD has {:?}",
            engine.show().unwrap().text
        );
        wait(engine, 1);
    }
}

fn tap(engine: &mut PinEngine, button: Button) {
    for down in [true, false] {
        engine.set(Control::Button { button, down }).unwrap();
        wait(engine, 20);
    }
}

#[test]
fn it_is_found_at_every_address_of_both_ranges() {
    for address in (0x20..=0x27).chain(0x38..=0x3F) {
        let mut engine = colors(&lcd_board(""));
        engine.with_lcd(|now, lcd| lcd.plug_in(now, address));
        assert_shows_level_within(&mut engine, 1, 120);
    }
}

#[test]
fn a_fixed_address_leaves_other_parts_alone() {
    let mut engine = colors(&lcd_board("lcd_address = 0x3A"));
    assert_shows_level_within(&mut engine, 1, 120);
    engine.with_lcd(|now, lcd| lcd.plug_in(now, 0x27));
    wait(&mut engine, RECOVERY_MS);
    assert_eq!(
        engine.show().unwrap().text,
        Some([" ".repeat(16), " ".repeat(16)])
    );
}

#[test]
fn a_change_shows_within_50_ms_whenever_it_comes() {
    let mut engine = colors(&lcd_board(""));
    assert_shows_level_within(&mut engine, 1, 120);
    for level in 2..=9 {
        // Each press comes at another point of the driver's round.
        engine
            .set(Control::Button {
                button: Button::Up,
                down: false,
            })
            .unwrap();
        wait(&mut engine, 20 + 5 * u64::from(level));
        engine
            .set(Control::Button {
                button: Button::Up,
                down: true,
            })
            .unwrap();
        assert_shows_level_within(&mut engine, level, 50);
    }
}

#[test]
fn the_game_runs_without_it_and_it_may_be_plugged_in_late_or_again() {
    let mut engine = colors(&lcd_board(""));
    for (level, address) in [(2, 0x3F), (3, 0x27), (4, 0x27)] {
        engine.with_lcd(|_, lcd| lcd.unplug());
        tap(&mut engine, Button::Up);
        wait(&mut engine, 30);
        assert_eq!(engine.show().unwrap().text, None);
        engine.with_lcd(|now, lcd| lcd.plug_in(now, address));
        assert_shows_level_within(&mut engine, level, RECOVERY_MS);
    }
}

#[test]
fn the_game_runs_on_a_stuck_bus_and_the_display_recovers() {
    let mut engine = colors(&lcd_board(""));
    for level in [2, 3] {
        engine.with_lcd(|_, lcd| lcd.short(true));
        tap(&mut engine, Button::Up);
        wait(&mut engine, 80);
        engine.with_lcd(|_, lcd| lcd.short(false));
        assert!(!shows_level(&mut engine, level));
        assert_shows_level_within(&mut engine, level, RECOVERY_MS);
    }
}

#[test]
fn it_recovers_from_a_transfer_that_a_restart_of_the_chip_cut_off() {
    let mut engine = colors(&lcd_board(""));
    engine.with_lcd(|_, lcd| lcd.catch_mid_transfer());
    assert_shows_level_within(&mut engine, 1, RECOVERY_MS);
}

#[test]
fn the_reset_button_does_not_upset_it() {
    let mut engine = colors(&lcd_board(""));
    tap(&mut engine, Button::Up);
    assert_shows_level_within(&mut engine, 2, 120);
    tap(&mut engine, Button::Reset);
    assert_shows_level_within(&mut engine, 1, 50);
}
