//! `restore` before a game: waiting, and deep sleep.

use super::super::support::*;
use super::play::*;
use crate::panel::control::Button::{Down, Left, Right, Select, Up};
use crate::testing::netlist_tests;

#[test]
fn the_welcome_is_sent_once() {
    let mut player = power_up("restore");
    assert_eq!(player.serial(), [WELCOME]);
    player.wait(IDLE_MS + 2000);
    assert!(player.serial().is_empty());
}

#[test]
fn the_status_lamp_fades_in_and_out_every_2_seconds() {
    let mut player = power_up("restore");
    let read = |_| {
        player.wait(1);
        assert_eq!(player.lamps(), DARK);
        player.status()
    };
    let brightness: Vec<u8> = (0..9000).map(read).collect();
    assert!(
        brightness
            .windows(2)
            .all(|pair| pair[0].abs_diff(pair[1]) <= u8::MAX / 32),
        "it jumps"
    );
    assert!(
        brightness.iter().any(|&level| level <= 5),
        "it never goes dark"
    );
    assert!(
        brightness.iter().any(|&level| level >= 245),
        "it never gets bright"
    );

    let passes_half = |&ms: &usize| brightness[ms - 1] < 128 && brightness[ms] >= 128;
    let rises_ms: Vec<usize> = (1..brightness.len()).filter(passes_half).collect();
    assert!(rises_ms.len() >= 4);
    for (count, rise_ms) in (0..).zip(&rises_ms) {
        assert_ms((rise_ms - rises_ms[0]) as u64, count * 2000);
    }
}

#[test]
fn the_knobs_level_is_shown_live() {
    let mut player = power_up("restore");
    assert!(player.text().concat().contains("Level: 1"));
    for level in [4, 2, 3, 1] {
        player.knob(level);
        player.wait(RELEASE_LAG_MS);
        assert!(player.text().concat().contains(&format!("Level: {level}")));
    }
}

#[test]
fn ten_seconds_without_b1_bring_deep_sleep_whatever_else_is_pressed() {
    let mut player = power_up("restore");
    player.wait(3000);
    for button in [Up, Down, Right, Select] {
        player.tap(button);
    }
    player.assert_changes_at(IDLE_MS, is_asleep);
    for _ in 0..8 {
        assert!(is_asleep(&mut player) && player.is_asleep());
        player.wait(333);
    }
}

#[test]
fn b1_just_before_the_ten_seconds_starts_a_game() {
    let mut player = power_up("restore");
    player.wait_till(IDLE_MS - PRESS_LAG_MS - TOLERANCE_MS);
    start(&mut player);
}

#[test]
fn any_button_wakes_the_game_and_does_not_start_it() {
    let mut player = power_up("restore");
    player.wait(IDLE_MS + 100);
    for button in [Left, Up, Down, Right, Select] {
        player.serial();
        player.hold_until(button, |player| !is_asleep(player));
        let woken_ms = player.ms();
        player.wait(1500);
        player.release(button);
        assert_eq!(player.serial(), [WELCOME]);
        player.assert_changes_at(woken_ms + IDLE_MS, is_asleep);
    }
}

netlist_tests!(
    the_knobs_level_is_shown_live,
    any_button_wakes_the_game_and_does_not_start_it
);
