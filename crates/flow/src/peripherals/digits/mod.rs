//! One to six seven-segment digits.

pub mod model;

use anyhow::{Context, Result};

use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Part, SERIES_RESISTOR, Wire};
use super::kit::{Peripheral, Rate};
use crate::panel::Panel;
use model::eye::Eye;
use model::{Display, Pair, character};

/// The last is the decimal point, which the games leave dark.
pub const SEGMENT_NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "dp"];
const SEGMENTS: [&str; 7] = *SEGMENT_NAMES.first_chunk().unwrap();
pub const DECIMAL_POINT: &str = "segment_dp";
const PAIR_SELECT: &str = "digit_select";
pub const MOST_DIGITS: usize = 6;
const DISPLAY: Device = Device {
    name: "display",
    notes: &[],
};

/// A segment that all digits share.
fn segment(name: &str) -> String {
    format!("segment_{name}")
}

/// A digit's common pin. Digit 0 is the rightmost.
fn select(digit: usize) -> String {
    format!("digit_{digit}")
}

/// A digit's own seven segments.
fn own_segments(digit: usize) -> String {
    format!("segments_{digit}")
}

/// By how they are wired, and how many there are.
#[derive(Debug)]
pub enum Digits {
    Scanned(usize),
    Steady(usize),
    Paired,
}

impl Digits {
    pub fn count(&self) -> usize {
        match *self {
            Self::Scanned(digits) | Self::Steady(digits) => digits,
            Self::Paired => 2,
        }
    }
}

impl Peripheral for Digits {
    fn roles() -> Vec<Role> {
        let output = |name, port, bit| Role::new(name, Pad::Output(Tap::bit(port, bit)));
        let mut roles = Vec::new();
        for (bit, name) in SEGMENTS.into_iter().enumerate() {
            roles.push(output(segment(name), "segments", bit));
        }
        roles.push(Role::new(DECIMAL_POINT, Pad::Dark));
        roles.extend((0..MOST_DIGITS).map(|digit| output(select(digit), "selects", digit)));
        roles.push(output(PAIR_SELECT.into(), "select", 0));
        for digit in 0..MOST_DIGITS {
            roles.push(
                output(own_segments(digit), "segments", SEGMENTS.len() * digit).bus(SEGMENTS.len()),
            );
        }
        roles
    }

    fn read(listing: &Listing) -> Result<Self> {
        // The leftmost digit that is listed calls for all those to its right.
        let up_to_the_last = |signal: fn(usize) -> String| {
            let last = (0..MOST_DIGITS).rfind(|&digit| listing.has(&signal(digit)));
            (0..last.map_or(0, |last| last + 1))
                .map(signal)
                .collect::<Vec<_>>()
        };
        let (selects, own) = (up_to_the_last(select), up_to_the_last(own_segments));
        let extras = [DECIMAL_POINT, PAIR_SELECT]
            .into_iter()
            .filter(|signal| listing.has(signal));
        let shared: Vec<String> = (selects.iter().cloned())
            .chain(SEGMENTS.map(segment))
            .chain(extras.map(String::from))
            .collect();
        listing.not_both(&own, &shared)?;
        listing.not_both(&selects, &[PAIR_SELECT.into()])?;
        listing.all_or_none(&own)?;
        listing.all_or_none(&shared)?;
        Ok(match selects.len() {
            0 if listing.has(PAIR_SELECT) => Self::Paired,
            0 => Self::Steady(own.len().max(1)),
            digits => Self::Scanned(digits),
        })
    }

    fn check_clock(&self, rate: Rate) -> Result<()> {
        rate.serves_sweeps_for("a display of digits")
    }

    fn wire(&self, pin: &Pin) -> Wire {
        let (part, end) = match (
            pin.role.name.split_once('_').unwrap_or_default(),
            pin.role.pad,
        ) {
            (("digit", "select"), _) => return Wire::new([], DISPLAY.pin("select")),
            (("digit", digit), _) => (Part::Module("transistor"), format!("common {digit}")),
            (("segments", digit), Pad::Output(tap)) => (
                SERIES_RESISTOR,
                format!("{} of digit {digit}", SEGMENTS[tap.bit % SEGMENTS.len()]),
            ),
            ((_, segment), _) => (SERIES_RESISTOR, segment.into()),
        };
        Wire::new([part], DISPLAY.pin(end))
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        let shared = Vec::from(SEGMENT_NAMES.map(|name| hookup.of(&segment(name))));
        let own = |digit| {
            hookup
                .of(&own_segments(digit))
                .numbers()
                .map(Levels::of_number)
                .collect()
        };
        if hookup.is_forgiving {
            let windows: Vec<Window> = match *self {
                Self::Steady(digits) if hookup.of(&own_segments(0)).count() > 0 => {
                    (0..digits).map(|digit| (own(digit), None)).collect()
                }
                Self::Steady(_) => vec![(shared, None)],
                Self::Paired => [true, false]
                    .map(|on| (shared.clone(), Some((hookup.of(PAIR_SELECT), on))))
                    .into(),
                Self::Scanned(digits) => (0..digits)
                    .map(|digit| (shared.clone(), Some((hookup.of(&select(digit)), true))))
                    .collect(),
            };
            return Ok(Box::new(Wired {
                model: Eye::new(windows.len()),
                pins: windows,
            }));
        }
        Ok(match *self {
            Self::Scanned(digits) => Box::new(Wired {
                model: Display::new(digits),
                pins: [
                    shared,
                    (0..digits).map(|digit| hookup.of(&select(digit))).collect(),
                ],
            }),
            Self::Paired => Box::new(Wired {
                model: Pair::default(),
                pins: (shared, hookup.of(PAIR_SELECT)),
            }),
            Self::Steady(digits) => Box::new(SteadyDisplay {
                digits: match hookup.of(&own_segments(0)).count() {
                    0 => vec![shared],
                    _ => (0..digits).rev().map(own).collect(),
                },
                showing: String::new(),
            }),
        })
    }
}

/// One digit's segments, and the pin that selects it by being on or off, if there is one.
type Window = (Vec<Levels>, Option<(Levels, bool)>);

impl Model for Wired<Eye, Vec<Window>> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        self.model.see(now, |digit| match &self.pins[digit] {
            (_, Some((select, on))) if pads.on.has(*select) != *on => 0,
            (segments, _) => pads.on.bus(segments),
        });
        Ok(())
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.digits = Some(self.model.digits());
    }
}

impl Model for Wired<Display, [Vec<Levels>; 2]> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        let [segments, selects] = self.pins.each_ref().map(|pins| pads.on.bus(pins));
        self.model.see(now, segments, selects).context("the digits")
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.digits = Some(self.model.digits());
    }
}

impl Model for Wired<Pair, (Vec<Levels>, Levels)> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        let (segments, select) = &self.pins;
        (self
            .model
            .see(now, pads.on.bus(segments), pads.on.has(*select)))
        .context("the digits")
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.digits = Some(self.model.digits());
    }
}

struct SteadyDisplay {
    /// The pins of each digit, from the left.
    digits: Vec<Vec<Levels>>,
    showing: String,
}

impl Model for SteadyDisplay {
    fn see(&mut self, _: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        let characters = self.digits.iter().map(|pins| character(pads.on.bus(pins)));
        self.showing = characters.collect::<Result<_>>().context("the digits")?;
        Ok(())
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.digits = Some(self.showing.clone());
    }
}
