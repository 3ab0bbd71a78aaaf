//! What a build says in the names of the Rust, and builds that only change a memory's contents.

use anyhow::Result;

use super::engines::assert_engines_agree;
use super::{load, named};
use crate::flow::board::Board;
use crate::flow::build::{self, Report, Stage};
use crate::flow::payload::Payload;
use crate::hdl::circuit::Circuit;
use crate::prelude::*;
use crate::rtl_tests::parts::assert_refused;

fn built_on(circuit: &Circuit, board: Board, on_stage: &dyn Fn(Stage)) -> Result<Report> {
    let (out, mount) = (tempfile::tempdir()?, || circuit.mount(board.clone()));
    build::build("sample", &board.name, out.path(), &mount, on_stage)
}

pub(super) fn built(circuit: &Circuit, board: &str) -> Result<Report> {
    built_on(circuit, load(board)?, &|_| {})
}

/// Its three sums in a row are slow.
#[derive(LogicBlock, Default)]
struct Mixer {
    clock: Signal<In, Clock>,
    state: Reg<Bits<32>, Out>,
}

#[kernel]
impl Logic for Mixer {
    fn update(&mut self) {
        let state = self.state.val();
        let first = state + cat!(state[0..9], state[9..32]) + 1;
        let second = first - cat!(first[0..31], first[31]);
        self.state.next = second + cat!(second[0..30], second[30..32]);
    }
}

#[derive(LogicBlock, Default)]
struct Dice<const N: usize> {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<5>>,
    mixer: Mixer,
    faces: Ram<Bits<5>, N>,
}

#[kernel]
impl<const N: usize> Logic for Dice<N> {
    fn update(&mut self) {
        let state = self.mixer.state.val();
        self.faces
            .write_if(state[0], state as Bits<N>, state[27..32]);
        self.faces.read_address.next = (state >> 8) as Bits<N>;
        self.led.next = self.faces.read_data.val();
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icestorm"]
fn a_report_has_each_blocks_share_and_the_slowest_path() {
    let report = built(&named(Dice::<8>::default), "icestick").unwrap();
    let share = |path: &str| {
        report
            .blocks
            .0
            .iter()
            .find(|block| block.path == path)
            .unwrap()
            .share
    };
    assert_eq!(
        (share("faces").brams, share("mixer").brams, share("").brams),
        (1, 0, 1)
    );
    assert!(
        (96..share("").cells).contains(&share("mixer").cells),
        "{}",
        report.blocks
    );
    let outermost = report
        .blocks
        .0
        .iter()
        .filter(|it| it.kind.is_empty() || it.path.is_empty());
    assert_eq!(
        outermost.map(|block| block.share.cells).sum::<i32>() as u32,
        report.cells
    );

    let stops = &report.critical_path.0;
    let mut signals = Vec::from_iter(stops.iter().map(|stop| stop.signal.as_str()));
    signals.dedup();
    assert_eq!(
        signals,
        [
            "mixer.state",
            "mixer.first",
            "mixer.second",
            "mixer.state.next",
            "mixer.state"
        ]
    );
    let line = stops[1].line.unwrap() as usize;
    assert!(
        include_str!("answers.rs")
            .lines()
            .nth(line - 1)
            .unwrap()
            .contains("let first")
    );
    let period_ns = stops.last().unwrap().ns.unwrap();
    assert!(
        (period_ns - 1000.0 / report.fmax_mhz).abs() < 0.2,
        "{report}\n{}",
        report.critical_path
    );
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icestorm"]
fn a_design_that_is_too_slow_or_too_large_says_why_unasked() {
    let board = load("icestick").unwrap().with_clock(96_000_000).unwrap();
    assert_refused(
        built_on(&named(Dice::<8>::default), board, &|_| {}),
        &["misses timing", "the slowest path", "mixer.second"],
    );
    assert_refused(
        built(&named(Dice::<14>::default), "icestick"),
        &["cells  RAMs", "20    faces: Ram"],
    );
}

/// Shows its memories word by word. Each has another shape in block RAM.
#[derive(LogicBlock, Default)]
struct Reader {
    clock: Signal<In, Clock>,
    led: Reg<Bits<5>, Out>,
    address: Reg<Bits<11>>,
    narrow: Rom<Bits<2>, 11>,
    wide: Ram<Bits<5>, 9>,
}

#[kernel]
impl Logic for Reader {
    fn update(&mut self) {
        self.address.next += 1;
        self.narrow.address.next = self.address.val();
        self.wide.read_address.next = self.address.val()[0..9];
        self.wide
            .write_if(self.address.val() == 2000, 7, self.led.val());
        self.led.next = cat!(self.led.val()[0..4], self.led.val()[4])
            + self.wide.read_data.val()
            + self.narrow.data.val() as Bits<5>;
    }
}

fn reader(seed: u64) -> Circuit {
    named(move || Reader {
        narrow: Rom::new((0..2048).map(|place| bits(place * place * seed / 7 % 4))),
        wide: Ram::new((0..300).map(|place| bits((place + seed) * place / 3 % 32))),
        ..Reader::default()
    })
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn new_contents_are_only_packed_and_reach_the_chip() {
    let script = "step 97\nshow\n".repeat(50);
    let first = assert_engines_agree(&reader(1), "icestick", &script);
    let only_packs = |stage| assert_eq!(stage, Stage::Pack);
    built_on(&reader(2), load("icestick").unwrap(), &only_packs).unwrap();
    assert_ne!(assert_engines_agree(&reader(2), "icestick", &script), first);
}

#[test]
fn a_sum_lies_on_the_way_even_if_only_its_low_bits_go_on() {
    let circuit = super::circuit!(|self| {
        clock: Signal<In, Clock>, count: Reg<Bits<16>>, led: Reg<Bits<4>, Out>,
    } {
        let sum = self.count.val() + 3;
        self.count.next += 1;
        self.led.next = sum[0..4] ^ sum[8..12];
    });
    let design = super::mounted(&circuit, "cu-io");
    let netlist = crate::hdl::netlist::Netlist::outline_of(&design.circuit).unwrap();
    let between = netlist.signals_between("count", "led");
    assert_eq!(between[0].name, "sum");
    assert!(!netlist.are_apart("sum", "led") && netlist.are_apart("sum", "count"));
}

#[test]
fn a_part_that_the_circuit_does_not_meet_makes_no_demand_on_its_clock() {
    let too_slow_for_vga = load("cu-io").unwrap().with_clock(12_500_000).unwrap();
    let mounted = named(Dice::<8>::default).mount(too_slow_for_vga).unwrap();
    assert_eq!(mounted.board.clock.hz, 12_500_000);
}
