//! The queues and the SPI controller beside their netlists. Their proofs are beside the parts.

use std::collections::VecDeque;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::assert_refused;
use crate::hdl::try_out;
use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

const DEPTH: usize = 16;
const CYCLES: u32 = 4000;

/// It fills up and runs empty by turns.
fn wants_to_push(random: &mut StdRng, cycle: u32) -> bool {
    random.random_ratio(1 + cycle / 200 % 2 * 2, 4)
}

#[test]
fn a_fifo_gives_its_words_back_in_order() {
    let mut queue = Bench::new(Fifo::<Bits<8>, 4>::default(), |block| &mut block.clock);
    let (mut random, mut words, mut most) = (StdRng::seed_from_u64(1), VecDeque::new(), 0);
    for cycle in 0..CYCLES {
        assert_eq!(
            (queue.empty.val(), queue.full.val()),
            (words.is_empty(), words.len() == DEPTH)
        );
        assert!(words.front().is_none_or(|&word| queue.first.val() == word));
        (queue.push.next, queue.pop.next) = (wants_to_push(&mut random, cycle), random.random());
        queue.data.next = bits(random.random_range(0..256));
        let taken = (queue.push.next && words.len() < DEPTH).then_some(queue.data.next);
        words.pop_front_if(|_| queue.pop.next);
        words.extend(taken);
        most = most.max(words.len());
        queue.step();
    }
    assert_eq!(most, DEPTH);
}

#[test]
fn a_two_clock_fifo_does_so_however_its_clocks_fall() {
    let mut queue = Bench::new(TwoClockFifo::<Bits<8>, 4>::default(), |block| {
        &mut block.read_clock
    });
    let (mut random, mut words, mut most) = (StdRng::seed_from_u64(1), VecDeque::new(), 0);
    (queue.push.next, queue.pop.next) = (true, true);
    for cycle in 0..CYCLES {
        if wants_to_push(&mut random, cycle) {
            queue.data.next = bits(random.random_range(0..256));
            words.extend((!queue.full.val()).then_some(queue.data.next));
            queue.step_clock(|block| &mut block.write_clock);
        } else {
            if !queue.empty.val() {
                assert_eq!(Some(queue.first.val()), words.pop_front());
            }
            queue.step();
        }
        most = most.max(words.len());
    }
    assert_eq!(most, DEPTH);
}

#[test]
fn an_spi_controller_whose_wires_are_joined_hears_itself() {
    for mode in 0..4 {
        let mut spi = Bench::new(SpiController::new(2, mode), |block| &mut block.clock);
        for byte in [0xA5, 0x01, 0x80] {
            (spi.send.next, spi.data.next) = (true, bits(byte));
            let mut levels = Vec::new();
            for _ in 0..=32 {
                assert!(spi.send.next || !spi.received.val());
                spi.miso.next = spi.mosi.val();
                spi.step();
                spi.send.next = false;
                levels.push(spi.sck.val());
            }
            levels.dedup();
            assert_eq!((levels.len(), levels[0]), (17, mode >= 2));
            assert_eq!((spi.received.val(), spi.answer.val()), (true, bits(byte)));
        }
    }
}

#[test]
fn an_spi_controller_needs_a_rate_and_a_mode() {
    assert_refused(
        try_out(&mut SpiController::new(0, 0)),
        &["at least one cycle"],
    );
    assert_refused(try_out(&mut SpiController::new(1, 4)), &["no mode 4"]);
}

netlist_tests!(
    a_fifo_gives_its_words_back_in_order,
    a_two_clock_fifo_does_so_however_its_clocks_fall,
    an_spi_controller_whose_wires_are_joined_hears_itself,
);
