use super::{Command, Script};
use crate::mangle::mangled;
use crate::panel::Panel;
use crate::panel::control::{Button, Control};

fn read(script: &[u8]) -> Result<Vec<Command>, String> {
    let mut commands = Vec::new();
    let outcome = Script::new("test", script).for_each(|command| {
        commands.push(command);
        Ok(())
    });
    outcome
        .map(|()| commands)
        .map_err(|error| format!("{error:#}"))
}

const EVERY_COMMAND: &str = r#"wait 250ms
hold left
release reset
press select
switch 9 on
switch 0 off
knob 4
show
expect text[1] "No # here"
expect grid[7] ....r...
expect lamps 0101
expect serial ["Go!"]
screenshot "My Screen.png"
set switch 42
step 3
send "ok\n"
expect port led 0b101
"#;

#[test]
fn every_command_prints_as_it_is_written() {
    let printed = read(EVERY_COMMAND.as_bytes())
        .unwrap()
        .into_iter()
        .map(|line| format!("{line}\n"));
    assert_eq!(printed.collect::<String>(), EVERY_COMMAND);
}

#[test]
fn scripts_are_read_as_people_save_them() {
    let plain = Ok(vec![
        Command::Wait { ms: 1500 },
        Command::Press(Button::Down),
        Command::Set(Control::Switch { index: 6, on: true }),
    ]);
    let text = "\u{feff}wait 1500ms\r\npress down\r\nswitch 6 on\r\n";
    let from_powershell: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for script in [
        &from_powershell,
        &b"\xef\xbb\xbfwait 1500ms\r\npress down\r\nswitch 6 on\r\n"[..],
        b"wait 1.5s\rpress green\rswitch 6 on",
        b"  WAIT\t1.50 S  # caf\xe9\n\n#\nPress\xc2\xa0Down#now\n Switch  6  ON \n",
    ] {
        assert_eq!(read(script), plain);
    }
}

#[test]
fn a_bad_line_is_named_with_its_number_and_value() {
    for (line, complaint) in [
        ("wiat 1s", "no command `wiat`: did you mean `wait`?"),
        ("wait 250", "cannot read the time `250`"),
        ("wait -1s", "cannot read the time `-1s`"),
        ("wait 1,5s", "cannot read the time `1,5s`"),
        ("wait .s", "cannot read the time `.s`"),
        ("wait 0.5ms", "`0.5ms` is not a whole number"),
        ("wait 1.0001s", "`1.0001s` is not a whole number"),
        ("wait 86400001ms", "86400s at most"),
        ("wait 99999999999999999999999s", "86400s at most"),
        ("press selcet", "no button `selcet`: did you mean `select`?"),
        (
            "press left up",
            "`press left up`: write it like `press select`",
        ),
        ("switch 10 on", "no switch `10`"),
        ("switch 1 yes", "not `yes`"),
        ("set switch 0x", "cannot read the number `0x`"),
        ("step 1000000001", "1000000000 cycles at most"),
        ("send \"open", "cannot read the text"),
        ("expect port led", "`port` cannot be `led`"),
        ("knob 0", "no level `0`"),
        ("knob 5", "no level `5`"),
        ("expect digits", "write it like `expect digits 000---`"),
        ("expect digit 1", "no field `digit`: did you mean `digits`?"),
        ("expect status 256", "`status` cannot be `256`"),
        ("expect lamps pink", "`lamps` cannot be `pink`"),
        ("expect grid ........", "`grid` cannot be `........`"),
        ("expect text[2] x", "the index is 0 to 1"),
        ("expect text \"open", "`text` cannot be `\"open`"),
        ("screenshot notes.txt", "must end in `.png`"),
        ("s\0h\0o\0w\0", "UTF-16"),
        ("\x1b[2J", "`\\u{1b}[2J` is not plain UTF-8"),
        (&"x".repeat(5000), "longer than the limit of 4096 bytes"),
    ] {
        let error = read(format!("show\r\n\r\n{line}\r\n").as_bytes()).unwrap_err();
        assert!(
            error.starts_with("test:3: ") && error.contains(complaint),
            "{error}"
        );
    }
}

#[test]
fn a_long_pause_becomes_waits_within_the_limit() {
    const DAY_MS: u64 = 86_400_000;
    let lengths = |ms| {
        let script: String = Command::waits(ms).map(|wait| format!("{wait}\n")).collect();
        read(script.as_bytes())
            .unwrap()
            .iter()
            .map(Command::ms)
            .collect::<Vec<_>>()
    };
    assert_eq!(lengths(0), [0; 0]);
    assert_eq!(lengths(DAY_MS), [DAY_MS]);
    assert_eq!(lengths(2 * DAY_MS + 7), [DAY_MS, DAY_MS, 7]);
}

