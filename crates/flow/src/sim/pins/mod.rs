//! The `board`, `verilog` and `bitstream` engines: a whole chip at its true clock, seen only at its pins.

mod chip;
mod clock_cells;
mod compile;
mod hard_cells;
mod icestorm_text;
mod led_driver;
mod live;
mod other_clocks;
pub mod ports;
mod power_up;
mod sleeper;
mod socket;
mod source;
mod stepped_chip;
mod unpack;
mod virtual_board;

use anyhow::{Context, Result, ensure};
use icecade_hdl::waveform::WaveformFile;
use icecade_models::pins::faults::Fault;
pub use icecade_models::pins::silicon::Silicon;
use icecade_models::pins::surroundings::Surroundings;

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
use other_clocks::OtherClocks;
pub use source::Source;
pub use virtual_board::{check_control, no_picture};

/// A script acts about midway between two ticks, which are late by the hold: 15 µs or a little more.
const GAME_START: Nanos = 15 * US + MS / 2;
const MOST_WAITING_BYTES: usize = 65_536;

pub struct PinEngine {
    chip: Box<dyn Silicon>,
    board: Board,
    parts: Surroundings,
    /// When the script started, and how much it has let pass since, by `wait`, by `step`, and by the `step` of another clock.
    start: Nanos,
    waited_ms: u64,
    stepped_cycles: u64,
    stepped_ns: Nanos,
    other_clocks: OtherClocks,
}

impl PinEngine {
    /// `vcd` gets every signal if the chip was compiled for that, and else the pins.
    pub fn power_up(
        mut chip: Box<dyn Silicon>,
        board: &Board,
        setup: &Setup,
        vcd: Option<WaveformFile>,
    ) -> Result<Self> {
        let mut parts = virtual_board::surroundings(board, chip.pull_ups(), setup)?;
        match vcd {
            Some(file) if chip.is_traced() => chip.trace_to(file)?,
            Some(file) => parts.waveform = Some(virtual_board::waveform(file, board)?),
            None => {}
        }
        parts.introduce(&mut *chip, virtual_board::read_pins(board));
        if board.has_circuit() {
            // An output may follow an input with no register between.
            parts.offer_first_levels(&mut *chip)?;
        }
        let mut engine = Self {
            chip,
            board: board.clone(),
            parts,
            start: if board.has_circuit() { 0 } else { GAME_START },
            waited_ms: 0,
            stepped_cycles: 0,
            stepped_ns: 0,
            other_clocks: OtherClocks::default(),
        };
        engine.catch_up()?;
        Ok(engine)
    }

    fn now(&self) -> Nanos {
        self.chip.time().now()
    }

    fn script_time(&self) -> Nanos {
        let stepped =
            u128::from(self.stepped_cycles) * u128::from(SECOND) / u128::from(self.board.clock.hz);
        self.waited_ms * MS + stepped as Nanos + self.stepped_ns
    }

    fn catch_up(&mut self) -> Result<()> {
        let end = self.start + self.script_time();
        while let Some((time, pin)) = self.other_clocks.take_edge(end) {
            self.parts.run(&mut *self.chip, time)?;
            self.move_clock(pin, !self.parts.inputs_on())?;
        }
        self.parts.run(&mut *self.chip, end)
    }

    /// It moves after the other inputs, and at once, so that no edge is lost between two cycles of the main clock.
    fn move_clock(&mut self, pin: Levels, on: Levels) -> Result<()> {
        self.parts.pass_on(&mut *self.chip)?;
        self.parts.force(self.now(), pin, on);
        self.parts.pass_on(&mut *self.chip)
    }
}

impl Engine for PinEngine {
    fn ms(&self) -> u64 {
        self.script_time() / MS
    }

    fn set(&mut self, control: Control) -> Result<()> {
        check_control(&self.board, control)?;
        let now = self.now();
        (self.parts.models_mut()).for_each(|model| model.set(now, control));
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.waited_ms += 1;
        self.catch_up()
    }

    fn step(&mut self, cycles: u64) -> Result<()> {
        ports::all(&self.board)?;
        self.stepped_cycles += cycles;
        self.catch_up()
    }

    fn set_port(&mut self, name: &str, value: u64) -> Result<()> {
        let joint = ports::find_input(&self.board, name, value)?;
        let [pins, on] = [u64::MAX, value].map(|value| ports::spread(joint, value));
        if ports::find_clock(&self.board, name).is_ok() {
            self.other_clocks.stop(pins);
            return self.move_clock(pins, on);
        }
        self.parts.force(self.now(), pins, on);
        Ok(())
    }

    fn step_clock(&mut self, name: &str, cycles: u64) -> Result<()> {
        let (pin, hz) = ports::find_clock(&self.board, name)?;
        let was_running = self.other_clocks.is_running(pin);
        self.run_clock(name, true)?;
        self.stepped_ns += other_clocks::duration(2 * cycles, hz);
        self.catch_up()?;
        self.run_clock(name, was_running)
    }

    fn run_clock(&mut self, name: &str, runs: bool) -> Result<()> {
        let (pin, hz) = ports::find_clock(&self.board, name)?;
        match runs {
            true => self
                .other_clocks
                .start(pin, hz, self.start + self.script_time()),
            false => self.other_clocks.stop(pin),
        }
        Ok(())
    }

    fn check_port(&self, name: &str, value: u64) -> Result<()> {
        ports::find_port(&self.board, name, value).map(drop)
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        ports::check_listens(&self.board)?;
        let now = self.now();
        let sender = &mut self
            .parts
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
        let mut models = self.parts.models();
        (models.find_map(|model| model.sound())).unwrap_or(Sound::Tone { hz: 0 })
    }

    fn show(&mut self) -> Result<Panel> {
        Ok(Panel {
            ms: self.ms(),
            ..virtual_board::panel(&self.board, &mut self.parts)
        })
    }

    fn faults(&self) -> Vec<Fault> {
        self.parts.faults(self.chip.time().now())
    }

    fn screenshot(&mut self) -> Result<Picture> {
        (self.parts.models().find_map(|model| model.picture()))
            .with_context(|| no_picture(&self.board))
            .flatten()
            .with_context(|| format!("at {} ms", self.ms()))
    }

    fn flush(&mut self) -> Result<()> {
        self.chip.flush_trace()?;
        let now = self.now();
        (self.parts.waveform.as_mut()).map_or(Ok(()), |waveform| waveform.flush(now))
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

    fn computer(&mut self) -> &mut Computer {
        self.parts.model().expect("the board has a serial port")
    }

    /// Hands over the time and the LCD, to be plugged, unplugged or upset.
    pub fn with_lcd(
        &mut self,
        meddle: impl FnOnce(Nanos, &mut crate::peripherals::lcd::model::Lcd),
    ) {
        let now = self.now();
        let lcd: &mut crate::peripherals::lcd::WiredLcd =
            self.parts.model().expect("the board has an LCD");
        meddle(now, &mut lcd.model);
    }
}
