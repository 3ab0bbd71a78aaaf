//! A part's `default` is right on the board that it is made for, or it is refused.

use anyhow::Result;

use super::assert_refused;
use crate::flow::board::Board;
use crate::flow::payload::Payload;
use crate::hdl::Printer;
use crate::hdl::circuit::{Circuit, Constructor};
use crate::prelude::*;
use crate::testing::{Bench, verilog};

fn printed<A>(constructor: impl Constructor<A>, clock_hz: u32) -> Result<String> {
    let mut printer = Printer::default();
    Circuit::new("part", constructor)?.print(clock_hz, &mut printer)?;
    Ok(printer.finish())
}

#[track_caller]
fn follows_the_board<B: Block + Default + 'static>(new: fn(u32) -> B) {
    let [slow, fast] = [12_000_000, 48_000_000].map(|clock_hz| {
        let by_default = printed(B::default, clock_hz).unwrap();
        assert_eq!(by_default, printed(new, clock_hz).unwrap());
        let beside_the_rate = printed(|_: u32| B::default(), clock_hz).unwrap();
        assert_eq!(by_default, beside_the_rate);
        by_default
    });
    assert_ne!(slow, fast);
    assert_eq!(verilog(B::default()), verilog(new(25_000_000)));
}

#[test]
fn a_default_is_for_the_boards_clock_and_else_for_25_mhz() {
    follows_the_board(UartTx::new);
    follows_the_board(UartRx::new);
    follows_the_board(Debouncer::new);
    follows_the_board(DigitScanner::<4>::new);
}

#[derive(LogicBlock, Default)]
struct Talker {
    clock: Signal<In, Clock>,
    uart_tx: Signal<Out, Bit>,
    sender: UartTx,
}

impl Logic for Talker {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, sender);
        self.sender.send.next = true;
        self.sender.data.next = 0x55.into();
        self.uart_tx.next = self.sender.line.val();
    }
}

#[test]
fn a_derived_default_sends_a_bit_in_104_cycles_on_the_icestick() {
    let clock_hz = Board::load("icestick").unwrap().clock.hz;
    let circuit = Circuit::new("talker", Talker::default).unwrap();
    let mut talker = circuit.power_up(clock_hz).unwrap();
    let changes = (1..600).filter(|_| {
        let before = talker.get(0);
        talker.edge(true).unwrap();
        talker.edge(false).unwrap();
        talker.get(0) != before
    });
    assert_eq!(changes.collect::<Vec<u32>>(), [105, 209, 313, 417, 521]);
}

#[test]
fn a_clock_that_cannot_serve_a_part_is_refused() {
    let talker = Circuit::new("talker", Talker::default).unwrap();
    assert_refused(
        talker.mount(Board::load("lp384").unwrap()),
        &[
            "`sender`, a part of `Talker`",
            "1000000 Hz",
            "6 MHz or more",
        ],
    );
    for clock_hz in [0, 32_768, 1_000_000] {
        assert_refused(printed(UartTx::new, clock_hz), &["2 % of 115200 baud"]);
    }
    for clock_hz in [0, 230_400, 1_000_000, 4_000_000] {
        assert_refused(printed(UartRx::default, clock_hz), &["2 % of 115200 baud"]);
    }
    assert_refused(printed(Debouncer::default, 999), &["1000 Hz or more"]);
    let scanner = DigitScanner::<4>::default;
    assert_refused(printed(scanner, 7_999), &["8000 Hz or more"]);
    for clock_hz in [12_000_000, 50_000_000] {
        assert_refused(printed(VgaTiming::default, clock_hz), &["25 MHz"]);
    }
    printed(VgaTiming::default, 25_125_000).unwrap();
}

#[test]
fn a_divider_with_no_period_is_neither_printed_nor_run() {
    let cure = ["no period", "`Divider::new(cycles)`"];
    assert_refused(printed(Divider::default, 25_000_000), &cure);
    let circuit = Circuit::new("divider", Divider::default).unwrap();
    assert_refused(circuit.power_up(25_000_000), &cure);
    let too_fast = |clock_hz: u32| Divider::new(clock_hz / 2_000_000);
    assert_refused(printed(too_fast, 1_000_000), &["a period of 0"]);
}

#[test]
#[should_panic(expected = "was given no period")]
fn a_bench_refuses_a_divider_with_no_period() {
    Bench::new(Divider::default(), |block| &mut block.clock);
}
