//! Obeys commands on an engine.

use std::io::Write;

use anyhow::Result;

use super::Command;
use super::command::PRESS_HALF_MS;
use super::expect::Expectation;
use crate::panel::Panel;
use crate::panel::backlog::Backlog;
use crate::panel::control::Control;
use crate::sim::drawing::draw;
use crate::sim::engine::Engine;
use crate::sim::overwriting::{FilesInUse, Kind};
use crate::sim::progress::Progress;
use crate::sim::wav::{self, WavWriter};
use crate::system::signals::HeldSignals;

/// So many pass between two looks for Ctrl-C.
const CYCLES_AT_A_TIME: u64 = 25_000;
const TOO_SOON: &str = "an input has just changed: put `wait 1ms` before this line";

/// How `show` prints the panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Drawing,
    Json,
}

pub struct Runner<'a> {
    engine: &'a mut dyn Engine,
    format: Format,
    out: &'a mut dyn Write,
    pub wav: Option<WavWriter>,
    /// What a screenshot must leave alone.
    pub files: FilesInUse,
    pub progress: Option<Progress>,
    /// Serial lines that `expect` took from the engine, and that the next `show` still owes.
    unshown: Backlog,
    /// When a script last changed an input.
    changed_at_ms: Option<u64>,
    /// While these are held, Ctrl-C only cuts a command short, so that the files can be finished.
    pub signals: Option<HeldSignals>,
}

impl<'a> Runner<'a> {
    pub fn new(engine: &'a mut dyn Engine, format: Format, out: &'a mut dyn Write) -> Self {
        Self {
            engine,
            format,
            out,
            wav: None,
            files: FilesInUse::default(),
            progress: None,
            unshown: Backlog::default(),
            changed_at_ms: None,
            signals: None,
        }
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.check_signals()?;
        if matches!(command, Command::Set(_) | Command::SetPort { .. }) {
            self.changed_at_ms = Some(self.engine.ms());
        }
        match command {
            Command::Wait { ms } => self.wait(ms),
            Command::Set(control) => self.engine.set(control),
            Command::Press(button) => [true, false].into_iter().try_for_each(|down| {
                self.engine.set(Control::Button { button, down })?;
                self.wait(PRESS_HALF_MS)
            }),
            Command::Show => self.show(),
            Command::Expect(expectation) => self.expect(&expectation),
            Command::Screenshot(path) => {
                self.files.check(&path, Kind::Png)?;
                self.engine.screenshot()?.save(&path)
            }
            Command::SetPort { name, value } => self.engine.set_port(&name, value),
            Command::Step { cycles } => {
                self.in_pieces(cycles, |engine, cycles| engine.step(cycles))
            }
            Command::StepClock { name, cycles } => {
                self.in_pieces(cycles, |engine, cycles| engine.step_clock(&name, cycles))
            }
            Command::RunClock { name, runs } => self.engine.run_clock(&name, runs),
            Command::Send(text) => self.engine.send(text.as_bytes()),
        }
    }

    /// Brings the waveform, the sound and the printed output up to date.
    pub fn flush(&mut self) -> Result<()> {
        self.engine.flush()?;
        self.wav.as_mut().map_or(Ok(()), WavWriter::flush)?;
        Ok(self.out.flush()?)
    }

    fn wait(&mut self, ms: u64) -> Result<()> {
        if self.wav.is_some() {
            wav::check_length(self.engine.ms() + ms)?;
        }
        for _ in 0..ms {
            self.check_signals()?;
            self.engine.tick()?;
            if let Some(wav) = &mut self.wav {
                wav.add(self.engine.sound())?;
            }
            if let Some(progress) = &mut self.progress {
                progress.reach(self.engine.ms());
            }
        }
        Ok(())
    }

    fn in_pieces(
        &mut self,
        cycles: u64,
        step: impl Fn(&mut dyn Engine, u64) -> Result<()>,
    ) -> Result<()> {
        for _ in 0..cycles / CYCLES_AT_A_TIME {
            self.check_signals()?;
            step(self.engine, CYCLES_AT_A_TIME)?;
        }
        step(self.engine, cycles % CYCLES_AT_A_TIME)
    }

    fn check_signals(&self) -> Result<()> {
        self.signals.as_ref().map_or(Ok(()), HeldSignals::check)
    }

    fn expect(&mut self, expectation: &Expectation) -> Result<()> {
        if let Some((name, value)) = expectation.port() {
            self.engine.check_port(name, value)?;
        }
        let panel = self.panel()?;
        let is_too_soon = panel.ports.is_some() && self.changed_at_ms == Some(panel.ms);
        let outcome = expectation.check(&panel).map_err(|mut mismatch| {
            mismatch.hint = mismatch.hint.or(is_too_soon.then_some(TOO_SOON));
            if let Some(progress) = &mut self.progress {
                progress.make_way();
            }
            mismatch.into()
        });
        self.unshown.add(panel.serial.into_iter().flatten());
        outcome
    }

    fn panel(&mut self) -> Result<Panel> {
        let mut panel = self.engine.show()?;
        if let Some(lines) = &mut panel.serial {
            self.unshown.add(lines.drain(..));
            *lines = self.unshown.take();
        }
        Ok(panel)
    }

    fn show(&mut self) -> Result<()> {
        let panel = self.panel()?;
        let mut text = Vec::new();
        match self.format {
            Format::Drawing => draw(&panel, &mut text)?,
            Format::Json => writeln!(text, "{}", serde_json::to_string(&panel)?)?,
        }
        if let Some(progress) = &mut self.progress {
            progress.make_way();
        }
        Ok(self.out.write_all(&text)?)
    }
}
