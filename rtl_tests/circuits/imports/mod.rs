//! Blocks that are written in Verilog.

use super::answers::built;
use super::engines::{assert_engines_agree, random_script};
use super::{circuit, mounted, named, run, run_on};
use crate::hdl::try_out;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;
use crate::sim::pins::Source;
use crate::testing::{Bench, netlist_tests};

#[verilog("scrambler.v", "widths.vh", module = "scrambler", START = 2)]
struct Scrambler {
    clk: Signal<In, Clock>,
    rst_n: Signal<In, Bit>,
    state: Signal<Out, Bits<8>>,
}

#[test]
#[ignore = "needs yosys"]
fn a_module_runs_in_a_bench_with_its_parameter_and_its_reset() {
    let mut scrambler = Bench::new(Scrambler::default(), |it| &mut it.clk);
    scrambler.rst_n.next = true;
    for state in [2, 1, 0xB8, 0x5C] {
        assert_eq!(scrambler.state.val(), state);
        scrambler.step();
    }
    scrambler.rst_n.next = false;
    scrambler.settle();
    assert_eq!(scrambler.state.val(), 2);
}

#[verilog("calculator.v", "scrambler.v", "widths.vh", module = "calculator", WIDTH = W, NAME = "Ice")]
struct Calculator<const W: usize> {
    clk: Signal<In, Clock>,
    rst_n: Signal<In, Bit>,
    given: Signal<In, Bits<W>>,
    result: Signal<Out, Bits<W>>,
}

#[derive(LogicBlock, Default)]
struct Desk {
    clock: Signal<In, Clock>,
    given: Signal<In, Bits<8>>,
    shown: Reg<Bits<8>, Out>,
    narrow: Calculator<5>,
    wide: Calculator<8>,
}

#[kernel]
impl Logic for Desk {
    fn update(&mut self) {
        self.narrow.rst_n.next = true;
        self.wide.rst_n.next = true;
        self.narrow.given.next = self.shown.val()[0..5];
        self.wide.given.next = self.given.val() ^ self.shown.val();
        self.shown.next += self.wide.result.val() + self.narrow.result.val() as Bits<8>;
    }
}

#[test]
#[ignore = "needs yosys"]
fn modules_run_among_kernels() {
    let mut desk = Bench::new(Desk::default(), |it| &mut it.clock);
    let shown = (0..3000).map(|cycle| {
        desk.given.next = bits(cycle * 37 % 256);
        desk.step();
        desk.shown.val().to_u64()
    });
    assert!(std::collections::BTreeSet::from_iter(shown).len() > 200);
}

netlist_tests!(
    a_module_runs_in_a_bench_with_its_parameter_and_its_reset,
    modules_run_among_kernels
);

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn the_engines_agree_on_a_module_and_the_build_gets_its_text() {
    let desk = named(Desk::default);
    let board = super::ultra_plus::BOARD;
    assert_engines_agree(&desk, board, &random_script(&[("given", 256)]));
    let design = mounted(&desk, board);
    assert_eq!(
        design
            .verilog()
            .unwrap()
            .matches(include_str!("calculator.v"))
            .count(),
        1
    );
    let netlist = crate::hdl::netlist::Netlist::of(&design.circuit).unwrap();
    assert!(netlist.find("wide.calculator.source.state").is_some());
}

#[verilog("loose_ends.v", module = "loose_ends")]
struct LooseEnds {
    clk: Signal<In, Clock>,
    given: Signal<In, Bits<8>>,
    result: Signal<Out, Bits<8>>,
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn the_chip_ties_each_loose_end_as_the_simulator_does_and_no_macro_reaches_another_block() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, given: Signal<In, Bits<8>>, shown: Signal<Out, Bits<8>>,
        first: Scrambler, second: LooseEnds,
    } {
        self.first.rst_n.next = true;
        self.second.given.next = self.given.val() ^ self.first.state.val();
        self.shown.next = self.second.result.val();
    });
    let (board, script) = (super::ultra_plus::BOARD, random_script(&[("given", 256)]));
    let [simulated, on_the_chip] = [Source::Netlist, Source::Bitstream]
        .map(|source| run_on(source, &circuit, board, &script).unwrap());
    assert_eq!(simulated, on_the_chip);
    // A memory whose address is a register is still a block RAM.
    assert!(built(&circuit, board).unwrap().brams >= 1);
}

