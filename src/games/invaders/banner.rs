//! What the grid shows in place of the field.

use icecade::prelude::*;

use super::look::ICON;

/// The title picture, or the last two digits of the wave's number.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Banner {
    pub(crate) title: Signal<In, Bit>,
    pub(crate) wave: Signal<In, Bits<16>>,
    pub(crate) cell_address: Signal<In, Bits<6>>,
    pub(crate) colour: Signal<Out, Colour>,
    #[default(Table::new(ICON.cells()))]
    picture: Table<Colour, 6>,
    text: TinyText,
}

#[kernel]
impl Logic for Banner {
    fn update(&mut self) {
        let (wave, cell) = (self.wave.val(), self.cell_address.val());
        let picture = self.picture.read(cell);
        let is_lit = self.text.draw(wave[4..8], wave[0..4], cell);
        let is_leading_zero = !self.text.on_right.val() && wave[4..12] == 0;
        self.colour.next = match self.title.val() {
            true => picture,
            false if is_lit && !is_leading_zero => Colour::White,
            false => Colour::Black,
        };
    }
}
