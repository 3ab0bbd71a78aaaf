//! A score and its record.

use rust_hdl::prelude::*;

use super::decimal_counter::{DecimalCounter, decimal};
use super::fixed::Fixed;

/// The value that a template shows as `-`: there is no record yet.
pub const NO_RECORD: u64 = 0xF;

/// Counts points, and keeps the best score until the power goes.
#[derive(LogicBlock)]
pub(crate) struct Score<const DIGITS: usize> {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Begins a new game.
    pub(crate) clear: Signal<In, Bit>,
    pub(crate) point: Signal<In, Bit>,
    /// This game sets no record.
    pub(crate) practice: Signal<In, Bit>,
    pub(crate) score: Signal<Out, Bits<16>>,
    /// The best score, which follows a leading score one tick behind.
    pub(crate) best: Signal<Out, Bits<16>>,
    /// `best`, or `NO_RECORD` until a point has been scored.
    pub(crate) record: Signal<Out, Bits<16>>,
    /// This game has passed the best score.
    pub(crate) beaten: Signal<Out, Bit>,
    points: DecimalCounter<DIGITS>,
    kept: DFFWithInit<Bits<16>>,
    leading: DFF<Bit>,
    no_record: Fixed<16, NO_RECORD>,
}

impl<const DIGITS: usize> Score<DIGITS> {
    /// Games and the record begin at `score`: 0, but for a test that must reach the top.
    pub(crate) fn starting_at(score: u16) -> Self {
        Self {
            clock: Signal::default(),
            tick: Signal::default(),
            clear: Signal::default(),
            point: Signal::default(),
            practice: Signal::default(),
            score: Signal::default(),
            best: Signal::default(),
            record: Signal::default(),
            beaten: Signal::default(),
            points: DecimalCounter::starting_at(score),
            kept: DFFWithInit::new(bits(decimal(score))),
            leading: DFF::default(),
            no_record: Fixed::default(),
        }
    }
}

impl<const DIGITS: usize> Default for Score<DIGITS> {
    fn default() -> Self {
        Self::starting_at(0)
    }
}

impl<const DIGITS: usize> Logic for Score<DIGITS> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, kept, leading);
        clock!(self, clock, points);
        self.points.clear.next = self.clear.val();
        self.points.step.next = self.point.val();

        // A score climbs by ones, so it passes the best only from a tie. Equality costs a third of `>`.
        if self.clear.val() {
            self.leading.d.next = false;
        } else if self.point.val()
            && self.points.count.val() == self.kept.q.val()
            && !self.points.full.val()
            && !self.practice.val()
        {
            self.leading.d.next = true;
        }
        if self.tick.val() && self.leading.q.val() {
            self.kept.d.next = self.points.count.val();
        }

        self.score.next = self.points.count.val();
        self.best.next = self.kept.q.val();
        self.beaten.next = self.leading.q.val();
        self.record.next = self.kept.q.val();
        if !self.kept.q.val().any() {
            self.record.next = self.no_record.val();
        }
    }
}
