//! A sixth game in the arcade, with a RAM, sprites and a screen of its own: fill the grid, and never
//! cross your own trail.
//!
//! `cargo run --example trail -- play` opens the menu with all six.

use std::process::ExitCode;

use icecade::prelude::*;

const STEP_MS: u64 = 300;
const LAST_CELL: u64 = 63;

#[rustfmt::skip]
const ICON: Picture = Picture::new([
    "gggggggg",
    ".......g",
    ".ggggg.g",
    ".g...g.g",
    ".g.ygg.g",
    ".g.....g",
    ".ggggggg",
    "........",
]);

/// The grid uses only the dark cell, the green trail and the yellow head.
const SPRITES: Sprites = Sprites::new([
    "........ ........ ........ ..####.. ........ ........ ........ ........",
    "........ ........ .#.#.#.. .######. ........ ........ ........ ........",
    "........ ........ ..#.#.#. ##.##.## ........ ........ ........ ........",
    "...#.... ........ .#.#.#.. ######## ........ ........ ........ ........",
    "........ ........ ..#.#.#. #.####.# ........ ........ ........ ........",
    "........ ........ .#.#.#.. ##....## ........ ........ ........ ........",
    "........ ........ ..#.#.#. .######. ........ ........ ........ ........",
    "........ ........ ........ ..####.. ........ ........ ........ ........",
]);

fn main() -> ExitCode {
    let mut games = icecade::games::all();
    games.push(design());
    icecade::main_with_games(games)
}

