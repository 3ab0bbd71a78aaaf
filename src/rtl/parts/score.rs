//! A score and its record.

use icecade_hdl::prelude::*;

use crate::hdl::parts::decimal_counter::DecimalCounter;

/// The value that a template shows as `-`: there is no record yet.
pub const NO_RECORD: u64 = 0xF;

/// Counts points in `DIGITS` decimal digits (1 to 4), and keeps the best score until the power goes.
///
/// ```
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut score = Bench::new(Score::<3>::default(), |block| &mut block.clock);
/// score.tick.next = true;
/// score.point.next = true;
/// score.steps(12);
/// (score.point.next, score.clear.next) = (false, true);
/// score.step();
/// assert_eq!(score.score.val(), 0);
/// assert_eq!(score.record.val(), decimal(12));
/// ```
#[derive(LogicBlock, Default)]
pub struct Score<const DIGITS: usize> {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// The game's tick.
    pub tick: Signal<In, Bit>,
    /// Begins a new game.
    #[command]
    pub clear: Signal<In, Bit>,
    /// Adds one, in every cycle that it is high.
    #[command]
    pub point: Signal<In, Bit>,
    /// This game sets no record. Change it only with `clear`.
    #[command]
    pub practice: Signal<In, Bit>,
    /// This game's points.
    pub score: Signal<Out, Bits<16>>,
    /// The best score, which follows a leading score one tick behind.
    pub best: Reg<Bits<16>, Out>,
    /// For the game's value 0: `best`, or [`NO_RECORD`] until a point has been scored.
    pub record: Signal<Out, Bits<16>>,
    /// This game has passed the best score.
    pub beaten: Reg<Bit, Out>,
    points: DecimalCounter<DIGITS>,
}

impl<const DIGITS: usize> Score<DIGITS> {
    /// Every game and the record begin at `score`, so that a test can reach the top.
    pub fn starting_at(score: u16) -> Self {
        Self {
            points: DecimalCounter::starting_at(score),
            best: Reg::new(DecimalCounter::<DIGITS>::limited(score)),
            ..Self::default()
        }
    }
}

#[kernel]
impl<const DIGITS: usize> Logic for Score<DIGITS> {
    fn update(&mut self) {
        self.points.clear.next = self.clear.val();
        self.points.step.next = self.point.val();
        let (score, best) = (self.points.count.val(), self.best.val());

        // A score climbs by ones, so it passes the best only from a tie. Equality costs a third of `>`,
        // which counts on the `lp384`.
        let passes = self.point.val() && score == best && !self.points.full.val();
        if self.clear.val() {
            self.beaten.next = false;
        } else if passes && !self.practice.val() {
            self.beaten.next = true;
        }
        if self.tick.val() && self.beaten.val() {
            self.best.next = score;
        }

        self.score.next = score;
        self.record.next = if best == 0 { NO_RECORD } else { best };
    }
}

#[kernel]
impl<const DIGITS: usize> Score<DIGITS> {
    /// Begins a new game.
    pub fn clear(&mut self) {
        self.clear.next = true;
    }

    /// Adds one.
    pub fn add_point(&mut self) {
        self.point.next = true;
    }
}
