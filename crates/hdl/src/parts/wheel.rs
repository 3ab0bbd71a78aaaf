//! Chance from the player's timing.

use crate::prelude::*;

/// Runs round the numbers `FIRST` to `LAST`, so a reading at a moment that the player chooses is a
/// uniform draw.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut die = Bench::new(Wheel::<1, 6>::default(), |block| &mut block.clock);
/// die.spin.next = true;
/// die.steps(8);
/// assert_eq!(die.value.val(), 2);
/// ```
#[derive(LogicBlock, Default)]
pub struct Wheel<const FIRST: u64, const LAST: u64> {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// Moves on by one. Give it the tick, and withhold that to keep a draw.
    #[command]
    pub spin: Signal<In, Bit>,
    /// Where the wheel stands, in binary. It is 0 until the first spin.
    pub value: Reg<Bits<16>, Out>,
    spun: Reg<Bit>,
}

#[kernel]
impl<const FIRST: u64, const LAST: u64> Logic for Wheel<FIRST, LAST> {
    fn update(&mut self) {
        if self.spin.val() {
            let starts_over = !self.spun.val() || self.value.val() == Self::CHECKED_LAST;
            self.value.next = if starts_over {
                FIRST
            } else {
                self.value.val() + 1
            };
            self.spun.next = true;
        }
    }
}

#[kernel]
impl<const FIRST: u64, const LAST: u64> Wheel<FIRST, LAST> {
    const CHECKED_LAST: u64 = {
        assert!(
            FIRST <= LAST && LAST <= 0xFFFF,
            "keep FIRST <= LAST <= 65535"
        );
        LAST
    };

    /// Moves on by one.
    pub fn spin(&mut self) {
        self.spin.next = true;
    }
}
