//! Where the console's clock comes from, and how fast it runs.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::pll::Pll;
use super::{Board, Chip, Fitted};
use crate::hdl::parts::clock_rate::USUAL_CLOCK_HZ;
use crate::peripherals::kit::Rate;
use crate::peripherals::kit::pin::{Pad, Pin, Role};
use crate::toml_fields::{Field, Table};

pub(super) const SIGNAL: &str = "clock";
pub(super) const KEYS: [&str; 3] = ["oscillator_hz", "clock_divider", "clock_hz"];

/// The UltraPlus's own oscillator, which can be halved up to three times.
pub(crate) const INNER_OSCILLATOR_HZ: u32 = 48_000_000;
const INNER_TOLERANCE_PERCENT: u32 = 10;
const MAX_OSCILLATOR_HZ: u32 = 275_000_000;
const MAX_DIVIDER: u32 = 256;
const CONSOLE_HZ: RangeInclusive<u32> = 1_000_000..=100_000_000;
/// How far the PLL may be from a rate that the file asks for.
const PLL_TOLERANCE_PERCENT: u32 = 1;

pub(crate) fn megahertz(hz: u32) -> f64 {
    f64::from(hz) / 1e6
}

pub(super) fn role() -> Role {
    Role::new(SIGNAL, Pad::Clock)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub source: Source,
    pub oscillator_hz: u32,
    /// The console's rate.
    pub hz: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The clock pin, perhaps divided by a power of two.
    Pin,
    /// The clock pin, through the PLL.
    Pll(Pll),
    /// The oscillator inside the chip.
    Inner,
}

impl Clock {
    /// The rate that the logic must keep up with.
    pub(crate) fn fastest_hz(&self) -> u32 {
        match self.source {
            Source::Inner => self.hz + self.hz / 100 * INNER_TOLERANCE_PERCENT,
            Source::Pin | Source::Pll(_) => self.hz,
        }
    }

    /// Gives the first reason why this clock cannot serve a board with these parts.
    pub(super) fn serves(&self, parts: &[Fitted]) -> Result<()> {
        ensure!(CONSOLE_HZ.contains(&self.hz), "the games need 1 to 100 MHz");
        let rate = Rate {
            hz: self.hz,
            is_exact: self.source != Source::Inner,
        };
        (parts.iter()).try_for_each(|part| part.peripheral.check_clock(rate))
    }
}

/// What the choice of a clock depends on.
pub(super) struct Needs<'a> {
    pub(super) chip: Chip,
    pub(super) pins: &'a [Pin],
    pub(super) parts: &'a [Fitted],
}

impl Needs<'_> {
    /// The clock that the file asks for or that its parts need, and what to tell the user of the latter.
    pub(super) fn choose(&self, file: &Table, signals: &Table) -> Result<(Clock, Option<String>)> {
        let [oscillator, divider, asked] = KEYS;
        let (oscillator, divider, asked) = (
            file.require(oscillator)?,
            file.get(divider),
            file.get(asked),
        );
        let oscillator_hz = pin_rate(&oscillator)?;
        if signals.get(SIGNAL).is_none() && self.chip.has_oscillator() {
            return Ok((inner(&oscillator, divider.or(asked))?, None));
        }
        if signals.get(SIGNAL).is_none() {
            return Err(signals.error(
                "`clock` is missing: add a line `clock = { ball = \"BALL\" }`, with the oscillator's ball",
            ));
        }

        let direct = Clock {
            source: Source::Pin,
            oscillator_hz,
            hz: oscillator_hz,
        };
        let divides = |by| divides(oscillator_hz, by);
        let hz = match (divider, asked) {
            (Some(_), Some(asked)) => {
                return Err(
                    asked.error("`clock_divider` sets the rate already: delete one of the two")
                );
            }
            (Some(divider), None) => {
                let wanted =
                    format!("a power of two, up to {MAX_DIVIDER}, that divides `oscillator_hz`");
                oscillator_hz / divider.number(&wanted, divides)?
            }
            (None, Some(asked)) => {
                let hz =
                    asked.number("from 1000000 to 100000000", |hz| CONSOLE_HZ.contains(&hz))?;
                let clock = self.near(oscillator_hz, hz);
                return Ok((clock.map_err(|why| asked.error(why))?, None));
            }
            (None, None) => return Ok(self.mended(direct)),
        };
        Ok((Clock { hz, ..direct }, None))
    }

    /// `direct`, unless a part needs another rate and a divider or the PLL can give it. They aim at the usual rate,
    /// which serves every part. Of two that come as near, the divider is taken, as it needs no pad and no time to lock.
    fn mended(&self, direct: Clock) -> (Clock, Option<String>) {
        let Err(need) = direct.serves(self.parts) else {
            return (direct, None);
        };
        let from = megahertz(direct.oscillator_hz);
        let divided = (2..=MAX_DIVIDER)
            .filter(|&by| divides(direct.oscillator_hz, by))
            .map(|by| Clock {
                hz: direct.hz / by,
                ..direct
            });
        let of_pll = self.pll_clocks(direct.oscillator_hz, USUAL_CLOCK_HZ);
        let best = (divided.chain(of_pll.iter().flatten().copied()))
            .filter(|clock| clock.serves(self.parts).is_ok())
            .min_by_key(|clock| clock.hz.abs_diff(USUAL_CLOCK_HZ));
        let note = match (best, of_pll) {
            (Some(Clock { source, hz, .. }), _) => {
                let maker = if source == Source::Pin {
                    "a divider"
                } else {
                    "the PLL"
                };
                let to = megahertz(hz);
                format!("{need}, so {maker} makes {to} MHz of the oscillator's {from}")
            }
            (None, Ok(_)) => {
                format!("the PLL cannot make of {from} MHz a rate that serves every part")
            }
            (None, Err(why)) => why.to_string(),
        };
        (best.unwrap_or(direct), Some(note))
    }

    /// From a divider if one gives it, and else from the PLL.
    fn near(&self, oscillator_hz: u32, hz: u32) -> Result<Clock> {
        if oscillator_hz.is_multiple_of(hz) && divides(oscillator_hz, oscillator_hz / hz) {
            return Ok(Clock {
                source: Source::Pin,
                oscillator_hz,
                hz,
            });
        }
        let (from, to) = (megahertz(oscillator_hz), megahertz(hz));
        let Some(&nearest) = self.pll_clocks(oscillator_hz, hz)?.first() else {
            bail!(
                "the PLL takes 10 to 133 MHz, and not {from}: ask for `oscillator_hz` over a power of two"
            );
        };
        ensure!(
            nearest.hz.abs_diff(hz) <= hz / 100 * PLL_TOLERANCE_PERCENT,
            "the PLL cannot make {to} MHz of {from}: the nearest rate that it or a divider makes is {} Hz",
            (1..=MAX_DIVIDER)
                .filter(|&by| divides(oscillator_hz, by))
                .map(|by| oscillator_hz / by)
                .filter(|rate| CONSOLE_HZ.contains(rate))
                .fold(nearest.hz, |best, rate| std::cmp::min_by_key(
                    best,
                    rate,
                    |it| it.abs_diff(hz)
                ))
        );
        Ok(nearest)
    }

    /// All that the PLL can give, the nearest to `wanted_hz` first.
    fn pll_clocks(&self, oscillator_hz: u32, wanted_hz: u32) -> Result<Vec<Clock>> {
        let chip = self.chip;
        let pin_at = |ball: &str| self.pins.iter().find(|pin| pin.ball == ball);
        let pads = chip.pll_pads();
        ensure!(
            !pads.is_empty(),
            "the {chip} has no PLL that icecade can use to make another rate"
        );
        let on_pad = pads
            .iter()
            .any(|pad| pin_at(pad).is_some_and(Pin::is_clock));
        chip.check_pll_pad(self.pins)?;
        let clock = |(pll, hz)| Clock {
            source: Source::Pll(pll),
            oscillator_hz,
            hz,
        };
        Ok(Pll::settings(oscillator_hz, wanted_hz, on_pad)
            .into_iter()
            .map(clock)
            .collect())
    }
}

