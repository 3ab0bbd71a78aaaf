//! The painted screen, against the frames that a monitor decodes from the pins.

use std::collections::{BTreeSet, VecDeque};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::fast_board;
use crate::drivers::vga::painter::paint;
use crate::flow::side_by_side::side_by_side;
use crate::panel::control::{Button, Control};
use crate::rtl::design::Design;
use crate::rtl::look::tiles;
use crate::rtl_tests::designs;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};
use crate::sim::rust_engine::RustEngine;
use crate::sim::sweep::Sweep;

/// The last whole frame shows a sweep that is at most two frames old.
const OLDEST_SWEEP_MS: usize = 36;
const FRAME_MS: u64 = 17;
const PLAY_MS: u64 = 2400;
const CONTROL_EVERY_MS: u64 = 35;
const LEAST_PICTURES: usize = 3;

/// Reset is rare and short, so that games get under way.
fn random_control(random: &mut StdRng, ms: u64) -> Control {
    let (button, down) = match ms / CONTROL_EVERY_MS % 60 {
        58 => (Button::Reset, true),
        59 => (Button::Reset, false),
        _ => (Button::ALL[random.random_range(0..5)], random.random()),
    };
    Control::Button { button, down }
}

/// Gives how many different pictures it compared.
fn play_at_random(design: &Design) -> usize {
    let board = fast_board(&["matrix", "lcd", "uart_", "buzzer"], "");
    let mut pins = PinEngine::start(design, &board, Source::Netlist, &Setup::default()).unwrap();
    let mut rust = RustEngine::new(design).unwrap();
    let screens = tiles::compile(design.looks()).unwrap();
    let mut random = StdRng::seed_from_u64(3);
    let mut recent: VecDeque<(usize, Sweep)> = VecDeque::new();
    let mut seen = BTreeSet::new();
    for ms in 1..=PLAY_MS {
        if ms % CONTROL_EVERY_MS == 0 {
            let control = random_control(&mut random, ms);
            rust.set(control);
            pins.set(control).unwrap();
        }
        rust.tick().unwrap();
        pins.tick().unwrap();
        recent.push_front((rust.glance().look, rust.sweep().unwrap().clone()));
        recent.truncate(OLDEST_SWEEP_MS);
        if ms % FRAME_MS == 0 && recent.len() == OLDEST_SWEEP_MS {
            let frame = pins.screenshot().unwrap();
            let mut candidates = Vec::from_iter(&recent);
            candidates.dedup();
            assert!(
                (candidates.iter()).any(|(look, sweep)| paint(&screens, *look, sweep) == frame),
                "{} at {ms} ms: no recent sweep is painted as the pins drew it",
                design.name()
            );
            seen.insert(frame.0);
        }
    }
    seen.len()
}

#[test]
#[ignore = "simulates for long"]
fn under_random_play_every_frame_at_the_pins_is_the_painted_one() {
    let designs = designs::all();
    for (design, pictures) in designs.iter().zip(side_by_side(&designs, play_at_random)) {
        let name = design.name();
        assert!(
            pictures >= LEAST_PICTURES,
            "{name} showed only {pictures} pictures"
        );
    }
}
