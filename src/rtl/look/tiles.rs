//! Screens as the VGA driver reads them: each row a list of tiles, from left to right.
//!
//! A gap of any width is one tile, so six screens fit where one and a half would as plain cells.

use anyhow::{Context, Result, ensure};
use rust_hdl::prelude::*;

use super::Look;
use super::font::Font;
use super::screen::{COLUMNS, Content, Item, ROWS, Screen, Size};
use crate::rtl::colour::Colour;
use crate::rtl::composer::address;

pub(crate) const TILE_ADDRESS_BITS: usize = 13;

/// The slice of a glyph that falls in one row of 16 lines.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Shape {
    /// A horizontal line, or in black a gap. The payload is its columns less one.
    Rule,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Tile {
    /// A character, or if `live` an address in the panel.
    pub(crate) payload: Bits<8>,
    /// The colour. A grid cell brings its own, and has its sprite set here.
    pub(crate) ink: Bits<3>,
    pub(crate) live: bool,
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
        let screen = look
            .screen
            .clone()
            .unwrap_or_else(|| look.standard_screen());
        starts.push(tiles.len());
        tiles.extend(
            screen_tiles(&screen, sprite_set)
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

fn screen_tiles(screen: &Screen, sprite_set: u64) -> Result<Vec<Tile>> {
    let mut items = screen.0.clone();
    items.retain(|item| !matches!(item.content, Content::Character(' ')));
    items.sort_by_key(|item| item.place.0);
    ensure!(
        items
            .iter()
            .all(|item| item.place.1 + item.size.rows() <= ROWS),
        "it runs off the bottom: shorten the rules"
    );

    let mut tiles = Vec::new();
    for row in 0..ROWS {
        let mut column = 0;
        for item in items
            .iter()
            .filter(|item| (item.place.1..item.place.1 + item.size.rows()).contains(&row))
        {
            ensure!(
                item.place.0 >= column,
                "two things overlap in row {row}: list fewer controls"
            );
            if item.place.0 > column {
                tiles.push(rule(item.place.0 - column, Colour::Black));
            }
            tiles.push(tile(item, row - item.place.1, sprite_set)?);
            column = item.place.0 + columns(item);
            ensure!(
                column <= COLUMNS,
                "row {row} runs off the right edge: shorten the title or the controls"
            );
        }
        if column == 0 {
            tiles.push(rule(1, Colour::Black));
        }
        let end = tiles.len() - 1;
        tiles[end].last = true;
    }
    Ok(tiles)
}

fn columns(item: &Item) -> usize {
    match item.content {
        Content::Rule(columns) => columns,
        _ => item.size.columns(),
    }
}

fn rule(columns: usize, colour: Colour) -> Tile {
    Tile {
        payload: (columns - 1).to_bits(),
        ink: colour.into(),
        ..Tile::default()
    }
}

fn tile(item: &Item, slice: usize, sprite_set: u64) -> Result<Tile> {
    let mut shapes = SLICES.iter().filter(|(_, size, _)| *size == item.size);
    let shape = shapes.nth(slice).map_or(Shape::Rule, |(shape, ..)| *shape);
    let glyph = Tile {
        ink: item.colour.into(),
        shape,
        ..Tile::default()
    };
    Ok(match item.content {
        Content::Rule(columns) => rule(columns, item.colour),
        Content::Character(character) => {
            ensure!(
                character.is_ascii_graphic(),
                "the font has no {character:?}: keep to ASCII"
            );
            Tile {
                payload: bits(character.into()),
                ..glyph
            }
        }
        Content::Live(cell) if cell < address::TEXT => Tile {
            payload: bits(cell),
            live: true,
            ink: bits(sprite_set),
            ..glyph
        },
        Content::Live(character) => Tile {
            payload: bits(character),
            live: true,
            ..glyph
        },
    })
}
