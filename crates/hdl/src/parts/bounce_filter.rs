//! Cleans up one button's contact.

use crate::prelude::*;

const LAST_FOURTH: u64 = 3;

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
    pub held: Reg<Bit, Out>,
    /// High for the first millisecond of `held`.
    pub pressed: Reg<Bit, Out>,
    last_sample: Reg<Bit>,
    /// Counts the fourths since the contact was last closed.
    fourths: Reg<Bits<2>>,
}

#[kernel]
impl Logic for BounceFilter {
    fn update(&mut self) {
        if self.tick.val() {
            let closed = self.contact.val() && self.last_sample.val();
            self.last_sample.next = self.contact.val();
            self.pressed.next = closed && !self.held.val();
            let (fourths, fourth) = (self.fourths.val(), self.fourth.val());
            let lets_go = fourth && fourths == LAST_FOURTH;
            self.fourths.next = if closed { 0 } else { fourths + fourth };
            self.held.next = closed || self.held.val() && !lets_go;
        }
    }
}
