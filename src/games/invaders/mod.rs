//! `invaders`: Space Invaders on 8×8, after Morbotu's game for the micro:bit.

pub(crate) mod banner;
pub(crate) mod field;
pub(crate) mod look;
pub(crate) mod pace;
pub(crate) mod scanner;
pub(crate) mod ship;

use icecade::prelude::*;

use State::*;
use banner::Banner;
use field::{Field, Pass};
use look::{Showing, Value};
use pace::Pace;
use ship::Ship;

const BANNER_MS: u64 = 1000;
const MOURNING_MS: u64 = 2000;
/// The low tone sounds for this much of the mourning.
const LOW_TONE_MS: u64 = 1024;
/// After that, four captions take turns, for 1,024 ms each.
const CAPTIONS_MS: u64 = 4096;
const BEEP_MS: u64 = 90;
const FIRE_NOTE: Note = Note::E6;
const ENEMY_HIT_NOTE: Note = Note::A4;
const SHIP_HIT_NOTE: Note = Note::E3;
const PRACTICE_SWITCH: usize = 0;

/// Space Invaders, on the 8×8 grid.
pub fn design() -> Design {
    Design::new(look::look(), Invaders::default)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Title,
    Banner,
    /// Between two rounds.
    Waiting,
    /// In a round's scans of the field.
    Scanning,
    /// The round's last cycle, which decides how the game goes on.
    Judging,
    /// Game over, and deaf to the buttons.
    Mourning,
    Over,
}

/// A round begins with a tick, and goes on while the game is busy: up to four scans of the field, of 65
/// cycles each, and one cycle of judging.
#[derive(LogicBlock, Game, Default)]
pub(crate) struct Invaders {
    io: Ports,
    state: Reg<State>,
    pass: Reg<Pass>,
    practice: Reg<Bit>,
    /// The field still holds the last game's shots.
    stale: Reg<Bit>,
    /// What the round's scans have found.
    landed: Reg<Bit>,
    enemies_left: Reg<Bit>,
    timer: Timer,
    pub(crate) pace: Pace,
    ship: Ship,
    field: Field,
    banner: Banner,
    pub(crate) score: Score<4>,
    beeper: Beeper<BEEP_MS>,
    decoder: Decoder<Value>,
}

#[kernel]
impl Logic for Invaders {
    fn update(&mut self) {
        self.wire_the_parts();
        self.follow_the_rules();
        self.draw_the_panel();
    }
}

#[kernel]
impl Invaders {
    fn wire_the_parts(&mut self) {
        let tick = self.io.tick.val();
        let limit_ms = match self.state.val() {
            Banner => BANNER_MS,
            Mourning => MOURNING_MS,
            Over => CAPTIONS_MS,
            _ => self.pace.round_ms.val(),
        };
        self.timer.run(tick, limit_ms);

        self.ship.tick.next = tick;
        self.ship.held.next = self.io.held.val();
        self.ship.pressed.next = self.io.pressed.val();
        self.ship.hit.next = self.field.ship_hit.val();

        self.field.tick.next = tick;
        self.field.pass.next = self.pass.val();
        self.field.pattern.next = self.pace.pattern.val();
        self.field.wipe.next = self.stale.val();
        self.field.marching.next = self.pace.marching.val();
        self.field.heading.next = self.pace.heading.val();
        self.field.ship_column.next = self.ship.column.val();
        self.field.ship_fires.next = self.ship.fires.val();
        self.field.hold_fire.next = self.practice.val();

        self.score.tick.next = tick;
        self.score.point.next = self.field.enemy_hit.val();
        self.score.practice.next = self.practice.val();

        self.beeper.tick.next = tick;
    }

    fn follow_the_rules(&mut self) {
        let tick = self.io.tick.val();
        let expired = self.timer.expired.val();
        let select = self.io.pressed.val().select;
        match self.state.val() {
            Title | Over if tick && select => self.begin_a_game(),
            Title if tick => self.clear_the_game(),
            Banner if tick => self.announce_the_wave(),
            Waiting if expired => self.begin_a_round(self.first_pass()),
            Scanning => self.scan(),
            Judging => self.judge_the_round(),
            Mourning if expired => self.state.next = Over,
            // The state goes on.
            _ => {}
        }

        // A scan always runs to its end, so that the scanner is ready for the next.
        let busy = matches!(self.state.val(), Scanning | Judging);
        self.io.busy.next = busy;
        if tick && self.io.restart.val() && !busy {
            self.pass.next = Pass::Rest;
            self.state.next = Title;
        }
    }

    fn clear_the_game(&mut self) {
        self.pace.new_game.next = true;
        self.ship.new_game.next = true;
        self.score.clear();
    }

