//! `selftest` and `doctor --port`. The planted faults are in `rtl_tests/pins/selftest`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::play::pty;

/// The exit code, and all that was printed.
fn icecade(folder: &Path, arguments: &str, input: &str) -> (i32, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_icecade"));
    let command = command.current_dir(folder).args(arguments.split(' '));
    let output = command.write_stdin(input).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.code().unwrap(), printed.unwrap())
}

#[test]
fn it_is_listed_and_exported_and_play_says_what_to_do_instead() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, code, words) in [
        ("list", 0, "selftest"),
        ("verilog selftest --board de1-soc", 0, "selftest.qsf"),
        ("play selftest", 2, "flash selftest"),
        ("doctor --report r.txt", 2, "--port"),
        (
            "doctor --port ./nowhere --report r.txt",
            1,
            "no serial port",
        ),
        ("doctor --port ./nowhere --report out", 2, "out exists"),
    ] {
        let ending = icecade(folder.path(), arguments, "");
        assert!(ending.0 == code && ending.1.contains(words), "{ending:?}");
    }
    assert!(!folder.path().join("r.txt").exists());
}

#[test]
fn piped_answers_give_the_faults_and_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let board = include_str!("../../constraints/icestick.toml");
    fs::write(folder.join("stick.toml"), board).unwrap();
    let run = "run selftest - --board stick.toml --json";
    let (_, shown) = icecade(folder, run, "wait 120ms\nshow\n");
    let panel: serde_json::Value = serde_json::from_str(shown.lines().next().unwrap()).unwrap();
    let lines = panel["serial"].as_array().unwrap().iter();
    let report = String::from_iter(lines.map(|line| format!("{}\r\n", line.as_str().unwrap())));

    // The circuit's own report is played back behind a pseudo-terminal.
    let (mut master, _kept_open, device) = pty::pair();
    let is_over = AtomicBool::new(false);
    let [sound, faulty] = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                for byte in pty::read_some(&mut master) {
                    match byte {
                        b'?' => write!(master, "{report}").unwrap(),
                        0x80.. => write!(master, "holding step 0x{:02X}\r\n", byte - 0x80).unwrap(),
                        _ => {}
                    }
                }
            }
        });
        let doctor = format!("doctor --port {device} --board stick.toml");
        let sound = icecade(folder, &doctor, &"\n".repeat(7));
        let faulty = icecade(
            folder,
            &format!("{doctor} --report r.txt"),
            "\n\n\n\n\n\nno\n",
        );
        is_over.store(true, Ordering::Relaxed);
        [sound, faulty]
    });
    assert!(
        sound.0 == 0 && sound.1.ends_with("result\n  No fault was found.\n"),
        "{sound:?}"
    );
    assert!(
        faulty.0 == 1 && faulty.1.contains("buzzer, header PMOD 1"),
        "{faulty:?}"
    );
    let saved = fs::read_to_string(folder.join("r.txt")).unwrap();
    for part in [
        "[yes] > no",
        "The buzzer is silent.",
        "selftest for stick (",
        board,
    ] {
        assert!(saved.contains(part), "{part}");
    }
}
