//! The growing sequence of colours in both Simons.

use rust_hdl::prelude::*;

use super::decimal_counter::DecimalCounter;
use super::lfsr::Lfsr16;

/// Stores no sequence: a shift register replays it from the game's seed, however long it grows.
#[derive(LogicBlock, Default)]
pub(crate) struct Sequencer {
    pub(crate) clock: Signal<In, Clock>,
    /// Moves on to another seed. Give it the tick between games, and the starting press picks one.
    pub(crate) shuffle: Signal<In, Bit>,
    /// Goes to the first colour. It wins over `advance`.
    pub(crate) rewind: Signal<In, Bit>,
    pub(crate) advance: Signal<In, Bit>,
    /// In decimal. The round has one colour more than this.
    pub(crate) rounds_done: Signal<In, Bits<16>>,
    /// The pads just pressed.
    pub(crate) answer: Signal<In, Bits<4>>,
    /// The current colour's lamp.
    pub(crate) lamp: Signal<Out, Bits<4>>,
    /// The current colour ends the round.
    pub(crate) at_last: Signal<Out, Bit>,
    /// The answer is the current colour, and nothing else.
    pub(crate) correct: Signal<Out, Bit>,
    seed: Lfsr16,
    replay: Lfsr16,
    position: DecimalCounter<3>,
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, seed, replay, position);

        self.seed.step.next = self.shuffle.val();
        self.seed.load.next = false;
        self.seed.seed.next = 0.into();

        self.replay.seed.next = self.seed.value.val();
        self.replay.load.next = self.rewind.val();
        self.replay.step.next = self.advance.val();
        self.position.clear.next = self.rewind.val();
        self.position.step.next = self.advance.val();

        self.lamp.next = bits::<4>(1) << bit_cast::<2, 16>(self.replay.value.val());
        self.at_last.next = self.position.count.val() == self.rounds_done.val();
        self.correct.next = self.answer.val() == self.lamp.val();
    }
}
