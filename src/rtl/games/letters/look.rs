//! The words and the screen of `letters`.

use rust_hdl::prelude::*;

use crate::rtl::colour::{Colour, Picture};
use crate::rtl::composer::address::{DIGITS, GRID, LINE_LENGTH, TEXT};
use crate::rtl::look::screen::Screen;
use crate::rtl::look::screen::Size::{Huge, Small, Wide};
use crate::rtl::look::{Look, Page};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Showing {
    Ready,
    Round,
    Penalty,
    Between,
    Won,
}

#[rustfmt::skip]
pub(super) const ICON: Picture = [
    "........",
    ".c..yy..",
    "c.c...y.",
    "ccc..y..",
    "c.c.....",
    "c.c..y..",
    "........",
    "........",
];

pub(super) fn look() -> Look {
    let with_bests = |line| Page::new(line, "Best 3:{short:3} 6:{long:3}");
    let paused = |line| with_bests(line).digits("{clock:03}---");
    let playing = |line| with_bests(line).digits("{clock:03}{looping:c}{round:1}{chosen:c}");
    Look::new("letters", "Missing Letters")
        .theme(Colour::Cyan, ICON)
        .rules(
            "Each round one more of A to F drops out of the loop. Enter all the missing letters, in \
             the order that they went. A wrong one sends you back to the first, and doubles the clock.",
        )
        .controls(&[
            ("select", "next round; enter"),
            ("up, down", "choose a letter"),
            ("switch 2-0", "or choose in binary"),
            ("switch 6", "six rounds"),
            ("switch 7, 8", "mixed, fast loop"),
            ("switch 9", "with select: give up"),
        ])
        .values(&["best", "clock", "short", "long", "looping", "chosen", "round", "entered"])
        .readouts(&["3 rounds: {short:3} s", "6 rounds: {long:3} s"])
        .page(Showing::Ready, paused("Press select"))
        .page(Showing::Round, playing("{clock:03}s {looping:c}  {entered:1}/{round:1} [{chosen:c}]"))
        .page(
            Showing::Penalty,
            playing("{clock:03}s {looping:c}  {entered:1}/{round:1} [{chosen:c}]!").caption("PENALTY x2").sends("Wrong letter"),
        )
        .page(Showing::Between, paused("Round {round:1} done").sends("Round {round:1} done"))
        .page(Showing::Won, paused("Won in {clock} s").sends("Won in {clock} s"))
        .screen(screen)
}

fn screen(look: &Look) -> Screen {
    look.heading()
        .live((10, 5), Huge, Colour::Red, DIGITS, 3)
        .live((36, 5), Huge, Colour::Cyan, DIGITS + 3, 1)
        .live((50, 5), Huge, Colour::White, DIGITS + 4, 1)
        .live((64, 5), Huge, Colour::Yellow, DIGITS + 5, 1)
        .text((15, 8), Small, Colour::Red, "seconds")
        .text((36, 8), Small, Colour::Cyan, "loop")
        .text((50, 8), Small, Colour::White, "round")
        .text((64, 8), Small, Colour::Yellow, "choice")
        .text((10, 11), Wide, Colour::White, "ANSWER")
        .live((25, 10), Huge, Colour::White, GRID + 7 * 8, 6)
        .live((10, 14), Wide, Colour::Green, TEXT, LINE_LENGTH)
        .caption((50, 14), Wide, Colour::Red)
        .text((10, 17), Wide, Colour::White, "BEST")
        .readout((25, 17), Wide, Colour::Cyan, 0, LINE_LENGTH)
        .readout((25, 18), Wide, Colour::Cyan, 1, LINE_LENGTH)
        .rule((2, 20), 76, Colour::Blue)
        .paragraph((3, 22), 36, look.rules)
        .controls((44, 22), look.controls)
}
