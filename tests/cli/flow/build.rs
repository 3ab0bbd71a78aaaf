//! `build` and `verilog`, against stand-in tools.

use std::fs;

use serde_json::{Value, json};

use super::{BUILD_TOOLS, Home, assert_has};

const BUILD: &str = "build simon";
const BITSTREAM: &str = "out/cu-io/simon/simon.bin";
const REPORT: &str = "out/cu-io/simon/report.json";
const ALL_THREE: [&str; 3] = ["yosys", "nextpnr", "icepack"];
const NEW_VERSION: (&str, &str) = ("TOOL_VERSION", "2.0");

fn built_once() -> Home {
    let home = Home::with(&BUILD_TOOLS);
    home.run(BUILD).succeeds();
    assert_eq!(home.take_calls(), ALL_THREE);
    home
}

fn has_bitstream(home: &Home) -> bool {
    assert_eq!(home.path(BITSTREAM).exists(), home.path(REPORT).exists());
    home.path(BITSTREAM).exists()
}

#[test]
fn a_build_shows_its_stages_and_ends_with_its_figures() {
    let home = Home::with(&BUILD_TOOLS);
    let ending = home.run(BUILD);
    assert_has(
        &ending.stderr,
        &["[1/3] synthesizing", "[2/3] placing", "[3/3] packing"],
    );
    assert_eq!(
        ending.succeeds(),
        format!(
            "{BITSTREAM}: 1234 of 7680 cells, 5 of 32 block RAMs, Fmax 61.5 MHz for a 25 MHz clock\n"
        )
    );
    assert_has(
        &home.read("out/cu-io/simon/simon.v"),
        &["module top (", "module Console ("],
    );
    assert_has(
        &home.read("out/cu-io/simon/simon.pcf"),
        &["set_io clock P7", "set_frequency console_clock 25"],
    );
    assert_has(
        &home.read("out/cu-io/simon/nextpnr.log"),
        &["nextpnr is done"],
    );
}

