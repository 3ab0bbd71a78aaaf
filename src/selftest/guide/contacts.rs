//! The buttons and the switches. The person works them, and the chip says what it saw.

use anyhow::Result;

use super::Visit;
use super::diagnosis::{Kind, Signals, Trial, diagnose};
use super::fault::{Fault, labelled};
use crate::selftest::plan;

const IF_ALL_DEAD: &str = "Check the wire to ground or to 3.3 V that they share. A breadboard's rail may be split in the middle.";

const BUTTONS: Kind = Kind {
    plural: "buttons",
    is_dead: "is dead: the chip sees no press",
    if_dead: "Look for a loose wire, or one in the next row. Its far leg must go to the rail that is named here.",
    if_all_dead: IF_ALL_DEAD,
    if_stuck: "Turn the button by a quarter, since two pairs of its four legs are always joined. Else look for a short circuit.",
};

const SWITCHES: Kind = Kind {
    plural: "switches",
    is_dead: "is dead: the chip never sees it on",
    if_stuck: "Look for a short circuit, or for a missing pull resistor.",
    ..BUTTONS
};

pub(super) fn buttons(visit: &mut Visit) -> Result<()> {
    let rest = "Let go of all the buttons.";
    check(visit, "button_", &BUTTONS, rest, "Press and release")
}

pub(super) fn switches(visit: &mut Visit) -> Result<()> {
    let rest = "Turn all the switches off.";
    check(visit, "switch_", &SWITCHES, rest, "Turn on and off again")
}

fn check(visit: &mut Visit, prefix: &str, kind: &Kind, rest: &str, work: &str) -> Result<()> {
    let board = visit.board;
    let mut names = Vec::from_iter(plan::contacts(board).map(|(_, name)| name));
    names.retain(|name| name.starts_with(prefix));
    if names.is_empty() {
        return Ok(());
    }
    let closed = |visit: &Visit| -> Signals {
        let closed = visit.remote.closed.iter().cloned();
        closed.filter(|name| name.starts_with(prefix)).collect()
    };
    visit.remote.settle()?;
    if !closed(visit).is_empty() {
        let on = Vec::from_iter(closed(visit)).join(", ");
        (visit.person).have_done(&format!("The chip reads {on} as on. {rest}"))?;
        visit.remote.settle()?;
    }
    let restless = restless(visit)?;
    for name in names.extract_if(.., |name| restless.contains(name)) {
        visit.faults.push(Fault::at(
            board,
            &[&name],
            &format!("{name} changes by itself."),
            "Its pin floats. Give it the pull resistor that is named here, or a `pull` in the board file.",
        ));
    }
    let at_rest = &closed(visit) - &restless;
    let changes_after = |visit: &mut Visit, task: String| {
        visit.person.have_done(&task)?;
        let mut changes = visit.remote.settle()?;
        changes.retain(|(name, _)| !restless.contains(name));
        anyhow::Ok(changes)
    };

    // One pass over them all is enough for a board that is sound.
    if at_rest.is_empty() && names.len() > 1 {
        let labelled = Vec::from_iter(names.iter().map(|name| labelled(board, name)));
        let task = format!("{work}, one after the other: {}.", labelled.join(", "));
        let changes = changes_after(visit, task)?;
        let closings = changes.iter().filter(|(_, closed)| *closed);
        if closings.map(|(name, _)| name).eq(&names) {
            return visit.person.say("The chip saw each of them, in order.");
        }
        (visit.person).say("The chip saw something else, so take them one at a time.")?;
    }
    let mut trials = Vec::new();
    let outcome = names.iter().try_for_each(|name| {
        let changes = changes_after(visit, format!("{work} {}.", labelled(board, name)))?;
        trials.push(Trial {
            signal: name.clone(),
            moved: changes.into_iter().map(|(name, _)| name).collect(),
        });
        Ok(())
    });
    visit
        .faults
        .extend(diagnose(board, kind, &at_rest, &trials));
    outcome
}

/// The contacts that both close and open while nobody has been asked to touch them.
fn restless(visit: &mut Visit) -> Result<Signals> {
    const ROUNDS: usize = 4;
    let mut changes = Vec::new();
    for _ in 0..ROUNDS {
        changes.extend(visit.remote.settle()?);
    }
    let has_opened = |name: &String| changes.contains(&(name.clone(), false));
    let closings = changes.iter().filter(|(_, closed)| *closed);
    Ok((closings.map(|(name, _)| name.clone()))
        .filter(has_opened)
        .collect())
}
