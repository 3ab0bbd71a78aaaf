//! The four pads on a screen. On the grid each is a wedge that points inwards, so here one of its cells is repeated as an arrow.

use super::screen::{Place, Screen, Size, Window};
use crate::rtl::colour::Colour;

pub(super) struct Pad {
    /// Among the four.
    pub(super) place: Place,
    colour: Colour,
    /// The column and the row of a cell of the grid that it lights.
    cell: (usize, usize),
    /// `#` is that cell, and the slashes are an outline that is always lit.
    arrow: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) const PADS: [Pad; 4] = [
    Pad {
        place: (0, 4), colour: Colour::Red, cell: (0, 3),
        arrow: &["   /", "  /#", " /##", "/###", r"\###", r" \##", r"  \#", r"   \"],
    },
    Pad {
        place: (8, 0), colour: Colour::Yellow, cell: (3, 0),
        arrow: &[r"   /\", r"  /##\", r" /####\", r"/######\"],
    },
    Pad {
        place: (8, 12), colour: Colour::Green, cell: (3, 7),
        arrow: &[r"\######/", r" \####/", r"  \##/", r"   \/"],
    },
    Pad {
        place: (24, 4), colour: Colour::Blue, cell: (7, 3),
        arrow: &[r"\", r"#\", r"##\", r"###\", "###/", "##/", "#/", "/"],
    },
];

impl Pad {
    pub(super) fn draw(&self, mut screen: Screen, (left, top): Place) -> Screen {
        let (cell, row_of_cells) = (self.cell.0..self.cell.0 + 1, Window::GridRow(self.cell.1));
        for (row, line) in self.arrow.iter().enumerate() {
            let row = top.saturating_add(row);
            screen = screen.text(
                (left, row),
                Size::Wide,
                self.colour,
                &line.replace('#', " "),
            );
            for (place, _) in line.match_indices('#') {
                let place = (left.saturating_add(place * Size::Wide.columns()), row);
                screen = screen.part(place, Size::Wide, self.colour, row_of_cells, cell.clone());
            }
        }
        screen
    }
}
