//! What the four lamps look and sound like elsewhere on the panel.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::rtl::colour::Colour;
use crate::rtl::note::Note;
use crate::rtl::picture::Picture;

/// Draws the lit lamps on the grid, and gives a lone lamp its note.
///
/// ```
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut pads = Bench::unclocked(Pads::default());
/// (pads.lamps.next, pads.cell_address.next) = (0b0010.into(), 3.into());
/// pads.settle();
/// assert_eq!((pads.colour.val(), pads.note.val()), (Colour::Yellow, Note::B4));
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct Pads {
    /// The game's `lamps`.
    pub lamps: Signal<In, Bits<4>>,
    /// The game's `cell_address`.
    pub cell_address: Signal<In, Bits<6>>,
    /// For the game's `cell`.
    pub colour: Signal<Out, Colour>,
    /// The lit lamp's note, or `Rest` unless exactly one is lit.
    pub note: Signal<Out, Note>,
    #[default(Table::new(Self::PICTURE.cells()))]
    picture: Table<Colour, 6>,
}

impl Pads {
    /// All four pads, laid out like the buttons.
    #[rustfmt::skip]
    pub const PICTURE: Picture = Picture::new([
        ".yyyyyy.",
        "r.yyyy.b",
        "rr.yy.bb",
        "rrr..bbb",
        "rrr..bbb",
        "rr.gg.bb",
        "r.gggg.b",
        ".gggggg.",
    ]);
}

#[kernel]
impl Logic for Pads {
    fn update(&mut self) {
        let lamps = self.lamps.val();
        let pad = self.picture.read(self.cell_address.val());
        self.colour.next = match pad {
            Colour::Red if lamps[0] => pad,
            Colour::Yellow if lamps[1] => pad,
            Colour::Green if lamps[2] => pad,
            Colour::Blue if lamps[3] => pad,
            _ => Colour::Black,
        };
        self.note.next = match lamps {
            0b0001 => Note::E4,
            0b0010 => Note::B4,
            0b0100 => Note::E5,
            0b1000 => Note::B5,
            _ => Note::Rest,
        };
    }
}

#[kernel]
impl Pads {
    /// The colour of a cell, while `lamps` are lit.
    pub fn draw(&mut self, lamps: Bits<4>, cell_address: Bits<6>) -> Colour {
        self.lamps.next = lamps;
        self.cell_address.next = cell_address;
        self.colour.val()
    }
}
