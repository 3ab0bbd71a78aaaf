//! `simon`: the pocket game, after Matt Sarnoff's TinySimon.

pub(crate) mod blink_code;
mod look;

use icecade::prelude::*;

use blink_code::BlinkCode;
use look::{Showing, Value};

const NOTE_MS: u64 = 140;
const GAP_MS: u64 = 160;
/// After the opening tune.
const QUIET_MS: u64 = 400;
const PATIENCE_MS: u64 = 5000;
/// Between two rounds.
const PAUSE_MS: u64 = 500;
const LOW_TONE_MS: u64 = 1500;
const BLINK_MS: u64 = 400;
const OPENING_NOTES: u64 = 8;
const FANFARE_NOTES: u64 = 16;

/// Simon: the pocket game, which fits the smallest iCE40.
pub fn design() -> Design {
    Design::new(look::look(), Simon::default)
}

/// Every game begins with `score` rounds done, which is also the high score.
#[cfg(test)]
pub(crate) fn design_from_score(score: u16) -> Design {
    Design::new(look::look(), move || Simon {
        score: Score::starting_at(score),
        ..Simon::default()
    })
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Asleep,
    /// The opening tune.
    Opening,
    Quiet,
    /// One colour of the sequence is played.
    Show,
    Gap,
    /// Waiting for the round's first press.
    Listen,
    /// A correct press sounds. The next may cut it short.
    Echo,
    /// Waiting for a later press.
    ListenOn,
    /// The round's last press sounds.
    LastEcho,
    Pause,
    LowTone,
    Fanfare,
    /// Before each blink of a score, and after the last.
    Dark,
    Blink,
}

#[derive(LogicBlock, Game, SmartDefault)]
struct Simon {
    io: Ports,
    clock: Signal<Local, Clock>,
    state: DFF<State>,
    /// Counts the notes of a tune.
    beat: DFF<Bits<4>>,
    /// The pad that an echo sounds.
    echoed: DFF<Bits<4>>,
    /// The blinks are the high score's, and not the last game's.
    recalling: DFF<Bit>,
    /// `tinysimon` has no room for the usual one.
    #[default(Timer::unstarted())]
    timer: Timer,
    sequencer: Sequencer,
    score: Score<3>,
    blinks: BlinkCode,
    pads: Pads,
    decoder: Decoder<Value>,
}