fn design() -> Design {
    let scored = |line| Page::new(line, "Cells: {score}").digits("  {score:4}");
    let screen = Screen::default()
        .heading()
        .grid((2, 4), Size::Huge)
        .text((54, 5), Size::Wide, Colour::Cyan, "CELLS")
        .part((66, 4), Size::Huge, Colour::White, Window::Digits, 4..6)
        .part((54, 9), Size::Wide, Colour::Cyan, Window::Readout(0), 0..10)
        .window((54, 13), Size::Wide, Colour::Red, Window::Caption)
        .rules((54, 17), 24)
        .controls((54, 25));
    let look = Look::new("trail", "Trail")
        .theme(Colour::White)
        .icon(ICON)
        .sprites(SPRITES)
        .screen(screen)
        .rules("Fill all 64 cells. You leave by one edge and come back by the other, but you must never cross your trail.")
        .controls(&[("select", "start"), ("arrows", "steer")])
        .values_of::<Value>()
        .readouts(&["Best: {best}"])
        .page(Showing::Title, Page::new("Trail", "Press select").caption("GET READY"))
        .page(Showing::Playing, scored("Steer!"))
        .page(Showing::Over, scored("Game Over").caption("GAME OVER").sends("{score} cells"));
    Design::new(look, Trail::default)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
enum Showing {
    Title,
    Playing,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
enum Value {
    Best,
    Score,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Title,
    /// Busy: the head runs over every cell and empties it.
    Wiping,
    /// Busy: the RAM is asked for the cell under the head.
    Asking,
    /// Busy: its answer is here.
    Judging,
    Moving,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Heading {
    Right,
    Down,
    Left,
    Up,
}

#[derive(LogicBlock, Game, Default)]
struct Trail {
    io: Ports,
    state: Reg<State>,
    /// A cell's address.
    head: Reg<Bits<6>>,
    heading: Reg<Heading>,
    filled: Ram<Bit, 6>,
    timer: Timer,
    score: Score<2>,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Trail {
    fn update(&mut self) {
        self.wire_the_parts();
        self.follow_the_rules();
        self.draw_the_panel();
    }
}

#[kernel]
impl Trail {
    fn is_busy(&self) -> bool {
        matches!(
            self.state.val(),
            State::Wiping | State::Asking | State::Judging
        )
    }

    fn wire_the_parts(&mut self) {
        self.timer.run(self.io.tick.val(), STEP_MS);
        self.score.tick.next = self.io.tick.val();

        // The RAM has one read port. The displays have it whenever the game is not busy.
        let head = self.head.val();
        self.filled.read_address.next = if self.is_busy() {
            head
        } else {
            self.io.cell_address.val()
        };
        self.filled.write_address.next = head;
        self.filled.write_data.next = self.state.val() != State::Wiping;
    }

    fn follow_the_rules(&mut self) {
        let tick = self.io.tick.val();
        match self.state.val() {
            State::Title | State::Over if tick && self.io.pressed.val().select => {
                self.timer.restart();
                self.score.clear();
                self.head.next = 0;
                self.heading.next = Heading::Right;
                self.state.next = State::Wiping;
            }
            State::Wiping => {
                self.filled.write.next = true;
                self.head.next += 1;
                if self.head.val() == LAST_CELL {
                    self.state.next = State::Asking;
                }
            }
            State::Asking => self.state.next = State::Judging,
            State::Judging if self.filled.read_data.val() => self.state.next = State::Over,
            State::Judging => {
                self.filled.write.next = true;
                self.score.add_point();
                self.state.next = State::Moving;
            }
            State::Moving if tick => self.steer_and_move(),
            State::Title | State::Moving | State::Over => {}
        }
        if tick && self.io.restart.val() {
            self.state.next = State::Title;
        }
    }

    fn steer_and_move(&mut self) {
        let pressed = self.io.pressed.val();
        let heading = match self.heading.val() {
            _ if pressed.left => Heading::Left,
            _ if pressed.up => Heading::Up,
            _ if pressed.down => Heading::Down,
            _ if pressed.right => Heading::Right,
            as_before => as_before,
        };
        self.heading.next = heading;

        if self.timer.expired.val() {
            // Three bits wrap round, as the grid does.
            let (row, column) = (self.head.val()[3..6], self.head.val()[0..3]);
            self.head.next = match heading {
                Heading::Right => cat!(row, column + 1),
                Heading::Down => cat!(row + 1, column),
                Heading::Left => cat!(row, column - 1),
                Heading::Up => cat!(row - 1, column),
            };
            self.state.next = State::Asking;
        }
    }

    fn draw_the_panel(&mut self) {
        let page = match self.state.val() {
            State::Title => Showing::Title,
            State::Wiping | State::Asking | State::Judging | State::Moving => Showing::Playing,
            State::Over => Showing::Over,
        };
        self.io.page.next = page.into();
        self.io.busy.next = self.is_busy();
        self.io.cell.next = if page == Showing::Title {
            Colour::Black
        } else if self.io.cell_address.val() == self.head.val() {
            Colour::Yellow
        } else if self.filled.read_data.val() {
            Colour::Green
        } else {
            Colour::Black
        };
        self.io.value.next = match self.decoder.read(self.io.value_address.val()) {
            Value::Best => self.score.record.val(),
            Value::Score => self.score.score.val(),
        };
    }
}

#[cfg(test)]
mod tests {
    use icecade::Button::{Down, Left, Select, Up};
    use icecade::testing::{Player, netlist_tests};

    use super::{STEP_MS, design};

    #[test]
    fn the_trail_wraps_round_and_ends_on_itself() {
        let mut player = Player::new(&design());
        player.press(Select);
        for (button, steps) in [(Up, 1), (Left, 2), (Down, 2)] {
            player.press(button);
            player.wait(steps * STEP_MS - 80);
        }
        let grid = player.grid();
        assert_eq!(
            [&grid[0], &grid[1], &grid[7]],
            ["g.....g.", "......y.", "g.....gg"]
        );

        player.wait(6 * STEP_MS);
        assert_eq!(player.text(), ["Game Over", "Cells: 11"]);
        player.press(Select);
        assert_eq!(player.grid().concat(), format!("{:.<64}", "y"));
    }

    netlist_tests!(the_trail_wraps_round_and_ends_on_itself);
}
