//! Sound effects.

use icecade_hdl::prelude::*;

use crate::hdl::parts::timer::Timer;
use crate::rtl::note::Note;

/// Holds the last note that it was given for `LENGTH_MS`.
///
/// ```
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut beeper = Bench::new(Beeper::<90>::default(), |block| &mut block.clock);
/// (beeper.tick.next, beeper.play.next) = (true, Note::A4);
/// beeper.step();
/// beeper.play.next = Note::Rest;
/// beeper.steps(89);
/// assert_eq!(beeper.note.val(), Note::A4);
/// beeper.step();
/// assert_eq!(beeper.note.val(), Note::Rest);
/// ```
#[derive(LogicBlock, Default)]
pub struct Beeper<const LENGTH_MS: u64> {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// The game's tick.
    pub tick: Signal<In, Bit>,
    /// A note for one cycle starts a beep. `Rest` at all other times.
    #[command]
    pub play: Signal<In, Note>,
    /// For the game's `note`.
    pub note: Reg<Note, Out>,
    timer: Timer,
}

#[kernel]
impl<const LENGTH_MS: u64> Logic for Beeper<LENGTH_MS> {
    fn update(&mut self) {
        let starts = self.play.val() != Note::Rest;
        self.timer.restart.next = starts;
        if self.timer.run(self.tick.val(), LENGTH_MS) || starts {
            self.note.next = self.play.val();
        }
    }
}

#[kernel]
impl<const LENGTH_MS: u64> Beeper<LENGTH_MS> {
    /// Starts a beep.
    pub fn play(&mut self, note: Note) {
        self.play.next = note;
    }
}
