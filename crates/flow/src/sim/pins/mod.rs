//! The `board`, `verilog` and `bitstream` engines: a whole chip at its true clock, seen only at its pins.

mod chip;
mod clock_cells;
mod compile;
mod flat_top;
mod icestorm_text;
mod led_driver;
mod netlist_chip;
pub mod ports;
mod power_up;
mod silicon;
mod sleeper;
mod socket;
mod source;
mod stepped_chip;
mod unpack;
mod virtual_board;
mod waveform;

use anyhow::{Context, Result, ensure};
use icecade_hdl::waveform::WaveformFile;

use super::engine::Engine;
use crate::board::Board;
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::panel::picture::Picture;
use crate::panel::sound::Sound;
pub use crate::peripherals::kit::hookup::Setup;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::{MS, Nanos, SECOND, US};
use crate::peripherals::serial::Computer;
pub use chip::Chip;
pub use silicon::Silicon;
pub use source::Source;
use virtual_board::VirtualBoard;
pub use virtual_board::{check_control, no_picture};
use waveform::PinWaveform;

/// A script acts about midway between two ticks, which are late by the hold: 15 µs or a little more.
const GAME_START: Nanos = 15 * US + MS / 2;
const MOST_WAITING_BYTES: usize = 65_536;

pub struct PinEngine {
    chip: Box<dyn Silicon>,
    board: VirtualBoard,
    waveform: Option<PinWaveform>,
    /// When the script started, and how much it has let pass since, by `wait` and by `step`.
    start: Nanos,
    waited_ms: u64,
    stepped_cycles: u64,
    clock_hz: u32,
}

impl PinEngine {
    /// `vcd` gets every signal if the chip was compiled for that, and else the pins.
    pub fn power_up(
        mut chip: Box<dyn Silicon>,
        board: &Board,
        setup: &Setup,
        vcd: Option<WaveformFile>,
    ) -> Result<Self> {
        let mut waveform = None;
        match vcd {
            Some(file) if chip.is_traced() => chip.trace_to(file)?,
            Some(file) => waveform = Some(PinWaveform::new(file, board)?),
            None => {}
        }
        let mut engine = Self {
            board: VirtualBoard::new(board, chip.pull_ups(), setup)?,
            chip,
            waveform,
            start: if board.has_circuit() { 0 } else { GAME_START },
            waited_ms: 0,
            stepped_cycles: 0,
            clock_hz: board.clock.hz,
        };
        let (seen, urgent) = engine.board.seen_and_urgent();
        let is_all_seen = engine.waveform.is_some();
        (engine.chip).mind(if is_all_seen { Levels::ALL } else { seen }, urgent);
        if board.has_circuit() {
            // An output may follow an input with no register between, so the parts give their levels first.
            engine.board.see(0, engine.board.idle_pads(), Levels::ALL)?;
            engine.chip.settle(engine.board.inputs())?;
        }
        engine.catch_up()?;
        Ok(engine)
    }

    fn now(&self) -> Nanos {
        self.chip.time().now()
    }

    fn script_time(&self) -> Nanos {
        let stepped =
            u128::from(self.stepped_cycles) * u128::from(SECOND) / u128::from(self.clock_hz);
        self.waited_ms * MS + stepped as Nanos
    }

    /// The chip runs on by itself until a part may answer it, or wants to change a pin.
    fn catch_up(&mut self) -> Result<()> {
        let end = self.start + self.script_time();
        self.wake(Levels::ALL)?;
        while self.now() < end {
            let start = self.chip.time();
            (self.chip).run(self.board.inputs(), self.board.alarm().min(end))?;
            let history = self.board.history(start, self.chip.passed());
            let verdict = self.board.follow(history);
            if let Some(waveform) = &mut self.waveform {
                (history.iter())
                    .try_for_each(|(now, pads)| waveform.record(now, pads, self.board.inputs()))?;
            }
            verdict.map_err(|(now, fault)| fault.context(after_power_up(now)))?;
            self.wake(Levels::default())?;
        }
        // Some faults, and every silence, show only by the time that has passed.
        self.wake(Levels::ALL)
    }

