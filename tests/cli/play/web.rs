//! The web server, without a browser.

use std::io::{BufRead, BufReader, Read, Write};

use serde_json::json;
use tungstenite::Message;

use super::process::{eventually, icecade};
use super::server::{Client, Server};

/// The status code that answers a request whose lines are separated by `|`.
fn status(server: &Server, head: &str) -> String {
    let mut stream = server.connect();
    let head = head.replace("HOST", &server.host).replace('|', "\r\n");
    // The server may refuse before it has read everything.
    let _ = stream.write_all(format!("{head}\r\n\r\n").as_bytes());
    let mut line = String::new();
    let _ = BufReader::new(stream).read_line(&mut line);
    line.split(' ').nth(1).unwrap_or_default().into()
}

#[test]
fn the_page_is_whole_and_may_fetch_nothing() {
    let server = Server::start(&["simon"]);
    let (mut stream, mut page) = (server.connect(), String::new());
    write!(stream, "GET / HTTP/1.1\r\nHost: {}\r\n\r\n", server.host).unwrap();
    stream.read_to_string(&mut page).unwrap();
    for part in [
        "200 OK",
        "default-src 'none'",
        "#panel {",
        "class Speaker",
        "</html>",
    ] {
        assert!(page.contains(part), "no `{part}`");
    }
}

#[test]
fn only_the_pages_own_requests_are_served() {
    let server = Server::start(&["simon"]);
    let socket = "GET /socket HTTP/1.1|Host: HOST|Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    let cases = [
        ("GET /?again HTTP/1.1|host: LocalHost:9000", "200"),
        ("GET / HTTP/1.1", "403"),
        ("GET / HTTP/1.1|Host: other.example", "403"),
        ("GET / HTTP/1.1|Host: 127.0.0.1.other.example:80", "403"),
        ("GET / HTTP/1.1|Host: localhost:80; script-src *", "403"),
        (&format!("{socket}|Origin: http://HOST"), "101"),
        (socket, "403"),
        (&format!("{socket}|Origin: null"), "403"),
        (&format!("{socket}|Origin: http://other.example"), "403"),
        (&format!("{socket}|Origin: http://127.0.0.1:1"), "403"),
        ("GET /socket HTTP/1.1|Host: HOST|Origin: http://HOST", "400"),
        ("GET /Cargo.toml HTTP/1.1|Host: HOST", "404"),
        ("POST / HTTP/1.1|Host: HOST", "405"),
        ("\x01\x02", "400"),
        (
            &format!("GET / HTTP/1.1|Cookie: {}", "x".repeat(20_000)),
            "431",
        ),
    ];
    for (head, code) in cases {
        assert_eq!(status(&server, head), code, "{head:.80}");
    }
}

#[test]
fn idle_connections_lock_no_player_out_and_push_none_out() {
    let server = Server::start(&["colors"]);
    let mut player = server.client();
    player.send(json!({"hold": "up"}));
    player.wait_for("/down", json!(["up"]));
    let mut idle = Vec::new();
    for _ in 0..40 {
        idle.push((server.connect(), server.client()));
        player.send(json!("beat"));
    }
    assert_eq!(status(&server, "GET / HTTP/1.1|Host: HOST"), "200");
    server.client().wait_for("/down", json!(["up"]));
    player.send(json!({"release": "up"}));
    player.wait_for("/down", json!([]));
}

#[test]
fn players_are_bounded_and_their_places_come_back() {
    let server = Server::start(&["simon"]);
    let get = "GET / HTTP/1.1|Host: HOST";
    let mut crowd: Vec<Client> = Vec::new();
    for count in 1..=32 {
        crowd
            .iter_mut()
            .for_each(|player| player.send(json!("beat")));
        let mut player = server.client();
        player.send(json!({"flip": 0}));
        player.wait_for("/switches/0", json!(count % 2 == 1));
        crowd.push(player);
    }
    assert_eq!(status(&server, get), "503");
    drop(crowd);
    eventually("a free place", || {
        (status(&server, get) == "200").then_some(())
    });
}

#[test]
fn a_second_server_finds_another_port_on_loopback_and_says_so() {
    // If this fails, something else has the port, which does as well.
    let _first = std::net::TcpListener::bind("127.0.0.1:8040");
    let mut server = Server::of(icecade(&["play", "simon", "--web"]));
    assert!(server.host.starts_with("127.0.0.1:"));
    assert!(server.remark().contains("port 8040 is taken"));
    server.client().wait_for("/about/name", json!("simon"));
}

