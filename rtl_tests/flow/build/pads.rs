//! The pads, as they are in the unpacked bitstream. A wrongly written open-drain pad synthesizes
//! to a pin that is stuck low, and no tool complains.

use std::fs;

use super::run;
use crate::flow::board::Board;
use crate::flow::build::job;
use crate::flow::build::pipeline::BITSTREAM;
use crate::flow::tools::Tool;
use crate::peripherals::kit::pin::{Direction, Pin};
use crate::rtl_tests::designs;

/// The bitstream as Verilog, with the board's names for its ports.
fn unpacked(game: &str, board: &Board) -> String {
    let products = run(&job(&designs::mounted(game, board)).unwrap()).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::write(folder.join(BITSTREAM), products.bitstream).unwrap();
    let names: String = board
        .pins
        .iter()
        .map(|pin| format!("set_io {} {}\n", pin.port, pin.ball))
        .collect();
    fs::write(folder.join("names.pcf"), names).unwrap();
    Tool::Iceunpack
        .find()
        .unwrap()
        .run([BITSTREAM, "top.asc"], folder, "unpack.log")
        .unwrap();
    let arguments = ["-s", "-d", board.chip.package, "-p", "names.pcf", "top.asc"];
    Tool::IceboxVlog
        .find()
        .unwrap()
        .run(arguments, folder, "chip.v")
        .unwrap()
}

/// The right side of the assignment to `wire`, without comments.
fn driver(netlist: &str, wire: &str) -> Option<String> {
    let assigns = |line: &str| {
        let (target, value) = line.split_once("assign ")?.1.split_once(" = ")?;
        let value = value.rsplit("*/").next()?.trim().trim_end_matches(';');
        (target.trim() == wire).then(|| value.to_string())
    };
    netlist.lines().find_map(assigns)
}

/// The level of a wire that never changes.
fn constant(netlist: &str, wire: &str) -> Option<bool> {
    match wire {
        "0" | "1'b0" => Some(false),
        "1" | "1'b1" => Some(true),
        _ => constant(netlist, &driver(netlist, wire)?),
    }
}

fn assert_open_drain(netlist: &str, Pin { port, .. }: &Pin) {
    let pad = driver(netlist, port).unwrap_or_else(|| panic!("nothing ever pulls {port} low"));
    let [enable, "?", level, ":", "1'bz"] = pad.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{port} is never released: {pad}");
    };
    assert_eq!(constant(netlist, enable), None, "{port} is stuck: {pad}");
    assert_eq!(
        constant(netlist, level),
        Some(false),
        "{port} may be driven high: {pad}"
    );
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and IceStorm"]
fn open_drain_pins_are_pulled_low_or_released() {
    let board = Board::load("cu-io").unwrap();
    let netlist = unpacked("arcade", &board);
    let open_drain: Vec<_> = board
        .pins
        .iter()
        .filter(|pin| pin.direction() == Direction::Both)
        .collect();
    // Five buttons, thirteen switches, the LCD's two lines and the potentiometer.
    assert_eq!(open_drain.len(), 21);
    for pin in open_drain {
        assert_open_drain(&netlist, pin);
    }
    for pin in board
        .pins
        .iter()
        .filter(|pin| pin.direction() == Direction::In)
    {
        assert_eq!(
            driver(&netlist, &pin.port),
            None,
            "the input {} is driven",
            pin.port
        );
    }
}
