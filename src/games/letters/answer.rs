//! The answer FSM.

use icecade::prelude::*;

/// Follows the player through the missing letters. Its state is how many are right so far, and
/// whether the last one was wrong.
#[derive(LogicBlock, Default)]
pub(crate) struct Answer {
    pub(crate) clock: Signal<In, Clock>,
    #[command]
    #[reset]
    pub(crate) clear: Signal<In, Bit>,
    #[command]
    pub(crate) enter: Signal<In, Bit>,
    pub(crate) chosen: Signal<In, Bits<3>>,
    /// The letter that was removed at place `entered`.
    pub(crate) expected: Signal<In, Bits<3>>,
    /// How many letters the answer has.
    pub(crate) length: Signal<In, Bits<3>>,
    pub(crate) entered: Reg<Bits<3>, Out>,
    pub(crate) penalty: Reg<Bit, Out>,
    /// The letter being entered is right.
    pub(crate) right: Signal<Out, Bit>,
    /// It is right, and the last.
    pub(crate) complete: Signal<Out, Bit>,
}

#[kernel]
impl Logic for Answer {
    fn update(&mut self) {
        let one_more = self.entered.val() + 1;
        let right = self.enter.val() && self.chosen.val() == self.expected.val();
        let complete = right && one_more == self.length.val();
        self.right.next = right;
        self.complete.next = complete;

        if self.enter.val() {
            self.entered.next = if right && !complete { one_more } else { 0 };
            self.penalty.next = !right;
        }
    }
}
