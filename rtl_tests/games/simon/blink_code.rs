//! The blink code alone, for the scores that a game takes hours to reach.

use rust_hdl::prelude::*;

use crate::games::simon::blink_code::BlinkCode;
use crate::hdl::parts::decimal_counter::decimal;
use crate::testing::{Bench, netlist_tests};

/// Each lamp's bit, and what its blink is worth.
const WORTHS: [(u64, u16); 4] = [(0b1000, 50), (0b0100, 10), (0b0010, 5), (0b0001, 1)];
const MOST_SEEKS: usize = 3;

fn strobe(
    code: &mut Bench<BlinkCode>,
    input: fn(&mut BlinkCode) -> &mut Signal<In, Bit>,
    cycles: usize,
) {
    input(code).next = true;
    code.steps(cycles);
    input(code).next = false;
}

#[test]
fn every_score_is_blinked_largest_first() {
    let mut code = Bench::new(BlinkCode::default(), |block| &mut block.clock);
    for score in 0..=999 {
        code.number.next = bits(decimal(score));
        strobe(&mut code, |code| &mut code.restart, 1);
        let mut left = score;
        for (lamp, worth) in WORTHS {
            while left >= worth {
                strobe(&mut code, |code| &mut code.seek, MOST_SEEKS);
                assert!(
                    !code.finished.val() && code.lamp.val() == lamp,
                    "{left} of {score}"
                );
                strobe(&mut code, |code| &mut code.blinked, 1);
                left -= worth;
            }
        }
        strobe(&mut code, |code| &mut code.seek, MOST_SEEKS);
        assert!(code.finished.val(), "{score} has a blink too many");
    }
}

netlist_tests!(every_score_is_blinked_largest_first);
