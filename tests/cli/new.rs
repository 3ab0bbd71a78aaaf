//! `icecade new`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

fn new(folder: &Path, arguments: &[&str]) -> assert_cmd::assert::Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_icecade"));
    command
        .current_dir(folder)
        .arg("new")
        .args(arguments)
        .assert()
}

#[test]
fn a_new_crate_has_its_own_name_in_place_of_the_examples() {
    let desk = tempfile::tempdir().unwrap();
    for start in [
        "circuit", "counter", "decoder", "crossing", "pattern", "pong", "game",
    ] {
        let name = format!("my-{start}");
        new(desk.path(), &[&name, "--from", start]).success();
        let source = fs::read_to_string(desk.path().join(&name).join("src/main.rs")).unwrap();
        assert!(
            source.contains(&format!("(\"{name}\", ")) && !source.contains("--example"),
            "{source}"
        );
    }
}

#[test]
fn nothing_is_overwritten_and_a_bad_name_makes_nothing() {
    let desk = tempfile::tempdir().unwrap();
    fs::create_dir(desk.path().join("mine")).unwrap();
    fs::write(desk.path().join("mine/Cargo.toml"), "precious").unwrap();
    for (arguments, code, complaint) in [
        (&["mine"][..], 1, "is there already"),
        (&["My Game"], 2, "cannot name a design"),
        (&["."], 2, "cannot name a design"),
        (&["build"], 2, "is taken"),
        (&["other", "--library", "mine"], 2, "no checkout of icecade"),
    ] {
        let outcome = new(desk.path(), arguments).code(code);
        assert!(String::from_utf8_lossy(&outcome.get_output().stderr).contains(complaint));
    }
    assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 1);
    assert_eq!(
        fs::read_to_string(desk.path().join("mine/Cargo.toml")).unwrap(),
        "precious"
    );
}

#[test]
#[ignore = "checks all of icecade's dependencies once more"]
fn a_new_crate_compiles_only_what_it_uses_and_with_no_warning_even_inside_the_checkout() {
    let desk = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for start in ["circuit", "game"] {
        new(desk.path(), &[start, "--from", start]).success();
        let cargo = |arguments: &[&str]| {
            let mut cargo = Command::new(env!("CARGO"));
            let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-crates");
            cargo.args(arguments).arg("--offline");
            cargo.current_dir(desk.path().join(start));
            let output = cargo.env("CARGO_TARGET_DIR", shared).unwrap();
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        let said = cargo(&["check", "--all-targets"]);
        assert!(!said.contains("warning"), "{said}");
        let tree = cargo(&["tree"]);
        for library in ["font8x8", "serialport"] {
            assert_eq!(tree.contains(library), start == "game", "{tree}");
        }
    }
}
