//! The `verilog` and `bitstream` engines: a whole chip at its true clock, compiled by Verilator
//! and seen only at its pins.

mod chip;
mod clock_cells;
mod compile;
mod sleeper;
mod socket;
mod unpack;
mod virtual_board;
mod waveform;

use std::fs::File;

use anyhow::{Context, Result};

use super::engine::Engine;
use crate::flow::board::Board;
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;
pub(crate) use crate::peripherals::kit::hookup::Setup;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::{MS, Nanos, US};
pub(crate) use chip::{Chip, Source};
use virtual_board::VirtualBoard;
pub(crate) use virtual_board::check_control;
use waveform::PinWaveform;

/// Game time starts after the power-on reset, and a script acts midway between two ticks.
const SCRIPT_START: Nanos = 15 * US + MS / 2;

pub(crate) struct PinEngine {
    chip: Chip,
    board: VirtualBoard,
    waveform: Option<PinWaveform>,
    ms: u64,
}

impl PinEngine {
    /// `vcd` gets every signal if the chip was compiled for that, and else the pins.
    pub(crate) fn power_up(
        mut chip: Chip,
        board: &Board,
        setup: &Setup,
        vcd: Option<File>,
    ) -> Result<Self> {
        let mut waveform = None;
        match vcd {
            Some(file) if chip.is_traced() => chip.trace_to(file),
            Some(file) => waveform = Some(PinWaveform::new(file, board)?),
            None => {}
        }
        let board = VirtualBoard::new(board, chip.pull_ups(), setup)?;
        let mut engine = Self {
            chip,
            board,
            waveform,
            ms: 0,
        };
        engine.run_until(SCRIPT_START)?;
        Ok(engine)
    }

    /// The chip runs on by itself until a pin changes, or until a part wants to change one.
    fn run_until(&mut self, end: Nanos) -> Result<()> {
        self.wake(Levels::ALL)?;
        while self.chip.now() < end {
            let changed = self
                .chip
                .run(self.board.inputs(), self.board.alarm().min(end));
            self.wake(changed)?;
        }
        // Some faults, and every silence, show only by the time that has passed.
        self.wake(Levels::ALL)
    }

    fn wake(&mut self, changed: Levels) -> Result<()> {
        let (now, pads) = (
            self.chip.now(),
            self.board.pads(self.chip.driven(), self.chip.high()),
        );
        let verdict = self.board.see(now, pads, changed);
        if let Some(waveform) = &mut self.waveform {
            waveform.record(now, pads, self.board.inputs())?;
        }
        verdict.with_context(|| format!("{}.{:06} ms after power-up", now / MS, now % MS))
    }
}

impl Engine for PinEngine {
    fn ms(&self) -> u64 {
        self.ms
    }

    fn set(&mut self, control: Control) -> Result<()> {
        self.board.set(self.chip.now(), control)
    }

    fn tick(&mut self) -> Result<()> {
        self.ms += 1;
        self.run_until(SCRIPT_START + self.ms * MS)?;
        self.chip.check_trace()
    }

    fn sound(&self) -> Sound {
        let mut models = self.board.models();
        (models.find_map(|model| model.sound())).unwrap_or(Sound::Tone { hz: 0 })
    }

    fn show(&mut self) -> Result<Panel> {
        Ok(Panel {
            ms: self.ms,
            ..self.board.panel()
        })
    }

    fn screenshot(&mut self) -> Result<Picture> {
        (self.board.models().find_map(|model| model.picture()))
            .context("the board has no VGA pins")
            .flatten()
            .with_context(|| format!("at {} ms", self.ms))
    }

    fn flush(&mut self) -> Result<()> {
        self.chip.flush_trace()?;
        self.waveform
            .as_mut()
            .map_or(Ok(()), |waveform| waveform.flush(self.chip.now()))
    }
}

/// What only tests do to a board.
#[cfg(test)]
impl PinEngine {
    pub(crate) fn start(
        design: &dyn crate::flow::payload::Payload,
        board: &Board,
        source: Source,
        setup: &Setup,
    ) -> Result<Self> {
        Self::power_up(Chip::load(design, board, source)?, board, setup, None)
    }

    /// Queues bytes for the chip's receive pin.
    pub(crate) fn uart_send(&mut self, bytes: &[u8]) {
        let now = self.chip.now();
        self.computer().sender.send(now, bytes);
    }

    /// The bytes that the chip has sent since the last call. It needs `Setup::raw_uart`.
    pub(crate) fn uart_take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.computer().raw_bytes)
    }

    fn computer(&mut self) -> &mut crate::peripherals::serial::Computer {
        self.board.model()
    }

    /// Hands over the time and the LCD, to be plugged, unplugged or upset.
    pub(crate) fn with_lcd(
        &mut self,
        meddle: impl FnOnce(Nanos, &mut crate::peripherals::lcd::model::Lcd),
    ) {
        let lcd: &mut crate::peripherals::lcd::WiredLcd = self.board.model();
        meddle(self.chip.now(), &mut lcd.model);
    }
}
