//! From a tile's address to the row of pixels that it shows on this line.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::{Ram, Rom, Table};
use crate::rtl::address;
use crate::rtl::colour::Colour;
use crate::rtl::composer::Stroke;
use crate::rtl::look::tiles::{SLICES, Screens, Shape, Source, TILE_ADDRESS_BITS, Tile};

/// A divider is drawn on this one of its row's eight pairs of lines.
pub(super) const DIVIDER_LINE_PAIR: u64 = 4;
const SOLID: u64 = 0xFF;
/// An empty cell still has a sprite, such as a dot, which is drawn in blue.
const BLACK: u64 = Colour::Black as u64;
pub(super) const EMPTY_CELL_INK: u64 = Colour::Blue as u64;

/// All that the shifter needs to draw one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Strip {
    /// The leftmost in bit 0.
    pub(super) pixels: Bits<8>,
    pub(super) ink: Bits<3>,
    /// The cycles of one of those pixels, and the columns of the whole tile, each less one.
    pub(super) stretch: Bits<3>,
    pub(super) columns: Bits<7>,
}

/// A pipeline of three memories, each of which answers a cycle late:
///
/// ```text
/// tile_address ─▶ tiles ─▶ panel ─▶ font ─▶ strip
/// ```
///
/// The narrowest tile lasts eight cycles, and the address holds still meanwhile. So the answer has come through
/// all three before it is needed, and no stage has to carry the earlier ones' results along.
#[derive(LogicBlock, SmartDefault)]
pub(super) struct GlyphFinder {
    pub(super) clock: Signal<In, Clock>,
    /// While `copying`, what this draws goes into the copy of the panel.
    pub(super) stroke: Signal<In, Stroke>,
    pub(super) copying: Signal<In, Bit>,
    pub(super) tile_address: Signal<In, Bits<TILE_ADDRESS_BITS>>,
    /// Which of a run's eight glyphs is wanted.
    pub(super) in_run: Signal<In, Bits<3>>,
    /// A row has 16 lines and a glyph 8, so even the smallest draws each line twice.
    pub(super) line_pair: Signal<In, Bits<3>>,
    pub(super) tile: Signal<Out, Tile>,
    pub(super) strip: Signal<Out, Strip>,
    tiles: Rom<Tile, TILE_ADDRESS_BITS>,
    /// It is written only in the blanking.
    #[default(Ram::skipping_collisions())]
    panel: Ram<Bits<7>, 8>,
    font: Rom<Bits<8>, 10>,
    /// By shape and by pair of lines: which row of the glyph is drawn there.
    glyph_rows: Table<Bits<3>, 6>,
    /// By shape: its columns less one, which is also a glyph pixel's cycles less one.
    widths: Table<Bits<3>, 3>,
}

impl GlyphFinder {
    pub(super) fn new(screens: &Screens) -> Self {
        let glyph_rows = SLICES.iter().flat_map(|&(_, size, slice)| {
            (0..8).map(move |line_pair| ((8 * slice + line_pair) / size.rows()).to_bits())
        });
        let widths = SLICES
            .iter()
            .map(|(_, size, _)| (size.columns() - 1).to_bits());
        Self {
            tiles: Rom::new(screens.tiles.iter().copied()),
            font: Rom::new(screens.font.iter().map(|row| row.to_bits())),
            // `Shape::Divider` comes first, and has no glyph.
            glyph_rows: Table::new([bits(0); 8].into_iter().chain(glyph_rows)),
            widths: Table::new([bits(0)].into_iter().chain(widths)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for GlyphFinder {
    fn update(&mut self) {
        let Stroke {
            draws,
            address,
            data,
            ..
        } = self.stroke.val();
        self.panel
            .write_if(self.copying.val() && draws, address, data);

        // First the tile, which names a place in the panel unless its character is fixed.
        self.tiles.address.next = self.tile_address.val();
        let tile = self.tiles.data.val();
        let payload = tile.payload as Bits<8>;
        let place = match tile.source {
            Source::Run => cat!(payload[0..5], self.in_run.val()),
            Source::Readouts => payload | address::READOUTS,
            Source::Panel | Source::Fixed => payload,
        };
        self.panel.read_address.next = place;

        // Then what is there. A grid cell holds a colour, and its tile's ink says which set of sprites draws it.
        let content = self.panel.read_data.val();
        let is_cell = tile.source != Source::Fixed && place < address::TEXT;
        let colour = content[0..3];
        let glyph = if is_cell {
            cat!(false, tile.ink, colour)
        } else if tile.source == Source::Fixed {
            tile.payload
        } else {
            content
        };

        // Then that glyph's row of pixels.
        let shape: Bits<3> = tile.shape.into();
        let glyph_row = self.glyph_rows.read(cat!(shape, self.line_pair.val()));
        self.font.address.next = cat!(glyph, glyph_row);

        let width = self.widths.read(shape);
        let mut strip = Strip {
            pixels: self.font.data.val(),
            ink: tile.ink,
            stretch: width,
            columns: width.zero_extend(),
        };
        if is_cell {
            strip.ink = if colour == BLACK {
                EMPTY_CELL_INK
            } else {
                colour
            };
        }
        if tile.shape == Shape::Divider {
            strip.columns = tile.payload;
            strip.pixels = if self.line_pair.val() == DIVIDER_LINE_PAIR {
                SOLID
            } else {
                0
            };
        }
        self.strip.next = strip;
        self.tile.next = tile;
    }
}
