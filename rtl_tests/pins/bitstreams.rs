//! What would be flashed, against the `rust` engine's panel and the `verilog` engine's screen.
//! The engine is slow, so the scripts are short: none goes past its first point.

use super::board;
use super::twins::Twins;
use crate::panel::picture::Picture;
use crate::sim::pins::Source;

/// Plays a script that ends with a screenshot, on the `rust`, `verilog` and `bitstream` engines.
fn plays_alike(game: &str, board_name: &str, script: &str) -> Twins {
    let [verilog, bitstream] = [Source::Verilog, Source::Bitstream]
        .map(|source| Twins::play(game, &board(board_name), source, script));
    assert!(
        bitstream
            .screen
            .as_ref()
            .is_some_and(|screen| *screen != Picture::black())
    );
    assert!(
        bitstream.screen == verilog.screen,
        "the bitstream's screen is not the Verilog's"
    );
    bitstream
}

/// Power-up, a press, the letter that chance leaves, a switch that opens again, and a whole frame.
const LETTERS: &str = "
    wait 62ms
    expect digits 000-
    switch 1 on
    press select
    expect digits 0A1C
    switch 1 off
    wait 80ms
    expect digits 0A1A
    screenshot unused.png";

#[test]
#[ignore = "needs Verilator and the build tools"]
fn letters_on_cu_io() {
    plays_alike("letters", "cu-io", LETTERS).assert_saw_changes_in(&["digits", "grid"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn letters_on_cu2_io() {
    plays_alike("letters", "cu2-io", LETTERS).assert_saw_changes_in(&["digits", "grid"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn colors_scores_a_round() {
    plays_alike("colors", "cu-io", include_str!("scripts/colors.txt"))
        .assert_saw_changes_in(&["lamps", "status", "digits", "text", "grid"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn simon_scores_a_round() {
    plays_alike("simon", "cu-io", include_str!("scripts/simon.txt"))
        .assert_saw_changes_in(&["lamps", "tone_hz", "digits", "text", "grid"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn restore_starts_up_on_a_breadboard() {
    let script = "
        knob 3
        wait 120ms
        expect text[1] Level: 3
        expect serial Welcome to the Restore the Light Game. Press Key B1 to Start
        screenshot unused.png";
    plays_alike("restore", "cu", script);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn invaders_scans_its_ram_until_a_shot_hits() {
    plays_alike("invaders", "cu-io", include_str!("scripts/invaders.txt"))
        .assert_saw_changes_in(&["tone_hz", "digits", "text", "grid"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn the_arcade_goes_from_its_menu_into_a_game() {
    let script = "
        hold down
        wait 120ms
        expect text[0] colors
        hold select
        wait 70ms
        expect text [\"Set difficulty\", \"Level: 1\"]
        expect status full
        screenshot unused.png";
    plays_alike("arcade", "cu-io", script)
        .assert_saw_changes_in(&["status", "digits", "text", "grid"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn simon_plays_a_whole_game_on_the_lp384() {
    for source in [Source::Verilog, Source::Bitstream] {
        let twins = Twins::play(
            "simon",
            &board("lp384"),
            source,
            include_str!("scripts/pocket_simon.txt"),
        );
        twins.assert_saw_changes_in(&["lamps", "tone_hz"]);
    }
}
