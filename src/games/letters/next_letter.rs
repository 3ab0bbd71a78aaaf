//! Skipping the missing letters.

use icecade::prelude::*;

/// A letter is 0 for A to 5 for F.
pub(crate) const LETTERS: usize = 6;
pub(crate) const LETTER_F: u64 = LETTERS as u64 - 1;
pub(crate) const NO_LETTER: u64 = 7;

/// The next letter that is still there, wrapping round, or `NO_LETTER` if none is. After `NO_LETTER` comes the first.
#[kernel]
pub(crate) fn next_letter(present: Bits<LETTERS>, after: Bits<3>) -> Bits<3> {
    for letter in 1..LETTERS {
        if present[letter] && after < letter {
            return letter;
        }
    }
    for letter in 0..LETTERS {
        if present[letter] {
            return letter;
        }
    }
    NO_LETTER
}
