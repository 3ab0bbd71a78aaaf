//! The driver's picture without its beam: the same tile and font ROMs, and the same sweep, a frame at a time.
//!
//! Every picture that is not decoded from pins comes from here.

use super::glyph_finder::{DIVIDER_LINE_PAIR, EMPTY_CELL_INK};
use crate::panel::picture::{Picture, Pixel, WIDTH, primary};
use crate::rtl::address;
use crate::rtl::colour::COLOURS;
use crate::rtl::look::tiles::{RUN_LENGTH, SLICES, Screens, Source, Tile};
use crate::sim::sweep::Sweep;

const COLUMN_PIXELS: usize = 8;
const ROW_LINES: usize = 16;
/// A glyph's rows, and the pixels of each.
const GLYPH_SIDE: usize = 8;

/// The frame that the driver draws for `sweep` while it shows the look with this index.
pub(crate) fn paint(screens: &Screens, look: usize, sweep: &Sweep) -> Picture {
    let mut picture = Picture::black();
    let rows_of_tiles = screens.tiles[screens.starts[look]..].split_inclusive(|tile| tile.last);
    for (lines, tiles) in picture.0.chunks_mut(ROW_LINES * WIDTH).zip(rows_of_tiles) {
        let mut row = Row { lines, x: 0 };
        tiles
            .iter()
            .for_each(|tile| row.add(tile, &screens.font, sweep));
    }
    picture
}

/// A row's 16 lines, which are painted from the left up to `x`.
struct Row<'a> {
    lines: &'a mut [Pixel],
    x: usize,
}

impl Row<'_> {
    fn add(&mut self, tile: &Tile, font: &[u8], sweep: &Sweep) {
        let Some(&(_, size, slice)) = SLICES.iter().find(|(shape, ..)| *shape == tile.shape) else {
            let width = (tile.payload.index() + 1) * COLUMN_PIXELS;
            self.fill(self.x, width, DIVIDER_LINE_PAIR as usize, tile.ink.to_u8());
            self.x += width;
            return;
        };
        let stretch = size.columns();
        for (glyph, ink) in glyphs(tile, sweep) {
            for line_pair in 0..ROW_LINES / 2 {
                let glyph_row = (GLYPH_SIDE * slice + line_pair) / size.rows();
                let pixels = font[GLYPH_SIDE * glyph + glyph_row];
                for pixel in (0..GLYPH_SIDE).filter(|pixel| pixels >> pixel & 1 == 1) {
                    self.fill(self.x + pixel * stretch, stretch, line_pair, ink);
                }
            }
            self.x += GLYPH_SIDE * stretch;
        }
    }

    fn fill(&mut self, x: usize, width: usize, line_pair: usize, ink: u8) {
        for line in [2 * line_pair, 2 * line_pair + 1] {
            self.lines[line * WIDTH + x..][..width].fill(primary(ink));
        }
    }
}

/// Each glyph that a tile shows, with its colour.
fn glyphs(tile: &Tile, sweep: &Sweep) -> Vec<(usize, u8)> {
    let payload = tile.payload.to_u64();
    let (first, count) = match tile.source {
        Source::Fixed => return vec![(tile.payload.index(), tile.ink.to_u8())],
        Source::Run => (payload * RUN_LENGTH, RUN_LENGTH),
        Source::Panel => (payload, 1),
        Source::Readouts => (address::READOUTS + payload, 1),
    };
    let glyph_at = |place| {
        let content = usize::from(sweep.at(place));
        if place >= address::TEXT {
            return (content, tile.ink.to_u8());
        }
        // A cell holds a colour, and its tile's ink says which set of sprites draws it.
        let colour = content % COLOURS.len();
        let ink = if colour == 0 {
            EMPTY_CELL_INK as u8
        } else {
            colour as u8
        };
        (tile.ink.index() * COLOURS.len() + colour, ink)
    };
    (first..first + count).map(glyph_at).collect()
}