#[test]
#[ignore = "needs yosys"]
fn two_modules_of_one_name_are_refused() {
    #[verilog("namesake.v", module = "scrambler")]
    struct Namesake {
        b: Signal<Out, Bit>,
    }

    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, lamp_red: Signal<Out, Bit>, first: Scrambler, second: Namesake,
    } {
        self.first.rst_n.next = true;
        self.lamp_red.next = self.second.b.val();
    });
    assert_refused(
        run(&circuit, "cu", ""),
        &["scrambler.v and namesake.v both have a module `scrambler`"],
    );
}

#[verilog("odd_ones.v", module = "table_cell")]
struct TableCell {
    pair: Signal<In, Bits<2>>,
    lamp_red: Signal<Out, Bit>,
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn a_module_with_a_primitive_builds_and_only_its_bitstream_runs() {
    let (circuit, board) = (
        named(TableCell::default),
        "lamp_red = { ball = 99 }\n[extra]\npair = [1, 2]",
    );
    let script =
        "set pair 2\nstep\nexpect port lamp_red 1\nset pair 3\nstep\nexpect port lamp_red 0";
    assert!(built(&circuit, board).unwrap().cells > 0);
    run_on(Source::Bitstream, &circuit, board, script).unwrap();
    assert_refused(
        run(&circuit, board, script),
        &["SB_LUT4", "--engine bitstream"],
    );
    assert_refused(
        run_on(Source::Verilog, &circuit, board, script),
        &["SB_LUT4"],
    );
}

macro_rules! assert_not_taken {
    (($($arguments:tt)*) { $($fields:tt)* }, $($words:literal),*) => {{
        #[verilog($($arguments)*)]
        struct Sample { $($fields)* }
        assert_refused(try_out(&mut Sample::default()), &[$($words),*]);
    }};
}

#[test]
#[ignore = "needs yosys"]
fn a_port_that_differs_is_refused_with_both_its_forms() {
    assert_not_taken!(
        ("scrambler.v", "widths.vh", module = "scrambler") { clk: Signal<In, Clock>, rst_n: Signal<In, Bit>, state: Signal<Out, Bits<7>> },
        "the field `state` is an output of 7 bits", "the port `state` of the module `scrambler` is an output of 8 bits"
    );
    assert_not_taken!(
        ("scrambler.v", "widths.vh", module = "scrambler") { clk: Signal<In, Clock>, reset: Signal<In, Bit> },
        "the field `reset` is no port", "rst_n"
    );
    assert_not_taken!(
        ("scrambler.v", "widths.vh", module = "scrambler") { clk: Signal<In, Clock> },
        "add `rst_n: Signal<In, Bit>`"
    );
    assert_not_taken!(
        ("scrambler.v", "widths.vh", module = "scrambler") { clk: Signal<In, Bit>, rst_n: Signal<In, Bit> },
        "write `clk: Signal<In, Clock>`"
    );
}

#[test]
#[ignore = "needs yosys"]
fn verilog_that_cannot_be_simulated_exactly_is_refused() {
    assert_not_taken!(("odd_ones.v", module = "latch") { a: Signal<In, Bit> }, "odd_ones.v:6", "`b` is a latch");
    assert_not_taken!(("odd_ones.v", module = "ripple") { a: Signal<In, Clock> }, "the clock `half` is no input");
    assert_not_taken!(("odd_ones.v", module = "lonely") { a: Signal<In, Bit> }, "missing", "name that module's file");
    assert_not_taken!(("odd_ones.v", module = "loop") { a: Signal<In, Bit> }, "has a loop");
    assert_not_taken!(("odd_ones.v", module = "dispute") { a: Signal<In, Bit> }, "`b` has two drivers");
    assert_not_taken!(("odd_ones.v", module = "reader", FILE = concat!(env!("CARGO_MANIFEST_DIR"), "/rtl_tests/circuits/imports/word.hex")) { a: Signal<In, Bit> }, "word.hex, which icecade cannot follow");
    assert_not_taken!(("odd_ones.v", module = "lath") { a: Signal<In, Bit> }, "no such module", "latch");
    assert_not_taken!(("scrambler.v", module = "scrambler") { a: Signal<In, Bit> }, "widths.vh", "name that file");
    assert_not_taken!(("scrambler.v", "widths.vh", module = "scrambler", STRAT = 3) { a: Signal<In, Bit> }, "STRAT");
}
