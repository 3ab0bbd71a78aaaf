//! Every design builds, with timing met, and stays within its cells.

use super::{alone, cu_boards, run};
use crate::flow::board::Board;
use crate::flow::build::job;
use crate::flow::side_by_side::side_by_side;
use crate::hdl::parts::raster::Raster;
use crate::hdl::parts::uart_tx::UartTx;
use crate::rtl_tests::designs;

/// The most cells that each design may take on a Cu, with Debian 12's yosys. Each leaves about 3 %
/// to spare.
const CU_BUDGETS: [(&str, u32); 6] = [
    ("letters", 1430),
    ("colors", 1325),
    ("simon", 1305),
    ("restore", 1430),
    ("invaders", 1520),
    ("arcade", 3070),
];
const SIMON_ON_LP384_BUDGET: u32 = 350;
/// So that a sixth game, with a RAM and a screen of its own, fits the UP5K's 30.
const BLOCK_RAM_BUDGET: u32 = 28;
const UART_TX_BUDGET: u32 = 32;
const VGA_TIMING_BUDGET: u32 = 60;

fn complaint(game: &str, board: &Board, budget: u32) -> Option<String> {
    let complaint = match job(&designs::mounted(game, board)).and_then(|job| run(&job)) {
        Ok(products) if products.figures.brams.used > BLOCK_RAM_BUDGET => format!(
            "{} block RAMs are over {BLOCK_RAM_BUDGET}",
            products.figures.brams.used
        ),
        Ok(products) if products.figures.cells.used <= budget => return None,
        Ok(products) => format!(
            "{} cells are over its budget of {budget}",
            products.figures.cells.used
        ),
        Err(error) => format!("{error:#}"),
    };
    Some(format!("{game} on {}: {complaint}", board.name))
}

#[test]
fn every_design_has_a_budget() {
    designs::assert_listed(&designs::all(), CU_BUDGETS.map(|(game, _)| game));
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack, and takes minutes"]
fn every_design_builds_on_every_cu_within_its_budget() {
    let boards = cu_boards();
    let builds: Vec<_> = boards
        .iter()
        .flat_map(|board| CU_BUDGETS.iter().map(move |budget| (budget, board)))
        .collect();
    let complaints = side_by_side(&builds, |&(&(game, budget), board)| {
        complaint(game, board, budget)
    });
    let complaints: Vec<String> = complaints.into_iter().flatten().collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn simon_fits_the_smallest_ice40() {
    assert_eq!(
        complaint(
            "simon",
            &Board::load("lp384").unwrap(),
            SIMON_ON_LP384_BUDGET
        ),
        None
    );
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn the_uart_transmitter_and_the_vga_timing_stay_small() {
    let jobs = [alone(UartTx::new(25_000_000)), alone(Raster::default())];
    let [uart, vga] = jobs.map(|job| run(&job).unwrap().figures.cells.used);
    assert!(
        uart <= UART_TX_BUDGET && vga <= VGA_TIMING_BUDGET,
        "they take {uart} and {vga} cells"
    );
}
