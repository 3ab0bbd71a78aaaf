//! The words and the screen of the menu.

use rust_hdl::prelude::*;

use crate::rtl::colour::Colour;
use crate::rtl::composer::address::CAPTION;
use crate::rtl::look::screen::Screen;
use crate::rtl::look::screen::Size::{Big, Small, Wide};
use crate::rtl::look::{Look, Page};

/// One page for each game, in order.
pub(super) fn look(games: &[Look]) -> Look {
    let menu = Look::new("arcade", "Arcade")
        .rules("Pick a game. Every record is kept until the power goes.")
        .controls(&[
            ("up, down", "choose"),
            ("select", "play"),
            ("reset", "back to this menu"),
        ])
        .values(&["best"])
        .screen(|menu| screen(menu, games));
    games.iter().enumerate().fold(menu, |menu, (entry, game)| {
        // The screen stands the caption on end, beside the list.
        let cursor = format!("{:entry$}>", "");
        let page = Page::new(game.name, "Best: {best}").digits(&format!("   -{}-", entry + 1));
        menu.page(entry.to_bits::<4>(), page.caption(&cursor))
    })
}

fn screen(menu: &Look, games: &[Look]) -> Screen {
    let screen = menu
        .heading_of("icecade")
        .grid((3, 5), Big)
        .text_lines((42, 18), Wide, Colour::Green)
        .rule((2, 22), 76, Colour::Blue)
        .text((3, 24), Small, Colour::White, menu.rules)
        .controls((3, 26), menu.controls);
    games.iter().zip(0..).fold(screen, |screen, (game, entry)| {
        let row = 6 + 2 * entry as usize;
        screen
            .live((39, row), Wide, Colour::White, CAPTION + entry, 1)
            .text((42, row), Wide, game.theme, game.title)
    })
}
