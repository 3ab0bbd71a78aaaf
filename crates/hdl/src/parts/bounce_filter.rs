//! Cleans up one button's contact.

use crate::prelude::*;

/// Quick to press and slow to release.
///
/// Two closed samples in a row are a press, so a glitch is none. The button is up again after 13 to
/// 16 ms without such a pair, which outlasts 12 ms of bounce.
#[derive(LogicBlock, Default)]
pub struct BounceFilter {
    pub clock: Signal<In, Clock>,
    pub tick: Signal<In, Bit>,
    /// High during every fourth millisecond. Sharing it keeps each button's counter at two bits.
    pub fourth: Signal<In, Bit>,
    pub contact: Signal<In, Bit>,
    pub held: Signal<Out, Bit>,
    /// High for the first millisecond of `held`.
    pub pressed: Signal<Out, Bit>,
    last_sample: DFF<Bit>,
    /// Counts the fourths since the contact was last closed.
    count_low: DFF<Bit>,
    count_high: DFF<Bit>,
    down: DFF<Bit>,
    went_down: DFF<Bit>,
}

impl Logic for BounceFilter {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            last_sample,
            count_low,
            count_high,
            down,
            went_down
        );
        self.held.next = self.down.q.val();
        self.pressed.next = self.went_down.q.val();

        if self.tick.val() {
            let closed = self.contact.val() && self.last_sample.q.val();
            self.last_sample.d.next = self.contact.val();
            self.went_down.d.next = closed && !self.down.q.val();

            // The counter is plain gates, for the `lp384`: yosys would give an `if` an enable or a
            // reset of its own, and the eight cells of an iCE40 tile must share theirs.
            let carry = self.fourth.val() && self.count_low.q.val();
            self.count_low.d.next = !closed & (self.count_low.q.val() ^ self.fourth.val());
            self.count_high.d.next = !closed & (self.count_high.q.val() ^ carry);
            if closed {
                self.down.d.next = true;
            } else if carry && self.count_high.q.val() {
                self.down.d.next = false;
            }
        }
    }
}
