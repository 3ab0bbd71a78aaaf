//! The words, sprites and screen of `invaders`.

use rust_hdl::prelude::*;

use crate::rtl::colour::{Colour, Picture};
use crate::rtl::composer::address::READOUTS;
use crate::rtl::look::screen::Screen;
use crate::rtl::look::screen::Size::{Big, Huge, Wide};
use crate::rtl::look::{Look, Page};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Showing {
    Title,
    Banner,
    Field,
    GameOver,
    PracticeBanner,
    PracticeField,
}

#[rustfmt::skip]
pub(super) const ICON: Picture = [
    ".c....c.",
    "..cccc..",
    ".cccccc.",
    "cc.cc.cc",
    "cccccccc",
    ".cc..cc.",
    ".c.cc.c.",
    "c......c",
];

/// In the order of `Colour`, side by side: empty space, the ship, its shot, enemies of 3 and 1 hit
/// points, their shot, and enemies of 2 and 4.
#[rustfmt::skip]
const SPRITES: [[&str; 8]; 8] = [
    ["........", "...#....", "........", "#.....#.", "........", "........", ".#...#..", "#.#.#.#."],
    ["........", "...#....", "...#....", "#.###.#.", "..###...", "..#.....", "..###...", "#######."],
    ["........", "..###...", "...#....", "#######.", ".#####..", "...#....", ".#####..", "#..#..#."],
    ["...#....", "#.###.#.", "...#....", ".#.#.#..", ".#.#.#..", "....#...", "##.#.##.", "#######."],
    ["........", "#######.", "...#....", ".#####..", ".#####..", "...#....", "#######.", "##...##."],
    ["........", "#######.", "..#.#...", "##.#.##.", ".#.#.#..", "..#.....", ".#...#..", ".#####.."],
    ["........", "#.#.#.#.", "........", "#.....#.", "........", "...#....", "..#.#...", "#.#.#.#."],
    ["........", "........", "........", "........", "........", "........", "........", "........"],
];

pub(super) fn look() -> Look {
    let scored = |first, second| Page::new(first, second).digits("  {score:4}");
    let playing = || scored("Score{score:4} Hi{best:4}", "Wave{wave:3} Lives {lives:1}");
    let game_over = scored("Game Over", "Wave{wave:3} {score:4} pts")
        .caption("GAME OVER")
        .sends("Game Over. Wave {wave}, score {score}");
    Look::new("invaders", "Space Invaders")
        .theme(Colour::Green, ICON)
        .rules("Shoot them before they land. They take 1 to 4 hits, and they shoot back.")
        .controls(&[
            ("left, right", "move"),
            ("select, up", "start, fire"),
            ("switch 0", "practice"),
        ])
        .values(&["best", "score", "wave", "lives"])
        .readouts(&["{score:4}{best:4}{wave:4}{lives:4}"])
        .page(
            Showing::Title,
            scored("Space Invaders", "Hi score {best}").caption("GET READY"),
        )
        .page(
            Showing::Banner,
            playing().caption("WAVE {wave}").sends("Wave {wave}"),
        )
        .page(Showing::Field, playing())
        .page(Showing::GameOver, game_over)
        .page(
            Showing::PracticeBanner,
            playing()
                .caption("PRACTICE")
                .sends("Wave {wave}, practice: no record is set"),
        )
        .page(Showing::PracticeField, playing().caption("PRACTICE"))
        .sprites(std::array::from_fn(|sprite| SPRITES.map(|row| row[sprite])))
        .screen(screen)
}

fn screen(look: &Look) -> Screen {
    let screen = look
        .heading()
        .grid((2, 4), Huge)
        .rule((2, 28), 48, Colour::Green)
        .caption((52, 18), Wide, Colour::Red)
        .paragraph((52, 20), 25, look.rules)
        .controls((52, 25), look.controls);
    ["SCORE", "BEST", "WAVE", "LIVES"]
        .iter()
        .zip(0..)
        .fold(screen, |screen, (label, index)| {
            let row = 4 + 3 * index as usize;
            let screen = screen.text((52, row + 1), Wide, Colour::Cyan, label);
            screen.live((62, row), Big, Colour::White, READOUTS + 4 * index, 4)
        })
}
