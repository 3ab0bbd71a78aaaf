//! What only the screen and the front ends show.

use super::support::{Habits, power_up};
use super::{invaders, restore};
use crate::Button::{Down, Left, Select};
use crate::testing::{Player, netlist_tests};

fn readouts(player: &mut Player) -> Vec<String> {
    let lines = Vec::from_iter(player.sweep().readouts());
    Vec::from_iter(lines.iter().map(|line| line.trim_end().into()))
}

#[test]
fn letters_says_so_while_switch_9_keeps_it_from_starting() {
    let mut player = power_up("letters");
    player.tap(Select);
    player.flip(9, true);
    assert_eq!(player.sweep().caption().trim(), "");
    player.tap(Select);
    assert_eq!(player.text()[0], "Press select");
    assert_eq!(player.sweep().caption(), "TURN 9 OFF");
    player.flip(9, false);
    assert_eq!(player.sweep().caption().trim(), "");
    assert!(player.serial().is_empty());
}

/// Each that shows within that time.
fn captions(player: &mut Player, ms: u64) -> Vec<String> {
    let mut captions = Vec::new();
    for _ in 0..ms / 100 {
        captions.push(player.sweep().caption().trim().to_owned());
        player.wait(100);
    }
    captions.dedup();
    captions
}

#[test]
fn invaders_says_what_starts_a_game_and_why_practice_has_set_no_record() {
    let first = ["GAME OVER", "HIT SELECT", "GAME OVER"];
    for (is_practice, last) in [
        (false, ["HIT SELECT", "GAME OVER"]),
        (true, ["PRACTICE:", "NO RECORD"]),
    ] {
        let mut player = power_up("invaders");
        player.flip(0, is_practice);
        assert_eq!(captions(&mut player, 100), ["HIT SELECT"]);
        player.tap(Select);
        player.wait_until(600_000, |player| {
            player.ms().is_multiple_of(100) && invaders::play::is_over(player)
        });
        assert_eq!(captions(&mut player, 5900), [&first[..], &last].concat());
    }
}

#[test]
fn a_game_that_is_over_and_takes_no_press_says_so() {
    for (game, start) in [("colors", Select), ("simon", Left)] {
        let mut player = power_up(game);
        player.tap(start);
        player.wait_until(20_000, |player| player.text()[0].starts_with("Game Over"));
        assert_eq!(captions(&mut player, 1000), ["ONE MOMENT"]);
    }
    let mut player = power_up("restore");
    restore::play::start(&mut player);
    player.wait_until(20_000, |player| player.text()[0] == "Game Over");
    let countdown = (0..10).rev().map(|seconds| format!("AGAIN IN {seconds}"));
    assert_eq!(captions(&mut player, 9500), Vec::from_iter(countdown));
}

#[test]
fn the_menu_shows_a_games_own_record_lines_or_else_its_best() {
    let mut player = power_up("arcade");
    assert_eq!(
        readouts(&mut player),
        ["3 rounds:   - s", "6 rounds:   - s"]
    );
    player.tap(Down);
    assert_eq!(readouts(&mut player), ["Best: -", ""]);
}

netlist_tests!(letters_says_so_while_switch_9_keeps_it_from_starting);
