//! The terminal front end, through a pseudo-terminal.

use rustix::process::Signal;

use super::missing_letter;
use super::process::icecade;
use super::pty::Pty;

pub const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
/// The red pad's frame is doubled while it is down.
const LEFT_IS_DOWN: &str = "╔red";
const LEFT_IS_UP: &str = "╭red";

#[test]
fn with_no_terminal_the_error_points_to_run_and_nothing_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let output = icecade(&["play", "--record", "game.txt"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("icecade run"));
    assert_eq!(output.stdout, b"");
    assert!(!folder.path().join("game.txt").exists());
}

#[test]
fn a_wrong_call_exits_with_2() {
    let calls: [&[&str]; 3] = [
        &["play", "simmon"],
        &["play", "--force"],
        &["play", "--port=a", "--record=b"],
    ];
    for call in calls {
        assert_eq!(
            icecade(call).output().unwrap().status.code(),
            Some(2),
            "{call:?}"
        );
    }
}

#[test]
fn the_arcade_opens_by_default_and_the_rules_follow_its_games() {
    let mut pty = Pty::start(&["play"]);
    pty.type_keys(&format!("{DOWN} "));
    pty.wait_for("Set difficulty");
    assert!(!pty.screen().contents().contains("A-F letter"));
    pty.type_keys(&format!("r{UP}\r"));
    pty.wait_for("digits 000---");
    pty.wait_for("A-F letter");
}

#[test]
fn a_round_of_letters_is_won_by_typing_the_letter() {
    let mut pty = Pty::start(&["play", "letters"]);
    pty.type_keys("8\r");
    let letter = missing_letter(|| pty.digits());
    pty.type_keys(&format!("{letter}\r"));
    pty.until("the round to end", |pty| pty.digits().ends_with("---"));
}

#[test]
fn typing_the_letter_that_the_switches_spell_already_still_chooses_it() {
    let mut pty = Pty::start(&["play", "letters"]);
    pty.type_keys(&format!("\r{UP}{UP}"));
    pty.until("C", |pty| pty.digits().ends_with("1C"));
    pty.type_keys("a");
    pty.until("A", |pty| pty.digits().ends_with("1A"));
}

#[test]
fn every_tap_of_a_burst_counts() {
    let mut pty = Pty::start(&["play", "colors"]);
    pty.type_keys(&UP.repeat(9));
    pty.wait_for("Level: MAX");
}

#[test]
fn digits_flip_switches_and_the_knob_stops_at_its_ends() {
    let mut pty = Pty::start(&["play", "simon"]);
    pty.type_keys("90337+++++-");
    pty.wait_for("● ○ ● ○ ○ ○ ○ ○ ○ ●");
    pty.wait_for("[3]");
}

#[test]
fn a_key_is_held_until_its_release_where_the_terminal_reports_that() {
    let mut pty = Pty::with_key_releases(&["play", "colors"]);
    pty.type_keys("\x1b[1;1:1D");
    pty.wait_for(LEFT_IS_DOWN);
    // Three more taps take longer than any guess at the first key's release.
    pty.type_keys(&"\x1b[1;1:1A\x1b[1;1:2A\x1b[1;1:3A".repeat(3));
    pty.wait_for("Level: 4");
    assert!(pty.screen().contents().contains(LEFT_IS_DOWN));
    pty.type_keys("\x1b[1;1:3D");
    pty.wait_for(LEFT_IS_UP);
    pty.type_keys("\x1b[113u");
    assert!(pty.finish().success());
    assert!(
        pty.has_written("\x1b[<1u"),
        "the keyboard's mode was not restored"
    );
}

#[test]
fn the_screen_follows_a_resize() {
    let mut pty = Pty::start(&["play", "letters"]);
    pty.resize(60, 20);
    pty.wait_for("at least 80x24");
    pty.resize(120, 24);
    pty.wait_for(&format!("\n{}╭digits 000---", " ".repeat(20)));
}

