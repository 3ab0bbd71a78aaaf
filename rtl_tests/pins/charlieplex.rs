//! TinySimon's four pins, judged by the voltages on its nodes.

use super::{board, design, wait};
use crate::panel::control::{Button, Control};
use crate::prelude::*;
use crate::rtl::note::PITCHES;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};

const TONES_HZ: [u32; 4] = [330, 494, 659, 987];
const LOW_TONE_HZ: u32 = 123;
const NO_LAMP: [bool; 4] = [false; 4];

fn start(design: &Design, source: Source) -> PinEngine {
    let setup = Setup {
        bounce_seed: Some(1),
        ..Setup::default()
    };
    PinEngine::start(design, &board("tinysimon"), source, &setup).unwrap()
}

fn set(engine: &mut PinEngine, pad: usize, down: bool) {
    engine
        .set(Control::Button {
            button: Button::PADS[pad],
            down,
        })
        .unwrap();
}

fn lit(engine: &mut PinEngine) -> Option<usize> {
    engine
        .show()
        .unwrap()
        .lamps
        .unwrap()
        .iter()
        .position(|&is_lit| is_lit)
}

#[track_caller]
fn assert_shows(engine: &mut PinEngine, lamps: [bool; 4], hz: u32) {
    let panel = engine.show().unwrap();
    assert_eq!(panel.lamps, Some(lamps), "at {} ms", panel.ms);
    assert!(
        panel.tone_hz.unwrap().abs_diff(hz) * 100 <= hz,
        "{panel:?} should sound {hz} Hz"
    );
}

fn only(lamp: usize) -> [bool; 4] {
    std::array::from_fn(|other| other == lamp)
}

/// Waits for the next lamp, checks its tone, and waits until it has gone out.
fn next_note(engine: &mut PinEngine) -> usize {
    let wait_for = |engine: &mut PinEngine, is_lit| {
        let has_come = |_: &u32| {
            wait(engine, 1);
            lit(engine).is_some() == is_lit
        };
        (0..2_000).find(has_come).expect("the lamps stand still");
    };
    wait_for(engine, true);
    wait(engine, 30);
    let lamp = lit(engine).unwrap();
    assert_shows(engine, only(lamp), TONES_HZ[lamp]);
    wait_for(engine, false);
    lamp
}

#[test]
#[ignore = "needs Verilator and the build tools"]
fn simon_is_played_from_its_lamps_and_sounds_while_a_button_is_held() {
    for source in [Source::Verilog, Source::Bitstream] {
        let engine = &mut start(&design("simon"), source);
        wait(engine, 50);
        assert_shows(engine, NO_LAMP, 0);
        set(engine, 0, true);
        wait(engine, 40);
        set(engine, 0, false);
        // The opening tune, which has no gaps, is over by then.
        wait(engine, 1_300);

        for round in 1..=3 {
            let notes: Vec<usize> = (0..round).map(|_| next_note(engine)).collect();
            for pad in notes {
                wait(engine, 20);
                set(engine, pad, true);
                wait(engine, 80);
                assert_shows(engine, only(pad), TONES_HZ[pad]);
                set(engine, pad, false);
                wait(engine, 120);
            }
        }
        let wrong = (0..4).map(|_| next_note(engine)).collect::<Vec<_>>()[0] ^ 1;
        set(engine, wrong, true);
        wait(engine, 200);
        assert!(
            engine
                .show()
                .unwrap()
                .tone_hz
                .unwrap()
                .abs_diff(LOW_TONE_HZ)
                <= 1
        );
    }
}

/// Sounds a note that tells which pads it reads as held, and rests when none is.
#[derive(LogicBlock, Game, Default)]
struct Chords {
    io: Ports,
}

/// By the pads that are held.
const CHORD_NOTES: [Note; 16] = {
    use Note::*;
    [
        Rest, E4, B4, E5, B5, B2, E3, G3, C4, G4, A4, C5, G5, A5, C6, E6,
    ]
};

impl Logic for Chords {
    #[kernel]
    fn update(&mut self) {
        self.io.note.next = Note::Rest;
        for pads in 0..CHORD_NOTES.len() {
            if self.io.held.val().pads.index() == pads {
                self.io.note.next = CHORD_NOTES[pads];
            }
        }
    }
}

#[test]
fn every_set_of_held_buttons_is_read_as_it_is_and_heard_unless_the_piezo_is_shorted() {
    const RED_AND_BLUE: usize = 0b1001;
    let engine = &mut start(
        &Design::new(Look::new("chords", "Chords"), Chords::default),
        Source::Netlist,
    );
    for pads in (0..16).chain([0]) {
        (0..4).for_each(|pad| set(engine, pad, pads >> pad & 1 == 1));
        wait(engine, 100);
        let is_shorted = pads & RED_AND_BLUE == RED_AND_BLUE;
        let hz = if is_shorted {
            0
        } else {
            PITCHES[CHORD_NOTES[pads] as usize].1
        };
        let heard = engine.show().unwrap().tone_hz.unwrap();
        assert!(
            heard.abs_diff(hz) * 100 <= hz,
            "pads {pads:04b}: {heard} Hz, and not {hz}"
        );
    }
}
