//! Builds with the real tools. What the command does round them is tested in `tests/cli/flow`.

mod boards;
mod budgets;
mod doubling;
mod faults;
mod pads;

use anyhow::Result;
use rust_hdl::prelude::Block;

use crate::flow::board::Board;
use crate::flow::build::Job;
use crate::flow::build::pipeline::Products;
use crate::hdl::emit;

/// A driver as the top module on the Cu's chip, with its ports on any pins.
fn alone(mut driver: impl Block) -> Job {
    let mut board = Board::load("cu-io").unwrap();
    board.pins.clear();
    board.clock.oscillator_hz = board.clock.hz;
    let mut job = Job::new("driver", emit(&mut driver, "top").unwrap(), &board);
    job.placer_options = " --pcf-allow-unconstrained";
    job
}

fn run(job: &Job) -> Result<Products> {
    job.run(&|_| Ok(()))
}

/// The four Cu boards.
fn cu_boards() -> Vec<Board> {
    ["cu-io", "cu2-io", "cu", "cu2"]
        .map(|name| Board::load(name).unwrap())
        .into()
}
