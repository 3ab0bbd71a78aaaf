//! `letters`: find the missing letters, after a student project for the DE1-SoC.

pub(crate) mod answer;
pub(crate) mod chooser;
pub(crate) mod hex_display;
pub(crate) mod letter_loop;
mod look;
pub(crate) mod next_letter;
pub(crate) mod randomizer;
pub(crate) mod removed_letters;
pub(crate) mod scoreboard;

use icecade::prelude::*;

use answer::Answer;
use chooser::Chooser;
use hex_display::HexDisplay;
use letter_loop::LetterLoop;
use look::{Showing, Value};
use randomizer::Randomizer;
use removed_letters::RemovedLetters;
use scoreboard::Scoreboard;

const SHORT_GAME_ROUNDS: u64 = 3;
const LONG_GAME_ROUNDS: u64 = 6;
const BEEP_MS: u64 = 150;
const LONG_GAME_SWITCH: usize = 6;
const MIXED_SWITCH: usize = 7;
const FAST_SWITCH: usize = 8;
const ABANDON_SWITCH: usize = 9;

/// Missing Letters: name the letters that have dropped out of a loop.
pub fn design() -> Design {
    Design::new(look::look(), Letters::default)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Ready,
    Round,
    Between,
    Won,
}

#[derive(LogicBlock, Game, Default)]
struct Letters {
    io: Ports,
    clock: Signal<Local, Clock>,
    state: DFF<State>,
    long_game: DFF<Bit>,
    randomizer: Randomizer,
    removed: RemovedLetters,
    chooser: Chooser,
    answer: Answer,
    letter_loop: LetterLoop,
    scoreboard: Scoreboard,
    display: HexDisplay,
    beeper: Beeper<BEEP_MS>,
    decoder: Decoder<Value>,
}

