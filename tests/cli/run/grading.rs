//! `--keep-going`.

use serde_json::{Value, json};

use super::Desk;

const SCRIPT: &str =
    "wait 120ms\nexpect digits 42\nexpect text Press select\nshow\nexpect text[1] Hello\n";

fn failing(desk: &Desk, arguments: &str) -> [String; 2] {
    let outcome = desk.command(arguments).assert().code(1);
    let output = outcome.get_output();
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

#[test]
fn every_failed_expect_is_reported_and_counted() {
    let [shown, errors] = failing(&Desk::with(SCRIPT), "letters script.txt --keep-going");
    assert!(shown.contains("Press select"));
    let lines: Vec<&str> = errors.lines().collect();
    assert!(lines[0].starts_with("failed: script.txt:2: at 120 ms, expected digits 42, but found"));
    assert!(lines[1].starts_with("failed: script.txt:5: "));
    assert_eq!(lines[2..], ["error: 2 of 3 expectations failed"]);
    Desk::with("expect ms 0").run("letters script.txt --keep-going");
}

#[test]
fn with_json_each_failure_is_a_line_of_json_in_its_place() {
    let [printed, _] = failing(
        &Desk::with(SCRIPT),
        "letters script.txt --keep-going --json",
    );
    let lines: Vec<Value> = printed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let [first, panel, second] = &lines[..] else {
        panic!("{printed}")
    };
    let failure = &first["failure"];
    assert_eq!(
        [
            &failure["line"],
            &failure["ms"],
            &failure["field"],
            &failure["expected"],
            &failure["found"]
        ],
        [
            &json!(2),
            &json!(120),
            &json!("digits"),
            &json!("42"),
            &panel["digits"]
        ]
    );
    assert_eq!(second["failure"]["found"], panel["text"][1]);
}

#[test]
fn a_mistake_that_ends_the_run_is_json_too() {
    let [printed, _] = failing(
        &Desk::with("wiat 1s"),
        "letters script.txt --keep-going --json",
    );
    let line: Value = serde_json::from_str(&printed).unwrap();
    assert!(
        line["failure"]["message"]
            .as_str()
            .unwrap()
            .starts_with("script.txt:1: there is no command")
    );
}

#[test]
fn a_game_refuses_what_is_for_circuits_before_it_starts() {
    for line in ["set switch 1", "step 1", "send hello", "expect port led 1"] {
        let [shown, errors] = failing(&Desk::with(format!("show\n{line}")), "letters script.txt");
        assert!(
            shown.is_empty() && errors.contains("script.txt:2: only a plain circuit has"),
            "{errors}"
        );
    }
}
