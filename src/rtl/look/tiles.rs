//! Screens as the VGA driver reads them: each row a list of tiles, from left to right.
//!
//! A gap of any width is one tile, and so are eight places of the panel in a row. That lets six screens
//! take less room than one would as plain cells.

use anyhow::{Context, Result, ensure};
use icecade_hdl::prelude::*;

use super::Look;
use super::font::Font;
pub(crate) use super::layout::RUN_LENGTH;
use super::layout::{Content, Item, lay_out};
use super::screen::{Screen, Size};
use crate::rtl::address;
use crate::rtl::colour::Colour;

pub(crate) const TILE_ADDRESS_BITS: usize = 13;

/// The slice of a glyph that falls in one row of 16 lines.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Shape {
    /// A horizontal line, or in black a gap. The payload is its columns less one.
    Divider,
    Small,
    Wide,
    BigTop,
    BigBottom,
    HugeTop,
    HugeMiddle,
    HugeBottom,
}

/// For each `Shape` that is a glyph, its size and which of that size's rows it is.
pub(crate) const SLICES: [(Shape, Size, usize); 7] = [
    (Shape::Small, Size::Small, 0),
    (Shape::Wide, Size::Wide, 0),
    (Shape::BigTop, Size::Big, 0),
    (Shape::BigBottom, Size::Big, 1),
    (Shape::HugeTop, Size::Huge, 0),
    (Shape::HugeMiddle, Size::Huge, 1),
    (Shape::HugeBottom, Size::Huge, 2),
];

/// Where a tile's glyph comes from, and so what its payload is.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Source {
    /// The payload is the character itself.
    Fixed,
    /// Eight places of the panel, from eight times the payload on.
    Run,
    /// The place of the panel whose address is the payload.
    Panel,
    /// Likewise, counted from the first readout.
    Readouts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Tile {
    pub(crate) payload: Bits<7>,
    pub(crate) source: Source,
    /// The colour. A grid cell brings its own, and has its sprite set here.
    pub(crate) ink: Bits<3>,
    pub(crate) shape: Shape,
    /// The rest of the row is black.
    pub(crate) last: bool,
}

/// The contents of the VGA driver's ROMs.
pub(crate) struct Screens {
    pub(crate) tiles: Vec<Tile>,
    /// Each look's first tile.
    pub(crate) starts: Vec<usize>,
    pub(crate) font: Vec<u8>,
}

pub(crate) fn compile(looks: &[Look]) -> Result<Screens> {
    let font = Font::new(looks)?;
    let (mut tiles, mut starts) = (Vec::new(), Vec::new());
    for (look, &sprite_set) in looks.iter().zip(&font.sets) {
        starts.push(tiles.len());
        tiles.extend(
            screen_tiles(look, sprite_set)
                .with_context(|| format!("the screen of `{}`", look.name))?,
        );
    }
    ensure!(
        tiles.len() <= 1 << TILE_ADDRESS_BITS,
        "the screens outgrow their ROM: shorten their texts"
    );
    Ok(Screens {
        tiles,
        starts,
        font: font.rows,
    })
}

fn screen_tiles(look: &Look, sprite_set: u64) -> Result<Vec<Tile>> {
    let mut items = lay_out(look)?;
    items.sort_by_key(|item| item.place.0);

    let mut tiles = Vec::new();
    for row in 0..Screen::ROWS {
        let mut column = 0;
        for item in items.iter().filter(|item| item.rows().contains(&row)) {
            ensure!(
                item.place.0 >= column,
                "two things overlap in row {row}: list fewer controls, or move one of them"
            );
            if item.place.0 > column {
                tiles.push(divider(item.place.0 - column, Colour::Black));
            }
            tiles.push(tile(item, row - item.place.1, sprite_set)?);
            column = item.place.0 + item.columns();
        }
        if column == 0 {
            tiles.push(divider(1, Colour::Black));
        }
        let end = tiles.len() - 1;
        tiles[end].last = true;
    }
    Ok(tiles)
}

fn divider(columns: usize, colour: Colour) -> Tile {
    Tile {
        payload: (columns - 1).to_bits(),
        ink: colour.into(),
        ..Tile::default()
    }
}

fn tile(item: &Item, slice: usize, sprite_set: u64) -> Result<Tile> {
    let (source, payload) = match item.content {
        Content::Divider(columns) => return Ok(divider(columns, item.colour)),
        Content::Character(character) => {
            ensure!(
                character.is_ascii_graphic(),
                "the font has no {character:?}: keep to ASCII"
            );
            (Source::Fixed, character.into())
        }
        Content::Run(first) => (Source::Run, first / RUN_LENGTH),
        Content::Live(place) if place < address::READOUTS => (Source::Panel, place),
        Content::Live(place) => (Source::Readouts, place - address::READOUTS),
    };
    let ink = match item.content {
        Content::Run(place) | Content::Live(place) if place < address::TEXT => bits(sprite_set),
        _ => item.colour.into(),
    };
    let mut shapes = SLICES.iter().filter(|(_, size, _)| *size == item.size);
    Ok(Tile {
        payload: bits(payload),
        source,
        ink,
        shape: shapes
            .nth(slice)
            .map_or(Shape::Divider, |(shape, ..)| *shape),
        last: false,
    })
}
