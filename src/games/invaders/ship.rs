//! The player's ship.

use icecade::prelude::*;

const FIRST_COLUMN: u64 = 4;
const LAST_COLUMN: u64 = 7;
const FIRST_LIVES: u64 = 5;
/// It fires at most once in so many rounds.
const ROUNDS_PER_SHOT: u64 = 8;

/// Steers, fires and counts its lives.
#[derive(LogicBlock, Default)]
pub(crate) struct Ship {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    #[command]
    pub(crate) new_game: Signal<In, Bit>,
    /// Ends both waits, and forgets the presses so far.
    #[command]
    pub(crate) new_wave: Signal<In, Bit>,
    pub(crate) held: Signal<In, Buttons>,
    pub(crate) pressed: Signal<In, Buttons>,
    /// High with the tick that begins a round.
    #[command]
    pub(crate) round: Signal<In, Bit>,
    pub(crate) hit: Signal<In, Bit>,
    pub(crate) column: Reg<Bits<3>, Out>,
    pub(crate) lives: Reg<Bits<3>, Out>,
    /// It fires in the round that last began.
    pub(crate) fires: Reg<Bit, Out>,
    /// Presses since the last round, so that no tap falls between two.
    tapped_left: Reg<Bit>,
    tapped_right: Reg<Bit>,
    tapped_fire: Reg<Bit>,
    just_moved: Reg<Bit>,
    reloading: Reg<Bits<3>>,
}

#[kernel]
impl Logic for Ship {
    fn update(&mut self) {
        if self.round.val() || self.new_wave.val() {
            self.forget_the_last_round();
        } else if self.tick.val() {
            self.note_the_taps();
        }
        if self.round.val() {
            self.steer();
            self.fire();
        } else if self.new_wave.val() {
            self.reloading.next = 0;
        }

        if self.new_game.val() {
            self.column.next = FIRST_COLUMN;
            self.lives.next = FIRST_LIVES;
        } else if self.hit.val() && self.lives.val() != 0 {
            self.lives.next -= 1;
        }
    }
}

#[kernel]
impl Ship {
    fn forget_the_last_round(&mut self) {
        self.tapped_left.next = false;
        self.tapped_right.next = false;
        self.tapped_fire.next = false;
        self.just_moved.next = false;
    }

    fn note_the_taps(&mut self) {
        let pressed = self.pressed.val();
        self.tapped_left.next |= pressed.left;
        self.tapped_right.next |= pressed.right;
        self.tapped_fire.next |= pressed.select || pressed.up;
    }

    /// It moves in every other round at most.
    fn steer(&mut self) {
        let column = self.column.val();
        let right = (self.held.val().right || self.tapped_right.val()) && column != LAST_COLUMN;
        let left = (self.held.val().left || self.tapped_left.val()) && column != 0;
        if (right || left) && !self.just_moved.val() {
            self.column.next = if right { column + 1 } else { column - 1 };
            self.just_moved.next = true;
        }
    }

    fn fire(&mut self) {
        let held = self.held.val();
        self.fires.next = false;
        if self.reloading.val() != 0 {
            self.reloading.next -= 1;
        } else if held.select || held.up || self.tapped_fire.val() {
            self.fires.next = true;
            self.reloading.next = ROUNDS_PER_SHOT - 1;
        }
    }
}
