//! Two characters on the grid.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::rtl::picture::{count_glyphs, glyph_row};

const GLYPH_WIDTH: usize = 3;
const MAX_GLYPHS: usize = 16;

/// Up to 16 glyphs of 3×5 cells, for a [`TinyText`].
#[derive(Clone, Copy, Debug)]
pub struct TinyFont([&'static str; 5]);

impl TinyFont {
    /// The digits 0 to 9.
    pub const DIGITS: Self = Self::new([
        "### .#. ### ### #.# ### ### ### ### ###",
        "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
        "#.# .#. ### .## ### ### ### ..# ### ###",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
        "### ### ### ### ..# ### ### ..# ### ###",
    ]);

    /// Takes the glyphs side by side, with a space between two. `#` is lit and `.` is not.
    ///
    /// # Panics
    ///
    /// If the rows are not drawn so. In a `const`, that is a compile error.
    pub const fn new(rows: [&'static str; 5]) -> Self {
        assert!(
            count_glyphs(&rows, GLYPH_WIDTH) <= MAX_GLYPHS,
            "draw 16 glyphs at most"
        );
        Self(rows)
    }

    /// For each glyph, the grid's eight rows of four cells. The top row stays dark.
    fn table(self) -> Table<Bits<4>, 7> {
        let [a, b, c, d, e] = self.0;
        let rows = ["", a, b, c, d, e, "", ""];
        let glyph = |glyph| rows.map(|row| glyph_row(row, glyph, GLYPH_WIDTH).to_bits());
        Table::new((0..MAX_GLYPHS).flat_map(glyph))
    }
}

/// Draws two glyphs in rows 1 to 5 of the grid, one in columns 0 to 2 and one in columns 4 to 6.
///
/// ```
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut text = Bench::unclocked(TinyText::new(TinyFont::DIGITS));
/// (text.left.next, text.right.next) = (4.into(), 2.into());
/// let row_1 = (8..16).map(|address| {
///     text.cell_address.next = address.into();
///     text.settle();
///     if text.lit.val() { '#' } else { '.' }
/// });
/// assert_eq!(row_1.collect::<String>(), "#.#.###.");
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct TinyText {
    /// The left glyph's number in the font. Those past its last glyph are blank.
    pub left: Signal<In, Bits<4>>,
    /// The right glyph's.
    pub right: Signal<In, Bits<4>>,
    /// The game's `cell_address`.
    pub cell_address: Signal<In, Bits<6>>,
    /// That cell is part of a glyph.
    pub lit: Signal<Out, Bit>,
    /// That cell is in the right glyph's half.
    pub on_right: Signal<Out, Bit>,
    #[default(TinyFont::DIGITS.table())]
    rows: Table<Bits<4>, 7>,
}

impl TinyText {
    /// Draws in `font`. The default draws [`TinyFont::DIGITS`].
    pub fn new(font: TinyFont) -> Self {
        Self {
            rows: font.table(),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for TinyText {
    fn update(&mut self) {
        let cell = self.cell_address.val();
        let (row, on_right, column) = (cell[3..6], cell[2], cell[0..2]);
        let glyph = if on_right {
            self.right.val()
        } else {
            self.left.val()
        };
        self.lit.next = self.rows.read(cat!(glyph, row))[column];
        self.on_right.next = on_right;
    }
}

#[kernel]
impl TinyText {
    /// Whether a cell is part of one of these glyphs.
    pub fn draw(&mut self, left: Bits<4>, right: Bits<4>, cell_address: Bits<6>) -> Bit {
        self.left.next = left;
        self.right.next = right;
        self.cell_address.next = cell_address;
        self.lit.val()
    }
}
