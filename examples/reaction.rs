//! A reaction timer: wait for the green lamp, then press as fast as you can.
//!
//! `cargo run --example reaction -- play` plays it, and docs/course/7-game.md walks through it.

use std::process::ExitCode;

use icecade::prelude::*;

const SHORTEST_WAIT_MS: u64 = 1000;
const LONGEST_WAIT_MS: u64 = 3000;

fn main() -> ExitCode {
    icecade::main_with(design())
}

fn design() -> Design {
    let timed = |first, second| Page::new(first, second).digits("  {time:4}");
    let look = Look::new("reaction", "Reaction Timer")
        .rules(
            "Wait for the green lamp, then press select at once. Pressing too soon does not count.",
        )
        .controls(&[("select", "start, and stop the clock")])
        .pads()
        .values_of::<Value>()
        .readouts(&["Best: {best} ms"])
        .page(State::Idle, Page::new("Reaction Timer", "Press select"))
        .page(State::Waiting, Page::new("Wait for green", ""))
        .page(State::Timing, timed("Now!", ""))
        .page(
            State::Done,
            timed("Time: {time} ms", "Best: {best} ms").sends("{time} ms"),
        )
        .page(
            State::TooSoon,
            Page::new("Too soon!", "Press select").digits("  ----"),
        );
    Design::new(look, Reaction::default)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
enum Value {
    Best,
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState, Pages)]
enum State {
    Idle,
    /// The red lamp is lit, for a time that the player cannot know.
    Waiting,
    /// The green lamp is lit, and the stopwatch runs.
    Timing,
    Done,
    TooSoon,
}

#[derive(LogicBlock, Game, Default)]
struct Reaction {
    io: Ports,
    state: Reg<State>,
    wait_ms: Wheel<SHORTEST_WAIT_MS, LONGEST_WAIT_MS>,
    timer: Timer,
    stopwatch: DecimalCounter<4>,
    best: Reg<Bits<16>>,
    has_best: Reg<Bit>,
    pads: Pads,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Reaction {
    fn update(&mut self) {
        self.timer.run(self.io.tick.val(), self.wait_ms.value.val());
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Reaction {
    fn follow_the_rules(&mut self) {
        let pressed = self.io.pressed.val().select;
        match self.state.val() {
            State::Idle | State::Done | State::TooSoon => {
                // The wheel stops where the player's press finds it.
                self.wait_ms.spin();
                self.timer.restart();
                if pressed {
                    self.state.next = State::Waiting;
                }
            }
            State::Waiting if pressed => self.state.next = State::TooSoon,
            State::Waiting if self.timer.expired.val() => {
                self.stopwatch.clear();
                self.state.next = State::Timing;
            }
            State::Waiting => {}
            State::Timing if pressed => self.stop_the_watch(),
            State::Timing => self.stopwatch.count_up(),
        }
        if self.io.restart.val() {
            self.state.next = State::Idle;
        }
    }

    fn stop_the_watch(&mut self) {
        let time = self.stopwatch.count.val();
        if !self.has_best.val() || time < self.best.val() {
            self.best.next = time;
            self.has_best.next = true;
        }
        self.state.next = State::Done;
    }

    fn draw_the_panel(&mut self) {
        let state = self.state.val();
        let lamps = match state {
            State::Waiting => 0b0001,
            State::Timing => 0b0100,
            _ => 0,
        };
        self.io.lamps.next = lamps;
        self.io.cell.next = self.pads.draw(lamps, self.io.cell_address.val());
        self.io.note.next = if state == State::Timing {
            Note::A5
        } else {
            Note::Rest
        };

        self.io.page.next = state.into();
        self.io.value.next = match self.decoder.read(self.io.value_address.val()) {
            Value::Best if self.has_best.val() => self.best.val(),
            Value::Best => NO_RECORD,
            Value::Time => self.stopwatch.count.val(),
        };
    }
}

#[cfg(test)]
mod tests {
    use icecade::Button::{Reset, Select};
    use icecade::testing::{Player, netlist_tests};

    use super::design;

    const GREEN: [bool; 4] = [false, false, true, false];

    /// A press takes 2 ms to pass the debouncer, and those count too.
    fn react(player: &mut Player, after_ms: u64) {
        player.press(Select);
        player.wait_until(3000, |player| player.lamps() == GREEN);
        player.wait(after_ms);
        player.press(Select);
    }

    #[test]
    fn the_best_time_is_the_shortest_and_outlives_a_reset() {
        let mut player = Player::new(&design());
        react(&mut player, 250);
        assert_eq!(player.text(), ["Time: 252 ms", "Best: 252 ms"]);
        react(&mut player, 180);
        player.press(Reset);
        react(&mut player, 300);
        assert_eq!(player.text(), ["Time: 302 ms", "Best: 182 ms"]);
    }

    #[test]
    fn a_press_before_green_is_too_soon() {
        let mut player = Player::new(&design());
        player.press(Select);
        player.wait(500);
        player.press(Select);
        assert_eq!(player.text()[0], "Too soon!");
    }

    netlist_tests!(
        the_best_time_is_the_shortest_and_outlives_a_reset,
        a_press_before_green_is_too_soon
    );
}
