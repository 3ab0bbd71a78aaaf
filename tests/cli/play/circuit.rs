//! A plain circuit, in the terminal and behind the web server.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tungstenite::Message;

use super::process::{eventually, example};
use super::pty::Pty;
use super::server::Server;

const ON_ANY_PORT: [&str; 3] = ["play", "--web-port", "0"];

pub fn serve(name: &str, args: &[&str]) -> Server {
    Server::of(example(name, &[&ON_ANY_PORT, args].concat()))
}

/// Plays `sampler` with `--watch`. Its cargo fails while `folder/src/main.rs` has any text, and else gives `pong`.
#[cfg(target_os = "linux")]
pub fn watch(folder: &Path) -> Server {
    let source = folder.join("src/main.rs");
    let built = json!({"executable": example("pong", &[]).get_program().to_str()});
    let script = format!(
        "if [ -s '{0}' ]; then cat '{0}' >&2; exit 101; fi\necho '{built}'",
        source.display()
    );
    fs::create_dir(folder.join("src")).unwrap();
    fs::write(source, "").unwrap();
    let mut command = example("sampler", &[&ON_ANY_PORT[..], &["--watch"]].concat());
    use_a_cargo_that_runs(&script, folder, &mut command);
    Server::of(command)
}

fn use_a_cargo_that_runs(script: &str, folder: &Path, command: &mut Command) {
    let cargo = folder.join("cargo");
    // A child writes it, since a file that is open in this process cannot be started meanwhile.
    let mut writer = assert_cmd::Command::new("tee");
    let script = format!("#!/bin/sh\n{script}");
    writer.arg(&cargo).write_stdin(script).assert().success();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    command.env("CARGO", cargo);
    command.env("CARGO_MANIFEST_DIR", folder);
}

#[test]
fn in_the_terminal_it_is_played_typed_to_looked_into_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let in_the_folder = |args: &[&str]| {
        let mut command = example("sampler", args);
        command.current_dir(&folder);
        command
    };
    let mut pty = Pty::playing(in_the_folder(&["play", "--record", "play.txt"]));
    pty.type_keys("1");
    pty.wait_for("led ██ ··");
    pty.type_keys("\x1b[A");
    pty.wait_for(r"<b>up</b>\x1b[31m");
    assert!(!pty.has_written("</b>\x1b[31m"));

    pty.type_keys("\t");
    pty.wait_for("back to the board");
    pty.type_keys("quip\r");
    pty.wait_for("quip");
    pty.type_keys("\tp");
    pty.wait_for("presses 1");
    pty.type_keys("w");
    pty.wait_for("The last cycles are in out/waveforms/sampler/cycle-");
    pty.type_keys("q");
    assert!(pty.finish().success());

    let replay = in_the_folder(&["run", "sampler", "play.txt", "--json"]).output();
    let replay = String::from_utf8(replay.unwrap().stdout).unwrap();
    for part in ["quip", r#""led":2"#] {
        assert!(replay.contains(part), "{replay}");
    }
    let elsewhere = ["run", "sampler", "play.txt", "--board", "cu2-io"];
    let warning = in_the_folder(&elsewhere).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&warning).contains("cu-io at 25000000 Hz"));
}

#[test]
fn a_circuit_that_cannot_be_played_is_refused_before_anything_opens() {
    for (args, code, complaint) in [
        (&["--board", "lp384"][..], 1, "meets no pin"),
        (&["--board", "nowhere"], 2, "nowhere"),
        (&["--port", "/dev/null"], 2, "leave out `--port`"),
        (&["--watch"], 2, "cargo run -- play --watch"),
    ] {
        let mut command = example("sampler", &[&ON_ANY_PORT, args].concat());
        let output = command.env_remove("CARGO").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            said.contains(complaint) && output.stdout.is_empty(),
            "{said}"
        );
        assert_eq!(output.status.code(), Some(code), "{said}");
    }
}

#[test]
fn a_program_that_a_plain_build_would_change_is_not_watched() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join("sampler");
    fs::hard_link(example("sampler", &[]).get_program(), &program).unwrap();
    let script = format!(
        "rm '{0}'; echo other >'{0}'; echo '{{\"executable\": \"{0}\"}}'",
        program.display()
    );
    let mut command = Command::new(&program);
    command.args(ON_ANY_PORT).arg("--watch");
    use_a_cargo_that_runs(&script, folder.path(), &mut command);
    let output = command.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("list your features"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_recording_with_a_fault_at_the_pins_replays_to_its_end_if_asked() {
    // Both switches together cut into the echo.
    let script = "send hello\nstep 500\nset switch 3\nwait 5ms\nshow\n";
    for (option, shows) in [("--json", false), ("--keep-going", true)] {
        let run = example("sampler", &["run", "sampler", "-", option]);
        let output = assert_cmd::Command::from(run).write_stdin(script).output();
        let output = output.unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("115200 baud"));
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(!output.stdout.is_empty(), shows);
    }
}

#[test]
fn the_page_can_name_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve("sampler", &["--out", folder.path().to_str().unwrap()]);
    let mut client = server.client();
    let request = json!({"waveform": folder.path().join("mine.vcd")});
    client.0.send(Message::text(request.to_string())).unwrap();
    eventually("the connection to end", || client.0.read().err());
    let mut client = server.client();
    client.send(json!("waveform"));
    client.wait_for("/scene/isPaused", json!(true));
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|it| it.unwrap().file_name());
    assert_eq!(Vec::from_iter(names), ["waveforms"]);
}
