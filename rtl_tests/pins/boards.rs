//! The other makers' boards, played at their pins.

use super::twins::Twins;
use super::{board, board_from, design, wait};
use crate::panel::control::{Button, Control};
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};

/// For each game, a way from power-up into play with the four pads alone.
const OPENINGS: [(&str, &str); 5] = [
    ("letters", "wait 70ms\npress left\npress up\nwait 70ms"),
    (
        "colors",
        "wait 70ms\npress up\nwait 30ms\npress left\nwait 70ms",
    ),
    ("simon", "wait 70ms\npress left\nwait 70ms"),
    ("restore", "wait 70ms\npress left\nwait 70ms"),
    ("invaders", "wait 70ms\npress down\nwait 70ms"),
];

/// The game starts, and the board's monitor shows what a Cu's does after the same play.
fn opens_as_on_a_cu(game: &str, board_name: &str, source: Source, opening: &str) -> Twins {
    let script = format!("{opening}\nscreenshot unused.png");
    let twins =
        Twins::play(game, &board(board_name), source, &script).assert_left_the_first_page(game);
    let on_a_cu =
        Twins::play_pressing_select_as(game, &board("cu-io"), &board(board_name), &script);
    assert!(
        twins.screen == on_a_cu.screen,
        "{game}: the screen is not the Cu's"
    );
    twins
}

#[test]
#[ignore = "simulates for long"]
fn each_game_starts_on_the_go_board_with_its_four_buttons() {
    for (game, opening) in OPENINGS {
        opens_as_on_a_cu(game, "go-board", Source::Netlist, opening);
    }
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn letters_shows_its_loop_and_its_choice_on_the_go_boards_two_digits() {
    let script = "wait 70ms\nexpect digits 00\npress left\npress up\nwait 70ms\nexpect digits AB";
    Twins::play("letters", &board("go-board"), Source::Bitstream, script)
        .assert_saw_changes_in(&["digits"]);
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn the_icebreakers_bitstream_opens_a_game_from_the_arcades_menu() {
    let opening = "wait 10ms\npress down\npress left\npress left\nwait 40ms";
    opens_as_on_a_cu("arcade", "icebreaker", Source::Bitstream, opening);
}

#[test]
#[ignore = "needs Verilator"]
fn letters_has_the_originals_layout_on_the_de1_soc() {
    // KEY[3] is `left`, and so `select`.
    let opening = "wait 70ms\nswitch 1 on\npress left\nwait 70ms";
    let mut twins = opens_as_on_a_cu("letters", "de1-soc", Source::Verilog, opening);
    assert_eq!(twins.show().unwrap().digits.unwrap(), "000A1C");
}

#[test]
fn all_four_buttons_lead_back_to_the_arcades_menu() {
    let de1 = board("de1-soc");
    let mut engine =
        PinEngine::start(&design("arcade"), &de1, Source::Netlist, &Setup::default()).unwrap();
    let mut digits_after = |pads: &[Button]| {
        for down in [true, false] {
            pads.iter()
                .for_each(|&button| engine.set(Control::Button { button, down }).unwrap());
            wait(&mut engine, 30);
        }
        engine.show().unwrap().digits.unwrap()
    };
    assert_eq!(digits_after(&[Button::Left]), "000---");
    assert_eq!(digits_after(&Button::PADS), "   -1-");
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn the_lamp_games_play_on_the_upduinos_own_oscillator() {
    for (game, source, opening) in [
        (
            "colors",
            Source::Verilog,
            "wait 190ms\npress select\nwait 70ms",
        ),
        (
            "simon",
            Source::Verilog,
            "wait 190ms\npress left\nwait 70ms",
        ),
        (
            "restore",
            Source::Bitstream,
            "knob 3\nwait 190ms\nexpect text Level: 3\npress left\nwait 70ms",
        ),
    ] {
        Twins::play(game, &board("upduino"), source, opening).assert_saw_changes_in(&["text"]);
    }
}

#[test]
fn a_pmod_of_two_digits_and_a_lone_digit_show_what_the_look_chooses() {
    let balls = ["4", "3", "48", "45", "44", "6", "9"];
    let line =
        |(segment, ball)| format!("segment_{segment} = {{ ball = {ball}, active = 'low' }}\n");
    let segments: String = "abcdefg".chars().zip(balls).map(line).collect();
    for (select, digits) in [("digit_select = { ball = 11 }", "AB"), ("", "A")] {
        let board = board_from("upduino", |file| format!("{file}{segments}{select}"));
        let script =
            format!("wait 70ms\npress select\npress up\nwait 70ms\nexpect digits {digits}");
        Twins::play("letters", &board, Source::Netlist, &script).assert_saw_changes_in(&["digits"]);
    }
}
