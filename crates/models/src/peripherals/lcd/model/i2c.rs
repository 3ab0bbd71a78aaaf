//! The I2C bus in standard mode, and a PCF8574 port expander on it.

use anyhow::{Result, ensure};

use crate::peripherals::kit::model::Nanos;

/// Times the chip's side of the bus, whoever is listening.
#[derive(Default)]
pub(super) struct Timing {
    scl_low: bool,
    sda_low: bool,
    scl_rose_at: Option<Nanos>,
    scl_fell_at: Option<Nanos>,
    sda_changed_at: Option<Nanos>,
    started_at: Option<Nanos>,
    stopped_at: Option<Nanos>,
}

impl Timing {
    /// When both lines change at once, SDA counts as changing while SCL is low.
    pub(super) fn see(&mut self, now: Nanos, sda_low: bool, scl_low: bool) -> Result<()> {
        let at_least = |least: Nanos, since: Option<Nanos>, what: &str| {
            let lasted = since.map_or(least, |since| now - since);
            ensure!(
                lasted >= least,
                "{what} is {lasted} ns, and I2C needs {least} ns"
            );
            Ok(())
        };
        if scl_low && !self.scl_low {
            at_least(4_000, self.scl_rose_at, "SCL's high time")?;
            at_least(4_000, self.started_at, "the hold time of a start")?;
            self.scl_fell_at = Some(now);
        }
        if sda_low != self.sda_low {
            match (scl_low || self.scl_low, sda_low) {
                (true, _) => {}
                (false, true) => {
                    at_least(4_700, self.scl_rose_at, "the set-up time of a start")?;
                    at_least(4_700, self.stopped_at, "the time from a stop to a start")?;
                    self.started_at = Some(now);
                }
                (false, false) => {
                    at_least(4_000, self.scl_rose_at, "the set-up time of a stop")?;
                    self.stopped_at = Some(now);
                }
            }
            self.sda_changed_at = Some(now);
        }
        if !scl_low && self.scl_low {
            at_least(4_700, self.scl_fell_at, "SCL's low time")?;
            at_least(10_000, self.scl_rose_at, "SCL's period")?;
            at_least(250, self.sda_changed_at, "SDA's set-up time")?;
            self.scl_rose_at = Some(now);
        }
        (self.sda_low, self.scl_low) = (sda_low, scl_low);
        Ok(())
    }
}

/// A PCF8574 that is only written to.
pub(super) struct Expander {
    address: u8,
    phase: Phase,
    sda: bool,
    scl: bool,
    /// The bits of the byte that is arriving, below a leading 1.
    shifted: u16,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Until the next start.
    Deaf,
    Address,
    Data,
    Acknowledging {
        data: Option<u8>,
    },
}

const NO_BITS: u16 = 1;

impl Expander {
    pub(super) fn new(address: u8, sda: bool, scl: bool) -> Self {
        Self {
            address,
            phase: Phase::Deaf,
            sda,
            scl,
            shifted: NO_BITS,
        }
    }

    /// As it is left when the chip restarts in the middle of an acknowledge: holding SDA low.
    pub(super) fn strand(&mut self) {
        (self.phase, self.sda) = (Phase::Acknowledging { data: None }, false);
    }

    pub(super) fn holds_sda_low(&self) -> bool {
        matches!(self.phase, Phase::Acknowledging { .. })
    }

    /// Takes the levels of the lines, and gives a byte at the moment when it reaches the port.
    pub(super) fn see(&mut self, sda: bool, scl: bool) -> Result<Option<u8>> {
        let (sda_before, scl_before) = (self.sda, self.scl);
        (self.sda, self.scl) = (sda, scl);
        match (scl_before, scl, self.phase) {
            (true, true, _) if sda != sda_before => {
                self.phase = if sda { Phase::Deaf } else { Phase::Address };
                self.shifted = NO_BITS;
            }
            (false, true, Phase::Acknowledging { data }) => return Ok(data),
            (false, true, Phase::Address | Phase::Data) => {
                self.shifted = self.shifted << 1 | u16::from(sda)
            }
            (true, false, Phase::Acknowledging { .. }) => {
                (self.phase, self.shifted) = (Phase::Data, NO_BITS)
            }
            (true, false, Phase::Address | Phase::Data) if self.shifted >> 8 == NO_BITS => {
                let byte = self.shifted as u8;
                self.phase = if self.phase == Phase::Data {
                    Phase::Acknowledging { data: Some(byte) }
                } else if byte >> 1 == self.address {
                    ensure!(
                        byte & 1 == 0,
                        "the chip reads from the backpack, which is only to be written"
                    );
                    Phase::Acknowledging { data: None }
                } else {
                    Phase::Deaf
                };
            }
            _ => {}
        }
        Ok(None)
    }
}
