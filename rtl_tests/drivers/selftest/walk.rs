use rust_hdl::prelude::*;

use crate::flow::board::Board;
use crate::rtl::note::Note;
use crate::selftest::circuit::Conductor;
use crate::selftest::circuit::walk::Walk;
use crate::selftest::plan::{self, SCALE};
use crate::testing::{Bench, netlist_tests};

const STEP_MS: usize = 500;

/// Every cycle is a tick, and it stands in the middle of the first step.
fn walk() -> Bench<Walk> {
    let steps = plan::walk(&Board::load("cu-io").unwrap());
    let mut walk = Bench::new(Walk::new(&steps), |block| &mut block.clock);
    walk.tick.next = true;
    walk.steps(STEP_MS / 2);
    walk
}

/// The lamps, the status lamp, the shape, the digits and the note.
fn shown(walk: &Walk) -> (u8, bool, u8, u8, Note) {
    let cue = walk.cue.val();
    let (shape, digits) = (cue.shape.to_u8(), cue.digits.to_u8());
    (cue.lamps.to_u8(), cue.status, shape, digits, cue.note)
}

#[test]
fn it_walks_lamps_segments_digits_and_notes_and_starts_again() {
    let mut due = Vec::new();
    due.extend([1, 2, 4, 8].map(|lamps| (lamps, false, 0, 0x3F, Note::Rest)));
    due.push((0, true, 0, 0x3F, Note::Rest));
    due.extend((0..8).map(|segment| (0, false, 1 << segment, 0x3F, Note::Rest)));
    due.extend([1, 2, 4, 8].map(|digits| (0, false, 0x7F, digits, Note::Rest)));
    due.extend(SCALE.map(|note| (0, false, 0, 0x3F, note)));
    due.extend([(0, false, 0, 0x3F, Note::Rest), due[0]]);

    let (mut walk, mut laps) = (walk(), 0);
    for cue in due {
        assert_eq!(shown(&walk), cue);
        for _ in 0..STEP_MS {
            walk.step();
            laps += u32::from(walk.lap_ends.val());
        }
    }
    assert_eq!(laps, 1);
}

#[test]
fn a_contact_is_echoed_but_cannot_stop_the_walk() {
    let mut walk = walk();
    let (blue_pad, switch_7) = (1 << 3, 1 << (6 + 7));
    for (closed, cue) in [
        (blue_pad, (8, true, 0, 0x3F, Note::B5)),
        (0, (0, false, 0, 0, Note::Rest)),
        (switch_7, (0xF, true, 0b111, 0x3F, Note::C6)),
    ] {
        walk.closed.next = bits(closed);
        walk.steps(2);
        assert_eq!(shown(&walk), cue);
    }
    walk.steps(5 * STEP_MS);
    assert_eq!(shown(&walk).0, 2);
}

#[test]
fn a_held_step_stays_whatever_is_pressed() {
    let mut walk = walk();
    (walk.hold.next, walk.held_step.next) = (true, 2.into());
    walk.closed.next = 1.into();
    walk.steps(3 * STEP_MS);
    assert_eq!(shown(&walk), (4, false, 0, 0x3F, Note::Rest));
    walk.hold.next = false;
    walk.steps(STEP_MS);
    assert_eq!(shown(&walk).0, 8);
}

#[test]
fn the_conductor_keeps_time_and_debounces() {
    const CYCLES_A_MS: usize = 20;
    let mut board = Board::load("cu-io").unwrap();
    board.clock.hz = 1000 * CYCLES_A_MS as u32;
    board.parts.retain(|part| part.name != "uart");
    let mut conductor = Bench::new(Conductor::new(&board), |block| &mut block.clock);
    let pulses_in = |conductor: &mut Bench<Conductor>, ms| {
        let mut counts = [0; 2];
        for _ in 0..ms * CYCLES_A_MS {
            conductor.step();
            let pulses = [&conductor.tick, &conductor.survey];
            counts = std::array::from_fn(|i| counts[i] + u32::from(pulses[i].val()));
        }
        counts
    };
    pulses_in(&mut conductor, 2);
    assert_eq!(pulses_in(&mut conductor, 16), [16, 2]);

    // One sample is a glitch, and the walk stays on its red lamp.
    for (ms, lamps) in [(1, 1), (4, 4)] {
        conductor.buttons.next = 0b100.into();
        pulses_in(&mut conductor, ms);
        conductor.buttons.next = 0.into();
        pulses_in(&mut conductor, 3);
        assert_eq!(conductor.lamps.val(), lamps);
    }
    conductor.switches.next = 0b10.into();
    pulses_in(&mut conductor, 4);
    assert_eq!(conductor.shape.val(), 0b110);
}

netlist_tests!(
    it_walks_lamps_segments_digits_and_notes_and_starts_again,
    a_contact_is_echoed_but_cannot_stop_the_walk,
    a_held_step_stays_whatever_is_pressed,
    the_conductor_keeps_time_and_debounces,
);
