//! Turns what a player does into the controls of the panel, as the game's look asks.

use std::ops::RangeInclusive;

use super::about::About;
use super::control_queue::ControlQueue;
use super::steering::Steering;
use crate::panel::control::{Button, Control, SWITCH_COUNT};

const KNOB_LEVELS: RangeInclusive<u8> = 1..=4;

#[derive(Default)]
pub(super) struct Hands {
    pub(super) queue: ControlQueue,
    steering: Steering,
    /// A bit for each switch that a typed letter has set, and no hand since.
    spelled: u16,
    /// The game that the letter was meant for.
    spelled_for: String,
}

impl Hands {
    pub(super) fn hold(&mut self, button: Button, game: &About, now_ms: u64) {
        if game.taps_step && Steering::takes(button) {
            return self.steering.press(button, now_ms);
        }
        if button == Button::Reset && !self.queue.wanted().is_down(button) {
            self.unspell();
        }
        self.set(button, true);
    }

    /// Makes a hold of what might have been a tap.
    pub(super) fn keep_holding(&mut self, button: Button) {
        if !self.steering.keep_holding(button) {
            self.set(button, true);
        }
    }

    pub(super) fn release(&mut self, button: Button) {
        if !self.steering.release(button) {
            self.set(button, false);
        }
    }

    /// Leaves nothing of this game's for the next.
    pub(super) fn let_go(&mut self) {
        self.steering = Steering::default();
        Button::ALL
            .into_iter()
            .for_each(|button| self.release(button));
        self.unspell();
    }

    pub(super) fn flip(&mut self, index: usize) {
        self.spelled &= !(1 << index);
        self.queue.flip(index);
    }

    pub(super) fn set_knob(&mut self, level: u8) {
        let level = level.clamp(*KNOB_LEVELS.start(), *KNOB_LEVELS.end());
        self.queue.push(Control::Knob { level });
    }

    pub(super) fn turn_knob(&mut self, by: i8) {
        self.set_knob(self.queue.wanted().knob_level.saturating_add_signed(by));
    }

    /// Sets the lowest switches to the number of `letter`, if it is among the game's letters.
    pub(super) fn spell(&mut self, letter: char, game: &About) {
        let Some(number) = game.letters.find(letter.to_ascii_uppercase()) else {
            return;
        };
        let switches = game.letters.len().next_power_of_two().ilog2() as usize;
        // A switch must move for the game to look at them again, even if they spell it already.
        if usize::from(self.queue.wanted().switches) % (1 << switches) == number {
            self.queue.flip(0);
        }
        for index in 0..switches {
            let on = number >> index & 1 == 1;
            self.queue.push(Control::Switch { index, on });
            self.spelled |= 1 << index;
        }
        self.spelled_for.clone_from(&game.name);
    }

    /// Does what time, or a change of game, has made due.
    pub(super) fn follow(&mut self, game: &About, now_ms: u64) {
        self.steering.follow(&mut self.queue, now_ms);
        if game.name != self.spelled_for {
            self.unspell();
        }
    }

    /// The buttons that should look pressed, although the game has them up.
    pub(super) fn fingers(&self) -> impl Iterator<Item = Button> {
        self.steering.fingers()
    }

    /// To the next game, the switches of a letter mean something else.
    fn unspell(&mut self) {
        for index in (0..SWITCH_COUNT).filter(|index| self.spelled >> index & 1 == 1) {
            self.queue.push(Control::Switch { index, on: false });
        }
        // Any that a full queue has dropped is tried again.
        self.spelled &= self.queue.wanted().switches;
    }

    fn set(&mut self, button: Button, down: bool) {
        self.queue.push(Control::Button { button, down });
    }
}
