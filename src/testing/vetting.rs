//! The checks that every command makes of a game, which is played at random for them.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::hdl::prelude::AtomKind;
use crate::hdl::stepping::muted;
use crate::hdl::visit_ports;
use crate::panel::control::{Button, Control, SWITCH_COUNT};
use crate::rtl::design::Design;
use crate::sim::rust_engine::RustEngine;

const SEED: u64 = 1;
/// Enough to meet a register that never waits for the tick, and too short to be noticed.
const REST_PLAY_MS: u64 = 3_000;
/// A pause outlasts the debouncers. Now and then a long one lets a game's own timers run out.
const SHORT_PAUSE_MS: Range<u64> = 25..60;
const LONG_PAUSE_MS: Range<u64> = 25..2_000;
const PAUSES_PER_LONG_ONE: u32 = 40;

/// Warns of what deserves a line, and fails if the chip would not do what the Rust does.
pub(crate) fn vet_game(design: &Design, say: &dyn Fn(&str)) -> Result<()> {
    let name = design.name();
    let machine = design.print_machine()?;
    visit_ports(&*design.game(), |port, signal| {
        if signal.kind() != AtomKind::InputParameter && !port.starts_with("io.") {
            say(&format!(
                "warning: the output `{port}` of {name} reaches no pin, as only those of `io` do: drive `io.lamps` or the like"
            ));
        }
    });
    // A kernel's own `assert!` may hold only for the inputs that its author had in mind, so it is left out.
    let trial = || muted(|| play(RustEngine::of_root(design, Some(&machine))?));
    let panicked = |_| {
        Err(anyhow!(
            "it panics under random inputs, at the line given above"
        ))
    };
    (catch_unwind(AssertUnwindSafe(trial)).unwrap_or_else(panicked))
        .with_context(|| format!("{name} would not play on the chip as it does in Rust"))
}

/// Works the controls at random, with pauses both short and long.
fn play(mut engine: RustEngine) -> Result<()> {
    let mut random = StdRng::seed_from_u64(SEED);
    let mut is_down = [false; Button::ALL.len()];
    while engine.ms() < REST_PLAY_MS {
        engine.set(next_control(&mut random, &mut is_down));
        let pause_ms = match random.random_ratio(1, PAUSES_PER_LONG_ONE) {
            true => LONG_PAUSE_MS,
            false => SHORT_PAUSE_MS,
        };
        for _ in 0..random
            .random_range(pause_ms)
            .min(REST_PLAY_MS - engine.ms())
        {
            engine.tick()?;
        }
    }
    Ok(())
}

/// Mostly buttons, which are soon let go; now and then a switch or the knob; and seldom reset.
fn next_control(random: &mut StdRng, is_down: &mut [bool]) -> Control {
    let held = is_down
        .iter()
        .position(|&down| down)
        .filter(|_| random.random_ratio(3, 4));
    let button = match (held, random.random_range(0..50)) {
        (Some(held), _) => Button::ALL[held],
        (_, 0) => Button::Reset,
        (_, 1..4) => {
            return Control::Knob {
                level: random.random_range(1..=4),
            };
        }
        (_, 4..12) => {
            return Control::Switch {
                index: random.random_range(0..SWITCH_COUNT),
                on: random.random(),
            };
        }
        _ => Button::ALL[random.random_range(0..Button::Reset as usize)],
    };
    is_down[button as usize] ^= true;
    Control::Button {
        button,
        down: is_down[button as usize],
    }
}
