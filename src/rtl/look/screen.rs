//! Laying out a VGA screen.

use crate::rtl::colour::Colour;
use crate::rtl::composer::address;

/// The screen is this many columns of 8 pixels, and rows of 16.
pub(crate) const COLUMNS: usize = 80;
pub(crate) const ROWS: usize = 30;

/// A column and a row.
pub(crate) type Place = (usize, usize);

/// How large an 8×8 glyph is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    /// 8×16 pixels.
    Small,
    /// 16×16.
    Wide,
    /// 32×32.
    Big,
    /// 48×48.
    Huge,
}

impl Size {
    pub(crate) fn columns(self) -> usize {
        [1, 2, 4, 6][self as usize]
    }

    pub(crate) fn rows(self) -> usize {
        [1, 1, 2, 3][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Character(char),
    /// Whatever the composer last wrote at this address.
    Live(u64),
    /// A horizontal line of this many columns.
    Rule(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) place: Place,
    pub(super) size: Size,
    pub(super) colour: Colour,
    pub(super) content: Content,
}

/// Fixed text, and windows on the game's panel. Nothing may overlap.
#[derive(Clone, Default)]
pub(crate) struct Screen(pub(super) Vec<Item>);

impl Screen {
    fn row_of(
        mut self,
        (column, row): Place,
        size: Size,
        colour: Colour,
        contents: impl Iterator<Item = Content>,
    ) -> Self {
        let columns = (column..).step_by(size.columns());
        self.0
            .extend(contents.zip(columns).map(|(content, column)| Item {
                place: (column, row),
                size,
                colour,
                content,
            }));
        self
    }

    /// `count` characters of the panel, from `first` on.
    pub(crate) fn live(
        self,
        place: Place,
        size: Size,
        colour: Colour,
        first: u64,
        count: u64,
    ) -> Self {
        self.row_of(
            place,
            size,
            colour,
            (first..first + count).map(Content::Live),
        )
    }

    pub(crate) fn text(self, place: Place, size: Size, colour: Colour, text: &str) -> Self {
        self.row_of(place, size, colour, text.chars().map(Content::Character))
    }

    pub(crate) fn centred(self, row: usize, size: Size, colour: Colour, text: &str) -> Self {
        let column = COLUMNS.saturating_sub(text.chars().count() * size.columns()) / 2;
        self.text((column, row), size, colour, text)
    }

    /// Small white text, wrapped to `width` columns.
    pub(crate) fn paragraph(self, (column, row): Place, width: usize, text: &str) -> Self {
        textwrap::wrap(text, width)
            .iter()
            .zip(row..)
            .fold(self, |screen, (line, row)| {
                screen.text((column, row), Size::Small, Colour::White, line)
            })
    }

    /// One control a row, with what it does beside it.
    pub(crate) fn controls(self, (column, row): Place, controls: &[(&str, &str)]) -> Self {
        let widest = controls
            .iter()
            .map(|(control, _)| control.chars().count())
            .max()
            .unwrap_or(0);
        controls
            .iter()
            .zip(row..)
            .fold(self, |screen, ((control, meaning), row)| {
                screen
                    .text((column, row), Size::Small, Colour::Yellow, control)
                    .text(
                        (column + widest + 2, row),
                        Size::Small,
                        Colour::White,
                        meaning,
                    )
            })
    }

    pub(crate) fn rule(self, place: Place, columns: usize, colour: Colour) -> Self {
        self.row_of(
            place,
            Size::Small,
            colour,
            [Content::Rule(columns)].into_iter(),
        )
    }

    /// The two text lines, with a row between them.
    pub(crate) fn text_lines(self, (column, row): Place, size: Size, colour: Colour) -> Self {
        let length = address::LINE_LENGTH;
        self.live((column, row), size, colour, address::TEXT, length)
            .live(
                (column, row + size.rows() + 1),
                size,
                colour,
                address::TEXT + length,
                length,
            )
    }

    pub(crate) fn digits(self, place: Place, size: Size, colour: Colour) -> Self {
        self.live(
            place,
            size,
            colour,
            address::DIGITS,
            address::CAPTION - address::DIGITS,
        )
    }

    pub(crate) fn caption(self, place: Place, size: Size, colour: Colour) -> Self {
        self.live(
            place,
            size,
            colour,
            address::CAPTION,
            address::NAME - address::CAPTION,
        )
    }

    /// The first `length` characters of one of the look's readouts.
    pub(crate) fn readout(
        self,
        place: Place,
        size: Size,
        colour: Colour,
        index: u64,
        length: u64,
    ) -> Self {
        self.live(
            place,
            size,
            colour,
            address::READOUTS + index * address::LINE_LENGTH,
            length,
        )
    }

    /// The grid, each cell as the sprite of its colour.
    pub(crate) fn grid(self, (column, row): Place, size: Size) -> Self {
        (0..8).fold(self, |screen, grid_row| {
            let place = (column, row + grid_row * size.rows());
            screen.live(
                place,
                size,
                Colour::White,
                address::GRID + 8 * grid_row as u64,
                8,
            )
        })
    }
}
