//! Counts milliseconds.

use crate::prelude::*;

/// Expires on every `limit`th tick, and starts again by itself, so that what repeats never drifts.
///
/// ```text
/// tick     _-_-_-_-_-_-_-_    limit = 3
/// restart  _-_____________
/// expired  _______-_____-_
/// ```
///
/// It powers up as if just restarted. Change `limit` only as it expires or restarts. The bits that no limit
/// needs cost no cells.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut timer = Bench::new(Timer::default(), |block| &mut block.clock);
/// (timer.limit.next, timer.tick.next) = (500.into(), true);
/// timer.steps(499);
/// assert!(timer.expired.val());
/// ```
#[doc(alias = "Shot")]
#[derive(LogicBlock, SmartDefault)]
pub struct Timer {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// What is counted. Withhold it to pause.
    pub tick: Signal<In, Bit>,
    /// Counts afresh from this cycle.
    pub restart: Signal<In, Bit>,
    /// In ticks, 1 or more.
    pub limit: Signal<In, Bits<16>>,
    /// High with the tick that reaches the limit.
    pub expired: Signal<Out, Bit>,
    /// The number of the coming tick, from 1 after a restart.
    pub count: Signal<Out, Bits<16>>,
    #[default(DFFWithInit::new(bits(1)))]
    coming: DFFWithInit<Bits<16>>,
}

impl Timer {
    /// For a chip that is nearly full: it is a few cells smaller, and must be restarted before its first use.
    pub fn unstarted() -> Self {
        Self {
            coming: DFFWithInit::new(bits(0)),
            ..Self::default()
        }
    }
}

impl Logic for Timer {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, coming);
        let count = self.coming.q.val();
        let limit = self.limit.val();

        // Counting up, the first number with all the limit's ones is the limit. Leaving its zeros
        // unchecked lets synthesis drop the unused high bits, which the `lp384` has no room for.
        let expired = self.tick.val() && count & limit == limit;
        if self.restart.val() || expired {
            self.coming.d.next = 1.into();
        } else if self.tick.val() {
            self.coming.d.next = count + 1;
        }
        self.count.next = count;
        self.expired.next = expired;
    }
}
