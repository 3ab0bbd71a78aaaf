//! The simulator against Verilator: `cargo bench --bench simulator [-- NAME...]`.
//!
//! `ICECADE_BENCH_QUICK=1` takes one turn of a fifth of the length, and `ICECADE_BENCH_ENGINE` names another engine.

mod bare;
mod case;
mod circuits;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../support/mod.rs"]
mod support;
mod timing;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use case::{CIRCUIT, CYCLES_PER_MS, Case, Kind};
use support::{chosen, row};
use timing::{best, timed};

const fn circuit(name: &'static str, module: &'static str, board: &'static str, ms: u64) -> Case {
    let kind = Kind::Circuit { module };
    Case {
        name,
        board,
        ms,
        kind,
    }
}

const CASES: [Case; 9] = [
    circuit("blinky", "Blinky", "cu-io", 3000),
    circuit("pong", "Pong", "go-board", 1500),
    circuit("plaid", "Plaid", "go-board", 1500),
    circuit("processor", "Processor", "cu", 1500),
    circuit("uarts", "Uarts", "cu", 1000),
    circuit("arithmetic", "Arithmetic", "cu-io", 1500),
    circuit("life", "Life", "cu-io", 100),
    Case {
        name: "invaders",
        board: "go-board",
        ms: 1500,
        kind: Kind::Game {
            high: &[],
            buttons: &["down"],
        },
    },
    Case {
        name: "arcade",
        board: "cu-io",
        ms: 1500,
        // The menu opens invaders, which is the slowest to simulate.
        kind: Kind::Game {
            high: &["button_reset", "uart_rx", "lcd_sda", "lcd_scl"],
            buttons: &["up", "select", "select"],
        },
    },
];

fn main() -> ExitCode {
    if let Ok(name) = env::var(CIRCUIT) {
        return circuits::main_with(&name);
    }
    let names = CASES.map(|case| case.name);
    let scratch = tempfile::tempdir().unwrap();
    let mut ratios = Vec::new();
    for name in chosen(&names) {
        let case = CASES.iter().find(|case| case.name == name);
        let case = case.unwrap_or_else(|| panic!("there is no `{name}`: choose from {names:?}"));
        ratios.push(measure(case, scratch.path()));
    }
    let mean = ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64);
    let what = format!("the geometric mean of those {} ratios", ratios.len());
    row(&what, &format!("{mean:.2}"), "at least 3");
    ExitCode::SUCCESS
}

/// Prints a case's rows, and gives how many times as fast as Verilator it runs.
fn measure(case: &Case, folder: &Path) -> f64 {
    let engine = env::var("ICECADE_BENCH_ENGINE").unwrap_or_else(|_| match case.kind {
        Kind::Circuit { .. } => "rust".into(),
        Kind::Game { .. } => "board".into(),
    });
    let (turns, ms) = match env::var_os("ICECADE_BENCH_QUICK") {
        Some(_) => (1, case.ms / 5),
        None => (3, case.ms),
    };
    // What a short run takes is the time to start.
    let lengths = [10, 10 + ms];
    let bare = case.bare(folder);
    case.compare(&engine, &bare, lengths[1], folder);

    let [short, long] = lengths.map(|ms| case.run(&engine, ms, folder));
    let [bare_short, bare_long] = lengths.map(|ms| case.run_bare(&bare, ms, folder));
    let [start, whole, bare_start, bare_whole] =
        best(turns, [&short, &long, &bare_short, &bare_long]);
    let (ours, theirs) = (whole - start, bare_whole - bare_start);
    let empty_cache = folder.join(format!("cache-{}", case.name));
    let (_, cold) = timed({ short }.env("ICECADE_CACHE", empty_cache));

    let million_cycles = (ms * CYCLES_PER_MS) as f64 / 1e6;
    let measured = format!(
        "{:.2} times Verilator: {:.1} million cycles a second against {:.1}, and {:.1} s to compile against {:.1}",
        theirs / ours,
        million_cycles / ours,
        million_cycles / theirs,
        (cold - start).max(0.0),
        bare.seconds_to_compile,
    );
    row(
        &format!("`{}` on `{}`", case.name, case.board),
        &measured,
        "at least 2",
    );

    if case.name == "arcade" {
        let [short, long] = lengths.map(|ms| case.run("verilog", ms, folder));
        // This fills the cache.
        timed(&short);
        let [start, whole] = best(turns, [&short, &long]);
        let measured = format!(
            "{:.2} times real time, and {:.2} times the `verilog` engine",
            ms as f64 / 1e3 / ours,
            (whole - start) / ours
        );
        row("the same", &measured, "real time, and 3 times");
    }
    theirs / ours
}
