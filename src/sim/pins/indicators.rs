//! The parts of a virtual board that only listen: lamps, digits, monitor, buzzer, matrix and the
//! serial terminal.

use anyhow::{Context, Result};

use super::levels::Levels;
use crate::flow::board::{Board, Role};
use crate::rtl::hardware::MatrixOrder;
use crate::sim::models::Nanos;
use crate::sim::models::buzzer::Buzzer;
use crate::sim::models::display::Display;
use crate::sim::models::led::Lamp;
use crate::sim::models::matrix::Matrix;
use crate::sim::models::uart::{Receiver, Terminal};
use crate::sim::models::vga::{Cable, Monitor};
use crate::sim::panel::Panel;
use crate::sim::picture::Picture;
use crate::sim::wav::Sound;

/// A model, and the pins that wake it. With no pins, the board lacks that part.
struct Wired<Model> {
    pins: Levels,
    model: Model,
}

impl<Model> Wired<Model> {
    fn woken_by(&mut self, changed: Levels) -> Option<(Levels, &mut Model)> {
        changed
            .has(self.pins)
            .then_some((self.pins, &mut self.model))
    }

    fn read<T>(&self, read: impl FnOnce(&Model) -> T) -> Option<T> {
        self.pins.first().map(|_| read(&self.model))
    }
}

pub(super) struct Indicators {
    active_low: Levels,
    lamps: [Wired<Lamp>; 4],
    status: Wired<Lamp>,
    display: Wired<Display>,
    segments: [Levels; Role::SEGMENTS.len()],
    selects: [Levels; Role::DIGITS],
    monitor: Wired<Monitor>,
    vga: [Levels; Role::VGA.len()],
    buzzer: Wired<Buzzer>,
    matrix: Wired<Matrix>,
    receiver: Wired<Receiver>,
    /// With no terminal, the bytes are kept as they came.
    terminal: Option<Terminal>,
    lines: Vec<String>,
    pub(super) raw_bytes: Vec<u8>,
}

impl Indicators {
    pub(super) fn new(board: &Board, raw_uart: bool) -> Self {
        let of = |role| Levels::of_role(board, role);
        let display = Levels::of_pins(board, |pin| {
            matches!(pin.role, Role::Segment(_) | Role::Digit(_))
        });
        let vga = Levels::of_pins(board, |pin| Role::VGA.contains(&pin.role));
        let zigzag = board.hardware.matrix == Some(MatrixOrder::Zigzag);
        Self {
            active_low: Levels::of_pins(board, |pin| pin.active_low),
            lamps: std::array::from_fn(|lamp| Wired {
                pins: of(Role::Lamp(lamp)),
                model: Lamp::default(),
            }),
            status: Wired {
                pins: of(Role::Status),
                model: Lamp::default(),
            },
            display: Wired {
                pins: display,
                model: Display::new(board.hardware.digits),
            },
            segments: std::array::from_fn(|segment| of(Role::Segment(segment))),
            selects: std::array::from_fn(|digit| of(Role::Digit(digit))),
            monitor: Wired {
                pins: vga,
                model: Monitor::default(),
            },
            vga: Role::VGA.map(of),
            buzzer: Wired {
                pins: of(Role::Buzzer),
                model: Buzzer::default(),
            },
            matrix: Wired {
                pins: of(Role::Matrix),
                model: Matrix::new(zigzag),
            },
            receiver: Wired {
                pins: of(Role::UartTx),
                model: Receiver::default(),
            },
            terminal: (!raw_uart).then(Terminal::default),
            lines: Vec::new(),
            raw_bytes: Vec::new(),
        }
    }

    /// Wakes each model that has a pin among `changed`.
    pub(super) fn see(&mut self, now: Nanos, high: Levels, changed: Levels) -> Result<()> {
        let on = high ^ self.active_low;
        if let Some((_, monitor)) = self.monitor.woken_by(changed) {
            // A monitor wants its syncs active low, whatever the board file says.
            let [red, green, blue, hsync, vsync] = self.vga;
            let cable = Cable {
                colour: on.bus(&[red, green, blue]),
                hsync: high.has(hsync),
                vsync: high.has(vsync),
            };
            monitor.see(now, cable).context("the VGA monitor")?;
        }
        if let Some((pin, matrix)) = self.matrix.woken_by(changed) {
            matrix.see(now, on.has(pin)).context("the LED matrix")?;
        }
        if !changed.has(!(self.monitor.pins | self.matrix.pins)) {
            // Those two account for nearly all changes.
            return Ok(());
        }
        let lamps = self
            .lamps
            .iter_mut()
            .zip(Role::LAMPS)
            .chain([(&mut self.status, "status")]);
        for (lamp, name) in lamps {
            if let Some((pins, lamp)) = lamp.woken_by(changed) {
                lamp.see(now, (on & pins).count(), pins.count())
                    .with_context(|| format!("the {name} lamp"))?;
            }
        }
        if let Some((_, display)) = self.display.woken_by(changed) {
            display
                .see(now, on.bus(&self.segments), on.bus(&self.selects))
                .context("the digits")?;
        }
        if let Some((pin, buzzer)) = self.buzzer.woken_by(changed) {
            buzzer.see(now, on.has(pin)).context("the buzzer")?;
        }
        if let Some((pin, receiver)) = self.receiver.woken_by(changed)
            && let Some(byte) = receiver.see(now, on.has(pin)).context("the serial port")?
        {
            match &mut self.terminal {
                Some(terminal) => self
                    .lines
                    .extend(terminal.receive(byte).context("the serial port")?),
                None => self.raw_bytes.push(byte),
            }
        }
        Ok(())
    }

    pub(super) fn panel(&mut self) -> Panel {
        let lamps = self.lamps.each_ref().map(|lamp| lamp.read(Lamp::is_lit));
        Panel {
            lamps: lamps
                .iter()
                .any(Option::is_some)
                .then(|| lamps.map(Option::unwrap_or_default)),
            status: self.status.read(Lamp::brightness),
            tone_hz: self.buzzer.read(Buzzer::tone_hz),
            digits: self.display.read(Display::digits),
            grid: self.matrix.read(Matrix::grid),
            serial: self.receiver.read(|_| std::mem::take(&mut self.lines)),
            ..Panel::default()
        }
    }

    pub(super) fn sound(&self) -> Sound {
        self.buzzer.model.sound()
    }

    pub(super) fn picture(&self) -> Result<Picture> {
        self.monitor
            .read(Monitor::picture)
            .context("the board has no VGA pins")?
    }
}
