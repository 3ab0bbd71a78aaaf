//! Two characters on the grid.

use rust_hdl::prelude::*;

use super::memory::Table;

/// A font: its five rows, each with every glyph's three cells and a space. `#` is lit.
pub(crate) type TinyFont = [&'static str; 5];

/// Draws two glyphs in rows 1 to 5, one in columns 0 to 2 and one in columns 4 to 6.
#[derive(LogicBlock)]
pub(crate) struct TinyText {
    /// Indices into the font. Those past its last glyph are blank.
    pub(crate) left: Signal<In, Bits<4>>,
    pub(crate) right: Signal<In, Bits<4>>,
    pub(crate) cell_address: Signal<In, Bits<6>>,
    pub(crate) lit: Signal<Out, Bit>,
    /// The cell is in the right glyph's half.
    pub(crate) on_right: Signal<Out, Bit>,
    glyph: Signal<Local, Bits<4>>,
    column: Signal<Local, Bits<2>>,
    /// For each glyph, eight rows of four cells.
    rows: Table<Bits<4>, 7>,
}

impl TinyText {
    pub(crate) fn new(font: &TinyFont) -> Self {
        let row_of = |glyph: usize, grid_row: usize| {
            let row = grid_row.checked_sub(1).and_then(|row| font.get(row));
            let cells = row
                .into_iter()
                .flat_map(|row| row.chars().skip(4 * glyph).take(4));
            bits(
                cells
                    .enumerate()
                    .map(|(column, cell)| u64::from(cell == '#') << column)
                    .sum(),
            )
        };
        Self {
            left: Signal::default(),
            right: Signal::default(),
            cell_address: Signal::default(),
            lit: Signal::default(),
            on_right: Signal::default(),
            glyph: Signal::default(),
            column: Signal::default(),
            rows: Table::new((0..16 * 8).map(|address| row_of(address / 8, address % 8))),
        }
    }
}

impl Logic for TinyText {
    #[hdl_gen]
    fn update(&mut self) {
        self.on_right.next = self.cell_address.val().get_bit(2);
        self.glyph.next = self.left.val();
        if self.on_right.val() {
            self.glyph.next = self.right.val();
        }
        self.rows.address.next = (bit_cast::<7, 4>(self.glyph.val()) << 3)
            | bit_cast::<7, 3>(self.cell_address.val().get_bits::<3>(3));
        self.column.next = bit_cast::<2, 6>(self.cell_address.val());
        self.lit.next = self.rows.data.val().get_bit(self.column.val().index());
    }
}
