//! The words, sprites and screen of `invaders`.

use icecade::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
pub(crate) enum Showing {
    Title,
    Banner,
    Field,
    GameOver,
    PracticeBanner,
    PracticeField,
    /// Once a game that is over listens again, the captions of these take turns.
    Again,
    StillOver,
    WasPractice,
    NoRecord,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
pub(super) enum Value {
    Best,
    Score,
    Wave,
    Lives,
}

#[rustfmt::skip]
pub(super) const ICON: Picture = Picture::new([
    ".c....c.",
    "..cccc..",
    ".cccccc.",
    "cc.cc.cc",
    "cccccccc",
    ".cc..cc.",
    ".c.cc.c.",
    "c......c",
]);

/// In the order of `Colour`, side by side: empty space, the ship, its shot, enemies of 3 and 1 hit
/// points, their shot, and enemies of 2 and 4. Space has no dot, which would have the blue of the first waves.
const SPRITES: Sprites = Sprites::new([
    "........ ...#.... ........ #.....#. ........ ........ .#...#.. #.#.#.#.",
    "........ ...#.... ...#.... #.###.#. ..###... ..#..... ..###... #######.",
    "........ ..###... ...#.... #######. .#####.. ...#.... .#####.. #..#..#.",
    "........ #.###.#. ...#.... .#.#.#.. .#.#.#.. ....#... ##.#.##. #######.",
    "........ #######. ...#.... .#####.. .#####.. ...#.... #######. ##...##.",
    "........ #######. ..#.#... ##.#.##. .#.#.#.. ..#..... .#...#.. .#####..",
    "........ #.#.#.#. ........ #.....#. ........ ...#.... ..#.#... #.#.#.#.",
    "........ ........ ........ ........ ........ ........ ........ ........",
]);

pub(crate) fn look() -> Look {
    let scored = |first, second| Page::new(first, second).digits("  {score:4}");
    let playing = || scored("Score{score:4} Hi{best:4}", "Wave{wave:3} Lives {lives:1}");
    let over = |caption| scored("Game Over", "Wave{wave:3} {score:4} pts").caption(caption);
    let game_over = over("GAME OVER").sends("Game Over. Wave {wave}, score {score}");
    Look::new("invaders", "Space Invaders")
        .theme(Colour::Green)
        .icon(ICON)
        .rules("Shoot them before they land. They take 1 to 4 hits, and they shoot back.")
        .controls(&[
            ("left, right", "move"),
            ("select", "start, fire"),
            ("up", "fire"),
            ("switch 0", "practice"),
        ])
        .switch_hints(&[(0, "Switch 0 is on: practice sets no record.")])
        .taps_step()
        .values_of::<Value>()
        .readouts(&[
            "Score {score:4}",
            "Best  {best:4}",
            "Wave {wave:3} Lives {lives:1}",
        ])
        .page(
            Showing::Title,
            scored("Space Invaders", "Hi score {best}").caption("HIT SELECT"),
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
        .page(Showing::Again, over("HIT SELECT"))
        .page(Showing::StillOver, over("GAME OVER"))
        .page(Showing::WasPractice, over("PRACTICE:"))
        .page(Showing::NoRecord, over("NO RECORD"))
        .sprites(SPRITES)
        .screen(screen())
}

fn screen() -> Screen {
    use Size::{Big, Huge, Wide};

    let screen = Screen::default()
        .heading()
        .grid((2, 4), Huge)
        .divider((2, 28), 48, Colour::Green)
        .window((52, 18), Wide, Colour::Red, Window::Caption)
        .rules((52, 20), 25)
        .controls((52, 25));
    // Each label, and where its number stands in the readouts.
    let numbers = [
        ("SCORE", 0, 6..10),
        ("BEST", 1, 6..10),
        ("WAVE", 2, 5..8),
        ("LIVES", 2, 15..16),
    ];
    let rows = (4..).step_by(3).zip(numbers);
    rows.fold(screen, |screen, (row, (label, readout, places))| {
        let column = 78 - 4 * places.len();
        let window = Window::Readout(readout);
        screen.text((52, row + 1), Wide, Colour::Cyan, label).part(
            (column, row),
            Big,
            Colour::White,
            window,
            places,
        )
    })
}
