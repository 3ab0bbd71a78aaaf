//! From what answered to each signal, to what is wrong with the wiring. Inputs and outputs go wrong in the same ways.

use std::collections::BTreeSet;

use super::fault::{Fault, pins_of};
use crate::flow::board::Board;
use crate::peripherals::kit::pin::Pull;

pub(super) type Signals = BTreeSet<String>;

/// One signal was worked, and these then differed from their rest.
pub(super) struct Trial {
    pub(super) signal: String,
    pub(super) moved: Signals,
}

/// The words for one kind of part.
pub(super) struct Kind {
    pub(super) plural: &'static str,
    /// Follows the name of one that does nothing.
    pub(super) is_dead: &'static str,
    pub(super) if_dead: &'static str,
    pub(super) if_all_dead: &'static str,
    pub(super) if_stuck: &'static str,
}

/// `at_rest` are those that were on while none was worked.
pub(super) fn diagnose(
    board: &Board,
    kind: &Kind,
    at_rest: &Signals,
    trials: &[Trial],
) -> Vec<Fault> {
    let all: Vec<&str> = trials.iter().map(|trial| trial.signal.as_str()).collect();
    if all.len() > 1 && at_rest.is_empty() && trials.iter().all(|trial| trial.moved.is_empty()) {
        let symptom = format!("None of the {} works.", kind.plural);
        return vec![Fault::at(board, &all, &symptom, kind.if_all_dead)];
    }
    let mut faults: Vec<Fault> = Vec::new();
    for trial in trials {
        // Two signals that are mixed up give the same fault.
        let is_new = |new: &Fault| faults.iter().all(|old| old.symptom != new.symptom);
        faults.extend(judge(board, kind, at_rest, trial, trials).filter(is_new));
    }
    faults
}

fn judge(
    board: &Board,
    kind: &Kind,
    at_rest: &Signals,
    trial: &Trial,
    trials: &[Trial],
) -> Option<Fault> {
    let own = trial.signal.as_str();
    let moved: Vec<&str> = trial.moved.iter().map(String::as_str).collect();
    let mut involved = [&moved[..], &[own]].concat();
    involved.sort_unstable();
    involved.dedup();
    let answers_back = |other: &str| {
        (trials.iter()).any(|trial| trial.signal == other && trial.moved.iter().eq([own]))
    };
    let rests_on = at_rest.contains(own);
    let (symptom, cure) = match moved[..] {
        [] if rests_on => (format!("{own} is stuck on."), kind.if_stuck.into()),
        [] => (format!("{own} {}.", kind.is_dead), kind.if_dead.into()),
        [only] if only == own && rests_on => return Some(inverted(board, own)),
        [only] if only == own => return None,
        [other] if answers_back(other) => (
            format!("{} are swapped.", involved.join(" and ")),
            "Exchange their two wires, or their balls in the board file.".into(),
        ),
        [other] => (
            format!("{own} acts as {other}."),
            "Its wire is on the wrong pin. Move it, or change the ball in the board file.".into(),
        ),
        // Selects of the wrong polarity light every digit but their own.
        _ if !moved.contains(&own) && moved.len() + 1 == trials.len() => {
            return Some(inverted(board, own));
        }
        _ => (
            format!("{} move together.", involved.join(" and ")),
            "Look for wires that touch or that share a row of the breadboard, and for a bridge of solder.".to_string(),
        ),
    };
    Some(Fault::at(board, &involved, &symptom, &cure))
}

fn inverted(board: &Board, signal: &str) -> Fault {
    let is_low = pins_of(board, signal).iter().any(|pin| pin.active_low);
    let level = if is_low { "high" } else { "low" };
    let has_pull = (board.pin(signal)).is_some_and(|pin| pin.pull != Pull::External);
    let pull = match has_pull {
        true => ", take out its `pull`, and give it a resistor of its own",
        false => "",
    };
    Fault::at(
        board,
        &[signal],
        &format!(
            "{signal} is inverted: it is on when it should be off, and off when it should be on."
        ),
        &format!(
            "Wire it as the board file says. To keep it as it is, give it `active = \"{level}\"` there{pull}."
        ),
    )
}
