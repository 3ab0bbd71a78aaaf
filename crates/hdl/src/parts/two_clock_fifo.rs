//! A queue from one clock to another.

#[cfg(test)]
mod proof;

use super::memory::two_clocks::TwoClockRam;
use crate::prelude::*;
use crate::support::Storable;

/// A place in the queue has a bit more than an address, which tells a full queue from an empty one.
type Place = Bits<24>;

/// Takes words on `write_clock`, and gives them back in their order on `read_clock`. It holds up to 2^`N`.
///
/// Each side learns of the other's moves two of its own cycles late. So it may seem full or empty for that long
/// when it is not, and never the other way round. A reset does not reach it.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut queue = Bench::new(TwoClockFifo::<Bits<8>, 4>::default(), |block| &mut block.read_clock);
/// (queue.push.next, queue.data.next) = (true, 42.into());
/// queue.step_clock(|block| &mut block.write_clock);
/// queue.steps(2);
/// assert_eq!((queue.empty.val(), queue.first.val()), (false, bits(42)));
/// ```
#[derive(LogicBlock, Default)]
pub struct TwoClockFifo<T: Synth, const N: usize> {
    /// The clock of `push`, `data` and `full`.
    pub write_clock: Signal<In, Clock>,
    /// Adds `data` at the end of this cycle, unless it is `full`.
    #[command]
    pub push: Signal<In, Bit>,
    /// The word to add.
    #[command]
    pub data: Signal<In, T>,
    /// It has no room.
    pub full: Signal<Out, Bit>,
    /// The clock of `pop`, `first` and `empty`.
    pub read_clock: Signal<In, Clock>,
    /// Drops `first` at the end of this cycle, unless it is `empty`.
    #[command]
    pub pop: Signal<In, Bit>,
    /// The oldest word, or `T`'s default while it is `empty`.
    pub first: Signal<Out, T>,
    /// It has no word.
    pub empty: Signal<Out, Bit>,
    #[no_reset]
    tail: End<N>,
    #[no_reset]
    head: End<N>,
    words: TwoClockRam<T, N>,
}

#[kernel]
impl<T: Synth, const N: usize> Logic for TwoClockFifo<T, N> {
    fn update(&mut self) {
        self.tail.clock.next = self.write_clock.val();
        self.head.clock.next = self.read_clock.val();
        self.tail.other.next = self.head.code.val();
        self.head.other.next = self.tail.code.val();

        // One round ahead, a Gray code differs in just its top two bits.
        let full = self.tail.difference.val() == const { (3 << N) as u64 / 2 };
        let empty = self.head.difference.val() == 0;
        let (pushes, pops) = (self.push.val() && !full, self.pop.val() && !empty);
        self.tail.step.next = pushes;
        self.head.step.next = pops;
        self.full.next = full;
        self.empty.next = empty;

        self.words.write_clock.next = self.write_clock.val();
        self.words.write.next = pushes;
        self.words.write_address.next = self.tail.place.val() as Bits<N>;
        self.words.write_data.next = self.data.val();
        self.words.read_clock.next = self.read_clock.val();
        self.words.read_address.next = (self.head.place.val() + pops) as Bits<N>;
        self.first.next = if empty {
            T::default()
        } else {
            self.words.read_data.val()
        };
    }
}

#[kernel]
impl<T: Synth + Storable, const N: usize> TwoClockFifo<T, N> {
    /// Adds `word`, unless it is full.
    pub fn push(&mut self, word: T) {
        self.push.next = true;
        self.data.next = word;
    }

    /// Takes the oldest word out, if it has one.
    pub fn pop(&mut self) -> Option<T> {
        self.pop.next = true;
        (!self.empty.val()).then_some(self.first.val())
    }

    /// It has no word.
    pub fn is_empty(&self) -> Bit {
        self.empty.val()
    }

    /// It has no room.
    pub fn is_full(&self) -> Bit {
        self.full.val()
    }
}

/// One end of the queue, on its own clock.
#[derive(LogicBlock, Default)]
struct End<const N: usize> {
    clock: Signal<In, Clock>,
    step: Signal<In, Bit>,
    /// The `code` of the other end.
    other: Signal<In, Place>,
    place: Reg<Place, Out>,
    /// The place as a Gray code. A step changes one bit, so the other end sees the old code or the new, and no mixture.
    code: Reg<Place, Out>,
    /// The bits in which the two codes differ.
    difference: Signal<Out, Place>,
    seen: Synchronizer<Place>,
}

#[kernel]
impl<const N: usize> Logic for End<N> {
    fn update(&mut self) {
        let place = (self.place.val() + self.step.val()) & const { (2 << N) as u64 - 1 };
        self.place.next = place;
        self.code.next = place ^ (place >> 1);
        self.difference.next = self.code.val() ^ self.seen.sample(self.other.val());
    }
}
