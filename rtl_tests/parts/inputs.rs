//! The debouncers and the knob. A cycle stands for a millisecond.
//!
//! A contact may have settled a whole millisecond before its first sample. So what must arrive within
//! N ms must be there for the Nth tick, which is after N − 1 steps.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rust_hdl::prelude::*;

use crate::rtl::buttons::Buttons;
use crate::rtl::inputs::Inputs;
use crate::testing::{Bench, netlist_tests};

const PRESS_MS: usize = 3;
const RELEASE_MS: usize = 20;
const BOUNCE_MS: usize = 12;
/// The block's own rhythm, at every point of which a contact may move.
const PHASES: usize = 8;
/// Left, up, down, right and select. Reset comes after them.
const BUTTONS: usize = 5;
const ALL: u64 = 0b1_1111;

struct Rig {
    inputs: Bench<Inputs>,
    presses: [u32; BUTTONS],
}

fn as_bits(buttons: Buttons) -> u64 {
    let Buttons {
        left,
        up,
        down,
        right,
        select,
        pads,
    } = buttons;
    let all = [select, right, down, up, left]
        .into_iter()
        .fold(0, |all, bit| all << 1 | u64::from(bit));
    assert_eq!(pads, all & 0xF, "the pads are the first four buttons");
    all
}

impl Rig {
    fn at_phase(phase: usize) -> Self {
        let mut inputs = Bench::new(Inputs::default(), |block| &mut block.clock);
        inputs.tick.next = true;
        inputs.steps(phase);
        Self {
            inputs,
            presses: [0; BUTTONS],
        }
    }

    fn hold(&mut self, contacts: u64, ms: usize) {
        self.inputs.contacts.next = bits(contacts);
        for _ in 0..ms {
            self.inputs.step();
            let pressed = as_bits(self.inputs.pressed.val());
            for (button, presses) in self.presses.iter_mut().enumerate() {
                *presses += (pressed >> button & 1) as u32;
            }
        }
    }

    fn held(&self) -> u64 {
        as_bits(self.inputs.held.val()) | u64::from(self.inputs.restart.val()) << BUTTONS
    }

    fn set_switches(&mut self, contacts: u64) {
        self.inputs.switch_contacts.next = bits(contacts);
        self.inputs.steps(RELEASE_MS - 1);
    }
}

#[test]
fn a_press_arrives_within_3_ms_and_a_release_within_20() {
    for phase in 0..PHASES {
        for button in 0..=BUTTONS {
            let mut rig = Rig::at_phase(phase);
            rig.hold(1 << button, PRESS_MS - 1);
            assert_eq!(rig.held(), 1 << button);
            assert_eq!(as_bits(rig.inputs.pressed.val()), 1 << button & ALL);
            rig.hold(0, RELEASE_MS - 1);
            assert_eq!(rig.held(), 0);
        }
    }
}

/// Presses and releases the five buttons, each with one of the ways in which 12 samples can bounce.
fn bounce_with(patterns: impl Iterator<Item = u64>) {
    let mut rig = Rig::at_phase(0);
    for first in patterns {
        // A round takes 49 ms, so four of them meet each phase of the buttons' 4 ms rhythm.
        for _ in 0..4 {
            rig.presses = [0; BUTTONS];
            for (settled, ms) in [(ALL, 6), (0, RELEASE_MS - 1)] {
                for sample in 0..BOUNCE_MS {
                    let contact = |button| ((first + button) >> sample & 1) << button;
                    rig.hold((0..BUTTONS as u64).map(contact).sum(), 1);
                }
                rig.hold(settled, ms);
                assert_eq!(rig.held(), settled, "patterns from {first:012b}");
            }
            assert_eq!(rig.presses, [1; BUTTONS], "patterns from {first:012b}");
        }
    }
}

#[test]
fn bounce_of_12_ms_makes_one_press() {
    // The hardest come first: an early touch and then nothing, and nothing and then a late touch.
    let hardest = [0, 0b1100_0000_0000];
    bounce_with(hardest.into_iter().chain((0..1 << BOUNCE_MS).step_by(97)));
}

#[test]
#[ignore = "long"]
fn every_possible_bounce_makes_one_press() {
    bounce_with((0..1 << BOUNCE_MS).step_by(BUTTONS));
}

#[test]
fn a_glitch_neither_presses_nor_releases() {
    for phase in 0..PHASES {
        let mut rig = Rig::at_phase(phase);
        // Under 100 µs, it meets one sample at most.
        for (steady, glitch) in [(0, 0b11_1111), (0b11_1111, 0)] {
            rig.hold(steady, 30);
            rig.presses = [0; BUTTONS];
            for contacts in [glitch].into_iter().chain([steady; 30]) {
                rig.hold(contacts, 1);
                assert_eq!((rig.held(), rig.presses), (steady, [0; BUTTONS]));
            }
        }
    }
}

