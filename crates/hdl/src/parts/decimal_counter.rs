//! Counts in decimal, so that a number is ready to show.

use super::constant::constant;
use crate::prelude::*;

/// Counts up in `DIGITS` decimal digits (1 to 4) of four bits each, and stops at all nines.
///
/// The count reads as decimal when printed in hex: 0x0099 is followed by 0x0100. That is binary-coded
/// decimal (BCD).
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut counter = Bench::new(DecimalCounter::<3>::default(), |block| &mut block.clock);
/// counter.step.next = true;
/// counter.steps(120);
/// assert_eq!(counter.count.val(), 0x120);
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct DecimalCounter<const DIGITS: usize> {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// Goes back to 0. It wins over `step`.
    #[command]
    pub clear: Signal<In, Bit>,
    /// Adds one.
    #[command]
    pub step: Signal<In, Bit>,
    /// The count.
    pub count: Signal<Out, Bits<16>>,
    /// The count has reached its top.
    pub full: Signal<Out, Bit>,
    digits: Reg<Bits<16>>,
    #[default(constant(0_u64))]
    start: Constant<Bits<16>>,
}

/// `number` as four decimal digits of four bits each (BCD), as a game's values are. It stops at 9999.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// assert_eq!(icecade::prelude::decimal(1984), 0x1984);
/// ```
pub const fn decimal(number: u16) -> u64 {
    let number = if number > 9999 { 9999 } else { number as u64 };
    (number / 1000) << 12 | (number / 100 % 10) << 8 | (number / 10 % 10) << 4 | (number % 10)
}

impl<const DIGITS: usize> DecimalCounter<DIGITS> {
    /// The bits that the digits take. Synthesis drops the register's others.
    const USED: u64 = {
        assert!(DIGITS >= 1 && DIGITS <= 4, "count in 1 to 4 digits");
        (1 << (4 * DIGITS)) - 1
    };
    const TOP: u64 = 0x9999 & Self::USED;

    /// A counter that `clear` sets to `start`, or to its top if that is less. It still powers up at 0.
    pub fn starting_at(start: u16) -> Self {
        Self {
            start: constant(Self::limited(start)),
            ..Self::default()
        }
    }

    /// `number` in decimal, as far as this counter can go.
    #[doc(hidden)]
    pub fn limited(number: u16) -> u64 {
        decimal(number).min(Self::TOP)
    }
}

#[kernel]
impl<const DIGITS: usize> Logic for DecimalCounter<DIGITS> {
    fn update(&mut self) {
        let count = self.digits.val() & Self::USED;
        self.count.next = count;
        self.full.next = has_nines(count, Self::TOP);

        // Adding 6 more to each trailing 9 makes it overflow to 0 and carry.
        let increment: Bits<16> = match count {
            _ if has_nines(count, 0x999) => 0x667,
            _ if has_nines(count, 0x99) => 0x67,
            _ if has_nines(count, 0x9) => 0x7,
            _ => 1,
        };
        if self.clear.val() {
            self.digits.next = self.start.val();
        } else if self.step.val() && !self.full.val() {
            self.digits.next = count + increment;
        }
    }
}

#[kernel]
impl<const DIGITS: usize> DecimalCounter<DIGITS> {
    /// Goes back to its start. It wins over `count_up`.
    pub fn clear(&mut self) {
        self.clear.next = true;
    }

    /// Adds one.
    pub fn count_up(&mut self) {
        self.step.next = true;
    }
}

/// Whether `count` has a 9 wherever `nines` has. No other digit has both of a 9's ones.
#[kernel]
fn has_nines(count: Bits<16>, nines: Bits<16>) -> bool {
    count & nines == nines
}
