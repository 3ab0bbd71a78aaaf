//! A testbench for a whole game.

use std::mem;

use super::or_fail;
use crate::hdl::testing::twin::SUMMON;
use crate::panel::Panel;
use crate::panel::control::{Button, Control, SWITCH_COUNT};
use crate::rtl::design::Design;
use crate::sim::rust_engine::RustEngine;
use crate::sim::script::PRESS_HALF_MS;
/// Beside a netlist, the panel is read unasked at first this often, and ever less as the game goes on.
const SURVEY_MS: u64 = 250;
/// The time to the next such reading is at least the game's age divided by this.
const SURVEY_BACKOFF: u64 = 50;

/// Plays a game as a person would: it works the controls and reads the panel.
///
/// The controls pass through the debouncers, so a press reaches the game within 3 ms, and a
/// release or a switch within 20. Only [`wait`](Self::wait), [`wait_until`](Self::wait_until) and
/// [`press`](Self::press) let time pass.
///
/// The circuit that is printed for the chip runs beside the Rust, and the test fails if their outputs
/// differ. A test that fails for any reason leaves a waveform of its last cycles, and prints its path.
///
/// The lamps and the tone cost nothing to read. The rest of the panel takes some 300 clock cycles,
/// so a long test runs faster if it does not read that every millisecond. Inside
/// [`with_netlist`](super::with_netlist) it is also read now and then unasked, so that the logic
/// behind the text and the grid is compared even in a test that looks only at the lamps.
pub struct Player {
    engine: RustEngine,
    /// The panel, if it has been read in this millisecond.
    shown: Option<Panel>,
    /// Lines that came with a reading of the panel, and that nobody has asked for yet.
    unread_serial: Vec<String>,
    next_survey_ms: Option<u64>,
}

impl Player {
    /// Powers `design` up.
    ///
    /// # Panics
    ///
    /// If the chip would play it differently, with the line and the cure.
    #[track_caller]
    pub fn new(design: &Design) -> Self {
        let next_survey_ms = SUMMON.get().map(|_| 1);
        let engine = or_fail(RustEngine::comparing(design, SUMMON.get()));
        Self {
            engine,
            shown: None,
            unread_serial: Vec::new(),
            next_survey_ms,
        }
    }

    /// Pushes `button` down, and keeps it there.
    pub fn hold(&mut self, button: Button) {
        self.engine.set(Control::Button { button, down: true });
    }

    /// Lets go of `button`.
    pub fn release(&mut self, button: Button) {
        self.engine.set(Control::Button {
            button,
            down: false,
        });
    }

    /// Holds `button` for 40 ms, releases it, and waits 40 ms more.
    #[track_caller]
    pub fn press(&mut self, button: Button) {
        self.hold(button);
        self.wait(PRESS_HALF_MS);
        self.release(button);
        self.wait(PRESS_HALF_MS);
    }

    /// Sets one of the switches 0 to 9.
    #[track_caller]
    pub fn switch(&mut self, index: usize, on: bool) {
        assert!(
            index < SWITCH_COUNT,
            "there is no switch {index}: they run from 0 to 9"
        );
        self.engine.set(Control::Switch { index, on });
    }

    /// Turns the knob to a level from 1 to 4.
    #[track_caller]
    pub fn knob(&mut self, level: u8) {
        assert!(
            (1..=4).contains(&level),
            "the knob has no level {level}: it runs from 1 to 4"
        );
        self.engine.set(Control::Knob { level });
    }

    /// Lets `ms` milliseconds of game time pass.
    #[track_caller]
    pub fn wait(&mut self, ms: u64) {
        for _ in 0..ms {
            self.shown = None;
            or_fail(self.engine.tick());
            if self.next_survey_ms == Some(self.ms()) {
                self.next_survey_ms = Some(self.ms() + SURVEY_MS.max(self.ms() / SURVEY_BACKOFF));
                self.shown();
            }
        }
    }

    /// Waits until `happened`, which is asked now and after each millisecond. Returns how many
    /// milliseconds that took.
    ///
    /// # Panics
    ///
    /// If it has not happened after `limit_ms`.
    #[track_caller]
    pub fn wait_until(
        &mut self,
        limit_ms: u64,
        mut happened: impl FnMut(&mut Self) -> bool,
    ) -> u64 {
        let start_ms = self.ms();
        while !happened(self) {
            if self.ms() - start_ms >= limit_ms {
                panic!(
                    "waited {limit_ms} ms in vain, and the panel is {:?}",
                    self.panel()
                );
            }
            self.wait(1);
        }
        self.ms() - start_ms
    }

    /// Game time since power-up.
    pub fn ms(&self) -> u64 {
        self.engine.ms()
    }

    /// Red, yellow, green and blue.
    pub fn lamps(&self) -> [bool; 4] {
        self.engine.glance().lamps
    }

    /// The status lamp's brightness.
    pub fn status(&self) -> u8 {
        self.engine.glance().status
    }

    /// The tone's pitch, or 0 in silence.
    pub fn tone_hz(&self) -> u32 {
        self.engine.glance().tone_hz
    }

    /// The six digits, in upper case, with a space for a dark one.
    #[track_caller]
    pub fn digits(&mut self) -> String {
        self.shown().digits.clone().unwrap_or_default()
    }

    /// The two lines of text, without the spaces at their ends.
    #[track_caller]
    pub fn text(&mut self) -> [String; 2] {
        let lines = self.shown().text.clone().unwrap_or_default();
        lines.map(|line| line.trim_end().to_owned())
    }

    /// Eight rows of eight cells, each one of `.rgbcmyw`.
    #[track_caller]
    pub fn grid(&mut self) -> [String; 8] {
        self.shown().grid.clone().unwrap_or_default()
    }

    /// The lines sent on the serial port since the last call of this or of [`panel`](Self::panel).
    #[track_caller]
    pub fn serial(&mut self) -> Vec<String> {
        self.shown();
        mem::take(&mut self.unread_serial)
    }

    /// Every output at once.
    #[track_caller]
    pub fn panel(&mut self) -> Panel {
        Panel {
            serial: Some(self.serial()),
            ..self.shown().clone()
        }
    }

    /// Whether the game tells its drivers to sleep.
    #[cfg(test)]
    pub(crate) fn is_asleep(&self) -> bool {
        self.engine.glance().asleep
    }

    /// All of the panel's memory, with the caption and the readouts.
    #[cfg(test)]
    pub(crate) fn sweep(&mut self) -> &crate::sim::sweep::Sweep {
        or_fail(self.engine.sweep())
    }

    #[track_caller]
    fn shown(&mut self) -> &Panel {
        let mut panel = match self.shown.take() {
            Some(panel) => panel,
            None => or_fail(self.engine.show()),
        };
        self.unread_serial
            .extend(panel.serial.take().unwrap_or_default());
        self.shown.insert(panel)
    }
}
