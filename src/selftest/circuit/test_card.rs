//! A VGA test card.

use icecade_hdl::prelude::*;

use crate::hdl::parts::vga_timing::VgaTiming;
use crate::rtl::colour::Colour;
use crate::selftest::plan::BARS;

const RIGHT: u64 = 639;
const BOTTOM: u64 = 479;

const BAR_WIDTH: u64 = 80;
const SQUARES_FROM: u64 = 320;
const STRIPES_FROM: u64 = SQUARES_FROM + 96;
/// A square is 16 pixels wide and high.
const SQUARE_BIT: usize = 4;

/// Colour bars show a colour that is missing or crossed, squares and one-pixel stripes an unsteady clock, and a white
/// frame whether the monitor shows the whole picture.
#[derive(LogicBlock, Default)]
pub(crate) struct TestCard {
    pub(crate) clock: Signal<In, Clock>,
    /// As a `Colour`.
    pub(crate) rgb: Signal<Out, Bits<3>>,
    /// Both are active high here.
    pub(crate) hsync: Reg<Bit, Out>,
    pub(crate) vsync: Reg<Bit, Out>,
    beam: VgaTiming,
    /// The pins come straight from registers, so that they never glitch.
    pixel: Reg<Colour>,
}

#[kernel]
impl Logic for TestCard {
    fn update(&mut self) {
        self.pixel.next = if self.beam.visible.val() {
            colour_at(self.beam.x.val(), self.beam.y.val())
        } else {
            Colour::Black
        };
        self.hsync.next = self.beam.hsync.val();
        self.vsync.next = self.beam.vsync.val();
        self.rgb.next = self.pixel.val().into();
    }
}

#[kernel]
fn colour_at(x: Bits<10>, y: Bits<10>) -> Colour {
    let is_frame = x == 0 || x == RIGHT || y == 0 || y == BOTTOM;
    let is_white = if y < STRIPES_FROM {
        (x ^ y)[SQUARE_BIT]
    } else {
        x[0]
    };
    if y < SQUARES_FROM && !is_frame {
        bar_at(x)
    } else if is_frame || is_white {
        Colour::White
    } else {
        Colour::Black
    }
}

#[kernel]
fn bar_at(x: Bits<10>) -> Colour {
    let mut colour = BARS[0];
    for bar in 1..BARS.len() {
        if x >= BAR_WIDTH * bar as u64 {
            colour = BARS[bar];
        }
    }
    colour
}
