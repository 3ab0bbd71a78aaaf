//! Describing a VGA screen.

use std::ops::Range;

use super::arrows::PADS;
use crate::rtl::colour::Colour;

/// A column of 8 pixels, from 0 to 79, and a row of 16 pixels, from 0 to 29.
pub type Place = (usize, usize);

/// How large an 8×8 glyph is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Size {
    /// One column by one row.
    Small,
    /// Two columns by one row, which is square.
    Wide,
    /// Four columns by two rows.
    Big,
    /// Six columns by three rows.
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

/// A part of the game's panel that a screen can show, as it changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Window {
    /// The 16 characters of text line 0 or 1.
    Line(usize),
    /// The six digits.
    Digits,
    /// The ten characters of the page's [caption](super::Page::caption).
    Caption,
    /// The 16 characters of one of the look's [readouts](super::Look::readouts), counted from 0.
    Readout(usize),
    /// The eight cells of a row of the grid, 0 to 7. They bring their own colours.
    GridRow(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Element {
    Heading,
    Rules(Place, usize),
    Controls(Place),
    Text(Place, Size, Colour, String),
    Divider(Place, usize, Colour),
    /// With no range, the whole window.
    Window(Place, Size, Colour, Window, Option<Range<usize>>),
}

/// A game's own VGA screen: fixed text, and windows on its panel.
///
/// Each [`Place`] is a top left corner. Nothing may overlap or leave the screen, and `verilog` and
/// `build` name the row where something does.
///
/// ```
/// use icecade::prelude::*;
///
/// let screen = Screen::default()
///     .heading()
///     .grid((2, 4), Size::Huge)
///     .text((54, 5), Size::Wide, Colour::Cyan, "LENGTH")
///     .part((54, 7), Size::Big, Colour::White, Window::Digits, 3..6)
///     .rules((54, 12), 24)
///     .controls((54, 24));
/// let look = Look::new("snake", "Snake").screen(screen);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Screen(pub(super) Vec<Element>);

impl Screen {
    /// The width, in columns.
    pub const COLUMNS: usize = 80;
    /// The height, in rows.
    pub const ROWS: usize = 30;

    /// The look's title in its theme, and a divider under it. They take rows 1 to 3.
    pub fn heading(self) -> Self {
        self.with(Element::Heading)
    }

    /// The look's rules in small white text, wrapped to `width` columns.
    pub fn rules(self, place: Place, width: usize) -> Self {
        self.with(Element::Rules(place, width))
    }

    /// The look's controls in small text, one a row.
    pub fn controls(self, place: Place) -> Self {
        self.with(Element::Controls(place))
    }

    /// One row of fixed text, in ASCII.
    pub fn text(self, place: Place, size: Size, colour: Colour, text: &str) -> Self {
        self.with(Element::Text(place, size, colour, text.into()))
    }

    /// Fixed text in the middle of `row`.
    pub fn centred(self, row: usize, size: Size, colour: Colour, text: &str) -> Self {
        let column = Self::COLUMNS.saturating_sub(text.chars().count() * size.columns()) / 2;
        self.text((column, row), size, colour, text)
    }

    /// A horizontal line, `columns` long.
    pub fn divider(self, place: Place, columns: usize, colour: Colour) -> Self {
        self.with(Element::Divider(place, columns, colour))
    }

    /// A whole window on the panel.
    pub fn window(self, place: Place, size: Size, colour: Colour, window: Window) -> Self {
        self.with(Element::Window(place, size, colour, window, None))
    }

    /// Only the characters or cells of a window that are in `range`, counted from 0.
    pub fn part(
        self,
        place: Place,
        size: Size,
        colour: Colour,
        window: Window,
        range: Range<usize>,
    ) -> Self {
        self.with(Element::Window(place, size, colour, window, Some(range)))
    }

    /// Both text lines, with a row between them.
    pub fn text_lines(self, (column, row): Place, size: Size, colour: Colour) -> Self {
        let second_row = row.saturating_add(size.rows() + 1);
        self.window((column, row), size, colour, Window::Line(0))
            .window((column, second_row), size, colour, Window::Line(1))
    }

    /// The whole grid, each cell as one of the look's [sprites](super::Look::sprites).
    pub fn grid(self, (column, row): Place, size: Size) -> Self {
        (0..8).fold(self, |screen, grid_row| {
            let place = (column, row.saturating_add(grid_row * size.rows()));
            screen.window(place, size, Colour::White, Window::GridRow(grid_row))
        })
    }

    /// The four pads of a grid that [`Pads`](crate::parts::Pads) draws, as arrows with outlines. They take the room of a `Big` grid.
    pub fn pads(self, (left, top): Place) -> Self {
        PADS.iter().fold(self, |screen, pad| {
            let place = (
                left.saturating_add(pad.place.0),
                top.saturating_add(pad.place.1),
            );
            pad.draw(screen, place)
        })
    }

    /// The screen of a look that has none of its own.
    pub(super) fn standard(readouts: usize, has_pads: bool) -> Self {
        let screen = match has_pads {
            true => Self::default().pads((3, 5)),
            false => Self::default().grid((3, 5), Size::Big),
        };
        let screen = screen
            .heading()
            .text_lines((41, 5), Size::Wide, Colour::Green)
            .divider((41, 8), 36, Colour::Red)
            .window((41, 9), Size::Huge, Colour::Red, Window::Digits)
            .divider((41, 12), 36, Colour::Red)
            .window((41, 16), Size::Wide, Colour::Red, Window::Caption)
            .controls((41, 17))
            .divider((2, 22), 76, Colour::Blue)
            .rules((3, 24), 74);
        (0..readouts).fold(screen, |screen, index| {
            let readout = Window::Readout(index);
            screen.window((41, 13 + index), Size::Wide, Colour::Cyan, readout)
        })
    }

    fn with(mut self, element: Element) -> Self {
        self.0.push(element);
        self
    }
}
