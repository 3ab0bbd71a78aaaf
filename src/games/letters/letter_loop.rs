//! The letter loop.

use icecade::prelude::*;

use super::next_letter::{LETTERS, NO_LETTER, next_letter};

/// B D F A C E, and each letter's place in that. The codes that are no letters stand for themselves.
const MIXED_ORDER: [u8; 8] = [1, 3, 5, 0, 2, 4, 6, 7];
const MIXED_PLACES: [u8; 8] = [3, 0, 4, 1, 5, 2, 6, 7];
const HALF_SECOND_MS: u64 = 500;

/// Shows the letters that are left, one after another.
#[derive(LogicBlock, Default)]
pub(crate) struct LetterLoop {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// While this is low, the loop waits at its first letter.
    pub(crate) running: Signal<In, Bit>,
    pub(crate) present: Signal<In, Bits<6>>,
    /// Half a second a letter, and not a whole one.
    pub(crate) fast: Signal<In, Bit>,
    /// In `MIXED_ORDER`, and not the alphabet's.
    pub(crate) mixed: Signal<In, Bit>,
    /// `NO_LETTER` if none is left.
    pub(crate) letter: Signal<Out, Bits<3>>,
    shown: Reg<Bits<3>>,
    second_half: Reg<Bit>,
    timer: Timer,
}

#[kernel]
impl Logic for LetterLoop {
    fn update(&mut self) {
        let (shown, upcoming) = (self.shown.val(), self.upcoming());
        let (fast, second_half) = (self.fast.val(), self.second_half.val());
        let letter = if shown == NO_LETTER { upcoming } else { shown };
        self.letter.next = letter;

        let half_ends = self.timer.run(self.tick.val(), HALF_SECOND_MS);
        if self.tick.val() {
            self.shown.next = letter;
            self.second_half.next |= half_ends;
            if !self.running.val() {
                self.show(NO_LETTER);
            } else if fast && second_half || half_ends && (fast || second_half) {
                // A letter that has had its half second goes as soon as the switch says fast.
                self.show(upcoming);
            }
        }
    }
}

#[kernel]
impl LetterLoop {
    fn show(&mut self, letter: Bits<3>) {
        self.shown.next = letter;
        self.second_half.next = false;
        self.timer.restart();
    }

    /// The search goes by place, so the mixed order is translated on the way in and out.
    fn upcoming(&self) -> Bits<3> {
        let (mut present, mut after) = (self.present.val(), self.shown.val());
        if self.mixed.val() {
            after = MIXED_PLACES[after];
            for place in 0..LETTERS {
                present[place] = self.present.val()[MIXED_ORDER[place]];
            }
        }
        let place = next_letter(present, after);
        if self.mixed.val() {
            MIXED_ORDER[place]
        } else {
            place
        }
    }
}
