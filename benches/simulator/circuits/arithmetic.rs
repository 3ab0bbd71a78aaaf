//! Statistics of random 64-bit numbers, one in each cycle. The LEDs change in nearly every cycle.

use icecade::prelude::*;

/// 2^64 divided by the golden ratio.
const WEYL_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(LogicBlock, Default)]
pub struct Arithmetic {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<24>>,
    weyl: Reg<Bits<64>>,
    random: Reg<Bits<64>>,
    sum: Reg<Bits<64>>,
    squares: Reg<Bits<64>>,
    average: Reg<Bits<64>>,
    spread: Reg<Bits<64>>,
}

#[kernel]
impl Logic for Arithmetic {
    fn update(&mut self) {
        let sample = self.random.val();
        let mut mixed = sample ^ (sample << 13);
        mixed ^= mixed >> 7;
        mixed ^= mixed << 17;
        self.weyl.next += WEYL_STEP;
        self.random.next = mixed + self.weyl.val();

        let top = sample[48..64];
        self.sum.next += sample >> sample[0..5];
        self.squares.next += (top * top) as Bits<64>;

        let average = self.average.val();
        let distance = if sample > average {
            sample - average
        } else {
            average - sample
        };
        self.average.next = average - (average >> 4) + (sample >> 4);
        self.spread.next = self.spread.val() - (self.spread.val() >> 4) + (distance >> 4);

        let all = self.sum.val() ^ self.squares.val() ^ self.spread.val();
        self.led.next = all[40..64] ^ all[20..44] ^ all[0..24];
    }
}
