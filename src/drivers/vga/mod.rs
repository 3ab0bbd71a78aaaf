//! Draws a screen as the beam goes by, with no frame buffer.

pub(crate) mod glyph_finder;
pub(crate) mod painter;

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::hdl::parts::raster::{BLANKING_ENDS, Raster};
use crate::rtl::composer::Stroke;
use crate::rtl::look::tiles::{Screens, Source, TILE_ADDRESS_BITS};
use glyph_finder::GlyphFinder;

/// A column is 8 pixels wide, a row 16 lines high, and a run 8 glyphs long.
const LAST_LINE_OF_ROW: u64 = 15;
const LAST_OF_RUN: u64 = 7;

/// The timing's signals, as they travel beside the pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Beam {
    visible: bool,
    hsync: bool,
    vsync: bool,
}

/// Walks along each row's list of tiles, and shifts out the pixels of one while the next is being looked up.
#[derive(LogicBlock, Default)]
pub(crate) struct Vga {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) look: Signal<In, Bits<3>>,
    /// Stops the syncs, between two frames, so that the monitor sleeps.
    pub(crate) asleep: Signal<In, Bit>,
    /// As a `Colour`.
    pub(crate) rgb: Reg<Bits<3>, Out>,
    /// Both are active high here.
    pub(crate) hsync: Signal<Out, Bit>,
    pub(crate) vsync: Signal<Out, Bit>,
    timing: Raster,
    finder: GlyphFinder,
    /// By look: where its screen starts.
    first_tiles: Table<Bits<TILE_ADDRESS_BITS>, 3>,

    /// The sweep began in the blanking, early enough to end in it.
    copying: Reg<Bit>,
    dark: Reg<Bit>,
    next_tile: Reg<Bits<TILE_ADDRESS_BITS>>,
    in_run: Reg<Bits<3>>,
    row_start: Reg<Bits<TILE_ADDRESS_BITS>>,
    /// The row's last tile has been taken, and the rest of the line is black.
    row_ended: Reg<Bit>,

    /// The tile under the beam, as in `Strip`, and the cycles that its present pixel has had.
    columns_left: Reg<Bits<7>>,
    pixels: Reg<Bits<8>>,
    ink: Reg<Bits<3>>,
    stretch: Reg<Bits<3>>,
    stretched: Reg<Bits<3>>,

    /// Loading the shifter takes a cycle, and the pins' registers another. The syncs wait as long.
    at_shifter: Reg<Beam>,
    at_pins: Reg<Beam>,
}

impl Vga {
    pub(crate) fn new(screens: &Screens) -> Self {
        Self {
            finder: GlyphFinder::new(screens),
            first_tiles: Table::new(screens.starts.iter().map(|start| start.to_bits())),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Vga {
    fn update(&mut self) {
        self.finder.stroke.next = self.stroke.val();
        self.finder.copying.next = self.copying.val();
        self.finder.tile_address.next = self.next_tile.val();
        self.finder.in_run.next = self.in_run.val();
        self.finder.line_pair.next = self.timing.y.val()[1..4];
        self.first_tiles.address.next = self.look.val();

        self.copy_between_frames();
        self.shift();
        let column_begins = self.timing.x.val()[0..3] == 0;
        if !self.timing.visible.val() {
            self.columns_left.next = 0;
            self.row_ended.next = false;
        } else if column_begins && self.columns_left.val() == 0 {
            self.take_the_next_tile();
        } else if column_begins {
            self.columns_left.next -= 1;
        }
        self.rewind();
        self.drive_the_pins();
    }
}

#[kernel]
impl Vga {
    /// The copy of the panel changes only in the blanking, so that no frame is half of one sweep and half of another.
    fn copy_between_frames(&mut self) {
        if self.stroke.val().sweep_begins {
            self.copying.next =
                !self.timing.visible_line.val() && self.timing.y.val() != BLANKING_ENDS;
        } else if self.stroke.val().sweep_ends {
            self.copying.next = false;
        }
    }

    fn shift(&mut self) {
        self.stretched.next += 1;
        if self.stretched.val() == self.stretch.val() {
            self.stretched.next = 0;
            // The pixels go round, so that a divider can last for many columns.
            self.pixels.next = self.pixels.val().rotate_right(1);
        }
    }

    fn take_the_next_tile(&mut self) {
        let strip = self.finder.strip.val();
        self.pixels.next = strip.pixels;
        self.ink.next = strip.ink;
        self.stretch.next = strip.stretch;
        self.stretched.next = 0;
        self.columns_left.next = strip.columns;

        let tile = self.finder.tile.val();
        let is_run = tile.source == Source::Run;
        if self.row_ended.val() {
            self.ink.next = 0;
        } else {
            if is_run {
                self.in_run.next += 1;
            }
            if !is_run || self.in_run.val() == LAST_OF_RUN {
                self.row_ended.next = tile.last;
                self.next_tile.next += 1;
            }
        }
    }

    /// Each of a row's lines reads the same tiles again. The last is not rewound, and so leaves off at the next row's.
    fn rewind(&mut self) {
        let row_goes_on = self.timing.y.val()[0..4] != LAST_LINE_OF_ROW;
        if self.copying.val() {
            self.next_tile.next = self.first_tiles.data.val();
        } else if self.timing.last_in_line.val() && self.timing.visible_line.val() && row_goes_on {
            self.next_tile.next = self.row_start.val();
        }
        if self.timing.hsync.val() {
            self.row_start.next = self.next_tile.val();
        }
    }

    fn drive_the_pins(&mut self) {
        if self.timing.last_in_frame.val() {
            self.dark.next = self.asleep.val();
        }
        let awake = !self.dark.val();
        self.at_shifter.next = Beam {
            visible: awake && self.timing.visible.val(),
            hsync: awake && self.timing.hsync.val(),
            vsync: awake && self.timing.vsync.val(),
        };
        self.at_pins.next = self.at_shifter.val();
        let is_inked = self.at_shifter.val().visible && self.pixels.val()[0];
        self.rgb.next = if is_inked { self.ink.val() } else { 0 };

        self.hsync.next = self.at_pins.val().hsync;
        self.vsync.next = self.at_pins.val().vsync;
    }
}
