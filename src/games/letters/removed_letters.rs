//! The memory of removed letters.

use icecade::prelude::*;

use super::next_letter::LETTERS;

/// Remembers which letters are gone, and in what order they went.
#[derive(LogicBlock, Default)]
pub(crate) struct RemovedLetters {
    pub(crate) clock: Signal<In, Clock>,
    /// Puts them all back.
    #[command]
    #[reset]
    pub(crate) clear: Signal<In, Bit>,
    #[command]
    pub(crate) remove: Signal<In, Bit>,
    pub(crate) letter: Signal<In, Bits<3>>,
    /// One bit for each letter that is still there.
    pub(crate) present: Signal<Out, Bits<6>>,
    /// How many are gone, which is the number of the round.
    pub(crate) count: Reg<Bits<3>, Out>,
    /// 0 asks for the first to be removed.
    pub(crate) place: Signal<In, Bits<3>>,
    pub(crate) letter_at_place: Signal<Out, Bits<3>>,
    gone: Reg<Bits<6>>,
    #[no_reset]
    order: [Reg<Bits<3>>; LETTERS],
}

#[kernel]
impl Logic for RemovedLetters {
    fn update(&mut self) {
        self.present.next = !self.gone.val();
        self.letter_at_place.next = self.order[self.place.val()].val();
        if self.remove.val() {
            self.order[self.count.val()].next = self.letter.val();
            self.gone.next[self.letter.val()] = true;
            self.count.next += 1;
        }
    }
}
