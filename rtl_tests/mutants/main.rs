//! The mutation check: plants one-token faults in the kernels, and counts those that the tests catch.
//!
//! Run it through `scripts/mutants`. It edits the sources of the folder that it runs in.
//!
//! All the faults are compiled into one build, and an environment variable switches one of them on.

mod faults;
mod suite;
#[expect(dead_code, unused_macros, reason = "the library's copy uses the rest")]
mod switch;

use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Result, ensure};
use clap::Parser;

use faults::Fault;

/// The faults that no test can catch, each with the reason.
const HARMLESS: &str = "rtl_tests/mutants/harmless.txt";
const GOAL_PERCENT: f64 = 95.0;

#[derive(Parser)]
#[command(name = "scripts/mutants")]
struct Args {
    /// How many faults to plant
    #[arg(long, default_value_t = 200)]
    count: usize,
    /// Picks the faults
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only print the faults
    #[arg(long)]
    list: bool,
    /// Try only those of them whose description holds one of these
    words: Vec<String>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(
        !Path::new(".git").exists(),
        "this would edit your checkout: run scripts/mutants, which makes a copy"
    );
    let is_wanted = |fault: &Fault| {
        args.words.is_empty()
            || args
                .words
                .iter()
                .any(|word| fault.description.contains(word))
    };
    let mut faults = faults::plant(args.count, args.seed)?;
    faults.retain(is_wanted);
    ensure!(!faults.is_empty(), "no planted fault is described so");
    if args.list {
        faults
            .iter()
            .for_each(|fault| println!("{}", fault.description));
        return Ok(());
    }

    let tests = side_by_side(suite::build()?, suite::Test::surveyed);
    let tests = tests.into_iter().collect::<Result<Vec<_>>>()?;
    let outcomes = side_by_side(faults.iter().collect(), |fault| {
        let catcher = suite::first_to_catch(fault, &tests)?;
        println!("{}\t{}", catcher.unwrap_or("MISSED"), fault.description);
        Ok((fault, catcher.is_some()))
    });
    report(&outcomes.into_iter().collect::<Result<Vec<_>>>()?)
}

fn report(outcomes: &[(&Fault, bool)]) -> Result<()> {
    let harmless = fs::read_to_string(HARMLESS)?;
    let is_harmless = |fault: &Fault| harmless.lines().any(|line| line == fault.description);
    let (mut caught, mut missed) = (0, 0);
    println!();
    for &(fault, is_caught) in outcomes {
        if is_caught {
            caught += 1;
        } else if !is_harmless(fault) {
            missed += 1;
            println!("{}", fault.description);
        }
    }
    let percent = 100.0 * f64::from(caught) / f64::from((caught + missed).max(1));
    println!(
        "Of {} faults, {caught} are caught, {missed} are missed, and the rest are listed as harmless: {percent:.1} %",
        outcomes.len()
    );
    ensure!(
        missed == 0 || percent >= GOAL_PERCENT,
        "that is under {GOAL_PERCENT} %: give each fault above a test, or if it changes nothing, list it in {HARMLESS}"
    );
    Ok(())
}

/// Does `work` on every core. The results come in any order.
fn side_by_side<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let queue = Mutex::new(items.into_iter());
    let take = || queue.lock().ok()?.next();
    let worker = || std::iter::from_fn(take).map(&work).collect::<Vec<R>>();
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .flat_map(|result| result.expect("no worker panics"))
            .collect()
    })
}
