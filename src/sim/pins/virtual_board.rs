//! Everything round the chip, wired as the board file says.

use anyhow::{Context, Result, bail};

use super::Setup;
use super::controls::Controls;
use super::indicators::Indicators;
use super::levels::{Levels, Pads};
use crate::flow::board::{Board, Direction, Role};
use crate::rtl::hardware::LcdAddress;
use crate::sim::models::Nanos;
use crate::sim::models::lcd::Lcd;
use crate::sim::models::uart::Sender;
use crate::sim::panel::Panel;

/// Where most backpacks answer.
const USUAL_LCD_ADDRESS: u8 = 0x27;

pub(super) struct VirtualBoard {
    pub(super) controls: Controls,
    pub(super) indicators: Indicators,
    /// The computer at the far end of the serial port.
    pub(super) host: Sender,
    lcd: Lcd,
    ports: Vec<String>,
    /// The pins that the chip must always drive, and those that it must never drive.
    outputs: Levels,
    pure_inputs: Levels,
    control_pins: Levels,
    sda: Levels,
    scl: Levels,
    uart_rx: Levels,
    inputs: Levels,
    alarm: Nanos,
}

impl VirtualBoard {
    pub(super) fn new(board: &Board, pull_ups: Levels, setup: &Setup) -> Result<Self> {
        let sda = Levels::of_role(board, Role::LcdSda);
        let mut lcd = Lcd::absent(pull_ups.has(sda));
        match board.hardware.lcd {
            Some(LcdAddress::Fixed(address)) => lcd.plug_in(0, address),
            Some(LcdAddress::Search) => lcd.plug_in(0, USUAL_LCD_ADDRESS),
            None => {}
        }
        Ok(Self {
            controls: Controls::new(board, pull_ups, setup.bounce_seed)?,
            indicators: Indicators::new(board, setup.raw_uart),
            host: Sender::default(),
            lcd,
            ports: board.pins.iter().map(|pin| pin.port.clone()).collect(),
            outputs: Levels::of_pins(board, |pin| pin.direction() == Direction::Out),
            pure_inputs: Levels::of_pins(board, |pin| pin.direction() == Direction::In),
            control_pins: Levels::of_pins(board, |pin| {
                pin.role.is_contact() || pin.role == Role::Potentiometer
            }),
            sda,
            scl: Levels::of_role(board, Role::LcdScl),
            uart_rx: Levels::of_role(board, Role::UartRx),
            inputs: Levels::default(),
            alarm: 0,
        })
    }

    /// Wakes the parts whose pins have changed, or whose time has come.
    pub(super) fn see(&mut self, now: Nanos, pads: Pads, changed: Levels) -> Result<()> {
        if let Some(pin) = (self.outputs & !pads.driven).first() {
            bail!("the chip does not drive its output {}", self.ports[pin]);
        }
        if let Some(pin) = (self.pure_inputs & pads.driven).first() {
            bail!("the chip drives its input {}", self.ports[pin]);
        }
        if now >= self.alarm || changed.has(self.control_pins | self.uart_rx) {
            self.controls.see(now, pads, &mut self.inputs)?;
            self.inputs.set(self.uart_rx, self.host.level(now));
            self.alarm = self
                .controls
                .alarm()
                .into_iter()
                .chain(self.host.alarm())
                .min()
                .unwrap_or(Nanos::MAX);
        }
        if changed.has(self.sda | self.scl) {
            self.lcd
                .see(now, pads.drive(self.sda), pads.drive(self.scl))
                .context("the LCD")?;
            self.inputs.set(self.sda, self.lcd.sda());
            self.inputs.set(self.scl, !pads.driven.has(self.scl));
        }
        self.indicators.see(now, pads.high, changed)
    }

    /// The level that the chip would read at each of its input pins.
    pub(super) fn inputs(&self) -> Levels {
        self.inputs
    }

    /// When a part next wants to change an input.
    pub(super) fn alarm(&self) -> Nanos {
        self.alarm
    }

    pub(super) fn panel(&mut self) -> Panel {
        Panel {
            text: self.lcd.text(),
            ..self.indicators.panel()
        }
    }

    #[cfg(test)]
    pub(super) fn lcd(&mut self) -> &mut Lcd {
        &mut self.lcd
    }
}
