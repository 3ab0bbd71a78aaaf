//! Every word comes out as it went in, and in its turn.

use icecade_flow::proof::Proof;

use crate::prelude::*;

const DEPTH: u64 = 4;

/// Follows one word, which the prover picks, through the queue. What holds for any one holds for all.
#[derive(LogicBlock, Default)]
struct Follower {
    clock: Signal<In, Clock>,
    #[reset]
    reset: Signal<In, Bit>,
    push: Signal<In, Bit>,
    data: Signal<In, Bits<2>>,
    pop: Signal<In, Bit>,
    picks: Signal<In, Bit>,
    queue: Fifo<Bits<2>, 2>,
    count: Reg<Bits<3>>,
    /// The picked word, and how many are ahead of it.
    picked: Reg<Option<(Bits<2>, Bits<3>)>>,
}

#[kernel]
impl Logic for Follower {
    fn update(&mut self) {
        let count = self.count.val();
        assert_eq!(self.queue.empty.val(), count == 0);
        assert_eq!(self.queue.full.val(), count == DEPTH);
        if self.push.val() {
            self.queue.push(self.data.val());
        }
        self.queue.pop.next = self.pop.val();
        let (pushes, pops) = (
            self.push.val() && count < DEPTH,
            self.pop.val() && count > 0,
        );
        self.count.next = count + pushes - pops;

        match self.picked.val() {
            None if pushes && self.picks.val() => {
                self.picked.next = Some((self.data.val(), count - pops))
            }
            Some((word, ahead)) if ahead == 0 => {
                assert_eq!(self.queue.first.val(), word);
                if pops {
                    self.picked.next = None;
                }
            }
            Some((word, ahead)) => self.picked.next = Some((word, ahead - pops)),
            None => {}
        }
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_fifo_keeps_every_word_and_its_order() {
    Proof::of(Follower::default()).assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_fifo_that_reads_its_ram_too_soon_or_is_never_full_is_refuted() {
    for signal in ["queue.newest_is_first", "queue.full"] {
        Proof::of(Follower::default())
            .with_stuck(signal, 0)
            .assert_fails();
    }
}
