//! Cells and Fmax, for `scripts/bench`. Each prints rows of its table, and judges nothing.

use std::fs;

use rust_hdl::prelude::{Block, generate_verilog_unchecked};

use super::{cu_boards, design, run};
use crate::flow::board::Board;
use crate::flow::build::pipeline::TIMING;
use crate::flow::build::placement::{self, Figures};
use crate::flow::build::{Job, Stage, job};
use crate::flow::side_by_side::side_by_side;
use crate::rtl::drivers::uart_tx::UartTx;
use crate::rtl::drivers::vga_timing::VgaTiming;
use crate::rtl::games;

const SEEDS: [u32; 5] = [1, 2, 3, 4, 5];

fn is_quick() -> bool {
    std::env::var_os("ICECADE_BENCH_QUICK").is_some()
}

/// The figures of the seed with the median Fmax. The cells do not depend on the seed.
fn median_of_seeds(mut job: Job, board: &Board, more_for_nextpnr: &[&str]) -> Figures {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let run_stage = |stage: Stage, arguments: Vec<String>| {
        stage
            .tool()
            .find()
            .unwrap()
            .run(arguments, folder, stage.log())
            .unwrap()
    };
    job.write_inputs(folder).unwrap();
    run_stage(Stage::Synthesize, job.arguments(Stage::Synthesize));
    let mut placements = SEEDS.map(|seed| {
        job.seed = seed;
        let mut arguments = job.arguments(Stage::PlaceAndRoute);
        arguments.extend(more_for_nextpnr.iter().map(|argument| argument.to_string()));
        run_stage(Stage::PlaceAndRoute, arguments);
        placement::figures(&fs::read(folder.join(TIMING)).unwrap(), board).unwrap()
    });
    placements.sort_by(|one, other| one.fmax_mhz.total_cmp(&other.fmax_mhz));
    placements[SEEDS.len() / 2]
}

/// In the quick mode this is the very build that a user gets, and it may come from the cache.
fn measure(game: &str, board: &Board) -> Figures {
    let job = job(&design(game), board).unwrap();
    if is_quick() {
        run(&job).unwrap().figures
    } else {
        median_of_seeds(job, board, &[])
    }
}

fn describe(
    Figures {
        cells,
        brams,
        fmax_mhz,
    }: Figures,
) -> String {
    format!(
        "{} cells, {} block RAMs, {fmax_mhz:.1} MHz",
        cells.used, brams.used
    )
}

#[test]
#[ignore = "a benchmark: run scripts/bench"]
fn designs() {
    let lp384 = Board::load("lp384").unwrap();
    println!(
        "| `simon` on `lp384` | {} | at most 384 cells |",
        describe(measure("simon", &lp384))
    );

    let mut boards = cu_boards();
    if is_quick() {
        boards.truncate(1);
    }
    let designs = games::all();
    let builds: Vec<_> = designs
        .iter()
        .flat_map(|design| boards.iter().map(|board| (design.name(), board)))
        .collect();
    for ((game, board), figures) in builds
        .iter()
        .zip(side_by_side(&builds, |(game, board)| measure(game, board)))
    {
        let cells = if (*game, board.name.as_str()) == ("arcade", "cu-io") {
            "at most 3,840 cells, "
        } else {
            ""
        };
        println!(
            "| `{game}` on `{}` | {} | {cells}at least 40 MHz |",
            board.name,
            describe(figures)
        );
    }
}

/// A driver as the top module on the Cu's chip, with its ports on any pins.
fn alone(mut driver: impl Block) -> Figures {
    driver.connect_all();
    let mut board = Board::load("cu-io").unwrap();
    board.pins.clear();
    board.oscillator_hz = board.hardware.clock_hz;
    let job = Job::new("driver", generate_verilog_unchecked(&driver), &board);
    median_of_seeds(job, &board, &["--pcf-allow-unconstrained"])
}

#[test]
#[ignore = "a benchmark: run scripts/bench"]
fn drivers() {
    println!(
        "| the UART transmitter alone | {} | at most 55 cells |",
        describe(alone(UartTx::new(25_000_000)))
    );
    println!(
        "| the VGA timing generator alone | {} | at most 99 cells |",
        describe(alone(VgaTiming::default()))
    );
}
