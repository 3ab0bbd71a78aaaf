//! The words and the screen of `letters`.

use icecade::prelude::*;

use super::next_letter::LETTERS;

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
pub(super) enum Showing {
    Ready,
    Round,
    Penalty,
    Between,
    Won,
    /// As `Ready`, while switch 9 keeps `select` from starting.
    Barred,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
pub(super) enum Value {
    /// The one record that the menu's text line has room for: `Short`, or if there is none, `Long`.
    Best,
    Clock,
    /// The best time for three rounds.
    Short,
    /// The best time for six.
    Long,
    Looping,
    Chosen,
    Round,
    Entered,
}

const BEST_TIMES: &[&str] = &["3 rounds: {short:3} s", "6 rounds: {long:3} s"];

#[rustfmt::skip]
pub(super) const ICON: Picture = Picture::new([
    "........",
    ".c..yy..",
    "c.c...y.",
    "ccc..y..",
    "c.c.....",
    "c.c..y..",
    "........",
    "........",
]);

pub(super) fn look() -> Look {
    let with_bests = |line| Page::new(line, "Best 3:{short:3} 6:{long:3}");
    let paused = |line| with_bests(line).digits("{clock:03}---");
    let playing = |line| with_bests(line).digits("{clock:03}{looping:c}{round:1}{chosen:c}");
    Look::new("letters", "Missing Letters")
        .theme(Colour::Cyan).icon(ICON)
        .rules(
            "Each round one more of A to F drops out of the loop. Enter all the missing letters, in \
             the order that they went. A wrong one sends you back to the first, and doubles the clock.",
        )
        // The looping letter, and the chosen one.
        .key_digits(&[3, 5])
        .controls(&[
            ("select", "next round; enter"),
            ("up, down", "choose a letter"),
            ("switch 2-0", "or choose in binary"),
            ("switch 6", "six rounds"),
            ("switch 7, 8", "mixed, fast loop"),
            ("switch 9", "with select: give up"),
        ])
        .values_of::<Value>()
        .readouts(BEST_TIMES)
        .record_lines(BEST_TIMES)
        .switch_hints(&[(9, "Switch 9 is on, so select gives up. Turn it off to play.")])
        .page(Showing::Ready, paused("Press select"))
        .page(Showing::Barred, paused("Press select").caption("TURN 9 OFF"))
        .page(Showing::Round, playing("{clock:03}s {looping:c}  {entered:1}/{round:1} [{chosen:c}]"))
        .page(
            Showing::Penalty,
            playing("{clock:03}s {looping:c}  {entered:1}/{round:1} [{chosen:c}]!").caption("PENALTY x2").sends("Wrong letter"),
        )
        .page(Showing::Between, paused("Round {round:1} done").caption("HIT SELECT").sends("Round {round:1} done"))
        .page(Showing::Won, paused("Won in {clock} s").caption("HIT SELECT").sends("Won in {clock} s"))
        .letter_keys(LETTERS as u8)
        .screen(screen())
}

fn screen() -> Screen {
    use Size::{Huge, Small, Wide};

    Screen::default()
        .heading()
        .part((10, 5), Huge, Colour::Red, Window::Digits, 0..3)
        .part((36, 5), Huge, Colour::Cyan, Window::Digits, 3..4)
        .part((50, 5), Huge, Colour::White, Window::Digits, 4..5)
        .part((64, 5), Huge, Colour::Yellow, Window::Digits, 5..6)
        .text((15, 8), Small, Colour::Red, "seconds")
        .text((36, 8), Small, Colour::Cyan, "loop")
        .text((50, 8), Small, Colour::White, "round")
        .text((64, 8), Small, Colour::Yellow, "choice")
        .text((10, 11), Wide, Colour::White, "ANSWER")
        .part((25, 10), Huge, Colour::White, Window::GridRow(7), 0..6)
        .window((10, 14), Wide, Colour::Green, Window::Line(0))
        .window((50, 14), Wide, Colour::Red, Window::Caption)
        .text((10, 17), Wide, Colour::White, "BEST")
        .window((25, 17), Wide, Colour::Cyan, Window::Readout(0))
        .window((25, 18), Wide, Colour::Cyan, Window::Readout(1))
        .divider((2, 20), 76, Colour::Blue)
        .rules((3, 22), 36)
        .controls((44, 22))
}
