//! The hex display: the two letters on the grid.

use icecade::prelude::*;

use super::look::ICON;
use super::next_letter::LETTER_F;

const LAST_ROW: u64 = 7;
/// The glyph after F. The one after that is blank, for `NO_LETTER`.
const UNDERSCORE: u64 = LETTER_F + 1;

#[rustfmt::skip]
const FONT: TinyFont = TinyFont::new([
    ".#. ##. .## ##. ### ### ... ...",
    "#.# #.# #.. #.# #.. #.. ... ...",
    "### ##. #.. #.# ##. ##. ... ...",
    "#.# #.# #.. #.# #.. #.. ... ...",
    "#.# ##. .## ##. ### #.. ### ...",
]);

#[rustfmt::skip]
const WON: Picture = Picture::new([
    "......g.",
    ".....gg.",
    "g...gg..",
    "gg.gg...",
    ".ggg....",
    "..g.....",
    "........",
    "........",
]);

/// The grid has the looping letter on the left and the chosen one on the right. Its last row has one cell for
/// each letter of the answer, green once it is entered.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct HexDisplay {
    /// Between rounds, the grid shows only its last row.
    pub(crate) in_round: Signal<In, Bit>,
    pub(crate) won: Signal<In, Bit>,
    pub(crate) looping: Signal<In, Bits<3>>,
    pub(crate) chosen: Signal<In, Bits<3>>,
    pub(crate) length: Signal<In, Bits<3>>,
    pub(crate) entered: Signal<In, Bits<3>>,
    pub(crate) penalty: Signal<In, Bit>,
    pub(crate) cell_address: Signal<In, Bits<6>>,
    pub(crate) colour: Signal<Out, Colour>,
    #[default(TinyText::new(FONT))]
    text: TinyText,
    /// For before a game, and then for after a win.
    #[default(Table::new(ICON.cells().chain(WON.cells())))]
    pictures: Table<Colour, 7>,
}

#[kernel]
impl Logic for HexDisplay {
    fn update(&mut self) {
        let (cell, in_round) = (self.cell_address.val(), self.in_round.val());
        let (row, column) = (cell[3..6], cell[0..3]);
        let picture = self.pictures.read(cat!(self.won.val(), cell));
        let left = self.looping.val().zero_extend();
        let right = self.chosen.val().min(UNDERSCORE).zero_extend();
        let is_lit = self.text.draw(left, right, cell) && in_round;

        self.colour.next = if self.length.val() == 0 {
            picture
        } else if row == LAST_ROW && column < self.length.val() {
            let is_due = in_round && column >= self.entered.val();
            if is_due { Colour::Blue } else { Colour::Green }
        } else if !is_lit {
            Colour::Black
        } else if !self.text.on_right.val() {
            Colour::Cyan
        } else if self.penalty.val() {
            Colour::Red
        } else {
            Colour::Yellow
        };
    }
}
