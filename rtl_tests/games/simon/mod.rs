//! `simon`: the pocket game.

mod blink_code;
mod endings;
pub(super) mod play;

use play::*;

use super::support::*;
use crate::games::simon::{Simon, look::look};
use crate::panel::control::Button::{self, Reset, Select};
use crate::prelude::{Design, Score};
use crate::testing::{Player, netlist_tests};

/// A game in the millisecond in which round `number` has been played to the player.
pub(super) fn at_the_answer_of_round(number: usize) -> (Player, Vec<Pad>) {
    let mut player = power_up("simon");
    start(&mut player);
    win_rounds(&mut player, number - 1);
    let sequence = watch_round(&mut player, number);
    (player, sequence)
}

#[track_caller]
fn assert_silent_and_dark(player: &mut Player, ms: u64) {
    let spans = player.watch(ms);
    assert!(
        matches!(
            spans[..],
            [Span {
                lamps: DARK,
                tone_hz: 0,
                ..
            }]
        ),
        "{spans:?}"
    );
}

#[test]
fn it_sleeps_at_power_up_and_select_does_not_wake_it() {
    let mut player = power_up("simon");
    player.hold(Select);
    assert_silent_and_dark(&mut player, PATIENCE_MS + 1000);
}

#[test]
fn red_green_or_blue_opens_a_game_with_the_four_notes_twice() {
    for pad in [RED, GREEN, BLUE] {
        let mut player = power_up("simon");
        player.hold_until(Button::PADS[pad], |player| player.lamps() != DARK);
        assert_tune(&mut player, &[RED, YELLOW, GREEN, BLUE].repeat(2));
        assert_ms(
            player.wait_until(500, |player| player.lamps() != DARK),
            QUIET_MS,
        );
    }
}

#[test]
fn a_round_plays_140_ms_on_and_160_off_without_drift() {
    let mut player = power_up("simon");
    start(&mut player);
    let known = win_rounds(&mut player, 7);
    player.wait_for_pad(BETWEEN_ROUNDS_MS);
    let spans = player.watch(7 * (NOTE_MS + GAP_MS) + NOTE_MS / 2);
    assert_eq!(spans.len(), 15);
    for (pad, note) in known.into_iter().zip(spans.chunks(2)) {
        assert_eq!(
            (note[0].lamps, note[0].tone_hz),
            (only(pad), PAD_TONES_HZ[pad])
        );
        assert_eq!((note[1].lamps, note[1].tone_hz), (DARK, 0));
        assert_ms(note[0].ms, NOTE_MS);
        assert_ms(note[1].ms, GAP_MS);
    }
    assert_ms(spans[14].ms, NOTE_MS / 2);
}

#[test]
fn presses_during_the_opening_and_the_round_are_ignored() {
    let mut player = power_up("simon");
    player.tap_pad(RED);
    (0..4).for_each(|pad| player.tap_pad(pad));
    player.wait_for_lamps(8 * NOTE_MS, DARK);
    player.tap_pad(YELLOW);
    win_rounds(&mut player, 1);
    let mut sequence = Vec::new();
    for _ in 0..2 {
        player.tap_pad(BLUE);
        let pad = player.wait_for_pad(BETWEEN_ROUNDS_MS);
        player.tap_pad(other_than(pad));
        assert_eq!(player.lamps(), only(pad));
        player.wait_for_lamps(NOTE_MS, DARK);
        sequence.push(pad);
    }
    repeat(&mut player, &sequence);
    assert_eq!(player.digits(), on_digits(2));
}

#[test]
fn a_correct_press_sounds_for_140_ms_however_long_it_is_held() {
    let (mut player, sequence) = at_the_answer_of_round(3);
    for (pad, held_ms) in sequence.into_iter().zip([TAP_MS, 400, TAP_MS]) {
        player.hold_until(Button::PADS[pad], |player| player.lamps() == only(pad));
        let start_ms = player.ms();
        assert_eq!(player.tone_hz(), PAD_TONES_HZ[pad]);
        player.wait_until(NOTE_MS + TOLERANCE_MS, |player| {
            if player.ms() == start_ms + held_ms {
                player.release(Button::PADS[pad]);
            }
            player.lamps() == DARK
        });
        assert_ms(player.ms() - start_ms, NOTE_MS);
        assert_silent_and_dark(&mut player, 300);
        player.release(Button::PADS[pad]);
        player.wait(TAP_MS);
    }
}

#[test]
fn the_next_press_cuts_a_note_short_and_gets_its_own_140_ms() {
    let (mut player, sequence) = at_the_answer_of_round(5);
    for &pad in &sequence[..4] {
        player.tap_pad(pad);
        assert_eq!(
            (player.lamps(), player.tone_hz()),
            (only(pad), PAD_TONES_HZ[pad])
        );
    }
    assert_ms(player.wait_for_lamps(NOTE_MS, DARK), NOTE_MS - 2 * TAP_MS);
}

#[test]
fn the_next_round_starts_500_ms_after_the_last_note() {
    let (mut player, sequence) = at_the_answer_of_round(2);
    repeat(&mut player, &sequence);
    assert_ms(
        player.wait_for_lamps(BETWEEN_ROUNDS_MS, only(sequence[0])),
        BETWEEN_ROUNDS_MS,
    );
}

/// Each colour takes two fresh bits, so even a colour and the one after it are unrelated.
#[test]
#[ignore = "long"]
fn pairs_of_colours_are_uniform_over_many_start_times() {
    let mut random = seeded(3);
    let mut player = power_up("simon");
    let mut pairs = [0; 16];
    for _ in 0..160 {
        player.dawdle(&mut random, 200);
        start(&mut player);
        win_rounds(&mut player, 1);
        let sequence = watch_round(&mut player, 2);
        pairs[4 * sequence[0] + sequence[1]] += 1;
        player.tap(Reset);
    }
    assert_uniform(&pairs);
}

#[test]
#[ignore = "long"]
fn round_999_is_999_colours_long_and_the_score_does_not_wrap() {
    let mut player = Player::new(&Design::new(look(), || {
        let mut game = Simon::default();
        game.score = Score::starting_at(998);
        game
    }));
    player.wait(123);
    start(&mut player);
    let sequence = watch_round(&mut player, 999);
    assert_silent_and_dark(&mut player, 1000);
    repeat(&mut player, &sequence);
    assert_eq!(player.digits(), on_digits(999));

    let longer = watch_round(&mut player, 1000);
    assert_eq!(longer[..999], sequence);
    repeat(&mut player, &longer);
    assert_eq!(player.digits(), on_digits(999));
    player.tap(Reset);
    assert_eq!(high_score(&mut player), 999);

    let mut pairs = [0; 16];
    longer
        .chunks(2)
        .for_each(|pair| pairs[4 * pair[0] + pair[1]] += 1);
    assert_uniform(&pairs);
}

netlist_tests!(
    a_round_plays_140_ms_on_and_160_off_without_drift,
    presses_during_the_opening_and_the_round_are_ignored,
);