#[test]
fn taps_30_ms_long_and_30_ms_apart_all_count_even_with_bounce() {
    for phase in 0..PHASES {
        let mut rig = Rig::at_phase(phase);
        for _ in 0..10 {
            rig.hold(ALL, 30);
            rig.hold(0, 30);
        }
        // The worst bounce makes a release look 12 ms late.
        for _ in 0..10 {
            rig.hold(ALL, 30 + BOUNCE_MS);
            rig.hold(0, 30 - BOUNCE_MS);
        }
        assert_eq!(rig.presses, [20; BUTTONS]);
    }
}

#[test]
fn a_held_button_is_one_press_and_hides_no_other() {
    let mut rig = Rig::at_phase(0);
    rig.hold(0b01, 2000);
    rig.hold(0b11, 30);
    assert_eq!((rig.held(), rig.presses), (0b11, [1, 1, 0, 0, 0]));
}

#[test]
fn a_bouncing_switch_moves_once_and_within_20_ms() {
    let mut random = StdRng::seed_from_u64(1);
    let mut rig = Rig::at_phase(0);
    // A move takes 31 ms, so the moves meet every phase.
    for _ in 0..10 * PHASES {
        let before = rig.inputs.switches.val().to_u64();
        let moving = random.random_range(0..1024);
        let mut moved = 0;
        for ms in 0..BOUNCE_MS + RELEASE_MS - 1 {
            let touching = if ms < BOUNCE_MS {
                random.random()
            } else {
                u64::MAX
            };
            rig.inputs.switch_contacts.next = bits(before ^ moving & touching);
            rig.inputs.step();
            let now_moved = rig.inputs.switches.val().to_u64() ^ before;
            assert_eq!(moved & !now_moved, 0, "a switch moves back");
            moved = now_moved;
        }
        assert_eq!(moved, moving);
    }
}

#[test]
fn a_glitch_moves_no_switch() {
    for phase in 0..PHASES {
        let mut rig = Rig::at_phase(phase);
        for contacts in [0xFFF].into_iter().chain([0; 30]) {
            rig.inputs.switch_contacts.next = bits(contacts);
            rig.inputs.step();
            assert_eq!(
                (rig.inputs.switches.val(), rig.inputs.knob.val()),
                (bits(0), bits(1))
            );
        }
    }
}

#[test]
fn the_knob_is_switches_11_and_10_unless_switch_12_hands_it_to_the_potentiometer() {
    let mut rig = Rig::at_phase(0);
    for level in 1..=4 {
        rig.inputs.potentiometer.next = bits(4 - level);
        rig.set_switches((level - 1) << 10);
        assert_eq!(rig.inputs.knob.val(), level);
        rig.set_switches((level - 1) << 10 | 1 << 12);
        assert_eq!(rig.inputs.knob.val(), 5 - level);
        assert_eq!(rig.inputs.switches.val(), 0);
    }
}

#[test]
fn the_controls_hold_still_from_tick_to_tick() {
    let controls = |inputs: &Inputs| {
        let buttons = (
            inputs.held.val(),
            inputs.pressed.val(),
            inputs.restart.val(),
        );
        (buttons, inputs.switches.val(), inputs.knob.val())
    };
    let mut random = StdRng::seed_from_u64(2);
    let mut inputs = Rig::at_phase(1).inputs;
    for _ in 0..3000 {
        let before = controls(&inputs);
        inputs.contacts.next = bits(random.random_range(0..64) & random.random_range(0..64_u64));
        inputs.switch_contacts.next = bits(random.random_range(0..1 << 13));
        inputs.potentiometer.next = bits(random.random_range(0..4));
        inputs.tick.next = random.random();
        inputs.step();
        assert!(inputs.tick.val() || controls(&inputs) == before);
    }
}

netlist_tests!(
    a_press_arrives_within_3_ms_and_a_release_within_20,
    bounce_of_12_ms_makes_one_press,
    a_glitch_neither_presses_nor_releases,
    taps_30_ms_long_and_30_ms_apart_all_count_even_with_bounce,
    a_held_button_is_one_press_and_hides_no_other,
    a_bouncing_switch_moves_once_and_within_20_ms,
    a_glitch_moves_no_switch,
    the_knob_is_switches_11_and_10_unless_switch_12_hands_it_to_the_potentiometer,
    the_controls_hold_still_from_tick_to_tick,
);
