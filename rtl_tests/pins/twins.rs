//! The `rust` engine and a pin engine in step, compared after every millisecond.

use std::collections::BTreeSet;
use std::io;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::flow::board::Board;
use crate::sim::control::Control;
use crate::sim::drawing::in_tune;
use crate::sim::engine::Engine;
use crate::sim::panel::Panel;
use crate::sim::picture::Picture;
use crate::sim::pins::{PinEngine, Setup, Source};
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::{Command, Format, Runner, Script};
use crate::sim::wav::Sound;

/// A field must agree once it has been steady for this long.
const DRIVER_LAG_MS: u64 = 60;
const LCD_START_UP_MS: u64 = 120;
const FIELDS: [&str; 7] = [
    "lamps", "status", "tone_hz", "digits", "text", "grid", "serial",
];

#[derive(Default)]
struct History {
    value: Value,
    since_ms: u64,
    /// Each value on which the engines were seen to agree.
    agreed: BTreeSet<String>,
}

pub(super) struct Twins {
    rust: RustEngine,
    pub(super) pins: PinEngine,
    /// Every serial line so far, on the `rust` engine and at the pins.
    lines: [Vec<String>; 2],
    histories: [History; FIELDS.len()],
    /// What the script's `screenshot` saw.
    pub(super) screen: Option<Picture>,
}

impl Twins {
    /// Plays a script on both, and panics at the first difference or fault. `expect` reads the pins.
    pub(super) fn play(game: &str, board: &Board, source: Source, script: &str) -> Self {
        let design = super::design(game);
        let mut twins = Self {
            rust: RustEngine::new(&design).unwrap(),
            pins: PinEngine::start(&design, board, source, &Setup::default()).unwrap(),
            lines: Default::default(),
            histories: Default::default(),
            screen: None,
        };
        let outcome = Script::new(game, script.as_bytes()).for_each(|command| match command {
            Command::Screenshot(_) => twins
                .screenshot()
                .map(|picture| twins.screen = Some(picture)),
            other => Runner::new(&mut twins, Format::Json, &mut io::sink()).obey(other),
        });
        outcome.unwrap_or_else(|error| panic!("{error:#}"));
        twins
    }

    /// A comparison that only ever met dark lamps proves little.
    #[track_caller]
    pub(super) fn assert_saw_changes_in(&self, fields: &[&str]) {
        for field in fields {
            let agreed =
                &self.histories[FIELDS.iter().position(|known| known == field).unwrap()].agreed;
            assert!(
                agreed.len() > 1,
                "the script compared `{field}` only at {agreed:?}"
            );
        }
    }

    /// Reading the whole panel is slow, and needless for a board with only lamps and a buzzer.
    fn rust_panel_for(&mut self, found: &Panel) -> Result<Panel> {
        let lacking = (&found.digits, &found.text, &found.grid, &found.serial);
        if !matches!(lacking, (None, None, None, None)) {
            return self.rust.show();
        }
        let glance = self.rust.glance();
        Ok(Panel {
            lamps: Some(glance.lamps),
            status: Some(glance.status),
            tone_hz: Some(glance.tone_hz),
            ..Panel::default()
        })
    }

    fn compare(&mut self) -> Result<()> {
        let found = self.pins.show()?;
        let mut panels = [self.rust_panel_for(&found)?, found];
        for (panel, lines) in panels.iter_mut().zip(&mut self.lines) {
            if let Some(new_lines) = &mut panel.serial {
                lines.append(new_lines);
                new_lines.clone_from(lines);
            }
            // Dark, dim or full.
            panel.status = panel
                .status
                .map(|status| if status % u8::MAX == 0 { status } else { 1 });
        }
        let [mut wanted, mut found] = panels;
        if found
            .digits
            .as_ref()
            .is_some_and(|digits| digits.len() == 4)
        {
            wanted.digits = wanted.digits.as_deref().map(four_of_six);
        }
        if found
            .tone_hz
            .zip(wanted.tone_hz)
            .is_some_and(|(found, wanted)| in_tune(found, wanted))
        {
            found.tone_hz = wanted.tone_hz;
        }
        let (ms, wanted, found) = (found.ms, json!(wanted), json!(found));
        for (field, history) in FIELDS.into_iter().zip(&mut self.histories) {
            let (wanted, found) = (&wanted[field], &found[field]);
            if history.value != *wanted {
                (history.value, history.since_ms) = (wanted.clone(), ms);
            }
            let starting = field == "text" && ms < LCD_START_UP_MS;
            if ms - history.since_ms >= DRIVER_LAG_MS && !found.is_null() && !starting {
                ensure!(
                    found == wanted,
                    "at {ms} ms, `{field}` is {found} at the pins and {wanted} in Rust"
                );
                history.agreed.insert(found.to_string());
            }
        }
        Ok(())
    }
}

/// A small display shows the last four digits, but the first four between the rounds of `letters`
/// and while a difficulty is being chosen.
fn four_of_six(digits: &str) -> String {
    if digits.ends_with("---") || digits.starts_with('D') {
        &digits[..4]
    } else {
        &digits[2..]
    }
    .into()
}

impl Engine for Twins {
    fn ms(&self) -> u64 {
        self.pins.ms()
    }

    fn set(&mut self, control: Control) -> Result<()> {
        self.rust.set(control);
        self.pins.set(control)
    }

    fn tick(&mut self) -> Result<()> {
        self.rust.tick()?;
        self.pins.tick()?;
        self.compare()
    }

    fn sound(&self) -> Sound {
        self.pins.sound()
    }

    fn show(&mut self) -> Result<Panel> {
        let panel = self.pins.show()?;
        Ok(Panel {
            serial: panel.serial.as_ref().map(|_| self.lines[1].clone()),
            ..panel
        })
    }

    fn screenshot(&self) -> Result<Picture> {
        self.pins.screenshot()
    }

    fn flush(&mut self) -> Result<()> {
        self.pins.flush()
    }
}
