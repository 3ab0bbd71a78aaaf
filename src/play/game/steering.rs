//! Left and right, in a game that moves while one is held: each tap is one step, and the last key to go down wins.

use std::collections::VecDeque;

use super::control_queue::ControlQueue;
use crate::panel::control::{Button, Control};

/// A key that is down for this long was no tap.
const LONGEST_TAP_MS: u64 = 200;
/// `invaders` moves once in 100 ms at most, and forgets a tap that comes sooner.
const BETWEEN_STEPS_MS: u64 = 110;
/// More would still be moving the player long after the last.
const MOST_WAITING_TAPS: usize = 4;

#[derive(Default)]
pub(super) struct Steering {
    /// The keys that are down, in order, and when each becomes a hold.
    fingers: Vec<(Button, u64)>,
    taps: VecDeque<Button>,
    /// The button that is held in the game.
    running: Option<Button>,
    /// The last way that the game was sent, and when it can take another.
    last_way: Option<Button>,
    ready_ms: u64,
}

impl Steering {
    pub(super) fn takes(button: Button) -> bool {
        matches!(button, Button::Left | Button::Right)
    }

    pub(super) fn press(&mut self, button: Button, now_ms: u64) {
        if self.fingers().all(|other| other != button) {
            self.fingers.push((button, now_ms + LONGEST_TAP_MS));
            self.taps.push_back(button);
            self.taps.truncate(MOST_WAITING_TAPS);
        }
    }

    /// Tells whether that key is one of its own.
    pub(super) fn keep_holding(&mut self, button: Button) -> bool {
        let finger = self.fingers.iter_mut().find(|(other, _)| *other == button);
        finger.map(|(_, hold_ms)| *hold_ms = 0).is_some()
    }

    /// Likewise.
    pub(super) fn release(&mut self, button: Button) -> bool {
        let place = self.fingers().position(|other| other == button);
        place.map(|place| self.fingers.remove(place)).is_some()
    }

    pub(super) fn fingers(&self) -> impl Iterator<Item = Button> {
        self.fingers.iter().map(|&(button, _)| button)
    }

    pub(super) fn follow(&mut self, queue: &mut ControlQueue, now_ms: u64) {
        let mut set = |button, down| queue.push(Control::Button { button, down });
        let held = self
            .fingers
            .last()
            .filter(|&&(_, ms)| ms <= now_ms && self.taps.is_empty());
        let held = held.map(|&(button, _)| button);
        if let Some(button) = self.running.take_if(|&mut button| held != Some(button)) {
            set(button, false);
            self.ready_ms = now_ms + BETWEEN_STEPS_MS;
        }
        let is_ready = now_ms >= self.ready_ms;
        if let Some(button) = held.filter(|_| is_ready || held == self.last_way) {
            set(button, true);
            (self.running, self.last_way) = (held, held);
        } else if is_ready && let Some(button) = self.taps.pop_front() {
            // The queue keeps it down for just as long as the circuit needs.
            set(button, true);
            set(button, false);
            (self.last_way, self.ready_ms) = (Some(button), now_ms + BETWEEN_STEPS_MS);
        }
    }
}