impl Board {
    /// The same board with its clock at this rate. No part has a say: the pins that a design keeps are checked when it is mounted.
    pub fn with_clock(mut self, hz: u32) -> Result<Self> {
        ensure!(CONSOLE_HZ.contains(&hz), "a clock has 1 to 100 MHz");
        self.clock = match self.pin(SIGNAL) {
            Some(pin) => {
                let (chip, pins) = (self.chip, std::slice::from_ref(pin));
                Needs {
                    chip,
                    pins,
                    parts: &[],
                }
                .near(self.clock.oscillator_hz, hz)?
            }
            None if is_inner_rate(hz) => Clock {
                oscillator_hz: hz,
                hz,
                ..self.clock
            },
            None => bail!(
                "{} runs on the chip's own oscillator, which has only 48, 24, 12 and 6 MHz",
                self.name
            ),
        };
        self.remarks.retain(|remark| !remark.starts_with("note"));
        Ok(self)
    }
}

/// Reads `25MHz`, `25.125 mhz`, `1500kHz` or `12000000`.
pub fn rate_hz(text: &str) -> Result<u32> {
    let text = text.trim().to_lowercase().replace(['_', ' '], "");
    let number = text.trim_end_matches("hz");
    let mut units = [('m', 1e6), ('k', 1e3)].into_iter();
    let scaled = units.find_map(|(unit, hz)| Some((number.strip_suffix(unit)?, hz)));
    let (number, unit_hz) = scaled.unwrap_or((number, 1.0));
    let hz = number
        .parse::<f64>()
        .map(|number| (number * unit_hz).round() as u32);
    (hz.ok().filter(|hz| CONSOLE_HZ.contains(hz)))
        .context("a rate is 1 to 100 MHz: write it like `25MHz`")
}

/// Of a clock at a pin.
pub(super) fn pin_rate(field: &Field) -> Result<u32> {
    let wanted = format!("a whole number from 1 to {MAX_OSCILLATOR_HZ}");
    field.number(&wanted, |hz| (1..=MAX_OSCILLATOR_HZ).contains(&hz))
}

fn divides(oscillator_hz: u32, by: u32) -> bool {
    by.is_power_of_two() && by <= MAX_DIVIDER && oscillator_hz.is_multiple_of(by)
}

/// Whether the chip's own oscillator has this rate.
pub(super) fn is_inner_rate(hz: u32) -> bool {
    (0..4).any(|halvings| INNER_OSCILLATOR_HZ >> halvings == hz)
}

fn inner(oscillator: &Field, other_rate: Option<Field>) -> Result<Clock> {
    if let Some(field) = other_rate {
        return Err(field.error(
            "with no `clock` pin the chip's own oscillator runs at `oscillator_hz`: delete this line, or list the pin",
        ));
    }
    let wanted =
        "48, 24, 12 or 6 MHz with no `clock` pin, as the chip's own oscillator has no other rate";
    let hz = oscillator.number(wanted, is_inner_rate)?;
    Ok(Clock {
        source: Source::Inner,
        oscillator_hz: hz,
        hz,
    })
}