impl Logic for Letters {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, state, long_game);
        clock!(self, clock, randomizer, removed, chooser, answer);
        clock!(self, clock, letter_loop, scoreboard, beeper);
        self.wire_the_parts();
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Letters {
    /// Gives each part its inputs. The commands are off until a rule gives one.
    fn wire_the_parts(&mut self) {
        let tick = self.io.tick.val();
        let switches = self.io.switches.val();
        let in_round = self.state.q.val() == State::Round;

        self.randomizer.tick.next = tick;
        self.randomizer.present.next = self.removed.present.val();

        self.removed.letter.next = self.randomizer.letter.val();
        self.removed.place.next = self.answer.entered.val();
        self.removed.clear.next = false;
        self.removed.remove.next = false;

        self.chooser.tick.next = tick;
        self.chooser.restart.next = self.io.restart.val();
        self.chooser.switches.next = switches.get_bits::<3>(0);
        self.chooser.up.next = self.io.pressed.val().up;
        self.chooser.down.next = self.io.pressed.val().down;

        self.answer.chosen.next = self.chooser.letter.val();
        self.answer.expected.next = self.removed.letter_at_place.val();
        self.answer.length.next = self.removed.count.val();
        self.answer.clear.next = false;
        self.answer.enter.next = false;

        self.letter_loop.tick.next = tick;
        self.letter_loop.running.next = in_round;
        self.letter_loop.present.next = self.removed.present.val();
        self.letter_loop.mixed.next = switches.get_bit(MIXED_SWITCH);
        self.letter_loop.fast.next = switches.get_bit(FAST_SWITCH);

        self.scoreboard.tick.next = tick;
        self.scoreboard.running.next = in_round;
        self.scoreboard.penalty.next = self.answer.penalty.val();
        self.scoreboard.long_game.next = self.long_game.q.val();
        self.scoreboard.won.next = self.state.q.val() == State::Won;
        self.scoreboard.clear.next = false;

        self.beeper.tick.next = tick;
        self.beeper.play.next = Note::Rest;
    }

    fn follow_the_rules(&mut self) {
        let select = self.io.pressed.val().select;
        let gives_up = select && self.io.switches.val().get_bit(ABANDON_SWITCH);
        if self.io.restart.val() || gives_up {
            self.abandon_the_game();
        } else if select {
            match self.state.q.val() {
                State::Ready | State::Won => self.begin_a_game(),
                State::Between => self.begin_a_round(),
                State::Round if self.chooser.is_letter.val() => self.enter_the_letter(),
                State::Round => {}
            }
        }
    }

    fn abandon_the_game(&mut self) {
        self.removed.clear.next = true;
        self.answer.clear.next = true;
        self.scoreboard.clear.next = true;
        self.state.d.next = State::Ready;
    }

    fn begin_a_game(&mut self) {
        self.scoreboard.clear.next = true;
        self.long_game.d.next = self.io.switches.val().get_bit(LONG_GAME_SWITCH);
        self.begin_a_round();
    }

    fn begin_a_round(&mut self) {
        self.removed.remove.next = true;
        self.beeper.play.next = Note::C5;
        self.state.d.next = State::Round;
    }

    fn enter_the_letter(&mut self) {
        let last_round: Bits<3> = if self.long_game.q.val() {
            LONG_GAME_ROUNDS.into()
        } else {
            SHORT_GAME_ROUNDS.into()
        };
        self.answer.enter.next = true;
        if !self.answer.right.val() {
            self.beeper.play.next = Note::B2;
        } else if !self.answer.complete.val() {
            self.beeper.play.next = Note::G5;
        } else if self.removed.count.val() != last_round {
            self.beeper.play.next = Note::C6;
            self.state.d.next = State::Between;
        } else {
            // The letters come back now, so that the randomizer has all six for the next game.
            self.removed.clear.next = true;
            self.beeper.play.next = Note::E6;
            self.state.d.next = State::Won;
        }
    }

    fn draw_the_panel(&mut self) {
        let in_round = self.state.q.val() == State::Round;
        let won = self.state.q.val() == State::Won;
        let penalty = self.answer.penalty.val();

        self.display.in_round.next = in_round;
        self.display.won.next = won;
        self.display.penalty.next = penalty;
        self.display.looping.next = self.letter_loop.letter.val();
        self.display.chosen.next = self.chooser.letter.val();
        self.display.length.next = self.removed.count.val();
        self.display.entered.next = self.answer.entered.val();
        self.display.cell_address.next = self.io.cell_address.val();
        self.io.cell.next = self.display.colour.val();

        self.io.note.next = self.beeper.note.val();
        self.io.lamps.next = if won { 0b1111.into() } else { 0.into() };
        self.io.status.next = if penalty { 255.into() } else { 0.into() };
        self.io.first_four.next = !in_round;
        self.io.page.next = self.page().into();
        self.decoder.address.next = self.io.value_address.val();
        self.io.value.next = self.value();
    }

    fn page(&self) -> Showing {
        match self.state.q.val() {
            State::Ready if self.io.switches.val().get_bit(ABANDON_SWITCH) => Showing::Barred,
            State::Ready => Showing::Ready,
            State::Round if self.answer.penalty.val() => Showing::Penalty,
            State::Round => Showing::Round,
            State::Between => Showing::Between,
            State::Won => Showing::Won,
        }
    }

    fn value(&self) -> Bits<16> {
        let best_short = self.scoreboard.best_short.val();
        match self.decoder.value.val() {
            Value::Best if best_short == NO_RECORD => self.scoreboard.best_long.val(),
            Value::Best | Value::Short => best_short,
            Value::Long => self.scoreboard.best_long.val(),
            Value::Clock => self.scoreboard.seconds.val(),
            Value::Looping => self.display.looping_ascii.val(),
            Value::Chosen => self.display.chosen_ascii.val(),
            Value::Round => bit_cast::<16, 3>(self.removed.count.val()),
            Value::Entered => bit_cast::<16, 3>(self.answer.entered.val()),
        }
    }
}
