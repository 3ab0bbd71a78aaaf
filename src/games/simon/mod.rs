//! `simon`: the pocket game, after Matt Sarnoff's TinySimon.

pub(crate) mod blink_code;
pub(crate) mod look;

use icecade::prelude::*;

use State::*;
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
pub(crate) struct Simon {
    io: Ports,
    state: Reg<State>,
    /// Counts the notes of a tune.
    beat: Reg<Bits<4>>,
    /// The pad that an echo sounds.
    echoed: Reg<Bits<4>>,
    /// The blinks are the high score's, and not the last game's.
    recalling: Reg<Bit>,
    /// `tinysimon` has no room for the usual one.
    #[default(Timer::unstarted())]
    timer: Timer,
    sequencer: Sequencer,
    pub(crate) score: Score<3>,
    blinks: BlinkCode,
    pads: Pads,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Simon {
    fn update(&mut self) {
        self.wire_the_parts();
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Simon {
    fn wire_the_parts(&mut self) {
        let tick = self.io.tick.val();
        self.timer.run(tick, self.duration_ms());
        self.score.tick.next = tick;
        self.sequencer.rounds_done.next = self.score.score.val();
        self.sequencer.answer.next = self.io.pressed.val().pads;
        self.blinks.seek.next = tick && self.state.val() == Dark;
        self.blinks.number.next = match self.recalling.val() {
            true => self.score.best.val(),
            false => self.score.score.val(),
        };
    }

    fn duration_ms(&self) -> Bits<16> {
        match self.state.val() {
            Opening | Show | Echo | LastEcho | Fanfare => NOTE_MS,
            Quiet => QUIET_MS,
            Gap => GAP_MS,
            Listen => PATIENCE_MS,
            // The patience counts from the press, so the echo has used some of it.
            ListenOn => PATIENCE_MS - NOTE_MS,
            Pause => PAUSE_MS,
            LowTone => LOW_TONE_MS,
            Dark | Blink => BLINK_MS,
            // It has no end, and any limit will do.
            Asleep => NOTE_MS,
        }
    }

    fn follow_the_rules(&mut self) {
        let state = self.state.val();
        let listening = matches!(state, Listen | Echo | ListenOn);
        if state == Asleep {
            self.wait_for_a_player();
        } else if listening && self.io.pressed.val().pads.any() {
            self.judge_the_press();
        } else if self.timer.expired.val() {
            self.finish_the_state();
            self.state.next = self.state_that_follows();
        }
        if self.io.restart.val() {
            self.score.clear();
            self.state.next = Asleep;
        }
    }

    fn wait_for_a_player(&mut self) {
        self.timer.restart();
        self.sequencer.shuffle();
        self.blinks.restart.next = true;
        self.beat.next = 0;
        self.recalling.next = false;

        let pressed = self.io.pressed.val();
        if pressed.left || pressed.down || pressed.right {
            self.score.clear();
            self.state.next = Opening;
        } else if pressed.up {
            self.recalling.next = true;
            self.state.next = Dark;
        }
    }

    fn judge_the_press(&mut self) {
        self.timer.restart();
        self.sequencer.advance();
        self.echoed.next = self.io.pressed.val().pads;
        if !self.sequencer.correct.val() {
            self.state.next = LowTone;
        } else if self.sequencer.at_last.val() {
            self.score.add_point();
            self.state.next = LastEcho;
        } else {
            self.state.next = Echo;
        }
    }

    /// What is done when a state's time is up.
    fn finish_the_state(&mut self) {
        let beat = self.beat.val();
        match self.state.val() {
            Opening if beat == OPENING_NOTES - 1 => self.beat.next = 0,
            Opening | Fanfare => self.beat.next = beat + 1,
            Quiet | Pause => self.sequencer.rewind(),
            Show => {
                self.sequencer.advance();
                self.sequencer.rewind.next = self.sequencer.at_last.val();
            }
            Blink => self.blinks.blinked.next = true,
            _ => {}
        }
    }

    /// Where the game goes when a state's time is up.
    fn state_that_follows(&self) -> State {
        let beat = self.beat.val();
        match self.state.val() {
            Asleep => Asleep,
            Opening if beat == OPENING_NOTES - 1 => Quiet,
            Opening => Opening,
            Quiet | Gap | Pause => Show,
            Show if self.sequencer.at_last.val() => Listen,
            Show => Gap,
            Listen | ListenOn => LowTone,
            Echo => ListenOn,
            LastEcho => Pause,
            LowTone if self.score.beaten.val() => Fanfare,
            Fanfare if beat != FANFARE_NOTES - 1 => Fanfare,
            LowTone | Fanfare | Blink => Dark,
            Dark if self.blinks.finished.val() => Asleep,
            Dark => Blink,
        }
    }

    fn draw_the_panel(&mut self) {
        let lamps = self.lamps();
        self.io.lamps.next = lamps;
        self.io.cell.next = self.pads.draw(lamps, self.io.cell_address.val());
        self.io.note.next = match self.state.val() {
            LowTone => Note::B2,
            Blink => Note::Rest,
            _ => self.pads.note.val(),
        };

        self.io.page.next = self.page().into();
        self.io.value.next = match self.decoder.read(self.io.value_address.val()) {
            Value::Best => self.score.record.val(),
            Value::Score => self.score.score.val(),
        };
    }

    fn lamps(&self) -> Bits<4> {
        let beat = self.beat.val();
        match self.state.val() {
            Opening => 1 << beat[0..2],
            Show => self.sequencer.lamp.val(),
            Echo | LastEcho => self.echoed.val(),
            // Blue and red in turn.
            Fanfare if beat[0] => 0b0001,
            Fanfare => 0b1000,
            Blink => self.blinks.lamp.val(),
            _ => 0,
        }
    }

    fn page(&self) -> Showing {
        match self.state.val() {
            Asleep => Showing::Title,
            Opening | Quiet | Show | Gap | LastEcho | Pause => Showing::Watch,
            Listen | Echo | ListenOn => Showing::Repeat,
            Dark | Blink if self.recalling.val() => Showing::HighScore,
            Dark | Blink if self.score.beaten.val() => Showing::NewRecord,
            LowTone | Dark | Blink => Showing::GameOver,
            Fanfare => Showing::NewRecord,
        }
    }
}