#[test]
fn a_named_port_that_is_taken_is_refused_before_a_recording_is_replaced() {
    let server = Server::start(&["simon"]);
    let (_, port) = server.host.split_once(':').unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "precious").unwrap();
    let mut command = icecade(&["play", "--web-port", port, "--force", "--record"]);
    let output = command.arg(file.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on port {port}"))
    );
    assert_eq!(std::fs::read_to_string(file).unwrap(), "precious");
}

#[test]
fn one_page_does_not_release_what_another_holds() {
    let server = Server::start(&["colors"]);
    let (mut first, mut second) = (server.client(), server.client());
    first.send(json!({"hold": "left"}));
    first.wait_for("/down", json!(["left"]));
    for message in [
        json!({"release": "left"}),
        json!({"hold": "left"}),
        json!({"release": "left"}),
        json!({"flip": 3}),
    ] {
        second.send(message);
    }
    assert_eq!(
        second.wait_for("/switches/3", json!(true))["down"],
        json!(["left"])
    );
    first.send(json!({"release": "left"}));
    first.wait_for("/down", json!([]));
}

#[test]
fn a_bad_message_ends_its_connection_and_lets_go_of_its_buttons() {
    let server = Server::start(&["colors"]);
    let too_long = format!("{{\"knob\":2}}{}", " ".repeat(300));
    for bad in [
        "{",
        r#"{"flip":10}"#,
        r#"{"hold":"fire"}"#,
        r#"{"knob":-1}"#,
        &too_long,
    ] {
        let mut client = server.client();
        client.send(json!({"hold": "left"}));
        client.wait_for("/down", json!(["left"]));
        client.0.send(Message::text(bad)).unwrap();
        eventually("the connection to end", || client.0.read().err());
        assert_eq!(server.client().wait_for("/down", json!([]))["knob"], 1);
    }
}

#[test]
fn a_page_that_goes_silent_lets_go_and_the_game_carries_on() {
    let server = Server::start(&["colors"]);
    let mut frozen = server.client();
    frozen.send(json!({"hold": "up"}));
    frozen.wait_for("/text/1", json!("Level: 2        "));
    let view = server.client().wait_for("/down", json!([]));
    assert_eq!(view["text"][1], "Level: 2        ");
}

#[test]
fn a_game_that_is_named_has_the_record_that_the_menu_shows() {
    let server = Server::start(&["invaders"]);
    let mut client = server.client();
    client.wait_for("/text/0", json!("Space Invaders  "));
    client.send(json!({"hold": "select"}));
    client.wait_for("/digits", json!("     1"));
    client.send(json!({"release": "select"}));
    client.send(json!({"open": "arcade"}));
    let menu = client.wait_for("/about/name", json!("arcade"));
    let best = menu["text"][1].as_str().unwrap();
    assert!(best.contains(|it: char| it.is_ascii_digit()), "{menu}");
}

#[test]
fn while_recording_the_picker_keeps_to_the_design_and_the_replay_follows_it() {
    for (design, offered, showing) in [("colors", 0, "Set difficulty"), ("arcade", 6, "Simon")] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        let path = path.to_str().unwrap();
        let server = Server::start(&[design, "--record", path]);
        let mut client = server.client();
        client.send(json!({"open": "simon"}));
        client.send(json!({"flip": 3}));
        let view = client.wait_for("/switches/3", json!(true));
        assert_eq!(view["offered"].as_array().unwrap().len(), offered);
        assert_eq!(view["text"][0], format!("{showing:16}"));
        drop(server);
        let replay = icecade(&["run", design, path]).output().unwrap();
        assert!(String::from_utf8_lossy(&replay.stdout).contains(showing));
    }
}

#[test]
fn a_recording_that_is_replayed_on_another_game_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let path = path.to_str().unwrap();
    drop(Server::start(&["colors", "--record", path]));
    for (game, script, warns) in [
        ("COLORS", path, false),
        ("simon", path, true),
        ("arcade", "-", true),
    ] {
        let mut command = icecade(&["run", game, script]);
        let output = command
            .stdin(std::fs::File::open(path).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success());
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            warnings.matches("is a recording of `colors`").count(),
            usize::from(warns),
            "{warnings}"
        );
    }
}
