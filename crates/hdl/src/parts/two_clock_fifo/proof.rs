//! Every word comes out as it went in, and in its turn, however the edges of the two clocks fall.

use icecade_flow::proof::Proof;

use crate::prelude::*;

const DEPTH: u64 = 4;

/// Counts the words that pass one end.
#[derive(LogicBlock, Default)]
struct Tally {
    clock: Signal<In, Clock>,
    passes: Signal<In, Bit>,
    word: Signal<In, Bit>,
    count: Reg<Bits<3>, Out>,
    /// The last word that passed at each count.
    words: Reg<Bits<8>, Out>,
}

#[kernel]
impl Logic for Tally {
    fn update(&mut self) {
        if self.passes.val() {
            self.count.next += 1;
            self.words.next[self.count.val()] = self.word.val();
        }
    }
}

#[derive(LogicBlock, Default)]
struct Ledger {
    write_clock: Signal<In, Clock>,
    read_clock: Signal<In, Clock>,
    push: Signal<In, Bit>,
    data: Signal<In, Bit>,
    pop: Signal<In, Bit>,
    queue: TwoClockFifo<Bit, 2>,
    pushed: Tally,
    popped: Tally,
}

#[kernel]
impl Logic for Ledger {
    fn update(&mut self) {
        self.queue.write_clock.next = self.write_clock.val();
        self.queue.read_clock.next = self.read_clock.val();
        self.queue.push.next = self.push.val();
        self.queue.data.next = self.data.val();
        self.queue.pop.next = self.pop.val();
        self.pushed.clock.next = self.write_clock.val();
        self.pushed.passes.next = self.push.val() && !self.queue.is_full();
        self.pushed.word.next = self.data.val();
        self.popped.clock.next = self.read_clock.val();
        self.popped.passes.next = self.pop.val() && !self.queue.is_empty();
        self.popped.word.next = false;

        let held = self.pushed.count.val() - self.popped.count.val();
        if held >= DEPTH {
            assert!(held == DEPTH && self.queue.full.val());
        }
        if !self.queue.is_empty() {
            let oldest = self.pushed.words.val()[self.popped.count.val()];
            assert!(held > 0 && self.queue.first.val() == oldest);
        }
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_two_clock_fifo_keeps_every_word_and_its_order() {
    Proof::of(Ledger::default()).assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_two_clock_fifo_that_is_never_full_or_which_writes_one_address_is_refuted() {
    for signal in ["queue.tail.difference", "queue.words.write_address"] {
        Proof::of(Ledger::default())
            .with_stuck(signal, 0)
            .assert_fails();
    }
}
