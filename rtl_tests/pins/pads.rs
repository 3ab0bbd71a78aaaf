//! The engines themselves, on a toy console whose pads go wrong on request.

use anyhow::Result;
use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::{board_from, fault_of};
use crate::assembly;
use crate::flow::board::Board;
use crate::flow::build::Job;
use crate::panel::control::{Button, Control};
use crate::sim::engine::Engine;
use crate::sim::pins::{Chip, PinEngine, Setup};

/// The red lamp follows `left`, and the yellow one switch 0.
#[derive(LogicBlock, Default)]
struct Toy {
    clock: Signal<In, Clock>,
    buttons: Signal<In, Bits<6>>,
    switches: Signal<In, Bits<13>>,
    lamps: Signal<Out, Bits<4>>,
    lit: DFF<Bits<4>>,
}

impl Logic for Toy {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, lit);
        self.lit.d.next = (bit_cast::<4, 6>(self.buttons.val()) & 1)
            .replace_bit(1, self.switches.val().get_bit(0));
        self.lamps.next = self.lit.q.val();
    }
}

fn toy_board() -> Board {
    let switch = "switch_0 = { ball = \"7\", pull = \"emulated-down\" }\n";
    board_from("lp384", |file| {
        format!("{}{switch}", file.replace("buzzer ", "# "))
    })
}

/// While `up` is held the drain sticks, and while `down` is held it drives its pin high.
fn toy_verilog(board: &Board) -> String {
    let toy = assembly::mount("toy", Toy::default(), Vec::new(), board.clone()).unwrap();
    (toy.verilog().unwrap())
        .replace(
            ".drives(drain)",
            ".drives(drain || !button_up && drain_phase[7])",
        )
        .replace(".level(1'b0)", ".level(drain && !button_down)")
}

fn toy_bitstream(board: &Board, edit_pin_file: impl Fn(&str) -> String) -> Chip {
    let mut job = Job::new("toy", toy_verilog(board), board);
    job.pcf = edit_pin_file(&job.pcf);
    Chip::of_bitstream(&job.run(&|_| Ok(())).unwrap().bitstream, board, "a toy").unwrap()
}

fn lamps_after(engine: &mut PinEngine, controls: &[Control]) -> Result<[bool; 4]> {
    controls
        .iter()
        .try_for_each(|control| engine.set(*control))?;
    (0..2).try_for_each(|_| engine.tick())?;
    Ok(engine.show()?.lamps.unwrap())
}

fn hold(button: Button) -> Control {
    Control::Button { button, down: true }
}

fn tells_released_low_and_high_apart(board: &Board, chip: impl Fn() -> Chip) {
    let start = || PinEngine::power_up(Box::new(chip()), board, &Setup::default(), None).unwrap();
    let switch = |on| Control::Switch { index: 0, on };
    let mut engine = start();
    assert_eq!(lamps_after(&mut engine, &[]).unwrap(), [false; 4]);
    assert_eq!(
        lamps_after(&mut engine, &[switch(true)]).unwrap(),
        [false, true, false, false]
    );
    assert_eq!(
        lamps_after(&mut engine, &[switch(false), hold(Button::Left)]).unwrap(),
        [true, false, false, false]
    );

    let stuck = fault_of(lamps_after(&mut start(), &[hold(Button::Up)]));
    assert!(
        stuck.contains("after power-up: switch_0: the chip drives the pin low for"),
        "{stuck}"
    );
    let high = fault_of(lamps_after(&mut start(), &[hold(Button::Down)]));
    assert!(
        high.starts_with("0.769000 ms after power-up: switch_0: the chip drives the pin high"),
        "{high}"
    );
}

#[test]
#[ignore = "needs Verilator"]
fn the_verilog_engine_tells_released_low_and_high_apart() {
    let board = toy_board();
    tells_released_low_and_high_apart(&board, || {
        Chip::of_verilog(&toy_verilog(&board), &board, false, "a toy").unwrap()
    });
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn the_bitstream_engine_tells_released_low_and_high_apart() {
    let board = toy_board();
    tells_released_low_and_high_apart(&board, || toy_bitstream(&board, str::to_owned));
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn a_pull_up_that_the_bitstream_lacks_leaves_its_button_floating() {
    let board = toy_board();
    let without_pull_up = |line: &str| {
        if line.contains("button_left") {
            line.replace("-pullup yes", "")
        } else {
            line.into()
        }
    };
    let chip = toy_bitstream(&board, |file| {
        file.lines()
            .map(|line| without_pull_up(line) + "\n")
            .collect()
    });
    let mut engine = PinEngine::power_up(Box::new(chip), &board, &Setup::default(), None).unwrap();
    assert_eq!(
        lamps_after(&mut engine, &[]).unwrap(),
        [true, false, false, false]
    );
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn a_bitstream_that_drives_another_ball_is_refused() {
    let moved = board_from("lp384", |file| file.replace("\"18\"", "\"26\""));
    let board = toy_board();
    let bitstream = Job::new("toy", toy_verilog(&board), &board)
        .run(&|_| Ok(()))
        .unwrap()
        .bitstream;
    let complaint = fault_of(Chip::of_bitstream(&bitstream, &moved, "a toy"));
    assert!(
        complaint.contains("which the board lp384 does not list"),
        "{complaint}"
    );
}
