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
    pub spin: Signal<In, Bit>,
    /// Where the wheel stands, in binary. It is 0 until the first spin.
    pub value: Signal<Out, Bits<16>>,
    position: DFF<Bits<16>>,
    spun: DFF<Bit>,
}

impl<const FIRST: u64, const LAST: u64> Wheel<FIRST, LAST> {
    /// The bits that `LAST` takes. Synthesis drops the register's others.
    const USED: u64 = {
        assert!(
            FIRST <= LAST && LAST <= 0xFFFF,
            "keep FIRST <= LAST <= 65535"
        );
        (LAST + 1).next_power_of_two() - 1
    };
}

impl<const FIRST: u64, const LAST: u64> Logic for Wheel<FIRST, LAST> {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, position, spun);
        let value = self.position.q.val() & Self::USED;
        self.value.next = value;

        if self.spin.val() {
            let starts_over = !self.spun.q.val() || value == LAST;
            self.position.d.next = if starts_over { FIRST.into() } else { value + 1 };
            self.spun.d.next = true;
        }
    }
}
