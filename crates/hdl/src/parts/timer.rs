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
    #[command]
    pub restart: Signal<In, Bit>,
    /// In ticks, 1 or more.
    pub limit: Signal<In, Bits<16>>,
    /// High with the tick that reaches the limit.
    pub expired: Signal<Out, Bit>,
    /// The number of the coming tick, from 1 after a restart.
    #[default(Reg::new(1))]
    pub count: Reg<Bits<16>, Out>,
}

impl Timer {
    /// For a chip that is nearly full: it is a few cells smaller, and must be restarted before its first use.
    pub fn unstarted() -> Self {
        Self {
            count: Reg::default(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Timer {
    fn update(&mut self) {
        self.expired.next = self.tick.val() && has_reached(self.count.val(), self.limit.val());
        if self.restart.val() || self.expired.val() {
            self.count.next = 1;
        } else if self.tick.val() {
            self.count.next += 1;
        }
    }
}

#[kernel]
impl Timer {
    /// Counts each `tick` up to `limit`, and gives `expired`.
    pub fn run(&mut self, tick: Bit, limit: Bits<16>) -> Bit {
        self.tick.next = tick;
        self.limit.next = limit;
        self.expired.val()
    }

    /// Counts afresh from this cycle.
    pub fn restart(&mut self) {
        self.restart.next = true;
    }
}

/// Of a count that goes up to `limit`, the first number with all of the limit's ones is the limit itself.
///
/// With `==` or `>=` the bits that no limit needs would stay on the chip, and the `lp384` has no room for them.
#[kernel]
fn has_reached(count: Bits<16>, limit: Bits<16>) -> bool {
    count & limit == limit
}
