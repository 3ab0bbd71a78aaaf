//! The growing sequence of colours in both Simons.

use icecade_hdl::prelude::*;

use crate::hdl::parts::decimal_counter::DecimalCounter;
use crate::hdl::parts::lfsr::Lfsr16;

/// A random sequence of pads that grows by one each round, for a game like Simon.
///
/// It stores no sequence: a shift register replays it from the game's seed, however long it grows.
///
/// ```
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut tune = Bench::new(Sequencer::default(), |block| &mut block.clock);
/// let mut play = || {
///     (tune.rewind.next, tune.advance.next) = (true, true);
///     [(); 20].map(|()| {
///         tune.step();
///         tune.rewind.next = false;
///         tune.lamp.val()
///     })
/// };
/// assert_eq!(play(), play());
/// ```
#[derive(LogicBlock, Default)]
pub struct Sequencer {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// Moves on to another seed. Give it the tick between games, and the starting press picks one.
    #[command]
    pub shuffle: Signal<In, Bit>,
    /// Goes to the first pad. It wins over `advance`.
    #[command]
    pub rewind: Signal<In, Bit>,
    /// Goes to the next pad.
    #[command]
    pub advance: Signal<In, Bit>,
    /// In decimal, up to 999. The round has one pad more than this.
    pub rounds_done: Signal<In, Bits<16>>,
    /// The pads just pressed.
    pub answer: Signal<In, Bits<4>>,
    /// The current pad's lamp.
    pub lamp: Signal<Out, Bits<4>>,
    /// The current pad ends the round.
    pub at_last: Signal<Out, Bit>,
    /// The answer is the current pad, and nothing else.
    pub correct: Signal<Out, Bit>,
    seed: Lfsr16,
    replay: Lfsr16,
    position: DecimalCounter<3>,
}

#[kernel]
impl Logic for Sequencer {
    fn update(&mut self) {
        self.seed.step.next = self.shuffle.val();
        if self.rewind.val() {
            self.replay.load(self.seed.value.val());
            self.position.clear();
        }
        if self.advance.val() {
            self.replay.advance();
            self.position.count_up();
        }
        self.lamp.next = 1 << self.replay.value.val()[0..2];
        self.at_last.next = self.position.count.val() == self.rounds_done.val();
        self.correct.next = self.answer.val() == self.lamp.val();
    }
}

#[kernel]
impl Sequencer {
    /// Moves on to another seed.
    pub fn shuffle(&mut self) {
        self.shuffle.next = true;
    }

    /// Goes to the first pad. It wins over `advance`.
    pub fn rewind(&mut self) {
        self.rewind.next = true;
    }

    /// Goes to the next pad.
    pub fn advance(&mut self) {
        self.advance.next = true;
    }
}
