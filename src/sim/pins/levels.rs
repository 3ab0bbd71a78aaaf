//! The state of all the pins at once. A pin's number is its place in `Board::pins`.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::flow::board::{Board, Pin, Role};
use crate::sim::models::Drive;

/// One bit for each pin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Levels(pub(super) u128);

impl Levels {
    pub(super) const ALL: Self = Self(u128::MAX);
    pub(super) const CAPACITY: usize = u128::BITS as usize;

    pub(super) fn of_pins(board: &Board, wanted: impl Fn(&Pin) -> bool) -> Self {
        let numbers = (0..board.pins.len()).filter(|number| wanted(&board.pins[*number]));
        Self(numbers.map(|number| 1 << number).sum())
    }

    pub(super) fn of_role(board: &Board, role: Role) -> Self {
        Self::of_pins(board, |pin| pin.role == role)
    }

    pub(super) fn of_number(number: usize) -> Self {
        Self(1 << number)
    }

    /// Whether any of `pins` is set here.
    pub(super) fn has(self, pins: Self) -> bool {
        self.0 & pins.0 != 0
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub(super) fn set(&mut self, pins: Self, high: bool) {
        *self = if high { *self | pins } else { *self & !pins };
    }

    /// Gathers a few pins into a number, the first in bit 0.
    pub(super) fn bus(self, pins: &[Self]) -> u8 {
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
pub(super) struct Pads {
    pub(super) driven: Levels,
    /// Only ever set for a pin that is driven.
    pub(super) high: Levels,
}

impl Pads {
    pub(super) fn drive(self, pin: Levels) -> Drive {
        match (self.driven.has(pin), self.high.has(pin)) {
            (false, _) => Drive::Released,
            (true, false) => Drive::Low,
            (true, true) => Drive::High,
        }
    }
}
