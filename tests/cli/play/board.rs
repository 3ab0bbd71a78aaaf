//! `play --port`, against a stand-in for the board.

use std::io::Read;

use rustix::process::Signal;
use serde_json::json;

use super::fake_board::{FakeBoard, arcade_panel, panel};
use super::process::icecade;
use super::pty::Pty;
use super::server::Server;

fn error_from(device: &str) -> String {
    let output = icecade(&["play", "--web-port=0", "--port", device])
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{error}");
    assert!(error.contains(device), "{error}");
    error
}

#[test]
fn keys_go_down_the_link_and_the_panel_comes_back_with_its_rules() {
    let board = FakeBoard::answering(panel("letters", "Hello"));
    let mut pty = Pty::with_key_releases(&["play", "--port", &board.device]);
    pty.wait_for("digits 123456");
    pty.wait_for("A-F letter");
    pty.type_keys("f9+\r");
    board.wait_for([0b1_0000, 5, 0b0_1100]);
    pty.type_keys("q");
    assert!(pty.finish().success());
    board.wait_for([0, 0, 0]);
}

#[test]
fn the_picker_works_the_menu_of_an_arcade_on_a_board() {
    let board = FakeBoard::answering(arcade_panel("simon", "", 3));
    let server = Server::start(&["--port", &board.device]);
    let mut client = server.client();
    client.wait_for("/readouts", json!(["Best: 12"]));
    client.send(json!({"open": "restore"}));
    let (reset, down, select) = (0b10_0000, 0b100, 0b1_0000);
    for (button, game, text, look) in [
        (reset, "arcade", "simon", 0),
        (down, "arcade", "restore", 0),
        (select, "restore", "", 4),
    ] {
        board.wait_for([button, 0, 0]);
        board.answer(arcade_panel(game, text, look));
        board.wait_for([0, 0, 0]);
    }
    assert_eq!(
        client.wait_for("/about/name", json!("restore"))["screenNote"],
        ""
    );
}

#[test]
fn a_game_that_was_stopped_does_not_blame_the_board() {
    let board = FakeBoard::answering(panel("simon", ""));
    let server = Server::start(&["--port", &board.device]);
    // The board is silent by then, so that no frame is waiting when the game goes on.
    board.answer(Vec::new());
    std::thread::sleep(std::time::Duration::from_millis(200));
    server.process.signal(Signal::STOP);
    std::thread::sleep(std::time::Duration::from_millis(3200));
    board.answer(panel("colors", ""));
    server.process.signal(Signal::CONT);
    server.client().wait_for("/about/name", json!("colors"));
}

#[test]
fn escape_codes_from_a_board_never_reach_the_terminal() {
    let board = FakeBoard::answering(panel("\x1b]0;name\x07", "\x1b]0;text\x07"));
    let mut pty = Pty::start(&["play", "simon", "--port", &board.device]);
    pty.wait_for("\n ?]0;text?");
    pty.wait_for("?]0;name?");
    assert!(pty.has_written("icecade flash simon"));
    assert!(!pty.has_written("\x1b]") && !pty.has_written("\x07"));
}

#[test]
fn a_missing_port_and_a_plain_file_are_told_apart() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    assert!(error_from(path).contains("cannot be used as a serial port"));
    assert!(error_from(&format!("{path}-missing")).contains("there is no serial port"));
}

#[test]
fn a_busy_port_is_left_to_its_player() {
    let board = FakeBoard::answering(panel("simon", ""));
    let first = Server::start(&["--port", &board.device]);
    assert!(error_from(&board.device).contains("is busy"));
    assert_eq!(
        first.client().wait_for("/about/name", json!("simon"))["offered"],
        json!([])
    );
}

#[test]
fn a_port_that_sends_no_panel_is_told_by_what_it_does_send() {
    let cases: [(&[u8], _); 4] = [
        (b"", "no answer"),
        (b"OK\r\n", "no game's panel"),
        (b"\xF1abc", "version 1"),
        (b"\xF3abc", "version 3"),
    ];
    std::thread::scope(|scope| {
        for (answer, message) in cases {
            scope.spawn(move || {
                let board = FakeBoard::answering(answer.into());
                let error = error_from(&board.device);
                assert!(
                    error.contains(message) && error.contains("flash a game again"),
                    "{error}"
                );
            });
        }
    });
}

#[test]
fn unplugging_restores_the_terminal_and_says_so() {
    let board = FakeBoard::answering(panel("simon", ""));
    let mut pty = Pty::start(&["play", "--port", &board.device]);
    drop(board);
    assert_eq!(pty.finish().code(), Some(1));
    pty.wait_for("unplugged");
}

#[test]
fn a_board_that_falls_silent_ends_the_game() {
    let board = FakeBoard::answering(panel("simon", ""));
    let mut server = Server::start(&["--port", &board.device]);
    board.answer(Vec::new());
    assert_eq!(server.process.wait().code(), Some(1));
    let mut error = String::new();
    server
        .process
        .0
        .stderr
        .take()
        .unwrap()
        .read_to_string(&mut error)
        .unwrap();
    assert!(error.contains("stopped answering"), "{error}");
}
