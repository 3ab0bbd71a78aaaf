//! A number as a series of colours.

use icecade::prelude::*;

/// By digit. The `lp384` has no room for a subtraction.
const LESS_ITS_FIVE: [u8; 16] = [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 10, 11, 12, 13, 14, 15];

/// What a blink is worth, in the order that they come.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Worth {
    Fifty,
    Ten,
    Five,
    One,
}

/// Blue is 50, green 10, yellow 5 and red 1, largest first.
///
/// The counts come straight from the decimal digits, with no subtraction: a digit of 5 or more gives
/// one blink of the larger worth, and what is left of it gives those of the smaller.
#[derive(LogicBlock, Default)]
pub(crate) struct BlinkCode {
    pub(crate) clock: Signal<In, Clock>,
    /// Give it the tick between blinks: it may take three to find the next colour.
    pub(crate) seek: Signal<In, Bit>,
    #[command]
    #[reset]
    pub(crate) restart: Signal<In, Bit>,
    /// A blink has ended.
    #[command]
    pub(crate) blinked: Signal<In, Bit>,
    /// Three decimal digits.
    pub(crate) number: Signal<In, Bits<16>>,
    pub(crate) lamp: Signal<Out, Bits<4>>,
    pub(crate) finished: Signal<Out, Bit>,
    worth: Reg<Worth>,
    /// The blinks of that worth so far.
    done: Reg<Bits<5>>,
}

#[kernel]
impl Logic for BlinkCode {
    fn update(&mut self) {
        let worth = self.worth.val();
        let all_done = self.done.val() == blinks_of(worth, self.number.val());
        if self.blinked.val() {
            self.done.next += 1;
        } else if self.seek.val() && all_done && worth != Worth::One {
            self.done.next = 0;
            self.worth.next = match worth {
                Worth::Fifty => Worth::Ten,
                Worth::Ten => Worth::Five,
                _ => Worth::One,
            };
        }
        self.finished.next = all_done && worth == Worth::One;
        self.lamp.next = 0b1000 >> worth as Bits<2>;
    }
}

/// How many blinks of this worth the number has.
#[kernel]
fn blinks_of(worth: Worth, number: Bits<16>) -> Bits<5> {
    let digit = match worth {
        Worth::Fifty | Worth::Ten => number[4..8],
        _ => number[0..4],
    };
    match worth {
        Worth::Fifty => cat!(number[8..12], digit >= 5),
        Worth::Five => (digit >= 5) as Bits<5>,
        _ => LESS_ITS_FIVE[digit],
    }
}
