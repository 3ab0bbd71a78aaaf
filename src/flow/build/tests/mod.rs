//! Builds with the real tools. What the command does round them is tested in `tests/cli/flow`.

mod benchmarks;
mod budgets;
mod faults;
mod pads;

use anyhow::Result;

use super::Job;
use super::pipeline::Products;
use crate::flow::board::Board;
use crate::rtl::design::Design;
use crate::rtl::games;

fn design(name: &str) -> Design {
    games::all()
        .into_iter()
        .find(|design| design.name() == name)
        .expect(name)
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