impl Logic for Simon {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, state, beat, echoed, recalling);
        clock!(self, clock, timer, sequencer, score, blinks);
        self.wire_the_parts();
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Simon {
    /// Gives each part its inputs. The commands are off until a rule gives one.
    fn wire_the_parts(&mut self) {
        let tick = self.io.tick.val();
        self.timer.tick.next = tick;
        self.timer.limit.next = self.duration_ms();
        self.timer.restart.next = false;

        self.score.tick.next = tick;
        self.score.practice.next = false;
        self.score.clear.next = false;
        self.score.point.next = false;

        self.sequencer.rounds_done.next = self.score.score.val();
        self.sequencer.answer.next = self.io.pressed.val().pads;
        self.sequencer.shuffle.next = false;
        self.sequencer.rewind.next = false;
        self.sequencer.advance.next = false;

        self.blinks.number.next = if self.recalling.q.val() {
            self.score.best.val()
        } else {
            self.score.score.val()
        };
        self.blinks.seek.next = tick && self.state.q.val() == State::Dark;
        self.blinks.restart.next = false;
        self.blinks.blinked.next = false;
    }

    fn duration_ms(&self) -> Bits<16> {
        match self.state.q.val() {
            State::Opening | State::Show | State::Echo | State::LastEcho | State::Fanfare => {
                NOTE_MS.into()
            }
            State::Quiet => QUIET_MS.into(),
            State::Gap => GAP_MS.into(),
            State::Listen => PATIENCE_MS.into(),
            // The patience counts from the press, so the echo has used some of it.
            State::ListenOn => (PATIENCE_MS - NOTE_MS).into(),
            State::Pause => PAUSE_MS.into(),
            State::LowTone => LOW_TONE_MS.into(),
            State::Dark | State::Blink => BLINK_MS.into(),
            // It has no end, and any limit will do.
            State::Asleep => NOTE_MS.into(),
        }
    }

    fn follow_the_rules(&mut self) {
        let state = self.state.q.val();
        let listening = matches!(state, State::Listen | State::Echo | State::ListenOn);
        if state == State::Asleep {
            self.wait_for_a_player();
        } else if listening && self.io.pressed.val().pads.any() {
            self.judge_the_press();
        } else if self.timer.expired.val() {
            self.finish_the_state();
            self.state.d.next = self.state_that_follows();
        }
        if self.io.restart.val() {
            self.score.clear.next = true;
            self.state.d.next = State::Asleep;
        }
    }

    fn wait_for_a_player(&mut self) {
        self.timer.restart.next = true;
        self.sequencer.shuffle.next = true;
        self.blinks.restart.next = true;
        self.beat.d.next = 0.into();
        self.recalling.d.next = false;

        let pressed = self.io.pressed.val();
        if pressed.left || pressed.down || pressed.right {
            self.score.clear.next = true;
            self.state.d.next = State::Opening;
        } else if pressed.up {
            self.recalling.d.next = true;
            self.state.d.next = State::Dark;
        }
    }

    fn judge_the_press(&mut self) {
        self.timer.restart.next = true;
        self.sequencer.advance.next = true;
        self.echoed.d.next = self.io.pressed.val().pads;
        if !self.sequencer.correct.val() {
            self.state.d.next = State::LowTone;
        } else if self.sequencer.at_last.val() {
            self.score.point.next = true;
            self.state.d.next = State::LastEcho;
        } else {
            self.state.d.next = State::Echo;
        }
    }

    /// What is done when a state's time is up.
    fn finish_the_state(&mut self) {
        let beat = self.beat.q.val();
        match self.state.q.val() {
            State::Opening if beat == OPENING_NOTES - 1 => self.beat.d.next = 0.into(),
            State::Opening | State::Fanfare => self.beat.d.next = beat + 1,
            State::Quiet | State::Pause => self.sequencer.rewind.next = true,
            State::Show => {
                self.sequencer.advance.next = true;
                self.sequencer.rewind.next = self.sequencer.at_last.val();
            }
            State::Blink => self.blinks.blinked.next = true,
            State::Asleep
            | State::Gap
            | State::Listen
            | State::Echo
            | State::ListenOn
            | State::LastEcho
            | State::LowTone
            | State::Dark => {}
        }
    }

    /// Where the game goes when a state's time is up.
    fn state_that_follows(&self) -> State {
        let beat = self.beat.q.val();
        match self.state.q.val() {
            State::Asleep => State::Asleep,
            State::Opening if beat == OPENING_NOTES - 1 => State::Quiet,
            State::Opening => State::Opening,
            State::Quiet | State::Gap | State::Pause => State::Show,
            State::Show if self.sequencer.at_last.val() => State::Listen,
            State::Show => State::Gap,
            State::Listen | State::ListenOn => State::LowTone,
            State::Echo => State::ListenOn,
            State::LastEcho => State::Pause,
            State::LowTone if self.score.beaten.val() => State::Fanfare,
            State::Fanfare if beat != FANFARE_NOTES - 1 => State::Fanfare,
            State::LowTone | State::Fanfare | State::Blink => State::Dark,
            State::Dark if self.blinks.finished.val() => State::Asleep,
            State::Dark => State::Blink,
        }
    }

    fn draw_the_panel(&mut self) {
        let lamps = self.lamps();
        self.io.lamps.next = lamps;
        self.pads.lamps.next = lamps;
        self.pads.cell_address.next = self.io.cell_address.val();
        self.io.cell.next = self.pads.colour.val();
        self.io.note.next = match self.state.q.val() {
            State::LowTone => Note::B2,
            State::Blink => Note::Rest,
            _ => self.pads.note.val(),
        };

        self.io.page.next = self.page().into();
        self.decoder.address.next = self.io.value_address.val();
        self.io.value.next = match self.decoder.value.val() {
            Value::Best => self.score.record.val(),
            Value::Score => self.score.score.val(),
        };
    }

    fn lamps(&self) -> Bits<4> {
        let beat = self.beat.q.val();
        match self.state.q.val() {
            State::Opening => bits::<4>(1) << beat.get_bits::<2>(0),
            State::Show => self.sequencer.lamp.val(),
            State::Echo | State::LastEcho => self.echoed.q.val(),
            // Blue and red in turn.
            State::Fanfare if beat.get_bit(0) => 0b0001.into(),
            State::Fanfare => 0b1000.into(),
            State::Blink => self.blinks.lamp.val(),
            _ => 0.into(),
        }
    }

    fn page(&self) -> Showing {
        match self.state.q.val() {
            State::Asleep => Showing::Title,
            State::Opening
            | State::Quiet
            | State::Show
            | State::Gap
            | State::LastEcho
            | State::Pause => Showing::Watch,
            State::Listen | State::Echo | State::ListenOn => Showing::Repeat,
            State::Dark | State::Blink if self.recalling.q.val() => Showing::HighScore,
            State::Dark | State::Blink if self.score.beaten.val() => Showing::NewRecord,
            State::LowTone | State::Dark | State::Blink => Showing::GameOver,
            State::Fanfare => Showing::NewRecord,
        }
    }
}
