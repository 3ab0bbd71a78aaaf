//! Cells and Fmax: `cargo bench --bench sizes [-- designs|drivers|GAME@BOARD]`.
//!
//! Each figure is that of the seed with the median Fmax. The cells do not depend on the seed.

mod support;

use std::fs;
use std::path::Path;

use serde_json::Value;
use support::{chosen, icecade, row, run};

const SEEDS: u32 = 5;
const CU_BOARDS: [&str; 4] = ["cu-io", "cu2-io", "cu", "cu2"];

fn is_quick() -> bool {
    std::env::var_os("ICECADE_BENCH_QUICK").is_some()
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for what in chosen(&["designs", "drivers"]) {
        match (what.as_str(), what.split_once('@')) {
            ("designs", _) => designs(folder),
            ("drivers", _) => {
                driver(
                    "the UART transmitter alone",
                    "UartTx",
                    "at most 55 cells",
                    folder,
                );
                driver(
                    "the VGA timing generator alone",
                    "Raster",
                    "at most 99 cells",
                    folder,
                );
            }
            (_, Some((game, board))) => design(game, board, "", folder),
            _ => panic!("there is no benchmark `{what}`: choose designs, drivers or GAME@BOARD"),
        }
    }
}

fn designs(folder: &Path) {
    design("simon", "lp384", "at most 384 cells", folder);
    design("simon", "tinysimon", "at most 384 cells", folder);
    design("arcade", "icebreaker", "at least 25 MHz", folder);
    let list = run(&icecade(), ["list"], folder);
    let games = list
        .lines()
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    for board in &CU_BOARDS[..if is_quick() { 1 } else { CU_BOARDS.len() }] {
        for game in games.clone() {
            let cells = if (game, *board) == ("arcade", "cu-io") {
                "at most 3,840 cells, "
            } else {
                ""
            };
            design(game, board, &format!("{cells}at least 40 MHz"), folder);
        }
    }
}

fn design(game: &str, board: &str, reach: &str, folder: &Path) {
    let measured = median(|seed| {
        let arguments = ["build", game, "--board", board, "--json", "--seed", seed];
        let report: Value = serde_json::from_str(&run(&icecade(), arguments, folder)).unwrap();
        ["cells", "brams", "fmax_mhz"].map(|field| report[field].as_f64().unwrap())
    });
    row(&format!("`{game}` on `{board}`"), &measured, reach);
}

/// Places one module of the Cu's Verilog by itself, with `build`'s own script, and its ports on any pins.
fn driver(what: &str, module: &str, reach: &str, folder: &Path) {
    run(&icecade(), ["build", "simon"], folder);
    let log = fs::read_to_string(folder.join("out/cu-io/simon/yosys.log")).unwrap();
    let (_, script) = log.split_once("-- Running command `").unwrap();
    let (script, _) = script.split_once("write_json").unwrap();
    let script = script.replace("-top top", &format!("-top {module}")) + "write_json alone.json";
    run("yosys", ["-p", &script, "out/cu-io/simon/simon.v"], folder);
    let measured = median(|seed| {
        let options = "--hx8k --package cb132 --json alone.json --report report.json --seed";
        run("nextpnr-ice40", options.split(' ').chain([seed]), folder);
        let report: Value =
            serde_json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap();
        let used = |kind: &str| &report["utilization"][kind]["used"];
        let clock = report["fmax"].as_object().unwrap().values().next().unwrap();
        [
            used("ICESTORM_LC"),
            used("ICESTORM_RAM"),
            &clock["achieved"],
        ]
        .map(|figure| figure.as_f64().unwrap())
    });
    row(what, &measured, reach);
}

/// `place` gives the cells, the block RAMs and the Fmax of one seed.
fn median(place: impl Fn(&str) -> [f64; 3]) -> String {
    let seeds = if is_quick() { 1 } else { SEEDS };
    let mut placements: Vec<_> = (1..=seeds).map(|seed| place(&seed.to_string())).collect();
    placements.sort_by(|one, other| one[2].total_cmp(&other[2]));
    let [cells, brams, fmax_mhz] = placements[placements.len() / 2];
    format!("{cells} cells, {brams} block RAMs, {fmax_mhz:.1} MHz")
}
