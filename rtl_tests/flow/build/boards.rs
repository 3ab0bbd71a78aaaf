//! Each built-in board takes the designs that its file names.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::{cu_boards, run};
use crate::flow::board::Board;
use crate::flow::build::job;
use crate::flow::quartus;
use crate::flow::side_by_side::side_by_side;
use crate::flow::tools::Tool;
use crate::rtl_tests::designs;

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack, and takes minutes"]
fn every_other_ice40_board_builds_the_designs_that_it_names() {
    let mut boards = Board::built_in().unwrap();
    // The Cu's builds are those of the budgets.
    boards.retain(|board| {
        board.chip.is_ice40() && cu_boards().iter().all(|cu| cu.name != board.name)
    });
    let builds: Vec<_> = (boards.iter())
        .flat_map(|board| board.designs.iter().map(move |game| (game, board)))
        .collect();
    let complaints = side_by_side(&builds, |(game, board)| {
        let outcome = job(&designs::mounted(game, board)).and_then(|job| run(&job));
        outcome
            .err()
            .map(|error| format!("{game} on {}: {error:#}", board.name))
    });
    let complaints: Vec<String> = complaints.into_iter().flatten().collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
#[ignore = "needs yosys and nextpnr-ice40"]
fn a_design_that_does_not_fit_says_what_to_leave_out() {
    let mut board = Board::load("go-board").unwrap();
    board.chip = Board::load("lp384").unwrap().chip;
    let error = run(&job(&designs::mounted("simon", &board)).unwrap())
        .err()
        .unwrap()
        .to_string();
    assert!(
        error.contains("does not fit") && error.contains("the costliest first: `vga`, `digits`"),
        "{error}"
    );
}

#[test]
fn the_manual_says_which_design_fits_which_board() {
    let page = include_str!("../../../docs/boards.md");
    let all: Vec<_> = designs::all().iter().map(|design| design.name()).collect();
    for board in Board::built_in().unwrap() {
        let row = page
            .lines()
            .find(|line| line.starts_with(&format!("| `{}` |", board.name)));
        let fits = match board.designs == all {
            true => "all".into(),
            false => format!("`{}`", board.designs.join("`, `")),
        };
        assert!(
            row.is_some_and(|row| row.ends_with(&format!("| {fits} |"))),
            "{}: {fits}",
            board.name
        );
        assert!(
            board
                .designs
                .iter()
                .all(|game| all.contains(&game.as_str()))
        );
    }
}

#[test]
#[ignore = "needs yosys, and takes a minute"]
fn the_quartus_project_synthesizes_and_locates_every_port_once() {
    let board = Board::load("de1-soc").unwrap();
    // The arcade holds the circuits of all the others.
    let files = quartus::project(&designs::mounted("arcade", &board)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in &files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    // As Quartus does, yosys defines only the macros that the project sets.
    let macros = files[2]
        .1
        .lines()
        .filter_map(|line| line.split_once("VERILOG_MACRO "));
    let macros: String = macros
        .map(|(_, set)| format!("-D{} ", set.trim_matches('"')))
        .collect();
    assert_eq!(macros, "-DSYNTHESIS=1 ");
    let script = format!(
        "read_verilog -nosynthesis {macros}arcade.v; hierarchy -top {0}; proc; memory_collect; flatten; check -assert; opt_clean -purge; \
         synth_intel_alm -family cyclonev -top {0}; write_json netlist.json",
        quartus::ENTITY
    );
    let yosys = Tool::Yosys.find().unwrap();
    yosys.run(["-p", &script], folder.path(), "log").unwrap();
    let netlist: Value =
        serde_json::from_slice(&fs::read(folder.path().join("netlist.json")).unwrap()).unwrap();
    let module = &netlist["modules"][quartus::ENTITY];
    let cells = module["cells"].as_object().unwrap().values();
    assert!(cells.filter(|cell| cell["type"] == "MISTRAL_FF").count() > 500);

    let mut wires = BTreeSet::new();
    for (name, port) in module["ports"].as_object().unwrap() {
        match port["bits"].as_array().unwrap().len() {
            1 if name != "GPIO_0" => wires.extend([name.clone()]),
            width => wires.extend((0..width).map(|bit| format!("{name}[{bit}]"))),
        }
    }
    let settings = &files[2].1;
    for assignment in ["set_location_assignment", "IO_STANDARD"] {
        let lines = settings.lines().filter(|line| line.contains(assignment));
        let mut targets: Vec<_> = lines.map(|line| line.rsplit(' ').next().unwrap()).collect();
        targets.sort_unstable();
        assert_eq!(targets, wires.iter().collect::<Vec<_>>());
    }
    for line in [
        "PIN_Y16 -to KEY[3]",
        "PIN_AE12 -to SW[9]",
        "PIN_AA25 -to HEX5[6]",
        "DEVICE 5CSEMA5F31C6",
    ] {
        assert!(settings.contains(line), "{line}");
    }
    assert!(files[0].1.contains(".button_left(KEY[3])"));
}
