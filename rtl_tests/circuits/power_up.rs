//! A circuit gets its first edge only when block RAM and the PLL are ready.

use super::engines::assert_engines_agree;
use super::{circuit, load, mounted, named, run, run_on};
use crate::flow::build;
use crate::flow::payload::Payload;
use crate::flow::verilog::Hold;
use crate::hdl::circuit::Circuit;
use crate::peripherals::kit::levels::Levels;
use crate::prelude::*;
use crate::sim::engine::Engine;
use crate::sim::pins::{Chip, PinEngine, Setup, Silicon, Source};

const WORD: u64 = 0b1011;

/// Keeps the word that it fetches in its first cycle, and shows it once it has counted to three.
#[derive(LogicBlock, SmartDefault)]
struct FirstFetch {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<4>>,
    #[default(Rom::new((0..256).map(|address| bits((address * 7 + address / 5 + WORD) % 16))))]
    rom: Rom<Bits<4>, 8>,
    address: DFF<Bits<8>>,
    kept: DFF<Bits<4>>,
}

impl Logic for FirstFetch {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, address, kept);
        clock!(self, clock, rom);
        let address = self.address.q.val();
        self.rom.address.next = address;
        if address != 255 {
            self.address.d.next = address + 1;
        }
        if address == 1 {
            self.kept.d.next = self.rom.data.val();
        }
        self.led.next = if address >= 3 {
            self.kept.q.val()
        } else {
            0.into()
        };
    }
}

pub(super) fn first_fetch() -> Circuit {
    named(FirstFetch::default)
}

fn counter() -> Circuit {
    circuit!(|self| { clock: Signal<In, Clock>, led: Signal<Out, Bits<4>>, count: DFF<Bits<4>> } {
        dff_setup!(self, clock, count);
        self.count.d.next = self.count.q.val() + 1;
        self.led.next = self.count.q.val();
    })
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn the_first_fetch_gets_its_word_in_the_same_cycle_on_every_kind_of_clock() {
    let script = format!("step 2\nexpect port led 0\nstep\nexpect port led {WORD}\nshow");
    for board in ["icestick", "cu", "icebreaker", "upduino"] {
        assert_engines_agree(&first_fetch(), board, &script);
    }
}

/// Counts the falling edges twice: in a register of its own, and in a part that takes them for rising ones.
#[derive(LogicBlock, SmartDefault)]
struct FallingEdges {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<4>>,
    count: DFF<Bits<2>>,
    #[default(Divider::new(3))]
    third: Divider,
}

impl Logic for FallingEdges {
    #[kernel]
    fn update(&mut self) {
        self.count.clock.next = !self.clock.val();
        self.count.d.next = self.count.q.val() + 1;
        self.third.clock.next = !self.clock.val();
        self.third.run.next = true;
        self.led.next =
            bit_cast::<4, 2>(self.count.q.val()).replace_bit(3, self.third.strobe.val());
    }
}

/// Its ROM answers on the falling edge, to the address that the rising one has just made.
#[derive(LogicBlock, SmartDefault)]
struct FallingRom {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<4>>,
    address: DFF<Bits<8>>,
    #[default(Rom::new((0..256).map(|address| bits((address * 7 + address / 5) % 16))))]
    rom: Rom<Bits<4>, 8>,
}

impl Logic for FallingRom {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, address);
        self.address.d.next = self.address.q.val() + 1;
        self.rom.clock.next = !self.clock.val();
        self.rom.address.next = self.address.q.val();
        self.led.next = self.rom.data.val();
    }
}

