//! The serial port, which carries the games' lines and the link to a host.

pub mod model;

use anyhow::{Context, Result, ensure};

use super::kit::hookup::{Hookup, Model};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::{Nanos, US};
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Wire};
use super::kit::{Peripheral, Rate};
use crate::panel::Panel;
use crate::panel::backlog::Backlog;
use icecade_hdl::parts::baud::{BAUD, Beat};
use model::{Receiver, Sender, Terminal};

pub const NAME: &str = "uart";
/// Into the chip, and out of it.
pub const RX: &str = "uart_rx";
pub const TX: &str = "uart_tx";
const RX_TAP: Tap = Tap::of("rx");
/// A line that is low for no longer than this after power-up has only waited for its reset. It is under half a bit.
const RESET_GLITCH: Nanos = 4 * US;
const ADAPTER: Device = Device {
    name: "serial adapter",
    notes: &["Use 3.3 V levels and a common ground."],
};

#[derive(Debug)]
pub struct SerialPort;

impl Peripheral for SerialPort {
    fn roles() -> Vec<Role> {
        vec![
            Role::new(RX, Pad::LineIn(RX_TAP)).pulled_up(),
            Role::new(TX, Pad::LineOut(Tap::of("tx"))),
        ]
    }

    fn read(listing: &Listing) -> Result<Self> {
        if listing.has(RX) {
            listing.all_or_none(&[RX, TX])?;
        }
        Ok(Self)
    }

    fn check_clock(&self, rate: Rate) -> Result<()> {
        rate.is_exact_for("the UART")?;
        rate.serves_sweeps_for("the UART")?;
        ensure!(
            Beat::half_bit(rate.hz).keeps_the_rate(),
            "the UART cannot come within 2 % of {BAUD} baud"
        );
        Ok(())
    }

    fn idle_high(&self) -> Vec<Tap> {
        vec![RX_TAP]
    }

    fn wire(&self, pin: &Pin) -> Wire {
        Wire::new([], ADAPTER.pin(if pin.is(RX) { "TX" } else { "RX" }))
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        Ok(Box::new(Computer {
            chip_rx: hookup.of(RX),
            chip_tx: hookup.of(TX),
            terminal: (!hookup.setup.raw_uart).then(|| Terminal::new(hookup.is_forgiving)),
            is_forgiving: hookup.is_forgiving,
            ..Computer::default()
        }))
    }
}

/// What is at the far end of the cable.
#[derive(Default)]
pub struct Computer {
    chip_rx: Levels,
    chip_tx: Levels,
    pub sender: Sender,
    receiver: Receiver,
    is_forgiving: bool,
    /// With no terminal, the bytes are kept as they came.
    terminal: Option<Terminal>,
    lines: Backlog,
    pub raw_bytes: Vec<u8>,
}

impl Computer {
    fn listen(&mut self, now: Nanos, high: bool) -> Result<()> {
        if self.is_forgiving && high && now <= RESET_GLITCH {
            self.receiver = Receiver::default();
        }
        match (self.receiver.see(now, high)?, &mut self.terminal) {
            (Some(byte), Some(terminal)) => self.lines.add(terminal.receive(byte)?),
            (byte, _) => self.raw_bytes.extend(byte),
        }
        Ok(())
    }
}

impl Model for Computer {
    fn see(&mut self, now: Nanos, pads: Pads, inputs: &mut Levels) -> Result<()> {
        inputs.set(self.chip_rx, self.sender.level(now));
        (self.listen(now, pads.high.has(self.chip_tx))).context("the serial port")
    }

    fn alarm(&self) -> Option<Nanos> {
        self.sender.alarm()
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.serial = Some(self.lines.take());
    }
}
