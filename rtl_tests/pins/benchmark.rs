//! The engines' rows in `scripts/bench`.

use std::time::Instant;

use super::{design, wait};
use crate::flow::board::{Board, DEFAULT};
use crate::sim::pins::{Chip, PinEngine, Setup, Source};

/// The two loops take turns, and each counts by its best, which a busy machine disturbs least.
const TURNS: usize = 5;

/// Seconds of this computer for one of the game: on the engine, and in a bare C++ loop.
fn slowdowns(game: &str, source: Source, turn_ms: u64) -> [f64; 2] {
    let (design, board) = (design(game), Board::load(DEFAULT).unwrap());
    let mut engine = PinEngine::start(&design, &board, source, &Setup::default()).unwrap();
    let mut bare = Chip::load(&design, &board, source).unwrap();
    let time = |work: &mut dyn FnMut()| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64() * 1000.0 / turn_ms as f64
    };
    (0..TURNS).fold([f64::MAX; 2], |[engine_best, bare_best], _| {
        let cycles = u64::from(board.oscillator_hz) * turn_ms / 1000;
        [
            engine_best.min(time(&mut || wait(&mut engine, turn_ms))),
            bare_best.min(time(&mut || bare.spin(cycles))),
        ]
    })
}

#[test]
#[ignore = "a benchmark, which needs Verilator and the build tools"]
fn speed_of_the_pin_engines() {
    for game in ["letters", "arcade"] {
        let [engine, bare] = slowdowns(game, Source::Verilog, 100);
        println!(
            "| `verilog` engine, `{game}`, against a bare C++ loop | {:.0} % | at least 80 % |",
            100.0 * bare / engine
        );
        println!(
            "| `verilog` engine, `{game}`, share of real time | {:.1} % | |",
            100.0 / engine
        );
        let [engine, _] = slowdowns(game, Source::Bitstream, 17);
        println!(
            "| `bitstream` engine, `{game}`, share of real time | {:.1} % | |",
            100.0 / engine
        );
    }
}
