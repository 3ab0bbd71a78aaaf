//! Block memories and look-up tables.
//!
//! Unlike rust-hdl's `ROM`, `SyncROM` and `RAM`, these take only as much room as their contents need,
//! and say whether that is in logic cells or in block RAM.

mod bytes;
mod contents;
mod ram;
mod rom;
mod single_port;
pub(super) mod two_clocks;

use crate::Flaw;
use crate::memory::{Memory, ReadPort, Storage, word_of};
use crate::prelude::{Synth, clog2};
pub use contents::{BinaryFile, Contents, HexFile};
pub use ram::Ram;
pub use rom::{Rom, Table};
pub use single_port::SinglePortRam;

/// Depths are rounded up to this, or to a power of two below it, so that block RAMs stack evenly.
const BANK_WORDS: usize = 1024;
/// The largest iCE40 has a megabit.
const MOST_ADDRESS_BITS: usize = 20;

/// A memory's contents, with no holes.
struct Words<T>(Vec<T>);

impl<T: Synth> Words<T> {
    /// For an address of `N` bits. It has no words if they are at fault.
    fn new<const N: usize>(contents: impl Contents<T>) -> (Self, Flaw) {
        let fitting = contents
            .words()
            .and_then(|words| match clog2(words.len().max(1)) {
                needed if needed <= N.max(1) => Ok(words),
                needed => Err(format!(
                    "its words outgrow an address of {N} bits: widen that to {needed}"
                )),
            });
        let (mut words, flaw) = match fitting {
            Ok(words) => (words, Flaw::default()),
            Err(cause) => (Vec::new(), Flaw::unless(false, cause)),
        };
        let depth = (words.len().next_power_of_two()).min(words.len().next_multiple_of(BANK_WORDS));
        words.resize(depth.max(2), T::default());
        (Self(words), flaw)
    }

    /// The same, with a word for every address.
    fn for_every_address<const N: usize>(contents: impl Contents<T>) -> (Self, Flaw) {
        let (mut words, flaw) = Self::new::<N>(contents);
        if N > MOST_ADDRESS_BITS {
            let cause = format!(
                "an address of {N} bits has more words than any iCE40: give it only the low bits of yours"
            );
            return (words, Flaw::unless(false, cause));
        }
        words.0.resize(2.max(1 << N), T::default());
        (words, flaw)
    }

    /// Address bits beyond the depth are ignored.
    fn read(&self, address: usize) -> T {
        let address = address & (self.0.len().next_power_of_two() - 1);
        self.0.get(address).copied().unwrap_or_default()
    }

    fn read_only(&self, storage: Storage, read: ReadPort) -> Memory {
        let blank = word_of(&T::default());
        // Most words of a RAM are blank, and a literal is slow to read.
        let word = |word: &T| {
            if *word == T::default() {
                blank.clone()
            } else {
                word_of(word)
            }
        };
        Memory {
            words: self.0.iter().map(word).collect(),
            blank,
            storage,
            read,
            write: None,
        }
    }
}
