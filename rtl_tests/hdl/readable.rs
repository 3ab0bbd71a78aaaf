//! The Verilog of the built-in designs is fit to read, and to take to another tool.

use std::fs;

use crate::flow::board::Board;
use crate::flow::build;
use crate::flow::tools::Tool;
use crate::hdl::emit;
use crate::prelude::*;
use crate::rtl_tests::designs;

const MOST_MODULES_IN_LETTERS: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Waiting,
    Counting,
    /// The Verilog must leave it out.
    Never,
}

const TOP: u64 = 9;

#[derive(LogicBlock, Default)]
struct Counter {
    clock: Signal<In, Clock>,
    start: Signal<In, bool>,
    spare: Signal<In, bool>,
    done: Signal<Out, bool>,
    phase: DFF<Phase>,
    count: DFF<Bits<4>>,
}

impl Logic for Counter {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, count);
        self.done.next = self.count.q.val() == TOP;
        match self.phase.q.val() {
            Phase::Waiting if self.start.val() => self.phase.d.next = Phase::Counting,
            Phase::Counting => self.count.d.next = self.count.q.val() + 1,
            _ => {}
        }
    }
}

#[test]
fn a_small_block_reads_as_if_written_by_hand() {
    let expected = "\
// Counter, from src/../rtl_tests/hdl/readable.rs:36
module top (
    input  wire clock,
    input  wire start,
    input  wire spare,
    output wire done
);
    localparam [1:0] Phase_Counting = 2'd1;
    localparam [1:0] Phase_Waiting = 2'd0;
    localparam [3:0] TOP = 4'd9;

    reg [1:0] phase;
    reg [3:0] count;

    assign done = count == TOP;

    initial phase = Phase_Waiting;
    always @(posedge clock) begin
        if (phase == Phase_Waiting && start) phase <= Phase_Counting;
    end

    initial count = 4'd0;
    always @(posedge clock) begin
        if (phase == Phase_Counting) count <= count + 4'd1;
    end

    wire unused = &{1'b0, spare};
endmodule
";
    assert_eq!(emit(&mut Counter::default(), "top").unwrap(), expected);
}

#[test]
fn letters_has_one_module_for_each_distinct_block() {
    let verilog = designs::mounted("letters", &Board::load("cu-io").unwrap())
        .verilog()
        .unwrap();
    let lines: Vec<&str> = verilog.lines().collect();
    // These come from the board file, and from no block.
    let is_boards = |line: &str| {
        ["top", "global_buffer", "two_way_pad", "console_and_drivers"]
            .iter()
            .any(|name| line.starts_with(&format!("module {name} ")))
    };
    let heads = lines
        .windows(2)
        .filter(|pair| pair[1].starts_with("module ") && !is_boards(pair[1]));
    let comments: Vec<&str> = heads.map(|pair| pair[0]).collect();
    assert!(
        comments.len() < MOST_MODULES_IN_LETTERS,
        "{} modules and `top`",
        comments.len()
    );
    assert!(
        comments
            .iter()
            .all(|comment| comment.contains("src/") && comment.contains(".rs:")),
        "{comments:?}"
    );
    assert!(!verilog.contains('$') && !verilog.contains("lint_off"));
}

#[test]
#[ignore = "needs Verilator and iverilog"]
fn every_design_is_plain_verilog_2001_with_no_warning() {
    let folder = tempfile::tempdir().unwrap();
    let (verilator, icarus) = (
        Tool::Verilator.find().unwrap(),
        Tool::Iverilog.find().unwrap(),
    );
    let lint = |path: &std::path::Path| {
        fs::copy(path, folder.path().join("design.v")).unwrap();
        let flags = "--lint-only -Wall -Wno-DECLFILENAME --default-language 1364-2001 design.v";
        verilator
            .run(flags.split(' '), folder.path(), "verilator.log")
            .unwrap();
        let warnings = icarus.run(
            "-g2001 -Wall -Wno-sensitivity-entire-array -t null design.v".split(' '),
            folder.path(),
            "icarus.log",
        );
        assert_eq!(warnings.unwrap(), "", "{}", path.display());
    };
    for design in designs::all() {
        lint(&crate::assembly::game::game_source(&design, folder.path()).unwrap());
        lint(
            &build::sources(
                &designs::mounted(design.name(), &Board::load("cu-io").unwrap()),
                folder.path(),
            )
            .unwrap()[0],
        );
    }
    for board in Board::built_in().unwrap() {
        lint(&build::sources(&designs::mounted("simon", &board), folder.path()).unwrap()[0]);
    }
}
