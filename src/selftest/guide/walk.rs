//! The lamps, the digits and the buzzer. The chip holds each step of its walk, and the person says what is on.

use anyhow::{Result, ensure};

use super::Visit;
use super::diagnosis::{Kind, Signals, Trial, diagnose};
use super::fault::{Fault, labelled};
use crate::panel::LAMP_COLOURS;
use crate::peripherals::digits::SEGMENT_NAMES;
use crate::rtl::note::Note;
use crate::selftest::plan::{self, Step};

const IF_STUCK: &str = "Look for a short circuit to a rail, or for a wire on the wrong pin.";

const LAMPS: Kind = Kind {
    plural: "lamps",
    is_dead: "stays dark",
    if_dead: "An LED conducts only one way, and its longer leg is the anode: try it the other way round. Then look for a loose wire.",
    if_all_dead: "Check the wire to ground or to 3.3 V that they share, and which way round the LEDs are: the longer leg is the anode.",
    if_stuck: IF_STUCK,
};

const SEGMENTS: Kind = Kind {
    plural: "segments",
    is_dead: "stays dark",
    if_dead: "Look for a loose wire or resistor.",
    if_all_dead: "Check the display's common pins. A common anode needs `active = \"low\"` on the segments, and a transistor turns a digit's `active` round.",
    if_stuck: IF_STUCK,
};

const DIGITS: Kind = Kind {
    plural: "digits",
    if_dead: "Check its common pin, and the transistor that leads there.",
    ..SEGMENTS
};

const SEGMENT_CHART: &str = "     a\n   f   b\n     g\n   e   c\n     d   dp\n";

/// A step of the walk, its signal's name, and the word that the person types for it.
struct Light {
    step: Step,
    signal: String,
    word: String,
}

fn lights(visit: &Visit, is_wanted: fn(&Step) -> bool) -> Vec<Light> {
    let light = |step| {
        let (prefix, word) = match step {
            Step::Lamp(lamp) => ("lamp_", LAMP_COLOURS[lamp].into()),
            Step::Status => ("", "status".into()),
            Step::Segment(segment) => ("segment_", SEGMENT_NAMES[segment].into()),
            Step::Digit(digit) => ("digit_", digit.to_string()),
            Step::Tone(_) | Step::Dark => return None,
        };
        let signal = format!("{prefix}{word}");
        Some(Light { step, signal, word })
    };
    let steps = plan::walk(visit.board).into_iter().filter(is_wanted);
    steps.filter_map(light).collect()
}

pub(super) fn lamps(visit: &mut Visit) -> Result<()> {
    let lamps = lights(visit, |step| matches!(step, Step::Lamp(_) | Step::Status));
    check(visit, &LAMPS, &lamps).map(drop)
}

pub(super) fn digits(visit: &mut Visit) -> Result<()> {
    visit.person.quote(SEGMENT_CHART)?;
    let segments = lights(visit, |step| matches!(step, Step::Segment(_)));
    let digits = lights(visit, |step| matches!(step, Step::Digit(_)));
    // A digit cannot be judged by segments that are all dark, or that never go out.
    if check(visit, &SEGMENTS, &segments)? {
        (visit.person).say(
            "Digit 0 is on the right. Count a digit as lit if it shows every segment that works.",
        )?;
        check(visit, &DIGITS, &digits)?;
    }
    Ok(())
}

/// Gives whether the lights are dark at rest, and some of them can be lit.
fn check(visit: &mut Visit, kind: &Kind, lights: &[Light]) -> Result<bool> {
    if !visit.hold(Step::Dark)? {
        return watch(visit, kind, lights);
    }
    let words: Vec<&str> = lights.iter().map(|light| light.word.as_str()).collect();
    let look = |visit: &mut Visit, claim: String, usual| {
        let question = format!("{claim} Which {} are lit?", kind.plural);
        let picked = visit.person.pick(&question, &words, usual)?;
        let lit = lights.iter().filter(|light| picked.contains(&&*light.word));
        anyhow::Ok(Signals::from_iter(lit.map(|light| light.signal.clone())))
    };
    let at_rest = look(visit, "All should be dark.".into(), None)?;
    let mut trials = Vec::new();
    let outcome = lights.iter().try_for_each(|Light { step, signal, word }| {
        ensure!(
            visit.hold(*step)?,
            "the chip has stopped answering: check the cable, and start again"
        );
        let claim = format!("Only {} should be lit.", labelled(visit.board, signal));
        trials.push(Trial {
            signal: signal.clone(),
            moved: &look(visit, claim, Some(word))? ^ &at_rest,
        });
        Ok(())
    });
    (visit.faults).extend(diagnose(visit.board, kind, &at_rest, &trials));
    outcome.map(|()| at_rest.is_empty() && trials.iter().any(|trial| !trial.moved.is_empty()))
}

/// For a chip that cannot be told to hold a step.
fn watch(visit: &mut Visit, kind: &Kind, lights: &[Light]) -> Result<bool> {
    let signals: Vec<&str> = lights.iter().map(|light| light.signal.as_str()).collect();
    let is_sound = visit.person.confirms(&format!(
        "Watch the {} for a quarter of a minute. Do they light one at a time, in the order {}?",
        kind.plural,
        signals.join(", ")
    ))?;
    if !is_sound {
        let symptom = format!("The {} do not light in their order.", kind.plural);
        let cure = format!(
            "Swap the wires of any two that have changed places. For one that stays dark: {}",
            kind.if_dead
        );
        (visit.faults).push(Fault::at(visit.board, &signals, &symptom, &cure));
    }
    Ok(is_sound)
}

pub(super) fn buzzer(visit: &mut Visit) -> Result<()> {
    let question = match visit.hold(Step::Tone(Note::A4))? {
        true => "Do you hear a steady tone?",
        false => "Listen for a quarter of a minute. Do you hear eight rising notes?",
    };
    let (symptom, cure) = match visit.person.choose(question, &["yes", "no", "harsh"])? {
        "yes" => return Ok(()),
        "no" => (
            "The buzzer is silent.",
            "Look for a loose wire. It must be a passive piezo: a speaker or a magnetic buzzer needs a transistor.",
        ),
        _ => (
            "The buzzer sounds harsh.",
            "An active buzzer has a pitch of its own. Use a passive piezo.",
        ),
    };
    (visit.faults).push(Fault::at(visit.board, &["buzzer"], symptom, cure));
    Ok(())
}
