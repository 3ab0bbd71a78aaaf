//! The pins that cannot do all that the others can.

use anyhow::{Result, bail};

use super::clock::Source;
use super::{Board, Chip, extra};
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull};
use crate::peripherals::{lamps, status_lamp};

impl Chip {
    /// The channel of the UltraPlus's LED driver that serves this pin, if it is an output that may be an LED.
    pub(crate) fn led_channel(&self, pin: &Pin) -> Option<usize> {
        let is_lamp = [lamps::NAME, status_lamp::NAME, extra::KEY].contains(&pin.owner)
            && matches!(pin.role.pad, Pad::Output(_) | Pad::Plain(Direction::Out));
        let channel = self.special("sink").position(|ball| ball == pin.ball);
        channel.filter(|_| is_lamp && self.device == "up5k")
    }

    /// Fails if these pins leave no PLL free: its output enters the fabric by its pad's input path.
    pub(super) fn check_pll_pad(&self, pins: &[Pin]) -> Result<()> {
        let reader = |pad: &&str| {
            let pin = pins.iter().find(|pin| pin.ball == *pad);
            pin.filter(|pin| !pin.is_clock() && pin.direction() != Direction::Out)
        };
        let readers: Option<Vec<&Pin>> = self.pll_pads().iter().map(reader).collect();
        if let Some([Pin { ball, port, .. }, ..]) = readers.as_deref() {
            bail!("the PLL cannot be used while its pad, ball {ball}, is an input: move `{port}`");
        }
        Ok(())
    }
}

impl Board {
    /// The file's reader has checked `[pins]`. This is for a board that has taken on pins from `[extra]`.
    pub(crate) fn check_pll_pad(&self) -> Result<()> {
        match self.clock.source {
            Source::Pll(_) => self.chip.check_pll_pad(&self.pins),
            Source::Pin | Source::Inner => Ok(()),
        }
    }
}

/// A warning for each pin of which the file asks too much.
pub(super) fn warnings<'a>(chip: Chip, pins: impl Iterator<Item = &'a Pin>) -> Vec<String> {
    let warning = |pin: &Pin| {
        let trouble = trouble(chip, pin)?;
        Some(format!(
            "`{}` is on ball {} of the {chip}, {trouble}",
            pin.port, pin.ball
        ))
    };
    pins.filter_map(warning).collect()
}

fn trouble(chip: Chip, pin: &Pin) -> Option<&'static str> {
    if chip.only_pulls_low(&pin.ball) {
        // Whatever hangs from the supply lifts the pin by itself.
        let only_sinks =
            pin.active_low && matches!(pin.role.pad, Pad::Output(_) | Pad::Dark | Pad::Plain(_));
        if pin.direction() == Direction::Out && !only_sinks {
            return Some(
                "which can only pull low: move it, or hang an LED from 3.3 V and write `active = \"low\"`",
            );
        }
        if pin.direction() == Direction::Out && pin.role.usually_low {
            return Some("which can only pull low: move it, or give it a resistor to 3.3 V");
        }
        if pin.pull == Pull::Up {
            return Some("which has no pull-up: move it, or give it a resistor to 3.3 V");
        }
    }
    // What the board's maker has fitted there is known to get along with the flash.
    (chip.loads_through(&pin.ball) && pin.fitted.is_none()).then_some(
        "through which the chip loads its bitstream: a part there may keep it from starting",
    )
}
