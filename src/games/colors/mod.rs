//! `colors`: repeat the colors, after an Intel Galileo project with an I2C LCD.

pub(crate) mod difficulty;
pub(crate) mod look;

use icecade::prelude::*;

use State::*;
use difficulty::Difficulty;
use look::{Showing, Value};

const GET_READY_MS: u64 = 1000;
const PATIENCE_MS: u64 = 5000;
const RELEASED_MS: u64 = 300;
const CHEER_MS: u64 = 700;
const REST_MS: u64 = 500;
/// One step of the lamp show that ends a game.
const BEAT_MS: u64 = 200;
const ENDING_MS: u64 = 4000;
const LAST_BEAT: u64 = ENDING_MS / BEAT_MS - 1;
const ROUNDS: u16 = 100;
const SCORE_IN_LAST_ROUND: u64 = decimal(ROUNDS - 1);

/// Repeat the Colors: a Simon with ten speeds and a hundred rounds.
pub fn design() -> Design {
    Design::new(look::look(), Colors::default)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    SetUp,
    GetReady,
    /// One colour of the sequence is shown.
    Lit,
    Dark,
    Listen,
    /// The round's last pad is still down.
    Holding,
    Released,
    /// All four lamps light.
    Cheer,
    Rest,
    Lost,
    NoInput,
    Won,
}

#[derive(LogicBlock, Game, Default)]
pub(crate) struct Colors {
    io: Ports,
    state: Reg<State>,
    /// Counts the steps of the lamp show that ends a game.
    beat: Reg<Bits<5>>,
    timer: Timer,
    difficulty: Difficulty,
    sequencer: Sequencer,
    pub(crate) score: Score<3>,
    pads: Pads,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Colors {
    fn update(&mut self) {
        self.wire_the_parts();
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Colors {
    fn wire_the_parts(&mut self) {
        self.timer.run(self.io.tick.val(), self.duration_ms());
        self.score.tick.next = self.io.tick.val();
        self.sequencer.answer.next = self.io.pressed.val().pads;
        self.sequencer.rounds_done.next = self.score.score.val();
    }

    fn duration_ms(&self) -> Bits<16> {
        match self.state.val() {
            GetReady => GET_READY_MS,
            Lit => self.difficulty.lit_ms.val(),
            Dark => self.difficulty.dark_ms.val(),
            Listen => PATIENCE_MS,
            Released => RELEASED_MS,
            Cheer => CHEER_MS,
            Rest => REST_MS,
            Lost | NoInput | Won => BEAT_MS,
            // Only the player ends these, and any limit will do.
            SetUp | Holding => BEAT_MS,
        }
    }

    fn follow_the_rules(&mut self) {
        match self.state.val() {
            SetUp => self.set_up(),
            Holding => self.wait_for_the_release(),
            Listen if self.io.pressed.val().pads.any() => self.judge_the_press(),
            // All the others wait for the timer.
            _ if !self.timer.expired.val() => {}
            GetReady | Rest => {
                self.sequencer.rewind();
                self.state.next = Lit;
            }
            Lit if self.sequencer.at_last.val() => {
                self.sequencer.rewind();
                self.state.next = Listen;
            }
            Lit => {
                self.sequencer.advance();
                self.state.next = Dark;
            }
            Dark => self.state.next = Lit,
            // Round 1 has one colour, so any press would have scored or lost.
            Listen if self.score.score.val() == 0 => self.state.next = NoInput,
            Listen => self.state.next = Lost,
            Released => self.state.next = Cheer,
            Cheer => self.state.next = Rest,
            Lost | NoInput | Won => {
                self.beat.next += 1;
                if self.beat.val() == LAST_BEAT {
                    self.go_back_to_set_up();
                }
            }
        }
        if self.io.restart.val() {
            self.go_back_to_set_up();
        }
    }

    fn go_back_to_set_up(&mut self) {
        self.difficulty.clear.next = true;
        self.state.next = SetUp;
    }

    fn set_up(&mut self) {
        self.timer.restart();
        self.sequencer.shuffle();
        self.score.clear();
        self.beat.next = 0;
        self.difficulty.raise.next = self.io.pressed.val().up;
        if self.io.pressed.val().select {
            self.state.next = GetReady;
        }
    }

    fn judge_the_press(&mut self) {
        self.timer.restart();
        if !self.sequencer.correct.val() {
            self.state.next = Lost;
        } else if self.sequencer.at_last.val() {
            let last_round = self.score.score.val() == SCORE_IN_LAST_ROUND;
            self.score.add_point();
            self.state.next = if last_round { Won } else { Holding };
        } else {
            self.sequencer.advance();
        }
    }

    fn wait_for_the_release(&mut self) {
        self.timer.restart();
        if self.io.held.val().pads & self.sequencer.lamp.val() == 0 {
            self.state.next = Released;
        }
    }

    fn draw_the_panel(&mut self) {
        let lamps = self.lamps();
        self.io.lamps.next = lamps;
        self.io.cell.next = self.pads.draw(lamps, self.io.cell_address.val());
        self.io.note.next = match self.state.val() {
            Won if lamps.any() => Note::C6,
            Lost | NoInput if lamps.any() => Note::B2,
            _ => self.pads.note.val(),
        };

        let setting_up = self.state.val() == SetUp;
        self.io.status.next = if setting_up { 255 } else { 0 };
        self.io.first_four.next = setting_up;
        self.io.page.next = self.page().into();
        self.io.value.next = match self.decoder.read(self.io.value_address.val()) {
            Value::Best => self.score.record.val(),
            Value::Score => self.score.score.val(),
            Value::Level => self.difficulty.level.val(),
        };
    }

    fn lamps(&self) -> Bits<4> {
        match self.state.val() {
            Lit => self.sequencer.lamp.val(),
            Listen | Holding => self.io.held.val().pads,
            Cheer => 0b1111,
            // From left to right, and then three blinks.
            Lost | NoInput | Won => match self.beat.val() {
                0 => 0b0001,
                1 => 0b0011,
                2 => 0b0111,
                3 | 5 | 7 | 9 => 0b1111,
                _ => 0,
            },
            _ => 0,
        }
    }

    fn page(&self) -> Showing {
        match self.state.val() {
            SetUp if self.difficulty.at_max.val() => Showing::SetUpMax,
            SetUp => Showing::SetUp,
            GetReady | Lit | Dark | Rest => Showing::Watch,
            Listen => Showing::Repeat,
            Holding | Released | Cheer => Showing::Correct,
            Lost => Showing::GameOver,
            NoInput => Showing::NoInput,
            Won => Showing::Won,
        }
    }
}
