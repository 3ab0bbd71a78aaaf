//! Each way in which a game of `colors` ends.

use super::super::support::*;
use super::at_the_answer_of_round;
use super::play::*;
use crate::games::colors::{Colors, look::look};
use crate::panel::control::Button::{self, Select, Up};
use crate::prelude::{Design, Score};
use crate::testing::{Player, netlist_tests};

/// A press made this long before a deadline is in time, whatever the tolerances.
const IN_TIME_MS: u64 = PRESS_LAG_MS + TOLERANCE_MS;

#[test]
fn a_wrong_pad_ends_the_game_wherever_it_comes() {
    for position in 0..3 {
        let (mut player, sequence) = at_the_answer_of_round(3);
        repeat(&mut player, &sequence[..position]);
        player.hold_until(
            Button::PADS[(sequence[position] + 1 + position) % 4],
            is_lost,
        );
        assert_game_over(&mut player, 2);
        assert_eq!(player.digits(), on_digits(2));
    }
}

#[test]
fn a_wrong_first_pad_is_a_score_of_0_and_not_no_input() {
    score(&mut power_up("colors"), 0);
}

#[test]
fn select_is_no_pad() {
    let (mut player, sequence) = at_the_answer_of_round(1);
    player.tap(Select);
    repeat(&mut player, &sequence);
    assert_eq!(player.text()[0], "Score: 1");
}

#[test]
fn each_press_may_take_just_under_5_seconds() {
    let (mut player, sequence) = at_the_answer_of_round(3);
    let mut since_ms = player.ms();
    for pad in sequence {
        player.wait_till(since_ms + PATIENCE_MS - IN_TIME_MS);
        since_ms = player.ms();
        player.tap_pad(pad);
    }
    assert_eq!(player.text()[0], "Score: 3");
}

#[test]
fn five_seconds_without_a_first_press_end_the_game() {
    let (mut player, _) = at_the_answer_of_round(2);
    player.assert_changes_at(player.ms() + PATIENCE_MS, is_lost);
    assert_game_over(&mut player, 1);
}

#[test]
fn five_seconds_after_a_press_end_the_game_though_it_is_held() {
    let (mut player, sequence) = at_the_answer_of_round(2);
    player.wait(2000);
    player.hold_until(Button::PADS[sequence[0]], |player| player.lamps() != DARK);
    player.assert_changes_at(player.ms() + PATIENCE_MS, is_lost);
    assert_game_over(&mut player, 1);
}

#[test]
fn a_game_without_any_pad_says_no_input() {
    let mut player = power_up("colors");
    // Neither the last game's pads nor the difficulty button belong to this game.
    score(&mut player, 1);
    start(&mut player, MAX_LEVEL);
    watch_round(&mut player, 1);
    player.assert_changes_at(player.ms() + PATIENCE_MS, is_lost);
    assert_eq!(player.text(), ["Game Over!", "No input"]);
}

#[test]
fn game_over_sweeps_the_lamps_and_blinks_them_three_times() {
    let (mut player, _) = at_the_answer_of_round(1);
    assert_ms(player.wait_for_lamps(PATIENCE_MS, only(RED)), PATIENCE_MS);
    let start_ms = player.ms();
    for lamp in 1..4 {
        player.wait_until(210, |player| player.lamps()[lamp]);
        assert_ms(player.ms() - start_ms, 200 * lamp as u64);
        assert!(!player.lamps()[lamp + 1..].contains(&true));
    }
    let after_the_sweep = player.watch(ENDING_MS - 600);
    let lamps: Vec<_> = after_the_sweep[1..].iter().map(|span| span.lamps).collect();
    let mut lamps: Vec<_> = lamps
        .into_iter()
        .skip_while(|&lamps| lamps != DARK)
        .collect();
    lamps.dedup();
    assert_eq!(lamps, [DARK, ALL_LIT, DARK, ALL_LIT, DARK, ALL_LIT, DARK]);
}

#[test]
fn game_over_stays_4_seconds_and_then_set_up_is_at_level_1() {
    let (mut player, sequence) = at_the_answer_of_round(1);
    player.hold_until(Button::PADS[other_than(sequence[0])], is_lost);
    let end_ms = player.ms() + ENDING_MS;
    player.release(Button::PADS[other_than(sequence[0])]);
    player.tap(Select);
    player.tap(Up);
    player.assert_changes_at(end_ms, Player::text);
    assert_eq!(player.text(), SET_UP);
    assert_eq!(player.status(), u8::MAX);
}

#[test]
fn a_win_has_its_own_text_and_a_high_tone() {
    let mut player = Player::new(&Design::new(look(), || {
        let mut game = Colors::default();
        game.score = Score::starting_at(99);
        game
    }));
    start(&mut player, MAX_LEVEL);
    let sequence = watch_round(&mut player, 100);
    repeat(&mut player, &sequence);
    assert_eq!(player.text(), ["MAX LVL REACHED", "Score: 100"]);
    assert_eq!((player.lamps(), player.tone_hz()), (only(RED), 1047));
}

#[test]
#[ignore = "long"]
fn completing_round_100_wins() {
    let mut player = power_up("colors");
    start(&mut player, MAX_LEVEL);
    win_rounds(&mut player, 99);
    let sequence = watch_round(&mut player, 100);
    repeat(&mut player, &sequence[..99]);
    player.hold(Button::PADS[sequence[99]]);
    player.wait(PRESS_LAG_MS);
    player.release(Button::PADS[sequence[99]]);
    player.wait_until(2000, |player| {
        player.text() == ["MAX LVL REACHED", "Score: 100"]
    });
    assert_eq!(player.digits(), on_digits(100));
    player.assert_changes_at(player.ms() + ENDING_MS, Player::text);
    assert_eq!(player.text(), SET_UP);

    let mut counts = [0; 4];
    sequence.iter().for_each(|&pad| counts[pad] += 1);
    assert_uniform(&counts);
}

netlist_tests!(
    a_game_without_any_pad_says_no_input,
    game_over_stays_4_seconds_and_then_set_up_is_at_level_1,
    completing_round_100_wins,
);
