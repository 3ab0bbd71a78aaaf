//! One to six seven-segment digits.

pub mod model;
pub mod shapes;

use anyhow::{Context, Result};

use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Part, SERIES_RESISTOR, Wire};
use super::kit::{Peripheral, Rate};
use crate::panel::Panel;
use model::Display;

pub const NAME: &str = "digits";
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
#[derive(Clone, Copy, Debug)]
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
        let own = |digit| hookup.of(&own_segments(digit));
        let segments = match own(0).count() {
            0 => vec![SEGMENT_NAMES.map(|name| hookup.of(&segment(name))).into()],
            _ => (0..self.count())
                .map(|digit| own(digit).numbers().map(Levels::of_number).collect())
                .collect(),
        };
        let selects = match *self {
            Self::Scanned(digits) => (0..digits).map(|digit| hookup.of(&select(digit))).collect(),
            Self::Steady(_) => Vec::new(),
            Self::Paired => vec![hookup.of(PAIR_SELECT)],
        };
        Ok(Box::new(Wired {
            model: Display::new(*self, hookup.is_forgiving),
            pins: DigitPins { segments, selects },
        }))
    }
}

struct DigitPins {
    /// Those that all digits share, or else each digit's own, from the right.
    segments: Vec<Vec<Levels>>,
    selects: Vec<Levels>,
}

impl Model for Wired<Display, DigitPins> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        let shapes = self.pins.segments.iter().map(|pins| pads.on.bus(pins));
        let segments = shapes.rfold(0, |all, shape| all << u8::BITS | u64::from(shape));
        let selects = pads.on.bus(&self.pins.selects);
        self.model.see(now, segments, selects).context("the digits")
    }

    fn show(&mut self, panel: &mut Panel) {
        panel.digits = Some(self.model.digits());
    }

    fn shapes(&self) -> Option<Vec<u8>> {
        Some(self.model.shapes())
    }
}
