//! The `rust` engine and a pin engine in step, compared after every millisecond.

use std::collections::BTreeSet;
use std::io;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::flow::board::Board;
use crate::panel::Panel;
use crate::panel::control::{Button, Control};
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;
use crate::sim::drawing::in_tune;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::{Command, Format, Runner, Script};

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
    /// The pad that is also `select`, and whether the board sees to that by itself.
    select_pad: Option<Button>,
    board_doubles: bool,
}

impl Twins {
    /// Plays a script on both, and panics at the first difference or fault. `expect` reads the pins.
    pub(super) fn play(game: &str, board: &Board, source: Source, script: &str) -> Self {
        Self::play_with(game, board, source, script, board)
    }

    /// Plays on a board with five buttons what is meant for `original`, which may have four.
    pub(super) fn play_pressing_select_as(
        game: &str,
        board: &Board,
        original: &Board,
        script: &str,
    ) -> Self {
        Self::play_with(game, board, Source::Netlist, script, original)
    }

    fn play_with(
        game: &str,
        board: &Board,
        source: Source,
        script: &str,
        original: &Board,
    ) -> Self {
        let design = super::design(game);
        let has_four = |board: &Board| {
            board
                .parts
                .iter()
                .any(|part| part.peripheral.makes_up_for(Button::Select))
        };
        // As the manual has it.
        let select_pad = match game {
            "invaders" => Some(Button::Down),
            "simon" | "restore" => None,
            _ => Some(Button::Left),
        };
        let mut twins = Self {
            rust: RustEngine::new(&design).unwrap(),
            pins: PinEngine::start(&design, board, source, &Setup::default()).unwrap(),
            lines: Default::default(),
            histories: Default::default(),
            screen: None,
            select_pad: select_pad.filter(|_| has_four(original)),
            board_doubles: has_four(board),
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

    #[track_caller]
    pub(super) fn assert_left_the_first_page(mut self, game: &str) -> Self {
        let fresh = RustEngine::new(&super::design(game))
            .unwrap()
            .show()
            .unwrap();
        assert_ne!(self.rust.show().unwrap().text, fresh.text);
        self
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
        if let Some((small, six)) = found.digits.as_ref().zip(wanted.digits.as_mut()) {
            *six = kept_digits(six, small.len());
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

/// What a small display shows of the six digits, as the manual has it: the last ones, but the first ones between
/// the rounds of `letters` and while a difficulty is being chosen, and the loop and the choice within a round.
fn kept_digits(six: &str, room: usize) -> String {
    let first_ones = six.ends_with("---") || six.starts_with('D');
    let in_a_round = six.as_bytes()[3].is_ascii_uppercase();
    match room {
        1..=3 if first_ones => six[3 - room..3].into(),
        _ if first_ones => six[..room].into(),
        1 | 2 if in_a_round => [&six[3..4], &six[5..]][..room].concat(),
        _ => six[6 - room..].into(),
    }
}

impl Engine for Twins {
    fn ms(&self) -> u64 {
        self.pins.ms()
    }

    fn set(&mut self, control: Control) -> Result<()> {
        if let Control::Button { button, down } = control
            && Some(button) == self.select_pad
        {
            let select = Control::Button {
                button: Button::Select,
                down,
            };
            self.rust.set(select);
            if !self.board_doubles {
                self.pins.set(select)?;
            }
        }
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

    fn screenshot(&mut self) -> Result<Picture> {
        self.pins.screenshot()
    }

    fn flush(&mut self) -> Result<()> {
        self.pins.flush()
    }
}
