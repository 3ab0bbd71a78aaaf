//! Scripts on the `rust` engine.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Desk, assert_fails};

#[test]
fn show_prints_one_line_of_json_with_every_field() {
    let panels = Desk::with("show\npress select\nwait 1s\nshow\n").panels("letters script.txt");
    assert_eq!(
        (&panels[0]["ms"], &panels[0]["digits"]),
        (&json!(0), &json!("000---"))
    );
    assert_eq!(panels[1]["ms"], 1080);
    assert!(panels[1]["digits"].as_str().unwrap().starts_with("001"));
    let fields: Vec<&String> = panels[1].as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "digits", "grid", "lamps", "ms", "serial", "status", "text", "tone_hz"
        ]
    );
}

#[test]
fn show_draws_the_panel_for_a_person() {
    let drawn = Desk::with("wait 5ms\nshow").run("colors script.txt");
    assert!(drawn.starts_with("time    0.005 s\n"), "{drawn}");
    assert!(
        drawn.contains("text    [Set difficulty  ]\n        [Level: 1        ]\n"),
        "{drawn}"
    );
}

#[test]
fn expect_leaves_serial_lines_for_show_which_takes_them() {
    let desk =
        Desk::with("wait 9ms\nshow\npress red\nexpect serial Go!\nexpect serial Go!\nshow\nshow\n");
    let panels = desk.panels("restore script.txt");
    assert_eq!(
        (&panels[1]["serial"], &panels[2]["serial"]),
        (&json!(["Go!"]), &json!([]))
    );
}

#[test]
fn a_failed_expect_stops_the_run_with_the_line_the_time_and_both_values() {
    Desk::with("# start\nwait 20ms\nexpect digits 123\n").assert_fails(
        "letters script.txt",
        1,
        "script.txt:3: at 20 ms, expected digits 123, but found \"000---\"",
    );
}

#[test]
fn standard_input_is_answered_before_it_ends() {
    let mut game = Command::new(env!("CARGO_BIN_EXE_icecade"))
        .args(["run", "simon", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(game.stdout.take().unwrap()).lines();
    for ms in [7, 14] {
        game.stdin
            .as_ref()
            .unwrap()
            .write_all(b"wait 7ms\r\nshow\r\n")
            .unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["ms"],
            ms
        );
    }
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_bad_line_in_a_file_is_found_before_anything_runs() {
    let desk = Desk::with("show\nwait 86400s\npress selct\n");
    desk.command("letters script.txt").assert().stdout("");
    desk.assert_fails(
        "letters script.txt",
        1,
        "script.txt:3: there is no button `selct`: did you mean `select`?",
    );
}

#[test]
fn the_rust_engine_takes_a_screenshot_unless_the_game_is_asleep() {
    let desk = Desk::with("screenshot a.png\nwait 11s\nscreenshot b.png");
    desk.assert_fails(
        "restore script.txt",
        1,
        "script.txt:3: at 11000 ms: the monitor has no signal",
    );
    let mut piped = desk.command("letters -");
    piped.write_stdin("screenshot a.png\nscreenshot nowhere/a.png");
    assert_fails(piped, 1, "stdin:2: cannot write nowhere/a.png");
}

#[test]
fn a_missing_or_huge_script_is_refused() {
    let desk = Desk::with("");
    desk.assert_fails("letters absent.txt", 1, "cannot read the script absent.txt");
    desk.assert_fails("letters .", 1, "is a folder");
    File::create(desk.path("huge.txt"))
        .unwrap()
        .set_len(257 << 20)
        .unwrap();
    desk.assert_fails("letters huge.txt", 1, "may have 256 MiB");
}

#[test]
fn wrong_calls_exit_with_2() {
    let desk = Desk::with("show");
    desk.assert_fails("leters script.txt", 2, "did you mean `letters`?");
    desk.assert_fails(
        "letters script.txt --board cuio",
        2,
        "did you mean `cu-io`?",
    );
    desk.assert_fails(
        "letters script.txt --engine vhdl",
        2,
        "rust, board, verilog, bitstream",
    );
    fs::write(desk.path("pocket.toml"), "").unwrap();
    desk.assert_fails(
        "letters script.txt --board pocket",
        2,
        "the file pocket.toml?",
    );
    desk.assert_fails("letters script.txt --wav -", 2, "name a file");
    desk.assert_fails("letters script.txt --bounce 1", 2, "add `--engine board`");
    desk.assert_fails(
        "letters script.txt --engine bitstream --vcd a --vcd-all",
        2,
        "no names",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn an_error_that_cannot_be_printed_still_sets_the_exit_code() {
    let status = Command::new(env!("CARGO_BIN_EXE_icecade"))
        .args(["run", "leters", "-"])
        .stderr(File::create("/dev/full").unwrap())
        .status();
    assert_eq!(status.unwrap().code(), Some(2));
}

#[test]
fn only_the_latest_serial_lines_wait_for_show() {
    // `restore` greets the player after each reset.
    let resets = "hold reset\nwait 5ms\nrelease reset\nwait 25ms\n".repeat(10_050);
    let desk = Desk::with(format!("{resets}expect ms 301500\n{resets}show"));
    let panels = desk.panels("restore script.txt");
    assert_eq!(panels[0]["serial"].as_array().unwrap().len(), 10_000);
}
