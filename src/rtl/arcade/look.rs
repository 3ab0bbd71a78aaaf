//! The words and the screen of the menu.

use icecade_hdl::prelude::*;

use super::NAME;
use crate::rtl::colour::Colour;
use crate::rtl::look::screen::Size::{Big, Small, Wide};
use crate::rtl::look::screen::{Screen, Window};
use crate::rtl::look::{Look, Page};

const CURSOR_COLUMN: usize = 39;
const TITLE_COLUMN: usize = 42;

/// One page for each game, in order.
pub(super) fn look(games: &[Look]) -> Look {
    let menu = Look::new(NAME, "Arcade")
        .rules("Pick a game. Every record is kept until the power goes.")
        .key_digits(&[4])
        .controls(&[
            ("up, down", "choose"),
            ("select", "play"),
            ("reset", "back to this menu"),
        ])
        .values(&["best"])
        .readouts(&["Best: {best}", ""])
        .screen(screen(games));
    games.iter().enumerate().fold(menu, |menu, (entry, game)| {
        // The screen stands the caption on end, beside the list.
        let cursor = format!("{:entry$}>", "");
        let page = Page::new(game.name, "Best: {best}").digits(&format!("   -{}-", entry + 1));
        let page = page.caption(&cursor).with_record_lines_of(game);
        menu.page(entry.to_bits::<4>(), page)
    })
}

fn screen(games: &[Look]) -> Screen {
    let screen = Screen::default()
        .centred(1, Big, Colour::Cyan, "ICECADE")
        .divider((2, 3), 76, Colour::Blue)
        .grid((3, 5), Big)
        .divider((CURSOR_COLUMN, 18), 39, Colour::Blue)
        .text((TITLE_COLUMN, 19), Small, Colour::Yellow, "its record")
        .window((TITLE_COLUMN, 20), Small, Colour::White, Window::Readout(0))
        .window((TITLE_COLUMN, 21), Small, Colour::White, Window::Readout(1))
        .divider((2, 22), 76, Colour::Blue)
        .rules((3, 24), 74)
        .controls((3, 26));
    games.iter().enumerate().fold(screen, with_entry)
}

fn with_entry(screen: Screen, (entry, game): (usize, &Look)) -> Screen {
    let row = 6 + 2 * entry;
    let room = Screen::COLUMNS - TITLE_COLUMN;
    let title: String = game.title.chars().take(room).collect();
    let fits_wide = title.len() * Wide.columns() <= room;
    let size = if fits_wide { Wide } else { Small };
    let cursor = (CURSOR_COLUMN, row);
    screen
        .part(
            cursor,
            Wide,
            Colour::White,
            Window::Caption,
            entry..entry + 1,
        )
        .text((TITLE_COLUMN, row), size, game.theme, &title)
}
