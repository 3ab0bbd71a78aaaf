//! The screen of a game that lays out none of its own.

use super::Look;
use super::screen::{COLUMNS, Screen, Size};
use crate::rtl::colour::Colour;
use crate::rtl::composer::address::LINE_LENGTH;

impl Look {
    /// A screen with only the title, in rows 1 and 2, and a line under it.
    pub(crate) fn heading(&self) -> Screen {
        self.heading_of(self.title)
    }

    pub(crate) fn heading_of(&self, title: &str) -> Screen {
        let fits_big = title.chars().count() * Size::Big.columns() <= COLUMNS;
        let size = if fits_big { Size::Big } else { Size::Wide };
        Screen::default()
            .centred(1, size, self.theme, &title.to_uppercase())
            .rule((2, 3), 76, Colour::Blue)
    }

    pub(super) fn standard_screen(&self) -> Screen {
        let screen = self
            .heading()
            .grid((3, 5), Size::Big)
            .text_lines((41, 5), Size::Wide, Colour::Green)
            .rule((41, 8), 36, Colour::Red)
            .digits((41, 9), Size::Huge, Colour::Red)
            .rule((41, 12), 36, Colour::Red)
            .controls((41, 17), self.controls)
            .rule((2, 22), 76, Colour::Blue)
            .paragraph((3, 24), 74, self.rules);
        (0..self.readouts.len()).fold(screen, |screen, index| {
            screen.readout(
                (41, 13 + index),
                Size::Wide,
                Colour::Cyan,
                index as u64,
                LINE_LENGTH,
            )
        })
    }
}