    fn begin_a_game(&mut self) {
        self.clear_the_game();
        self.timer.restart();
        self.stale.next = true;
        self.practice.next = self.io.switches.val()[PRACTICE_SWITCH];
        self.state.next = Banner;
    }

    fn announce_the_wave(&mut self) {
        self.ship.new_wave.next = true;
        self.pace.first_round.next = true;
        if self.timer.expired.val() {
            self.begin_a_round(Pass::Deploy);
        }
    }

    fn begin_a_round(&mut self, pass: Pass) {
        self.ship.round.next = true;
        self.pass.next = pass;
        self.state.next = Scanning;
    }

    /// A round is `Rise` and `Fall` if it is even, then `March` if one is due, and always `Resolve`.
    fn first_pass(&self) -> Pass {
        if self.pace.even_round.val() {
            Pass::Rise
        } else if self.pace.marching.val() {
            Pass::March
        } else {
            Pass::Resolve
        }
    }

    fn scan(&mut self) {
        let landed = self.landed.val() || self.field.enemy_lands.val();
        self.landed.next = landed;
        self.enemies_left.next |= self.field.enemy_survives.val();
        if self.field.ship_hit.val() {
            self.beeper.play(SHIP_HIT_NOTE);
        } else if self.field.enemy_hit.val() && self.beeper.note.val() != SHIP_HIT_NOTE {
            self.beeper.play(ENEMY_HIT_NOTE);
        }

        if self.field.done.val() {
            let next_pass = match self.pass.val() {
                Pass::Rise => Pass::Fall,
                Pass::Fall if self.pace.marching.val() => Pass::March,
                Pass::March if landed => Pass::Rest,
                Pass::Deploy | Pass::Fall | Pass::March => Pass::Resolve,
                Pass::Resolve | Pass::Rest => Pass::Rest,
            };
            self.pass.next = next_pass;
            self.stale.next = false;
            if next_pass == Pass::Rest {
                self.state.next = Judging;
            }
        }
    }

    fn judge_the_round(&mut self) {
        self.pace.next_round.next = true;
        self.landed.next = false;
        self.enemies_left.next = false;
        if self.ship.fires.val() && self.beeper.note.val() == Note::Rest {
            self.beeper.play(FIRE_NOTE);
        }
        if self.landed.val() || self.ship.lives.val() == 0 {
            self.state.next = Mourning;
        } else if self.enemies_left.val() {
            self.state.next = Waiting;
        } else {
            self.pace.next_wave.next = true;
            self.state.next = Banner;
        }
    }

    fn draw_the_panel(&mut self) {
        let state = self.state.val();
        self.field.cell_address.next = self.io.cell_address.val();
        self.banner.cell_address.next = self.io.cell_address.val();
        self.banner.title.next = state == Title;
        self.banner.wave.next = self.pace.wave.val();
        self.io.cell.next = match state {
            Title | Banner => self.banner.colour.val(),
            _ => self.field.colour.val(),
        };

        let mourning = state == Mourning;
        let beep = self.beeper.note.val();
        let low_tone = mourning && self.timer.count.val()[0..11] < LOW_TONE_MS;
        let hurt = mourning || beep == SHIP_HIT_NOTE;
        self.io.note.next = if low_tone { Note::B2 } else { beep };
        self.io.status.next = if hurt { 255 } else { 0 };
        self.io.lamps.next = match state {
            Title | Mourning | Over => 0,
            _ => self.ships_in_reserve(),
        };

        self.io.page.next = self.page().into();
        self.io.value.next = match self.decoder.read(self.io.value_address.val()) {
            Value::Best => self.score.record.val(),
            Value::Score => self.score.score.val(),
            Value::Wave => self.pace.wave.val(),
            Value::Lives => self.ship.lives.val().zero_extend(),
        };
    }

    /// One lamp for each life but the present one.
    fn ships_in_reserve(&self) -> Bits<4> {
        match self.ship.lives.val() {
            0 | 1 => 0b0000,
            2 => 0b0001,
            3 => 0b0011,
            4 => 0b0111,
            _ => 0b1111,
        }
    }

    fn page(&self) -> Showing {
        let practice = self.practice.val();
        match self.state.val() {
            Title => Showing::Title,
            Banner if practice => Showing::PracticeBanner,
            Banner => Showing::Banner,
            Waiting | Scanning | Judging if practice => Showing::PracticeField,
            Waiting | Scanning | Judging => Showing::Field,
            Mourning => Showing::GameOver,
            Over => match self.timer.count.val()[10..12] {
                1 => Showing::StillOver,
                2 if practice => Showing::WasPractice,
                3 if practice => Showing::NoRecord,
                3 => Showing::StillOver,
                _ => Showing::Again,
            },
        }
    }
}
