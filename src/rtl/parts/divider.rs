//! Makes a slow enable from the clock.

use icecade_macros::kernel;
use rust_hdl::prelude::*;
use smart_default::SmartDefault;

use super::fixed::constant;

/// Raises `strobe` for one cycle in every `period`, the first time `period` cycles after `run` rises.
///
/// Use the strobe as an enable, and never as a clock. The `default` has a period of 1.
///
/// ```
/// use icecade::{parts::Divider, testing::Bench};
///
/// let mut divider = Bench::new(Divider::new(5), |block| &mut block.clock);
/// divider.run.next = true;
/// divider.steps(5);
/// assert!(divider.strobe.val());
/// ```
#[doc(alias = "Pulser")]
#[derive(LogicBlock, SmartDefault)]
pub struct Divider {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// While it is low, the count stays at its start.
    pub run: Signal<In, Bit>,
    /// High in the last cycle of each period.
    pub strobe: Signal<Out, Bit>,
    count: DFF<Bits<32>>,
    due: DFF<Bit>,
    #[default(constant(0_u64))]
    last: Constant<Bits<32>>,
}

impl Divider {
    /// `period` is in clock cycles.
    ///
    /// # Panics
    ///
    /// If `period` is 0.
    #[track_caller]
    pub fn new(period: u32) -> Self {
        assert!(
            period > 0,
            "a Divider's period is 1 cycle or more: is the clock too slow for it?"
        );
        Self {
            last: constant(period - 1),
            ..Self::default()
        }
    }
}

impl Logic for Divider {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count, due);
        self.strobe.next = self.due.q.val();

        // As in `Timer`, and for the same chip, only the ones of the last count are checked.
        let last = self.last.val();
        let at_last = self.count.q.val() & last == last;
        self.due.d.next = false;
        self.count.d.next = self.count.q.val() + 1;
        if !self.run.val() || at_last {
            self.due.d.next = self.run.val();
            self.count.d.next = 0.into();
        }
    }
}
