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
    pub shuffle: Signal<In, Bit>,
    /// Goes to the first pad. It wins over `advance`.
    pub rewind: Signal<In, Bit>,
    /// Goes to the next pad.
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

impl Logic for Sequencer {
    #[kernel]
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

        let pad = self.replay.value.val().get_bits::<2>(0);
        let lamp = bits::<4>(1) << pad;
        self.lamp.next = lamp;
        self.at_last.next = self.position.count.val() == self.rounds_done.val();
        self.correct.next = self.answer.val() == lamp;
    }
}
