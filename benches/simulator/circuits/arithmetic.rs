//! Statistics of random 64-bit numbers, one in each cycle. The LEDs change in nearly every cycle.

use icecade::prelude::*;

/// 2^64 divided by the golden ratio.
const WEYL_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(LogicBlock, Default)]
pub struct Arithmetic {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<24>>,
    weyl: DFF<Bits<64>>,
    random: DFF<Bits<64>>,
    sum: DFF<Bits<64>>,
    squares: DFF<Bits<64>>,
    average: DFF<Bits<64>>,
    spread: DFF<Bits<64>>,
}

#[kernel]
impl Logic for Arithmetic {
    fn update(&mut self) {
        dff_setup!(self, clock, weyl, random, sum, squares, average, spread);
        let sample = self.random.q.val();
        let mut mixed = sample ^ (sample << 13);
        mixed = mixed ^ (mixed >> 7);
        mixed = mixed ^ (mixed << 17);
        self.weyl.d.next = self.weyl.q.val() + WEYL_STEP;
        self.random.d.next = mixed + self.weyl.q.val();

        let top = sample.get_bits::<16>(48);
        self.sum.d.next = self.sum.q.val() + (sample >> sample.get_bits::<5>(0));
        self.squares.d.next = self.squares.q.val() + bit_cast::<64, 32>(top * top);

        let average = self.average.q.val();
        let distance = if sample > average {
            sample - average
        } else {
            average - sample
        };
        self.average.d.next = average - (average >> 4) + (sample >> 4);
        self.spread.d.next = self.spread.q.val() - (self.spread.q.val() >> 4) + (distance >> 4);

        let all = self.sum.q.val() ^ self.squares.q.val() ^ self.spread.q.val();
        self.led.next = all.get_bits::<24>(40) ^ all.get_bits::<24>(20) ^ all.get_bits::<24>(0);
    }
}
