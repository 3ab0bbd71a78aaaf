//! What only the screen and the front ends show.

use super::support::{Habits, power_up};
use crate::Button::{Down, Select};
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
