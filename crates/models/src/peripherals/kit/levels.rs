//! The state of all the pins at once. A pin's number is its place in `Board::pins`.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::model::Drive;
use super::pin::Pin;

/// One bit for each pin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels(pub u128);

impl Levels {
    pub const ALL: Self = Self(u128::MAX);
    pub const CAPACITY: usize = u128::BITS as usize;

    pub fn of_pins(pins: &[Pin], wanted: impl Fn(&Pin) -> bool) -> Self {
        let numbers = (0..pins.len()).filter(|number| wanted(&pins[*number]));
        Self(numbers.map(|number| 1 << number).sum())
    }

    pub fn of_number(number: usize) -> Self {
        Self(1 << number)
    }

    /// Whether any of `pins` is set here.
    pub fn has(self, pins: Self) -> bool {
        self.0 & pins.0 != 0
    }

    /// Whether `pins` are all set here, or all clear.
    pub fn agree(self, pins: Self) -> bool {
        // With `||` it would jump, on levels that cannot be foreseen.
        !self.has(pins) | !(!self).has(pins)
    }

    /// The pins that are set, from the lowest.
    pub fn numbers(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let number = self.first()?;
            self.set(Self::of_number(number), false);
            Some(number)
        })
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn set(&mut self, pins: Self, high: bool) {
        *self = if high { *self | pins } else { *self & !pins };
    }

    /// Gathers a few pins into a number, the first in bit 0.
    pub fn bus(self, pins: &[Self]) -> u8 {
        pins.iter()
            .rev()
            .fold(0, |bus, pin| bus << 1 | u8::from(self.has(*pin)))
    }
}

impl BitAnd for Levels {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Levels {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Levels {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Not for Levels {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// What the chip does with its pins.
#[derive(Clone, Copy, Default)]
pub struct Pads {
    pub driven: Levels,
    /// Only ever set for a pin that is driven.
    pub high: Levels,
    /// The outputs that are at their active level.
    pub on: Levels,
}

impl Pads {
    pub fn drive(self, pin: Levels) -> Drive {
        match (self.driven.has(pin), self.high.has(pin)) {
            (false, _) => Drive::Released,
            (true, false) => Drive::Low,
            (true, true) => Drive::High,
        }
    }
}
