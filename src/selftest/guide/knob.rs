//! The potentiometer, at both ends of its travel.

use anyhow::Result;

use super::Visit;
use super::fault::Fault;
use crate::drivers::potentiometer::{FASTEST_RISE_US, SLOWEST_RISE_US};
use crate::peripherals::potentiometer::SIGNAL;
use crate::selftest::plan::Step;
use crate::selftest::protocol::Rise;

/// Two ends that are closer than this show no turning, only noise.
const LEAST_SPAN_US: u32 = 30;

pub(super) fn check(visit: &mut Visit) -> Result<()> {
    let mut ends = Vec::new();
    for task in ["Turn it fully to the left.", "Turn it fully to the right."] {
        visit.person.have_done(task)?;
        visit.remote.ask_again()?;
        visit.hold(Step::Dark)?;
        visit.person.say(&match visit.remote.knob {
            Some(rise) => format!(
                "The pin rises in {} µs: level {}.",
                rise.microseconds, rise.level
            ),
            None => "The pin does not rise.".into(),
        })?;
        ends.extend(visit.remote.knob);
    }
    ends.sort_by_key(|end| end.microseconds);
    if let Some((symptom, cure)) = judge(&ends) {
        let cure = format!(
            "{cure} The rise should go from about {FASTEST_RISE_US} to {SLOWEST_RISE_US} µs."
        );
        (visit.faults).push(Fault::at(visit.board, &[SIGNAL], symptom, &cure));
    }
    Ok(())
}

/// Takes the ends that answered, the quicker first.
fn judge(ends: &[Rise]) -> Option<(&'static str, &'static str)> {
    let is_too_slow = |end: &Rise| f64::from(end.microseconds) > SLOWEST_RISE_US;
    Some(match ends {
        [] => (
            "The potentiometer does not answer.",
            "Look for a loose wire between the pin and 3.3 V.",
        ),
        [quick, slow] if (quick.level, slow.level) == (1, 4) => return None,
        [_, slow] if slow.microseconds == 0 => (
            "The potentiometer's pin rises at once.",
            "The capacitor is missing, or does not reach ground.",
        ),
        [quick, slow] if slow.microseconds - quick.microseconds < LEAST_SPAN_US => (
            "Turning the potentiometer changes nothing.",
            "Its wiper, the middle leg, must be joined to one of its ends.",
        ),
        [quick, slow] if quick.level == 1 && !is_too_slow(slow) => (
            "The potentiometer does not reach level 4.",
            "Add capacitance.",
        ),
        _ => (
            "The potentiometer's pin rises too slowly.",
            "Check the values of the capacitor, the track and the fixed resistor.",
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_ends_tell_which_part_is_wrong() {
        for (ends, cure) in [
            ([(0, 1), (0, 1)], "capacitor is missing"),
            ([(810, 4), (820, 4)], "wiper"),
            ([(60, 1), (380, 2)], "Add capacitance"),
            ([(350, 2), (1800, 4)], "Check the values"),
            ([(260, 1), (4000, 1)], "Check the values"),
        ] {
            let ends = ends.map(|(microseconds, level)| Rise {
                microseconds,
                level,
            });
            assert!(judge(&ends).unwrap().1.contains(cure), "{ends:?}");
        }
    }
}
