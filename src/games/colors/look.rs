//! The words of `colors`.

use icecade::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
pub(super) enum Showing {
    SetUp,
    SetUpMax,
    Watch,
    Repeat,
    Correct,
    GameOver,
    NoInput,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
pub(super) enum Value {
    Best,
    Score,
    Level,
}

#[rustfmt::skip]
const ICON: Picture = Picture::new([
    "......bb",
    "......bb",
    "....ggbb",
    "....ggbb",
    "..yyggbb",
    "..yyggbb",
    "rryyggbb",
    "rryyggbb",
]);

pub(crate) fn look() -> Look {
    let scored = |first, second| Page::new(first, second).digits("  {score:4}");
    let ended = |first, second| scored(first, second).caption("ONE MOMENT");
    let set_up = |level| Page::new("Set difficulty", level).digits("D{level:2}{score:3}");
    Look::new("colors", "Repeat the Colors")
        .theme(Colour::Yellow).icon(ICON).pads()
        .rules(
            "Watch the lamps, then press their pads in the same order. Each round adds a colour, up \
             to 100. A wrong pad or 5 s without a press ends the game.",
        )
        .controls(&[("up", "difficulty, 1 to MAX"), ("select", "start"), ("arrows", "the four pads")])
        .values_of::<Value>()
        .readouts(&["Best: {best}"])
        .page(Showing::SetUp, set_up("Level: {level}"))
        .page(Showing::SetUpMax, set_up("Level: MAX"))
        .page(Showing::Watch, scored("Score: {score}", "Watch"))
        .page(Showing::Repeat, scored("Score: {score}", "Your turn"))
        .page(Showing::Correct, scored("Score: {score}", "Correct!").sends("Score: {score}"))
        .page(Showing::GameOver, ended("Game Over!", "Score: {score}").sends("Game Over! Score: {score}"))
        .page(Showing::NoInput, ended("Game Over!", "No input").sends("Game Over! No input"))
        .page(Showing::Won, ended("MAX LVL REACHED", "Score: {score}").sends("MAX LVL REACHED"))
}
