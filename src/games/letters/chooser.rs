//! The letter that `select` would enter.

use icecade::prelude::*;

use super::next_letter::LETTER_F;

/// Follows the three switches whenever one moves, and the buttons in between.
#[derive(LogicBlock, Default)]
pub(crate) struct Chooser {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Forgets what the buttons did.
    pub(crate) restart: Signal<In, Bit>,
    pub(crate) switches: Signal<In, Bits<3>>,
    pub(crate) pressed: Signal<In, Buttons>,
    pub(crate) letter: Reg<Bits<3>, Out>,
    /// The switches can also say 6 and 7.
    pub(crate) is_letter: Signal<Out, Bit>,
    last_switches: Reg<Bits<3>>,
}

#[kernel]
impl Logic for Chooser {
    fn update(&mut self) {
        let (letter, switches) = (self.letter.val(), self.switches.val());
        let Buttons { up, down, .. } = self.pressed.val();
        self.is_letter.next = letter <= LETTER_F;
        if self.tick.val() {
            self.last_switches.next = switches;
            self.letter.next = match letter {
                _ if self.restart.val() || switches != self.last_switches.val() => switches,
                _ if up == down => letter,
                0..LETTER_F if up => letter + 1,
                _ if up => 0,
                1..=LETTER_F => letter - 1,
                _ => LETTER_F,
            };
        }
    }
}
