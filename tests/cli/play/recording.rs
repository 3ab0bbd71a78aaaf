//! `play --record`, replayed by `run`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use rustix::process::Signal;

use super::process::icecade;
use super::pty::Pty;
use super::server::Server;
use super::terminal::UP;

/// A path in a folder that lasts as long as the first value.
fn scratch() -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game é.txt").to_str().unwrap().into();
    (folder, path)
}

fn replay(game: &str, path: &str, engine: &str) -> Value {
    let output = icecade(&["run", game, path, "--json", "--engine", engine])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_recording_replays_to_the_same_panel_chance_included() {
    let (_folder, path) = scratch();
    let mut pty = Pty::start(&["play", "letters", "--record", &path]);
    pty.type_keys("8\r");
    // A replay that drew another letter would find this answer wrong.
    let letter = super::missing_letter(|| pty.digits());
    pty.type_keys(&format!("{letter}\r"));
    pty.until("the round to end", |pty| pty.digits().ends_with("---"));
    let digits = pty.digits();
    pty.type_keys("q");
    assert!(pty.finish().success());
    assert_eq!(replay("letters", &path, "rust")["digits"], digits);
}

#[test]
fn keys_typed_just_before_quitting_are_recorded() {
    let (_folder, path) = scratch();
    let mut pty = Pty::start(&["play", "colors", "--record", &path]);
    pty.type_keys(&format!("{}q", UP.repeat(4)));
    assert!(pty.finish().success());
    assert_eq!(
        replay("colors", &path, "rust")["text"][1],
        "Level: 5        "
    );
}

#[test]
#[ignore = "needs verilator"]
fn a_recording_replays_at_the_pins() {
    let (_folder, path) = scratch();
    let mut pty = Pty::start(&["play", "colors", "--record", &path]);
    pty.type_keys(&UP.repeat(2));
    pty.wait_for("Level: 3");
    // The LCD needs game time to catch up, and the script ends with the pause so far.
    let pause_ms = || -> Option<u64> {
        let script = fs::read_to_string(&path).unwrap();
        let (_, ms) = script.strip_suffix("ms\nshow\n")?.rsplit_once("wait ")?;
        ms.parse().ok()
    };
    pty.until("a pause", |_| pause_ms().is_some_and(|ms| ms >= 120));
    pty.type_keys("q");
    assert!(pty.finish().success());
    assert_eq!(
        replay("colors", &path, "verilog")["text"][1],
        "Level: 3        "
    );
}

#[test]
fn a_killed_game_leaves_a_script_that_runs() {
    let (_folder, path) = scratch();
    let mut pty = Pty::start(&["play", "colors", "--record", &path]);
    pty.type_keys(&format!("{UP}{UP}5"));
    pty.wait_for("●");
    pty.process.signal(Signal::KILL);
    pty.process.wait();
    assert_eq!(
        replay("colors", &path, "rust")["text"][1],
        "Level: 3        "
    );
}

#[test]
fn only_a_script_is_replaced_and_only_when_asked() {
    let (_folder, path) = scratch();
    for (line, options, complaint) in [
        ("fn main() {}\n", &["--force"][..], "is no script"),
        ("# A heading\n", &["--force"], "is no script"),
        ("show\nthe manual\n", &["--force"], "is no script"),
        ("press red\n", &[], "--force"),
    ] {
        let precious = line.repeat(100);
        fs::write(&path, &precious).unwrap();
        let mut play = icecade(&["play", "simon", "--web-port=0", "--record", &path]);
        let output = play.args(options).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(complaint));
        assert_eq!(fs::read_to_string(&path).unwrap(), precious);
    }

    let mut pty = Pty::start(&["play", "simon", "--record", &path, "--force"]);
    pty.process.signal(Signal::TERM);
    assert!(pty.finish().success());
    assert_eq!(replay("simon", &path, "rust")["tone_hz"], 0);
}

#[test]
fn a_full_disk_leaves_a_whole_script_and_says_so() {
    let (_folder, path) = scratch();
    // A limit on the size of files fails a write halfway, as a full disk does.
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" play colors --web-port 0 --record \"$1\"",
    ]);
    command.arg(icecade(&[]).get_program()).arg(&path);
    let mut server = Server::of(command);
    let mut client = server.client();
    for _ in 0..60 {
        for message in [json!({"hold": "up"}), json!({"release": "up"})] {
            // The game may have ended already.
            let _ = client.0.send(message.to_string().into());
        }
    }
    assert_eq!(server.process.wait().code(), Some(1));
    assert!([server.remark(), server.remark()][1].contains("which keeps its first"));
    let script = fs::read_to_string(&path).unwrap();
    assert!(
        script.len() > 450 && script.ends_with("\nshow\n"),
        "{script}"
    );
    assert_eq!(
        replay("colors", &path, "rust")["text"][0],
        "Set difficulty  "
    );
}
