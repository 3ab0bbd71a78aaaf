//! The screen's 128 glyphs of 8×8 pixels: sprites first, then ASCII from the space on.

use anyhow::{Result, ensure};
use font8x8::legacy::BASIC_LEGACY;

use super::Look;
use crate::rtl::colour::Picture;

/// The control codes below the space hold four sets of eight sprites, one for each colour.
const SPRITE_SETS: usize = 4;

/// An empty cell, which the screen draws in blue.
#[rustfmt::skip]
const DOT: Picture = [
    "........",
    "........",
    "........",
    "...#....",
    "........",
    "........",
    "........",
    "........",
];

#[rustfmt::skip]
const TILE: Picture = [
    ".#####..",
    "#######.",
    "#######.",
    "#######.",
    "#######.",
    "#######.",
    ".#####..",
    "........",
];

const PLAIN_SPRITES: [Picture; 8] = [DOT, TILE, TILE, TILE, TILE, TILE, TILE, TILE];

pub(super) struct Font {
    /// Eight bytes a glyph, from the top. Bit 0 is the leftmost pixel.
    pub(super) rows: Vec<u8>,
    /// The sprite set of each look.
    pub(super) sets: Vec<u64>,
}

impl Font {
    pub(super) fn new(looks: &[Look]) -> Result<Self> {
        let mut sprites = PLAIN_SPRITES.to_vec();
        let mut sets = Vec::new();
        for look in looks {
            sets.push(look.sprites.map_or(0, |_| sprites.len() as u64 / 8));
            sprites.extend(look.sprites.iter().flatten());
        }
        ensure!(
            sprites.len() <= 8 * SPRITE_SETS,
            "only {} games can have sprites",
            SPRITE_SETS - 1
        );

        let mut rows = BASIC_LEGACY.concat();
        for (row, pixels) in rows.iter_mut().zip(sprites.iter().flatten()) {
            *row = pixels
                .chars()
                .enumerate()
                .map(|(x, pixel)| u8::from(pixel == '#') << x)
                .sum();
        }
        Ok(Self { rows, sets })
    }
}
