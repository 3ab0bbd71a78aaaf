//! Placing a design again with other seeds, when nextpnr gets stuck or just misses the clock.

use anyhow::{Error, Result, anyhow};

use super::timing::MissedTiming;
use crate::remark::remark;
use crate::tools::Stuck;

const SEEDS_TRIED: u32 = 5;
/// Seeds move the fastest rate by about a tenth. A wider miss needs other logic.
const NEAR_MISS: f64 = 0.9;
/// The router reports once in 1,000 steps. For the built-in designs, every report shows progress.
const REPORTS_WITHOUT_PROGRESS: u32 = 200;

/// Calls `place` with `first` and the seeds after it, always in that order, until one succeeds.
pub(super) fn try_in_turn(
    design: &str,
    first: u32,
    mut place: impl FnMut(u32) -> Result<()>,
) -> Result<()> {
    let last = first + SEEDS_TRIED - 1;
    let nearness = |error: &Error| {
        error
            .downcast_ref()
            .map_or(0.0, |miss: &MissedTiming| miss.share_reached)
    };
    let mut nearest: Option<Error> = None;
    for seed in first..=last {
        let error = match place(seed) {
            Err(error) if error.is::<MissedTiming>() || error.is::<Stuck>() => error,
            outcome => return outcome,
        };
        let trouble = error.to_string();
        let best = (nearest.take())
            .filter(|best| nearness(best) >= nearness(&error))
            .unwrap_or(error);
        if best.is::<MissedTiming>() && nearness(&best) < NEAR_MISS {
            return Err(with_advice(
                best,
                "Shorten its slowest path, such as with a register halfway",
            ));
        }
        if seed < last {
            remark!(
                "note: {design}: with seed {seed}, {trouble}. Trying seed {}",
                seed + 1
            );
        }
        nearest = Some(best);
    }
    let (best, next) = (nearest.expect("a seed was tried"), last + 1);
    let advice = format!(
        "None of the seeds {first} to {last} did better: `--seed {next}` tries the next {SEEDS_TRIED}"
    );
    Err(with_advice(best, &advice))
}

/// A miss stays one, since another script may yet meet the clock.
fn with_advice(error: Error, advice: &str) -> Error {
    let sentence = format!("{error}. {advice}");
    match error.downcast::<MissedTiming>() {
        Ok(miss) => MissedTiming { sentence, ..miss }.into(),
        Err(_) => anyhow!(sentence),
    }
}

/// Follows nextpnr's log. A router that goes round in a circle keeps printing, but its arcs get no fewer.
///
/// This counts reports and not seconds, so the same seed is given up on every computer.
pub(super) fn watch_router() -> impl FnMut(&str) -> Result<(), Stuck> {
    let (mut fewest, mut reports_since) = (u32::MAX, 0);
    move |line| {
        match arcs_left(line) {
            Some(arcs) if arcs < fewest => (fewest, reports_since) = (arcs, 0),
            Some(_) => reports_since += 1,
            None => {}
        }
        if reports_since < REPORTS_WITHOUT_PROGRESS {
            return Ok(());
        }
        Err(Stuck(format!(
            "nextpnr's router made no progress with {fewest} connections left, and was ended"
        )))
    }
}

/// Reads a line such as `Info:   2000 |   1942   44 | 1000   0 |    49|   0.08   0.17|`.
fn arcs_left(line: &str) -> Option<u32> {
    line.strip_prefix("Info:")?
        .split('|')
        .nth(3)?
        .trim()
        .parse()
        .ok()
}

#[test]
fn a_router_is_stuck_only_once_its_arcs_have_long_got_no_fewer() {
    let mut follow = watch_router();
    let mut report = |arcs: u32| follow(&format!("Info: 9000 | 1 2 | 3 4 | {arcs}| 0.1 0.2|"));
    for arcs in [900, 50, 49] {
        report(arcs).unwrap();
        for worse in 1..REPORTS_WITHOUT_PROGRESS {
            report(arcs + worse % 3).unwrap();
        }
    }
    assert!(report(49).unwrap_err().0.contains("49 connections left"));
}