#[track_caller]
fn assert_led_in_each_cycle(circuit: &Circuit, boards: &[&str], values: [u64; 4]) {
    let script = values
        .map(|value| format!("expect port led {value}\nstep\n"))
        .concat();
    for board in boards {
        run(circuit, board, &script).unwrap();
        for source in [
            Source::TracedNetlist,
            Source::Verilog,
            Source::TracedVerilog,
            Source::Bitstream,
        ] {
            let outcome = run_on(source, circuit, board, &script);
            outcome.unwrap_or_else(|fault| panic!("{board}, {source:?}: {fault:#}"));
        }
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn neither_power_up_nor_the_end_of_the_hold_is_a_falling_edge() {
    assert_led_in_each_cycle(
        &named(FallingEdges::default),
        &["cu", "icebreaker"],
        [0, 1, 2, 11],
    );
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn block_ram_answers_on_a_falling_edge_on_each_die() {
    let boards = ["icestick", "cu", "icebreaker"];
    assert_led_in_each_cycle(&named(FallingRom::default), &boards, [0, 7, 14, 5]);
}

/// `led` after so many cycles from power-up, on Verilator's two engines, with the clock let through from the start.
fn without_the_hold(circuit: &Circuit, board: &str, cycles: u64) -> [u64; 2] {
    let design = mounted(circuit, board);
    let board = design.board.clone();
    let mut job = build::job(&design).unwrap();
    assert!(Hold::is_in(&job.verilog));
    job.verilog = job
        .verilog
        .replace("free_clock && hold_is_over", "free_clock");
    let bitstream = job.run(&|_| Ok(())).unwrap().bitstream;
    let mut direct = board.clone();
    direct.clock.oscillator_hz = direct.clock.hz;
    [
        Chip::of_verilog(&job.verilog, &direct, false, "a hasty chip"),
        Chip::of_bitstream(&bitstream, &board, "a hasty chip"),
    ]
    .map(|chip| {
        let mut engine =
            PinEngine::power_up(Box::new(chip.unwrap()), &board, &Setup::default(), None).unwrap();
        engine.step(cycles).unwrap();
        let ports = engine.show().unwrap().ports.unwrap();
        ports.into_iter().next().unwrap().1
    })
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40, icestorm and Verilator"]
fn without_the_hold_block_ram_reads_zero_and_the_pll_loses_pulses() {
    assert_eq!(without_the_hold(&first_fetch(), "icestick", 12), [0, 0]);
    for count in without_the_hold(&counter(), "icebreaker", 12) {
        assert!((1..12).contains(&count), "{count}");
    }
}

#[test]
fn a_circuit_is_held_only_where_it_has_something_to_wait_for() {
    let is_held = |design: &dyn Payload, board: &str| {
        let design = design.mount(load(board).unwrap()).unwrap();
        Hold::is_in(&design.verilog().unwrap())
    };
    for (board, has_block_ram, has_pll) in [
        ("cu-io", true, false),
        ("icebreaker", true, true),
        ("upduino", true, false),
        ("lp384", false, false),
        ("de1-soc", false, false),
    ] {
        assert_eq!(is_held(&counter(), board), has_pll, "{board}");
        assert_eq!(is_held(&first_fetch(), board), has_block_ram, "{board}");
        let game = crate::games::simon();
        assert_eq!(is_held(&game, board), has_block_ram, "{board}");
    }
    assert!(is_held(&crate::selftest::SelfTest, "icestick"));

    // yosys may make block RAM of a long `match`.
    let long_match = circuit!(|self| {
        clock: Signal<In, Clock>,
        switch: Signal<In, Bits<8>>,
        led: Signal<Out, Bits<24>>,
        word: DFF<Bits<24>>,
    } {
        dff_setup!(self, clock, word);
        self.word.d.next = match self.switch.val().index() {
            1 | 3 | 21 => 7.into(),
            5 | 8 | 13 => 9.into(),
            _ => 0.into(),
        };
        self.led.next = self.word.q.val();
    });
    assert!(is_held(&long_match, "cu-io"));
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn the_held_clock_is_timed_at_its_rate_on_a_global_net() {
    let circuit = first_fetch();
    let design = mounted(&circuit, "cu");
    let products = build::job(&design).unwrap().run(&|_| Ok(())).unwrap();
    let log = std::fs::read_to_string(products.folder.join("nextpnr.log")).unwrap();
    let is_timed =
        |line: &str| line.contains("'console_clock'") && line.contains("PASS at 25.00 MHz");
    assert!(log.lines().any(is_timed), "{log}");
    // nextpnr promotes a clock that has no global buffer yet.
    assert!(!log.contains("promoting console_clock"));
}

#[test]
#[ignore = "needs Verilator"]
fn meanwhile_the_serial_line_is_idle_and_a_shared_pin_is_let_go() {
    let circuit = circuit!(|self| {
        clock: Signal<In, Clock>, uart_tx: Signal<Out, Bit>, pmod1a_0_enable: Signal<Out, Bit>, started: DFF<Bit>
    } {
        dff_setup!(self, clock, started);
        self.started.d.next = true;
        self.uart_tx.next = self.started.q.val();
        self.pmod1a_0_enable.next = !self.started.q.val();
    });
    let design = mounted(&circuit, "icebreaker");
    let board = design.board.clone();
    let [line, shared] =
        ["uart_tx", "pmod1a_0"].map(|port| Levels::of_pins(&board.pins, |pin| pin.port == port));
    let verilog = design.verilog().unwrap();
    let mut chip = Chip::of_verilog(&verilog, &board, false, "a held chip").unwrap();
    let mut states = Vec::new();
    for _ in 0..3 {
        states.push((chip.high().has(line), chip.driven().has(shared)));
        chip.run(Levels::default(), 1_000_000).unwrap();
    }
    // In the hold, in the circuit's first cycle, and after it.
    assert_eq!(states, [(true, false), (false, true), (true, false)]);
}
