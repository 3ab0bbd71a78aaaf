//! `restore`: Restore the Light, after an embedded-systems course assignment for the Arduino.

mod look;
pub(crate) mod order;
pub(crate) mod tempo;

use icecade::prelude::*;

use State::*;
use look::{Showing, Value};
use order::Order;
use tempo::{ANSWER_PARTS, Tempo};

const SECOND_MS: u64 = 1000;
const WAITING_SECONDS: u64 = 10;
const GAME_OVER_SECONDS: u64 = 10;
/// After a point the lamps stay lit for this long, and then dark for as long again.
const POINT_MS: u64 = 500;
const BEEP_MS: u64 = 120;
const SHORTEST_T1_MS: u64 = 1000;
const LONGEST_T1_MS: u64 = 3000;
/// T1 is drawn in steps of a power of two, so that turning the draw into milliseconds takes no cells.
const T1_STEP_MS: u64 = 8;

/// Restore the Light: light four lamps again, in the reverse of the order that they went out.
pub fn design() -> Design {
    Design::new(look::look(), Restore::default)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    /// For one tick, so that entering `Waiting` always sends the welcome.
    Start,
    Waiting,
    Asleep,
    Go,
    /// T1: all four lamps are lit.
    Lit,
    /// T2: they go out.
    GoingOut,
    /// T3.
    Answer,
    Point,
    Dark,
    Failed,
    GameOver,
}

#[derive(LogicBlock, Game, Default)]
struct Restore {
    io: Ports,
    state: Reg<State>,
    /// How often the timer has expired in a state that outlasts it.
    laps: Reg<Bits<4>>,
    /// Counts up as the lamps go out, and back down as they are restored.
    place: Reg<Bits<2>>,
    lamps: Reg<Bits<4>>,
    t1: Wheel<{ SHORTEST_T1_MS / T1_STEP_MS }, { LONGEST_T1_MS / T1_STEP_MS }>,
    timer: Timer,
    order: Order,
    tempo: Tempo,
    score: Score<3>,
    pads: Pads,
    beeper: Beeper<BEEP_MS>,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Restore {
    fn update(&mut self) {
        self.wire_the_parts();
        if self.io.tick.val() {
            self.follow_the_rules();
        }
        self.draw_the_panel();
    }
}

#[kernel]
impl Restore {
    fn wire_the_parts(&mut self) {
        let tick = self.io.tick.val();
        self.timer.run(tick, self.lap_ms());
        self.t1.spin.next = tick && self.state.val() != Lit;
        self.order.tick.next = tick;
        self.order.place.next = self.place.val();
        self.tempo.tick.next = tick;
        self.tempo.level.next = self.io.knob.val();
        self.score.tick.next = tick;
        self.beeper.tick.next = tick;
    }

    fn lap_ms(&self) -> Bits<16> {
        match self.state.val() {
            Lit => self.t1.value.val() * T1_STEP_MS,
            GoingOut => self.tempo.interval_ms.val().zero_extend(),
            Answer => self.tempo.answer_part_ms.val().zero_extend(),
            Point | Dark => POINT_MS,
            _ => SECOND_MS,
        }
    }

    /// Whether this tick ends the state's lap number `laps`.
    fn has_lasted(&self, laps: u64) -> bool {
        self.timer.expired.val() && self.laps.val() == laps - 1
    }

    fn follow_the_rules(&mut self) {
        let pressed = self.io.pressed.val();
        let expired = self.timer.expired.val();
        if expired {
            self.laps.next += 1;
        }
        match self.state.val() {
            Start => {
                self.timer.restart();
                self.score.clear();
                self.laps.next = 0;
                self.state.next = Waiting;
            }
            Waiting => self.wait_for_a_player(),
            Asleep if pressed.pads.any() || pressed.select => self.state.next = Start,
            Go | Dark if expired => self.light_all_lamps(),
            Lit | GoingOut if expired => self.put_out_a_lamp(),
            Answer => self.judge_the_answer(),
            Point if expired => self.state.next = Dark,
            Failed if expired => {
                self.laps.next = 0;
                self.state.next = GameOver;
            }
            GameOver if self.has_lasted(GAME_OVER_SECONDS) => self.state.next = Start,
            // The state goes on.
            _ => {}
        }
        if self.io.restart.val() {
            self.state.next = Start;
        }
    }

    fn wait_for_a_player(&mut self) {
        self.tempo.start.next = true;
        if self.io.pressed.val().left {
            self.timer.restart();
            self.state.next = Go;
        } else if self.has_lasted(WAITING_SECONDS) {
            self.state.next = Asleep;
        }
    }

    fn light_all_lamps(&mut self) {
        self.order.draw.next = true;
        self.lamps.next = 0b1111;
        self.place.next = 0;
        self.state.next = Lit;
    }

    fn put_out_a_lamp(&mut self) {
        self.lamps.next &= !self.order.lamp.val();
        self.laps.next = 0;
        self.beeper.play(Note::E4);
        if self.place.val() == 3 {
            self.state.next = Answer;
        } else {
            self.place.next += 1;
            self.state.next = GoingOut;
        }
    }

    fn judge_the_answer(&mut self) {
        let pads = self.io.pressed.val().pads;
        let one_part_is_all = self.tempo.answer_at_floor.val();
        if self.has_lasted(ANSWER_PARTS) || (one_part_is_all && self.timer.expired.val()) {
            self.state.next = Failed;
        } else if pads == self.order.lamp.val() {
            self.restore_a_lamp();
        } else if pads.any() {
            self.timer.restart();
            self.state.next = Failed;
        }
    }

    fn restore_a_lamp(&mut self) {
        self.lamps.next |= self.order.lamp.val();
        self.place.next -= 1;
        self.beeper.play(Note::E5);
        if self.place.val() == 0 {
            self.timer.restart();
            self.score.add_point();
            self.tempo.quicken.next = true;
            self.beeper.play(Note::B5);
            self.state.next = Point;
        }
    }

    fn draw_the_panel(&mut self) {
        let state = self.state.val();
        let in_round = matches!(state, Lit | GoingOut | Answer | Point);
        let lamps = if in_round { self.lamps.val() } else { 0 };
        self.io.lamps.next = lamps;
        self.io.cell.next = self.pads.draw(lamps, self.io.cell_address.val());
        self.io.note.next = match state {
            Failed => Note::B2,
            _ if in_round => self.beeper.note.val(),
            _ => Note::Rest,
        };
        self.io.status.next = match state {
            Waiting => self.fade(),
            Failed => 255,
            _ => 0,
        };

        self.io.asleep.next = state == Asleep;
        self.io.first_four.next = state == Waiting;
        self.io.page.next = self.page().into();
        self.io.value.next = match self.decoder.read(self.io.value_address.val()) {
            Value::Best => self.score.record.val(),
            Value::Score => self.score.score.val(),
            Value::Level => self.io.knob.val().zero_extend(),
            Value::Wait => (GAME_OVER_SECONDS - 1 - self.laps.val()).zero_extend(),
        };
    }

    /// Up in one second and down in the next, a step every 4 ms.
    fn fade(&self) -> Bits<8> {
        let rising = self.timer.count.val()[2..10];
        if self.laps.val()[0] { !rising } else { rising }
    }

    fn page(&self) -> Showing {
        match self.state.val() {
            Start | Asleep => Showing::Nothing,
            Waiting => Showing::Welcome,
            Go => Showing::Go,
            Lit | GoingOut => Showing::Watch,
            Answer => Showing::Answer,
            Point | Dark => Showing::NewPoint,
            Failed => Showing::Failed,
            GameOver => Showing::GameOver,
        }
    }
}
