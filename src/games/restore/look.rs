//! The words of `restore`.

use icecade::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
pub(super) enum Showing {
    /// A page that the look leaves out is blank.
    Nothing,
    Welcome,
    Go,
    Watch,
    Answer,
    NewPoint,
    Failed,
    GameOver,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
pub(super) enum Value {
    Best,
    Score,
    Level,
    /// The whole seconds until a game that is over listens again.
    Wait,
}

#[rustfmt::skip]
const ICON: Picture = Picture::new([
    "..yyyy..",
    ".yyyyyy.",
    ".yywwyy.",
    ".yywwyy.",
    "..yyyy..",
    "...yy...",
    "...cc...",
    "...cc...",
]);

pub(super) fn look() -> Look {
    let scored = |line| Page::new(line, "Score: {score}").digits("  {score:4}");
    let welcome = Page::new("Press B1 (red)", "Level: {level}")
        .digits("D{level:2}{score:3}")
        .sends("Welcome to the Restore the Light Game. Press Key B1 to Start");
    Look::new("restore", "Restore the Light")
        .theme(Colour::Magenta).icon(ICON).pads()
        .rules(
            "Four lamps light, then go out one by one. Light them again in the reverse order before \
             time runs out. Every point makes it quicker.",
        )
        .controls(&[("knob", "level, 1 to 4"), ("left", "B1: start"), ("arrows", "the four pads"), ("any button", "wake it from sleep")])
        .sleep_hint("Asleep, after 10 s of waiting. Press any button to wake it.")
        .values_of::<Value>()
        .readouts(&["Best: {best}"])
        .page(Showing::Welcome, welcome)
        .page(Showing::Go, scored("Go!").sends("Go!"))
        .page(Showing::Watch, scored("Watch"))
        .page(Showing::Answer, scored("Your turn"))
        .page(Showing::NewPoint, scored("New point!").sends("New point! Score: {score}"))
        .page(Showing::Failed, scored("Missed"))
        .page(Showing::GameOver, scored("Game Over").caption("AGAIN IN {wait:1}").sends("Game Over. Final Score: {score}"))
}
