//! Waves and rounds: what happens when, and how fast.

use icecade::prelude::*;

use super::scanner::Way;

pub(crate) const PATTERNS: u64 = 4;
/// By how often all four patterns were cleared. The last is the floor.
const ROUND_MS: [u8; 8] = [50, 46, 42, 38, 34, 30, 26, 22];
const SLOWEST_MARCH_ROUNDS: u64 = 100;
const FASTEST_MARCH_ROUNDS: u64 = 20;
/// Clearing all four patterns more often than this changes nothing.
pub(crate) const MAX_CYCLES: u64 = SLOWEST_MARCH_ROUNDS - FASTEST_MARCH_ROUNDS;

#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Pace {
    pub(crate) clock: Signal<In, Clock>,
    #[command]
    #[reset]
    pub(crate) new_game: Signal<In, Bit>,
    #[command]
    pub(crate) next_wave: Signal<In, Bit>,
    /// Goes back to round 1.
    #[command]
    pub(crate) first_round: Signal<In, Bit>,
    #[command]
    pub(crate) next_round: Signal<In, Bit>,
    /// In decimal, from 1.
    pub(crate) wave: Signal<Out, Bits<16>>,
    pub(crate) pattern: Reg<Bits<2>, Out>,
    pub(crate) round_ms: Signal<Out, Bits<16>>,
    /// The shots move in this round.
    #[no_reset]
    pub(crate) even_round: Reg<Bit, Out>,
    /// The enemies step in this round, in the direction `heading`.
    pub(crate) marching: Signal<Out, Bit>,
    pub(crate) heading: Signal<Out, Way>,
    #[default(DecimalCounter::starting_at(1))]
    #[no_reset]
    pub(crate) wave_counter: DecimalCounter<3>,
    /// How often all four patterns were cleared.
    pub(crate) cycles: Reg<Bits<7>>,
    /// Counts from `cycles` and not from 0, so that its end is a constant.
    #[no_reset]
    march_count: Reg<Bits<7>>,
    #[no_reset]
    marches: Reg<Bits<2>>,
}

#[kernel]
impl Logic for Pace {
    fn update(&mut self) {
        self.count_the_waves();
        self.count_the_rounds();
    }
}

#[kernel]
impl Pace {
    fn count_the_waves(&mut self) {
        let cycles = self.cycles.val();
        self.wave_counter.clear.next = self.new_game.val();
        if self.next_wave.val() {
            self.wave_counter.count_up();
            self.pattern.next += 1;
            if self.pattern.val() == PATTERNS - 1 && cycles != MAX_CYCLES {
                self.cycles.next += 1;
            }
        }
        self.round_ms.next = ROUND_MS[cycles.min(ROUND_MS.len() - 1)];
        self.wave.next = self.wave_counter.count.val();
    }

    fn count_the_rounds(&mut self) {
        let marching = self.march_count.val() == SLOWEST_MARCH_ROUNDS - 1;
        if self.first_round.val() {
            self.march_count.next = self.cycles.val();
            self.even_round.next = false;
            self.marches.next = 0;
        } else if self.next_round.val() {
            self.march_count.next += 1;
            self.even_round.next ^= true;
            if marching {
                self.march_count.next = self.cycles.val();
                self.marches.next += 1;
            }
        }

        self.marching.next = marching;
        self.heading.next = match self.marches.val() {
            0 => Way::Right,
            2 => Way::Left,
            _ => Way::Down,
        };
    }
}
