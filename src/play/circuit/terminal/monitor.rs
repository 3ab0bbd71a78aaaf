//! The monitor's picture, at two pixels to a character.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use crate::panel::picture::{HEIGHT, Picture, WIDTH};

const BLACK: [u8; 3] = [0; 3];

/// The largest picture within `room`.
pub(super) fn fit(room: Size) -> Size {
    let [width, height] = [room.width, room.height].map(usize::from);
    let rows = height.min(width * HEIGHT / WIDTH / 2).min(HEIGHT / 2);
    Size::new((2 * rows * WIDTH / HEIGHT) as u16, rows as u16)
}

/// Its shapes show even where there is no colour.
pub(super) fn draw(picture: &Picture, area: Rect, buffer: &mut Buffer) {
    let columns = usize::from(area.width);
    let pixels = picture.shrunk(columns, 2 * usize::from(area.height));
    for (place, position) in area.positions().enumerate() {
        let upper = 2 * columns * (place / columns) + place % columns;
        let (symbol, ink, paper) = match (pixels[upper], pixels[upper + columns]) {
            (BLACK, BLACK) => (" ", BLACK, BLACK),
            (BLACK, lower) => ("▄", lower, BLACK),
            (upper, lower) if upper == lower => ("█", upper, upper),
            (upper, lower) => ("▀", upper, lower),
        };
        let [ink, paper] = [ink, paper].map(|[red, green, blue]| Color::Rgb(red, green, blue));
        buffer[position]
            .set_symbol(symbol)
            .set_fg(ink)
            .set_bg(paper);
    }
}
