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
    pub(crate) rgb: Signal<Out, Bits<3>>,
    /// Both are active high here.
    pub(crate) hsync: Signal<Out, Bit>,
    pub(crate) vsync: Signal<Out, Bit>,
    timing: Raster,
    finder: GlyphFinder,
    /// By look: where its screen starts.
    first_tiles: Table<Bits<TILE_ADDRESS_BITS>, 3>,

    /// The sweep began in the blanking, early enough to end in it.
    copying: DFF<Bit>,
    dark: DFF<Bit>,
    next_tile: DFF<Bits<TILE_ADDRESS_BITS>>,
    in_run: DFF<Bits<3>>,
    row_start: DFF<Bits<TILE_ADDRESS_BITS>>,
    /// The row's last tile has been taken, and the rest of the line is black.
    row_ended: DFF<Bit>,

    /// The tile under the beam, as in `Strip`, and the cycles that its present pixel has had.
    columns_left: DFF<Bits<7>>,
    pixels: DFF<Bits<8>>,
    ink: DFF<Bits<3>>,
    stretch: DFF<Bits<3>>,
    stretched: DFF<Bits<3>>,

    /// Loading the shifter takes a cycle, and the pins' registers another. The syncs wait as long.
    at_shifter: DFF<Beam>,
    at_pins: DFF<Beam>,
    colour: DFF<Bits<3>>,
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
        dff_setup!(self, clock, copying, dark, next_tile, in_run, row_start);
        dff_setup!(self, clock, row_ended, columns_left, pixels, ink);
        dff_setup!(self, clock, stretch, stretched, at_shifter, at_pins, colour);
        clock!(self, clock, timing, finder);
        self.finder.stroke.next = self.stroke.val();
        self.finder.copying.next = self.copying.q.val();
        self.finder.tile_address.next = self.next_tile.q.val();
        self.finder.in_run.next = self.in_run.q.val();
        self.finder.line_pair.next = self.timing.y.val().get_bits::<3>(1);
        self.first_tiles.address.next = self.look.val();

        self.copy_between_frames();
        self.shift();
        let column_begins = self.timing.x.val().get_bits::<3>(0) == 0;
        if !self.timing.visible.val() {
            self.columns_left.d.next = 0.into();
            self.row_ended.d.next = false;
        } else if column_begins && self.columns_left.q.val() == 0 {
            self.take_the_next_tile();
        } else if column_begins {
            self.columns_left.d.next = self.columns_left.q.val() - 1;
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
            self.copying.d.next =
                !self.timing.visible_line.val() && self.timing.y.val() != BLANKING_ENDS;
        } else if self.stroke.val().sweep_ends {
            self.copying.d.next = false;
        }
    }

    fn shift(&mut self) {
        let pixels = self.pixels.q.val();
        self.stretched.d.next = self.stretched.q.val() + 1;
        if self.stretched.q.val() == self.stretch.q.val() {
            self.stretched.d.next = 0.into();
            // The pixels go round, so that a divider can last for many columns.
            self.pixels.d.next = pixels >> 1 | pixels << 7;
        }
    }

    fn take_the_next_tile(&mut self) {
        let strip = self.finder.strip.val();
        self.pixels.d.next = strip.pixels;
        self.ink.d.next = strip.ink;
        self.stretch.d.next = strip.stretch;
        self.stretched.d.next = 0.into();
        self.columns_left.d.next = strip.columns;

        let tile = self.finder.tile.val();
        let is_run = tile.source == Source::Run;
        if self.row_ended.q.val() {
            self.ink.d.next = 0.into();
        } else {
            if is_run {
                self.in_run.d.next = self.in_run.q.val() + 1;
            }
            if !is_run || self.in_run.q.val() == LAST_OF_RUN {
                self.row_ended.d.next = tile.last;
                self.next_tile.d.next = self.next_tile.q.val() + 1;
            }
        }
    }

    /// Each of a row's lines reads the same tiles again. The last is not rewound, and so leaves off at the next row's.
    fn rewind(&mut self) {
        let row_goes_on = self.timing.y.val().get_bits::<4>(0) != LAST_LINE_OF_ROW;
        if self.copying.q.val() {
            self.next_tile.d.next = self.first_tiles.data.val();
        } else if self.timing.last_in_line.val() && self.timing.visible_line.val() && row_goes_on {
            self.next_tile.d.next = self.row_start.q.val();
        }
        if self.timing.hsync.val() {
            self.row_start.d.next = self.next_tile.q.val();
        }
    }

    fn drive_the_pins(&mut self) {
        if self.timing.last_in_frame.val() {
            self.dark.d.next = self.asleep.val();
        }
        let awake = !self.dark.q.val();
        self.at_shifter.d.next = Beam {
            visible: awake && self.timing.visible.val(),
            hsync: awake && self.timing.hsync.val(),
            vsync: awake && self.timing.vsync.val(),
        };
        self.at_pins.d.next = self.at_shifter.q.val();
        let is_inked = self.at_shifter.q.val().visible && self.pixels.q.val().get_bit(0);
        self.colour.d.next = if is_inked { self.ink.q.val() } else { 0.into() };

        self.rgb.next = self.colour.q.val();
        self.hsync.next = self.at_pins.q.val().hsync;
        self.vsync.next = self.at_pins.q.val().vsync;
    }
}
