//! The scoreboard: the clock and the best times.

use icecade::prelude::*;

/// In a penalty, a second on the clock takes this long.
const FAST_SECOND_MS: u64 = 500;

#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Scoreboard {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Zeroes the clock.
    #[command]
    pub(crate) clear: Signal<In, Bit>,
    pub(crate) running: Signal<In, Bit>,
    /// The clock runs twice as fast.
    pub(crate) penalty: Signal<In, Bit>,
    /// The game has six rounds, and not three.
    pub(crate) long_game: Signal<In, Bit>,
    /// The game has been won, in the time that is on the clock.
    pub(crate) won: Signal<In, Bit>,
    pub(crate) seconds: Signal<Out, Bits<16>>,
    /// `NO_RECORD` until such a game has been won.
    pub(crate) best_short: Signal<Out, Bits<16>>,
    pub(crate) best_long: Signal<Out, Bits<16>>,
    /// The timer counts every tick in a penalty, and else every other one.
    odd_tick: Reg<Bit>,
    timer: Timer,
    counter: DecimalCounter<3>,
    /// Of the short game, and of the long one.
    #[default(Reg::new([bits(NO_RECORD); 2]))]
    records: Reg<[Bits<12>; 2]>,
}

#[kernel]
impl Logic for Scoreboard {
    fn update(&mut self) {
        let ticks = self.tick.val() && self.running.val();
        self.odd_tick.next ^= ticks;
        let counts = ticks && (self.penalty.val() || self.odd_tick.val());
        if self.timer.run(counts, FAST_SECOND_MS) {
            self.counter.count_up();
        }
        if self.clear.val() {
            self.odd_tick.next = false;
            self.timer.restart();
            self.counter.clear();
        }

        let (seconds, records) = (self.counter.count.val(), self.records.val());
        let record = records[self.long_game.val()];
        // Decimal digits compare as binary numbers do.
        if self.tick.val() && self.won.val() && (record == NO_RECORD || seconds[0..12] < record) {
            self.records.next[self.long_game.val()] = seconds[0..12];
        }
        self.seconds.next = seconds;
        self.best_short.next = records[0].zero_extend();
        self.best_long.next = records[1].zero_extend();
    }
}
