//! A queue in block RAM.

#[cfg(test)]
mod proof;

use crate::prelude::*;
use crate::support::Storable;

/// Holds up to 2^`N` words, and gives them back in the order in which they came.
///
/// A word that is pushed can be popped in the next cycle. A push while it is full and a pop while it is empty do nothing.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut queue = Bench::new(Fifo::<Bits<8>, 4>::default(), |block| &mut block.clock);
/// (queue.push.next, queue.data.next) = (true, 42.into());
/// queue.step();
/// assert_eq!((queue.empty.val(), queue.first.val()), (false, bits(42)));
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct Fifo<T: Synth, const N: usize> {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Adds `data` at the end of this cycle, unless it is `full`.
    #[command]
    pub push: Signal<In, Bit>,
    /// The word to add.
    #[command]
    pub data: Signal<In, T>,
    /// Drops `first` at the end of this cycle, unless it is `empty`.
    #[command]
    pub pop: Signal<In, Bit>,
    /// The oldest word. It means nothing while it is `empty`.
    pub first: Signal<Out, T>,
    /// It has no word.
    #[default(Reg::new(true))]
    pub empty: Reg<Bit, Out>,
    /// It has no room.
    pub full: Reg<Bit, Out>,
    /// The places of the oldest word, and of the next to come.
    head: Reg<Bits<N>>,
    tail: Reg<Bits<N>>,
    #[default(Ram::skipping_collisions())]
    words: Ram<T, N>,
    /// The RAM cannot give a word back in the cycle after it was written, so the last `data` is kept here too.
    #[default(Reg::new(T::default()))]
    newest: Reg<T>,
    newest_is_first: Reg<Bit>,
}

#[kernel]
impl<T: Synth, const N: usize> Logic for Fifo<T, N> {
    fn update(&mut self) {
        let pushes = self.push.val() && !self.full.val();
        let pops = self.pop.val() && !self.empty.val();
        let (head, tail) = (self.head.val() + pops, self.tail.val() + pushes);
        self.head.next = head;
        self.tail.next = tail;
        if pushes != pops {
            self.full.next = pushes && head == tail;
            self.empty.next = pops && head == tail;
        }

        self.words
            .write_if(pushes, self.tail.val(), self.data.val());
        self.words.read_address.next = head;
        self.newest.next = self.data.val();
        self.newest_is_first.next = pushes && self.tail.val() == head;
        self.first.next = if self.newest_is_first.val() {
            self.newest.val()
        } else {
            self.words.read_data.val()
        };
    }
}

#[kernel]
impl<T: Synth + Storable, const N: usize> Fifo<T, N> {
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