#[test]
fn quitting_restores_the_terminal() {
    for key in ["q", "\x03"] {
        let mut pty = Pty::start(&["play", "simon"]);
        pty.type_keys(key);
        assert!(pty.finish().success(), "{key:?}");
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM] {
        let mut pty = Pty::start(&["play", "simon"]);
        pty.process.signal(signal);
        assert!(pty.finish().success(), "signal {signal:?}");
    }
}

#[test]
fn closing_the_terminal_ends_the_game_without_a_panic() {
    let status = Pty::start(&["play", "restore"]).hang_up().wait();
    assert!(matches!(status.code(), Some(0 | 1)), "{status}");
}

#[test]
fn the_readouts_the_caption_and_the_hint_are_shown() {
    let mut pty = Pty::start(&["play", "invaders"]);
    pty.wait_for("Best     -");
    pty.type_keys("0\r");
    pty.wait_for("PRACTICE");
    pty.wait_for("Switch 0 is on");
}

#[test]
fn a_paste_of_any_length_does_nothing_and_the_keys_work_after_it() {
    for lines in [200, 10_000] {
        let mut pty = Pty::start(&["play", "colors"]);
        assert!(pty.screen().bracketed_paste());
        let text = "echo 1 quit\r".repeat(lines);
        pty.type_keys(&format!("\x1b[200~{text}\x1b[201~{UP}"));
        pty.wait_for("Level: 2");
        pty.wait_for("○ ○ ○ ○ ○ ○ ○ ○ ○ ○");
        pty.type_keys("q");
        assert!(pty.finish().success());
    }
}

#[test]
fn a_paste_with_no_brackets_does_nothing_either() {
    let mut pty = Pty::start(&["play", "colors"]);
    pty.type_keys(&format!("{}{UP}", "echo quit\r".repeat(200)));
    pty.wait_for("Level: 2");
    pty.type_keys("\x03");
    assert!(pty.finish().success());
}

#[test]
fn the_shell_gets_nothing_of_what_was_typed_into_the_game() {
    let mut pty = Pty::shell();
    pty.play_in_shell("$ICECADE play simon; echo ended-$?");
    pty.type_keys(&format!("\x03{}", "echo leaked\r".repeat(2000)));
    pty.wait_for("ended-0");
    pty.type_keys("echo ready-$?\r");
    pty.wait_for("ready-0");
    assert!(!pty.has_written("leaked"));
}

#[test]
fn ctrl_c_and_q_quit_on_a_cyrillic_keyboard() {
    for key in ["\x1b[1089::99;5u", "\x1b[1081::113u"] {
        let mut pty = Pty::with_key_releases(&["play", "simon"]);
        pty.type_keys(key);
        assert!(pty.finish().success(), "{key:?}");
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_brings_the_game_back() {
    let mut pty = Pty::shell();
    // The script around the game must stop too, or the shell would go on waiting for it.
    pty.play_in_shell("sh -c '$ICECADE play colors; true'");
    for (level, key) in [("Level: 2", "\x1a"), ("Level: 3", "\x1b[1103::122;5u")] {
        pty.type_keys("\x1b[1;1:1A");
        pty.wait_for(level);
        pty.output.clear();
        pty.type_keys(key);
        pty.until("the shell", |pty| pty.has_written("shell>"));
        let screen = pty.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert!(pty.has_written("\x1b[<1u"));
        // The shell waits only for the script, and the game may need a moment more to stop reading.
        pty.watch_for(std::time::Duration::from_millis(300));
        pty.type_keys("fg\r");
        for text in [level, "q quit", "╭yellow"] {
            pty.wait_for(text);
        }
        assert!(pty.has_written("\x1b[>15u") && pty.screen().bracketed_paste());
    }
    pty.type_keys("q");
    pty.until("the shell", |pty| !pty.screen().alternate_screen());
}

#[test]
fn a_stop_signal_gives_the_terminal_back_too() {
    let mut pty = Pty::start(&["play", "simon"]);
    pty.process.signal(Signal::TSTP);
    pty.until("the first screen", |pty| !pty.screen().alternate_screen());
    pty.until("the game", |pty| {
        pty.process.signal(Signal::CONT);
        pty.screen().contents().contains("Red pad to start")
    });
}
