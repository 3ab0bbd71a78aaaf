//! Simon's words.

use icecade::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
pub(super) enum Showing {
    Title,
    Watch,
    Repeat,
    GameOver,
    NewRecord,
    HighScore,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
pub(super) enum Value {
    Best,
    Score,
}

pub(crate) fn look() -> Look {
    let scored = |line| Page::new(line, "Score: {score}").digits("  {score:4}");
    Look::new("simon", "Simon")
        .theme(Colour::Green)
        .icon(Pads::PICTURE)
        .pads()
        .rules(
            "Repeat the tune. It grows by one note a round, and never ends. A wrong pad or 5 s of \
             silence loses. Your score is then blinked out: blue 50, green 10, yellow 5, red 1.",
        )
        .controls(&[
            ("arrows", "the four pads"),
            ("left", "start; so do down and right"),
            ("up", "blink out the high score"),
        ])
        .values_of::<Value>()
        .readouts(&["Best: {best}"])
        .page(
            Showing::Title,
            Page::new("Simon", "Red pad to start").digits("  {score:4}"),
        )
        .page(Showing::Watch, scored("Watch"))
        .page(Showing::Repeat, scored("Your turn"))
        .page(
            Showing::GameOver,
            scored("Game Over")
                .caption("ONE MOMENT")
                .sends("Game Over. Score: {score}"),
        )
        .page(
            Showing::NewRecord,
            scored("New high score!").sends("New high score: {score}"),
        )
        .page(
            Showing::HighScore,
            Page::new("High score", "{best}").digits("  {best:4}"),
        )
}
