//! `play --port`, against a stand-in for the board.

use std::io::Read;

use serde_json::{Value, json};

use super::fake_board::{FakeBoard, panel};
use super::process::icecade;
use super::pty::Pty;
use super::server::Server;

fn error_from(device: &str) -> String {
    let output = icecade(&["play", "--web", "--port", device])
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
        first.client().wait_for("/about/name", json!("simon"))["picked"],
        Value::Null
    );
}

#[test]
fn a_port_that_sends_no_panel_is_told_by_what_it_does_send() {
    let cases: [(&[u8], _); 3] = [
        (b"", "no answer"),
        (b"OK\r\n", "no game's panel"),
        (b"\xF2abc", "version 2"),
    ];
    std::thread::scope(|scope| {
        for (answer, message) in cases {
            scope.spawn(move || {
                let board = FakeBoard::answering(answer.into());
                let error = error_from(&board.device);
                assert!(
                    error.contains(message) && error.contains("icecade flash"),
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