    fn wake(&mut self, always: Levels) -> Result<()> {
        let (now, pads) = (
            self.now(),
            self.board.pads(self.chip.driven(), self.chip.high()),
        );
        let verdict = self.board.see(now, pads, always);
        if let Some(waveform) = &mut self.waveform {
            waveform.record(now, pads, self.board.inputs())?;
        }
        verdict.with_context(|| after_power_up(now))
    }
}

fn after_power_up(now: Nanos) -> String {
    format!("{}.{:06} ms after power-up", now / MS, now % MS)
}

impl Engine for PinEngine {
    fn ms(&self) -> u64 {
        self.script_time() / MS
    }

    fn set(&mut self, control: Control) -> Result<()> {
        self.board.set(self.now(), control)
    }

    fn tick(&mut self) -> Result<()> {
        self.waited_ms += 1;
        self.catch_up()
    }

    fn step(&mut self, cycles: u64) -> Result<()> {
        ports::all(self.board.wiring())?;
        self.stepped_cycles += cycles;
        self.catch_up()
    }

    fn set_port(&mut self, name: &str, value: u64) -> Result<()> {
        self.board.set_port(self.now(), name, value)
    }

    fn check_port(&self, name: &str, value: u64) -> Result<()> {
        ports::find_port(self.board.wiring(), name, value).map(drop)
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        ports::check_listens(self.board.wiring())?;
        let now = self.now();
        let sender = &mut self
            .board
            .model::<Computer>()
            .context("the board has no serial port")?
            .sender;
        ensure!(
            sender.waiting_bytes() < MOST_WAITING_BYTES,
            "over {MOST_WAITING_BYTES} bytes wait to be sent: `wait` for them, at 11 bytes a millisecond"
        );
        sender.send(now, bytes);
        Ok(())
    }

    fn sound(&self) -> Sound {
        let mut models = self.board.models();
        (models.find_map(|model| model.sound())).unwrap_or(Sound::Tone { hz: 0 })
    }

    fn show(&mut self) -> Result<Panel> {
        Ok(Panel {
            ms: self.ms(),
            ..self.board.panel()
        })
    }

    fn screenshot(&mut self) -> Result<Picture> {
        (self.board.models().find_map(|model| model.picture()))
            .with_context(|| no_picture(self.board.wiring()))
            .flatten()
            .with_context(|| format!("at {} ms", self.ms()))
    }

    fn flush(&mut self) -> Result<()> {
        self.chip.flush_trace()?;
        let now = self.now();
        (self.waveform.as_mut()).map_or(Ok(()), |waveform| waveform.flush(now))
    }
}

/// What only tests do to a board.
impl PinEngine {
    pub fn start(
        design: &dyn crate::payload::Payload,
        board: &Board,
        source: Source,
        setup: &Setup,
    ) -> Result<Self> {
        let design = design.mount(board.clone())?;
        Self::power_up(source.load(&design)?, &design.board, setup, None)
    }

    /// Queues bytes for the chip's receive pin.
    pub fn uart_send(&mut self, bytes: &[u8]) {
        let now = self.now();
        self.computer().sender.send(now, bytes);
    }

    /// The bytes that the chip has sent since the last call. It needs `Setup::raw_uart`.
    pub fn uart_take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.computer().raw_bytes)
    }

    fn computer(&mut self) -> &mut Computer {
        self.board.model().expect("the board has a serial port")
    }

    /// Hands over the time and the LCD, to be plugged, unplugged or upset.
    pub fn with_lcd(
        &mut self,
        meddle: impl FnOnce(Nanos, &mut crate::peripherals::lcd::model::Lcd),
    ) {
        let now = self.now();
        let lcd: &mut crate::peripherals::lcd::WiredLcd =
            self.board.model().expect("the board has an LCD");
        meddle(now, &mut lcd.model);
    }
}
