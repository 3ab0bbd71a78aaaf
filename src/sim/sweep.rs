//! One sweep of the composer: all that the displays and the screen can show.

use crate::panel::Panel;
use crate::rtl::address::{CAPTION, DIGITS, GRID, LINE_LENGTH, NAME, READOUTS, TEXT};
use crate::rtl::colour::COLOUR_LETTERS;
use crate::rtl::picture::SIDE;

/// The bytes in the order of their addresses. They end with the look's last readout.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sweep(pub(crate) Vec<u8>);

impl Sweep {
    /// A space beyond the end.
    pub(crate) fn at(&self, address: u64) -> u8 {
        self.0.get(address as usize).copied().unwrap_or(b' ')
    }

    /// A panel that has the digits, the text, the grid and the game's name.
    pub(crate) fn panel(&self) -> Panel {
        let grid_row = |row: usize| {
            let cells = (GRID..TEXT).skip(row * SIDE).take(SIDE);
            let colours = cells.map(|cell| usize::from(self.at(cell)) % COLOUR_LETTERS.len());
            colours.map(|colour| COLOUR_LETTERS[colour]).collect()
        };
        Panel {
            digits: Some(self.text(DIGITS, CAPTION)),
            text: Some([self.line(TEXT), self.line(TEXT + LINE_LENGTH)]),
            grid: Some(std::array::from_fn(grid_row)),
            game: Some(self.name()),
            ..Panel::default()
        }
    }

    /// The name of the look that is showing.
    pub(crate) fn name(&self) -> String {
        self.line(NAME).trim_end().into()
    }

    pub(crate) fn caption(&self) -> String {
        self.text(CAPTION, NAME)
    }

    pub(crate) fn readouts(&self) -> impl Iterator<Item = String> {
        let starts = (READOUTS..self.0.len() as u64).step_by(LINE_LENGTH as usize);
        starts.map(|start| self.line(start))
    }

    fn line(&self, start: u64) -> String {
        self.text(start, start + LINE_LENGTH)
    }

    fn text(&self, start: u64, end: u64) -> String {
        (start..end)
            .map(|place| char::from(self.at(place)))
            .collect()
    }
}
