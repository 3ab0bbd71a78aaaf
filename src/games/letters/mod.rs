//! `letters`: find the missing letters, after a student project for the DE1-SoC.

pub(crate) mod answer;
pub(crate) mod chooser;
pub(crate) mod hex_display;
pub(crate) mod letter_loop;
mod look;
pub(crate) mod next_letter;
pub(crate) mod removed_letters;
pub(crate) mod scoreboard;

use icecade::prelude::*;

use State::*;
use answer::Answer;
use chooser::Chooser;
use hex_display::HexDisplay;
use letter_loop::LetterLoop;
use look::{Showing, Value};
use next_letter::next_letter;
use removed_letters::RemovedLetters;
use scoreboard::Scoreboard;

const SHORT_GAME_ROUNDS: u64 = 3;
const LONG_GAME_ROUNDS: u64 = 6;
const BEEP_MS: u64 = 150;
const LOOPING_CHARACTERS: &[u8; 8] = b"ABCDEF  ";
const CHOSEN_CHARACTERS: &[u8; 8] = b"ABCDEF__";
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
    state: Reg<State>,
    long_game: Reg<Bit>,
    /// The randomizer: it runs round the letters still there, one a tick, and the player's press reads it.
    last_offered: Reg<Bits<3>>,
    removed: RemovedLetters,
    chooser: Chooser,
    answer: Answer,
    letter_loop: LetterLoop,
    scoreboard: Scoreboard,
    display: HexDisplay,
    beeper: Beeper<BEEP_MS>,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Letters {
    fn update(&mut self) {
        self.wire_the_parts();
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Letters {
    fn wire_the_parts(&mut self) {
        let tick = self.io.tick.val();
        let switches = self.io.switches.val();
        let in_round = self.state.val() == Round;

        let offered = next_letter(self.removed.present.val(), self.last_offered.val());
        if tick {
            self.last_offered.next = offered;
        }
        self.removed.letter.next = offered;
        self.removed.place.next = self.answer.entered.val();

        self.chooser.tick.next = tick;
        self.chooser.restart.next = self.io.restart.val();
        self.chooser.switches.next = switches[0..3];
        self.chooser.pressed.next = self.io.pressed.val();

        self.answer.chosen.next = self.chooser.letter.val();
        self.answer.expected.next = self.removed.letter_at_place.val();
        self.answer.length.next = self.removed.count.val();

        self.letter_loop.tick.next = tick;
        self.letter_loop.running.next = in_round;
        self.letter_loop.present.next = self.removed.present.val();
        self.letter_loop.mixed.next = switches[MIXED_SWITCH];
        self.letter_loop.fast.next = switches[FAST_SWITCH];

        self.scoreboard.tick.next = tick;
        self.scoreboard.running.next = in_round;
        self.scoreboard.penalty.next = self.answer.penalty.val();
        self.scoreboard.long_game.next = self.long_game.val();
        self.scoreboard.won.next = self.state.val() == Won;

        self.beeper.tick.next = tick;
    }

    fn follow_the_rules(&mut self) {
        let select = self.io.pressed.val().select;
        let gives_up = select && self.io.switches.val()[ABANDON_SWITCH];
        if self.io.restart.val() || gives_up {
            self.abandon_the_game();
        } else if select {
            match self.state.val() {
                Ready | Won => self.begin_a_game(),
                Between => self.begin_a_round(),
                Round if self.chooser.is_letter.val() => self.enter_the_letter(),
                Round => {}
            }
        }
    }

    fn abandon_the_game(&mut self) {
        self.removed.clear.next = true;
        self.answer.clear.next = true;
        self.scoreboard.clear.next = true;
        self.state.next = Ready;
    }

    fn begin_a_game(&mut self) {
        self.scoreboard.clear.next = true;
        self.long_game.next = self.io.switches.val()[LONG_GAME_SWITCH];
        self.begin_a_round();
    }

    fn begin_a_round(&mut self) {
        self.removed.remove.next = true;
        self.beeper.play(Note::C5);
        self.state.next = Round;
    }

    fn enter_the_letter(&mut self) {
        let last_round: Bits<3> = if self.long_game.val() {
            LONG_GAME_ROUNDS
        } else {
            SHORT_GAME_ROUNDS
        };
        self.answer.enter.next = true;
        if !self.answer.right.val() {
            self.beeper.play(Note::B2);
        } else if !self.answer.complete.val() {
            self.beeper.play(Note::G5);
        } else if self.removed.count.val() != last_round {
            self.beeper.play(Note::C6);
            self.state.next = Between;
        } else {
            // The letters come back now, so that the randomizer has all six for the next game.
            self.removed.clear.next = true;
            self.beeper.play(Note::E6);
            self.state.next = Won;
        }
    }

    fn draw_the_panel(&mut self) {
        let in_round = self.state.val() == Round;
        let won = self.state.val() == Won;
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
        self.io.lamps.next = if won { 0b1111 } else { 0 };
        self.io.status.next = if penalty { 255 } else { 0 };
        self.io.first_four.next = !in_round;
        self.io.page.next = self.page().into();
        self.io.value.next = self.value();
    }

    fn page(&self) -> Showing {
        match self.state.val() {
            Ready if self.io.switches.val()[ABANDON_SWITCH] => Showing::Barred,
            Ready => Showing::Ready,
            Round if self.answer.penalty.val() => Showing::Penalty,
            Round => Showing::Round,
            Between => Showing::Between,
            Won => Showing::Won,
        }
    }

    fn value(&mut self) -> Bits<16> {
        let best_short = self.scoreboard.best_short.val();
        match self.decoder.read(self.io.value_address.val()) {
            Value::Best if best_short == NO_RECORD => self.scoreboard.best_long.val(),
            Value::Best | Value::Short => best_short,
            Value::Long => self.scoreboard.best_long.val(),
            Value::Clock => self.scoreboard.seconds.val(),
            Value::Looping => LOOPING_CHARACTERS[self.letter_loop.letter.val()],
            Value::Chosen => CHOSEN_CHARACTERS[self.chooser.letter.val()],
            Value::Round => self.removed.count.val().zero_extend(),
            Value::Entered => self.answer.entered.val().zero_extend(),
        }
    }
}
