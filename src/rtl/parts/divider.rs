//! Makes a slow enable from the clock.

use icecade_macros::kernel;
use rust_hdl::prelude::*;
use smart_default::SmartDefault;

use super::fixed::constant;

/// Raises `strobe` for one cycle in every `period`, the first time `period` cycles after `run` rises.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Divider {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) run: Signal<In, Bit>,
    pub(crate) strobe: Signal<Out, Bit>,
    count: DFF<Bits<32>>,
    due: DFF<Bit>,
    #[default(constant(0_u64))]
    last: Constant<Bits<32>>,
}

impl Divider {
    pub(crate) fn new(period: u32) -> Self {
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
