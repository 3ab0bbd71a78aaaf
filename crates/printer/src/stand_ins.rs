//! Made-up contents for a circuit's block RAMs, with which it is placed once for any true contents.

use num_bigint::BigUint;

use crate::memory::{Memory, Storage};
use crate::part::{Body, Part};

/// A block RAM is this deep, and a shorter column of made-up bits could be mistaken for another.
pub const FEWEST_WORDS: usize = 256;

pub struct StandIn {
    pub made_up: Vec<BigUint>,
    pub words: Vec<BigUint>,
    /// The bits above these are 0 in both.
    pub width: usize,
}

/// Gives each large memory that has contents made-up ones, which depend only on its size and its place in the order.
pub(crate) fn put_in(part: &mut Part, stand_ins: &mut Vec<StandIn>) {
    let data_width = |memory: &Memory| Some(part.signal(memory.read.data)?.initial.ty.width());
    if let Body::Memory(_, memory) = &part.body
        && let Some(width) = data_width(memory).and_then(|width| made_up_width(memory, width))
        && let Body::Memory(_, memory) = &mut part.body
    {
        let mut state = stand_ins.len() as u64;
        let made_up = Vec::from_iter(memory.words.iter().map(|_| random_word(&mut state, width)));
        let words = std::mem::replace(&mut memory.words, made_up.clone());
        stand_ins.push(StandIn {
            made_up,
            words,
            width,
        });
    }
    (part.parts.iter_mut()).for_each(|inner| put_in(inner, stand_ins));
}

/// A ROM keeps the top bits that no word has, for which synthesis takes no room.
fn made_up_width(memory: &Memory, width: usize) -> Option<usize> {
    let has_contents = memory.words.iter().any(|word| *word != memory.blank);
    let is_large = memory.words.len() >= FEWEST_WORDS;
    if !(matches!(memory.storage, Storage::BlockRam) && has_contents && is_large) {
        return None;
    }
    let used = memory.words.iter().map(BigUint::bits).max()? as usize;
    Some(match memory.write {
        Some(_) => width,
        None => used.next_multiple_of(u8::BITS as usize).min(width),
    })
}

/// SplitMix64. It is written out, since the bytes of a bitstream must not change with a library's version.
fn random_word(state: &mut u64, width: usize) -> BigUint {
    let mut word = BigUint::ZERO;
    for _ in 0..width.div_ceil(u64::BITS as usize) {
        *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        word = word << u64::BITS | BigUint::from(mixed ^ mixed >> 31);
    }
    word & crate::expr::ones(width)
}