fn check(panel: &Panel, expectation: &str) -> Result<(), String> {
    match Command::parse(&format!("expect {expectation}")).unwrap() {
        Some(Command::Expect(wanted)) => wanted.check(panel).map_err(|error| error.to_string()),
        other => panic!("{other:?}"),
    }
}

fn sample_panel() -> Panel {
    Panel {
        ms: 1240,
        lamps: Some([false, true, false, true]),
        status: Some(17),
        tone_hz: Some(494),
        digits: Some("   C1A".into()),
        text: Some(["Game Over!      ".into(), "Score: 3        ".into()]),
        grid: Some(std::array::from_fn(|row| {
            if row == 7 { "....r..." } else { "........" }.into()
        })),
        serial: Some(vec!["Go!".into(), "New point! Score: 1".into()]),
        ..Panel::default()
    }
}

#[test]
fn expect_tells_right_from_wrong_in_every_field() {
    let dark_rows = "........ ".repeat(7);
    for (field, right, wrong) in [
        ("ms", "1240", "1241"),
        ("lamps", "0101", "1010"),
        ("lamps", "Blue, yellow", "yellow"),
        ("lamps", "yellow blue", "none"),
        ("status", "17", "18"),
        ("status", "dim", "dark"),
        ("status", "DIM", "full"),
        ("tone_hz", "490", "489"),
        ("tone", "494", "0"),
        ("digits", "c1a", "1A"),
        ("digits", "\"   C1A\"", "\"C1A\""),
        ("text", "Score: 3", "Score:"),
        (
            "text",
            r#"["Game Over!", "Score: 3"]"#,
            r#"["Score: 3", "Game Over!"]"#,
        ),
        ("text[0]", "Game Over!", "Score: 3"),
        (
            "grid",
            &format!("{dark_rows}....r..."),
            &format!("....r... {dark_rows}"),
        ),
        ("grid[7]", "....R...", "........"),
        ("serial", "Go!", "go!"),
        ("serial", "\"New point! Score: 1\"", "[]"),
    ] {
        assert_eq!(check(&sample_panel(), &format!("{field} {right}")), Ok(()));
        assert!(
            check(&sample_panel(), &format!("{field} {wrong}")).is_err(),
            "{field} {wrong}"
        );
    }
}

#[test]
fn expect_takes_any_value_as_show_prints_it() {
    let (full, bare) = (sample_panel(), Panel::default());
    for (panel, other) in [(&full, &bare), (&bare, &full)] {
        for (field, value) in serde_json::to_value(panel).unwrap().as_object().unwrap() {
            assert_eq!(check(panel, &format!("{field} {value}")), Ok(()));
            assert!(
                check(other, &format!("{field} {value}")).is_err(),
                "{field}"
            );
        }
    }
}

#[test]
fn a_failed_expect_gives_the_time_and_both_values() {
    assert_eq!(
        check(&sample_panel(), "digits 000---").unwrap_err(),
        "at 1240 ms, expected digits 000---, but found \"   C1A\""
    );
}

#[test]
fn a_no_break_space_is_a_space_and_any_other_hidden_difference_is_shown() {
    assert_eq!(check(&sample_panel(), "text Game\u{a0}Over!"), Ok(()));
    assert_eq!(check(&sample_panel(), "lamps yellow\u{202f}blue"), Ok(()));
    for (written, shown) in [
        ("Game\u{200b} Over!", r"Game\u{200b} Over!"),
        ("Game\tOver!", r"Game\tOver!"),
        ("G\u{430}me Over!", r"G\u{430}me Over!"),
    ] {
        assert!(
            check(&sample_panel(), &format!("text {written}"))
                .unwrap_err()
                .contains(shown)
        );
    }
    assert!(
        read("press\u{200b} left".as_bytes())
            .unwrap_err()
            .contains(r"`press\u{200b}`")
    );
}

#[test]
fn a_mangled_script_is_refused_by_its_line_or_reads_back_as_it_prints() {
    let mut accepted = 0;
    for script in mangled(EVERY_COMMAND, 5_000) {
        match read(&script) {
            Err(error) => assert!(error.starts_with("test:"), "{error}"),
            Ok(commands) => {
                accepted += 1;
                for command in commands {
                    if let Command::Expect(expectation) = &command {
                        drop(expectation.check(&sample_panel()));
                    }
                    // A path has no escapes, so one with a quote in it cannot be printed.
                    if !matches!(command, Command::Screenshot(_)) {
                        assert_eq!(read(command.to_string().as_bytes()), Ok(vec![command]));
                    }
                }
            }
        }
    }
    assert!((100..4_900).contains(&accepted), "{accepted}");
}
