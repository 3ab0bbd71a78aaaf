//! How the game speeds up.

use icecade::prelude::*;

/// T2 is this many intervals, and T3 is `ANSWER_PARTS`, until they reach their floors. So one
/// register holds both.
const INTERVALS: u64 = 3;
pub(super) const ANSWER_PARTS: u64 = 6;
const FIRST_INTERVAL_MS: u64 = 3000 / INTERVALS;
const SHORTEST_INTERVAL_MS: u64 = 300 / INTERVALS;
const SHORTEST_ANSWER_MS: u64 = 800;
const INTERVAL_AT_ANSWER_FLOOR_MS: u64 = SHORTEST_ANSWER_MS / ANSWER_PARTS;
/// The interval is kept in sixteenths of a millisecond, so that rounding does not add up.
const FRACTION_BITS: usize = 4;

/// Gives T2 and T3, and shortens them after each point.
#[derive(LogicBlock, Default)]
pub(crate) struct Tempo {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Begins a game at `level`.
    #[command]
    pub(crate) start: Signal<In, Bit>,
    pub(crate) level: Signal<In, Bits<3>>,
    /// Takes the share level/16 off, within the next five ticks.
    #[command]
    pub(crate) quicken: Signal<In, Bit>,
    /// From one lamp going out to the next.
    pub(crate) interval_ms: Signal<Out, Bits<10>>,
    /// T3 is one of these if `answer_at_floor`, and else `ANSWER_PARTS`.
    pub(crate) answer_part_ms: Signal<Out, Bits<10>>,
    pub(crate) answer_at_floor: Signal<Out, Bit>,
    interval: Reg<Bits<14>>,
    game_level: Reg<Bits<3>>,
    /// A sixteenth of the interval, and how often it is still to be subtracted. That needs no multiplier.
    share: Reg<Bits<10>>,
    shares_due: Reg<Bits<3>>,
}

#[kernel]
impl Logic for Tempo {
    fn update(&mut self) {
        let whole_ms = self.interval.val()[FRACTION_BITS..14];

        if self.start.val() {
            self.interval.next = FIRST_INTERVAL_MS << FRACTION_BITS;
            self.game_level.next = self.level.val();
            self.shares_due.next = 0;
        } else if self.quicken.val() {
            // Read as sixteenths, the whole milliseconds are a sixteenth of the interval.
            self.share.next = whole_ms;
            self.shares_due.next = self.game_level.val();
        } else if self.tick.val() && self.shares_due.val() != 0 {
            self.interval.next -= self.share.val() as Bits<14>;
            self.shares_due.next -= 1;
        }

        let answer_at_floor = whole_ms <= INTERVAL_AT_ANSWER_FLOOR_MS;
        self.interval_ms.next = whole_ms.max(SHORTEST_INTERVAL_MS);
        self.answer_part_ms.next = if answer_at_floor {
            SHORTEST_ANSWER_MS
        } else {
            whole_ms
        };
        self.answer_at_floor.next = answer_at_floor;
    }
}