#[test]
fn with_no_game_named_all_are_built() {
    let home = Home::with(&BUILD_TOOLS);
    let printed = home.run("build --json --board cu2 --out là").succeeds();
    let reports: Vec<Value> = printed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let games: Vec<_> = reports
        .iter()
        .map(|report| report["game"].as_str().unwrap())
        .collect();
    assert_eq!(
        games,
        [
            "letters", "colors", "simon", "restore", "invaders", "arcade"
        ]
    );
    let expected = json!({
        "game": "arcade", "board": "cu2", "bitstream": "là/cu2/arcade/arcade.bin",
        "cells": 1234, "cells_available": 7680, "brams": 5, "brams_available": 32,
        "clock_mhz": 25.0, "fmax_mhz": 61.5,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(reports[5][field], *value, "{field}");
    }
    assert!(reports[5]["blocks"].is_array() && reports[5]["critical_path"].is_array());
    assert_eq!(
        serde_json::from_str::<Value>(&home.read("là/cu2/arcade/report.json")).unwrap(),
        reports[5]
    );
}

#[test]
fn tools_run_again_only_when_something_changed() {
    let home = built_once();
    let written = || {
        fs::metadata(home.path(BITSTREAM))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = written();
    assert_eq!(home.run("build simon SIMON").succeeds().lines().count(), 1);
    assert_eq!((home.take_calls().len(), written()), (0, before));

    home.run_with(BUILD, &[NEW_VERSION]).succeeds();
    assert_eq!(home.take_calls(), ALL_THREE);

    let board = include_str!("../../../constraints/cu-io.toml");
    fs::write(home.path("cu-io.toml"), board.replace("\"M7\"", "\"P9\"")).unwrap();
    // Another ball needs no new netlist.
    home.run("build simon --board cu-io.toml").succeeds();
    assert_eq!(home.take_calls(), ["nextpnr", "icepack"]);

    fs::write(
        home.path("cu-io.toml"),
        board.replace("= \"straight\"", "= \"zigzag\""),
    )
    .unwrap();
    home.run("build simon --board cu-io.toml").succeeds();
    assert_eq!(home.take_calls(), ALL_THREE);
}

#[test]
fn a_failure_gives_its_cause_and_its_log_and_leaves_no_bitstream() {
    #[rustfmt::skip]
    let failures = [
        ("yosys", "echo 'ERROR: out of luck'; echo bye; exit 1", "yosys failed: ERROR: out of luck"),
        ("yosys", "echo 'Latch inferred for signal x'", "has a latch"),
        ("nextpnr", "kill -KILL $$", "signal: 9"),
        ("nextpnr", "timing 25 24.9", "misses timing"),
        ("nextpnr", "timing 12 61.5", "unconstrained"),
        ("nextpnr", "echo 'ICESTORM_RAM:  33/ 32  103%'; exit 255", "33 block RAMs where there are 32"),
        ("icepack", ": >top.bin", "no iCE40 bitstream"),
        ("icepack", "bitstream 4096 '\"'", "has 4096 bytes, where a bitstream for the iCE40HX8K-CB132 has 135096"),
        ("icepack", "bitstream 135096 x", "its CRC is wrong"),
        ("nextpnr", "echo .device >top.asc", "layout that nextpnr wrote is cut short"),
        ("yosys", "echo '{\"modules\": {' >top.json", "cannot read yosys's netlist"),
    ];
    let home = built_once();
    for (tool, mishap, cause) in failures {
        fs::remove_dir_all(home.path("cache")).unwrap();
        let log = format!("out/cu-io/simon/{tool}.log");
        let ending = home.run_with(BUILD, &[NEW_VERSION, (&format!("AFTER_{tool}"), mishap)]);
        assert_eq!(ending.fails(1, &[cause, &log]).stdout, "");
        assert_has(&home.read(&log), &["is done"]);
        assert!(!has_bitstream(&home), "{mishap}");
    }
}

#[test]
fn one_failure_does_not_stop_the_other_games() {
    let home = Home::with(&BUILD_TOOLS);
    let ending = home.run_with("build simon colors", &[("AFTER_yosys", "test -e simon.v")]);
    assert_has(
        &ending.fails(1, &["cannot build colors"]).stdout,
        &[BITSTREAM],
    );
}

#[test]
fn an_interrupted_build_leaves_no_bitstream_and_the_next_succeeds() {
    let home = built_once();
    let ending = home.run_with(BUILD, &[NEW_VERSION, ("AFTER_icepack", "kill -KILL $PPID")]);
    assert_eq!((ending.code, has_bitstream(&home)), (None, false));
    home.take_calls();
    home.run_with(BUILD, &[NEW_VERSION]).succeeds();
    assert_eq!(home.take_calls(), ["nextpnr", "icepack"]);
    assert!(has_bitstream(&home));
}

#[test]
fn no_file_of_the_users_is_lost() {
    let home = built_once();
    let in_folder = |name| format!("out/cu-io/simon/{name}");
    let bitstream = home.read(BITSTREAM);
    for name in ["notes.txt", "simon.v", "simon.bin", "simon.bin.kept"] {
        fs::write(home.path(&in_folder(name)), format!("my {name}")).unwrap();
    }
    fs::remove_file(home.path(REPORT)).unwrap();
    fs::write(home.path("linked"), "my linked").unwrap();
    std::os::unix::fs::symlink(home.path("linked"), home.path(REPORT)).unwrap();

    assert_has(
        &home.run(BUILD).stderr,
        &["kept as out/cu-io/simon/simon.v.kept"],
    );
    assert_eq!(home.read(BITSTREAM), bitstream);
    for (name, original) in [
        ("notes.txt", "notes.txt"),
        ("simon.v.kept", "simon.v"),
        ("simon.bin.kept", "simon.bin.kept"),
        ("simon.bin.kept-2", "simon.bin"),
        ("report.json.kept", "linked"),
    ] {
        assert_eq!(home.read(&in_folder(name)), format!("my {original}"));
    }
}

#[test]
fn verilog_leaves_no_bitstream_of_other_sources_beside_its_own() {
    let home = built_once();
    home.run("verilog simon").succeeds();
    assert!(has_bitstream(&home));
    fs::write(
        home.path("cu-io.toml"),
        include_str!("../../../constraints/lp384.toml"),
    )
    .unwrap();
    home.run("verilog simon --board cu-io.toml").succeeds();
    assert!(!has_bitstream(&home));
}

#[test]
fn a_mistyped_name_gets_the_nearest_and_writes_nothing() {
    let home = Home::with(&BUILD_TOOLS);
    home.run("build simon leters")
        .fails(2, &["did you mean `letters`?"]);
    home.run("build simon --board cuio")
        .fails(2, &["did you mean `cu-io`?"]);
    assert!(!home.path("out").exists());
}

#[test]
fn a_clock_that_cannot_serve_a_driver_is_refused() {
    let home = Home::with(&[]);
    let board = include_str!("../../../constraints/cu.toml");
    fs::write(
        home.path("slow.toml"),
        board.replace("100_000_000", "4_000_000"),
    )
    .unwrap();
    home.run("verilog simon --board slow.toml")
        .fails(1, &["cannot run on slow"]);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let home = Home::with(&BUILD_TOOLS);
    fs::write(home.path("file"), "").unwrap();
    home.run("build simon --out file")
        .fails(1, &["cannot write to file/cu-io/simon"]);
    home.run_with(BUILD, &[("ICECADE_CACHE", "file")])
        .fails(1, &["ICECADE_CACHE"]);
}
