//! Spaces out the player's controls so that the circuit notices each one, in order.
//!
//! The circuit debounces its inputs, as it must for real contacts. Keys that arrive in a burst
//! would look like bounce, so here they wait their turn. A lone key never waits.

use std::collections::VecDeque;

use crate::panel::control::Button::Reset;
use crate::panel::control::{Control, Controls};

/// A contact stays as it is for this long. The circuit promises to count taps of 30 ms.
const STEADY_MS: u64 = 30;
/// A press reaches the game within 3 ms, so whatever comes this much later is seen after it.
const AFTER_PRESS_MS: u64 = 5;
/// A release, a switch or the knob reaches the game within 17 ms.
const AFTER_SETTING_MS: u64 = 20;
/// More than this is a paste or a fault, and is dropped. It plays for about four seconds.
const CAPACITY: usize = 128;

#[derive(Default)]
pub(super) struct ControlQueue {
    waiting: VecDeque<Control>,
    /// The changes of the last `STEADY_MS`, with their times.
    recent: Vec<(u64, Control)>,
    current: Controls,
    wanted: Controls,
}

impl ControlQueue {
    /// Where the controls stand now.
    pub(super) fn current(&self) -> Controls {
        self.current
    }

    /// Where the controls will stand once the queue is empty.
    pub(super) fn wanted(&self) -> Controls {
        self.wanted
    }

    /// Every control has left the queue, and has had time to reach the game.
    pub(super) fn is_played_out(&self) -> bool {
        self.waiting.is_empty() && self.recent.is_empty()
    }

    /// A control that changes nothing is dropped. A release is never dropped for lack of room.
    pub(super) fn push(&mut self, control: Control) {
        let mut wanted = self.wanted;
        wanted.apply(control);
        let is_release = matches!(control, Control::Button { down: false, .. });
        if wanted != self.wanted && (is_release || self.waiting.len() < CAPACITY) {
            self.wanted = wanted;
            self.waiting.push_back(control);
        }
    }

    pub(super) fn flip(&mut self, index: usize) {
        let on = !self.wanted.is_on(index);
        self.push(Control::Switch { index, on });
    }

    /// The next control, if its time has come.
    pub(super) fn pop(&mut self, now_ms: u64) -> Option<Control> {
        self.recent.retain(|&(ms, _)| now_ms < ms + STEADY_MS);
        let is_due = |&(ms, earlier): &(u64, Control), next| now_ms >= ms + gap_ms(earlier, next);
        let next = *self.waiting.front()?;
        if !self.recent.iter().all(|earlier| is_due(earlier, next)) {
            return None;
        }
        self.recent.push((now_ms, next));
        self.current.apply(next);
        self.waiting.pop_front()
    }
}

/// The least time between two changes.
fn gap_ms(earlier: Control, later: Control) -> u64 {
    use Control::{Button, Knob, Switch};
    match (earlier, later) {
        (Button { button: a, .. }, Button { button: b, .. }) if a == b => STEADY_MS,
        (Switch { index: a, .. }, Switch { index: b, .. }) if a == b => STEADY_MS,
        // The game hears nothing until it has seen reset let go.
        (
            Button {
                button: Reset,
                down: false,
            },
            Button { down: true, .. },
        ) => AFTER_SETTING_MS,
        (_, Button { down: false, .. }) | (Button { down: false, .. }, _) => 0,
        (Button { .. }, _) => AFTER_PRESS_MS,
        (Switch { .. } | Knob { .. }, Button { .. }) => AFTER_SETTING_MS,
        (Switch { .. } | Knob { .. }, Switch { .. } | Knob { .. }) => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panel::control::Button::{self, Left, Select, Up};

    fn down(button: Button) -> Control {
        Control::Button { button, down: true }
    }

    fn up(button: Button) -> Control {
        Control::Button {
            button,
            down: false,
        }
    }

    fn on(index: usize) -> Control {
        Control::Switch { index, on: true }
    }

    /// When each of a burst of controls leaves the queue.
    fn times(burst: &[Control]) -> Vec<u64> {
        let mut queue = ControlQueue::default();
        burst.iter().for_each(|&control| queue.push(control));
        let mut times = Vec::new();
        for ms in 0..10_000 {
            times.extend(std::iter::from_fn(|| queue.pop(ms)).map(|_| ms));
        }
        assert_eq!(queue.current(), queue.wanted());
        times
    }

    #[test]
    fn a_burst_of_taps_is_spread_out() {
        assert_eq!(
            times(&[down(Up), up(Up), down(Up), up(Up)]),
            [0, 30, 60, 90]
        );
    }

    #[test]
    fn a_press_waits_for_reset_to_end() {
        assert_eq!(times(&[down(Reset), up(Reset), down(Up)]), [0, 30, 50]);
    }

    #[test]
    fn two_pads_never_share_a_millisecond() {
        assert_eq!(times(&[down(Up), down(Left)]), [0, 5]);
    }

    #[test]
    fn switches_move_together_and_keep_their_order_with_presses() {
        assert_eq!(times(&[on(0), on(1), down(Select), on(2)]), [0, 0, 20, 25]);
    }

    #[test]
    fn what_changes_nothing_is_dropped() {
        assert_eq!(
            times(&[up(Up), down(Up), down(Up), Control::Knob { level: 1 }]),
            [0]
        );
    }

    #[test]
    fn the_last_control_is_played_out_only_once_the_game_has_seen_it() {
        let mut queue = ControlQueue::default();
        queue.push(down(Up));
        let played_out = (0..).find(|&ms| queue.pop(ms).is_none() && queue.is_played_out());
        assert_eq!(played_out, Some(STEADY_MS));
    }

    #[test]
    fn a_flood_is_cut_short_and_leaves_no_button_down() {
        let flood = [vec![on(0)], [down(Up), up(Up)].repeat(10_000)].concat();
        assert_eq!(times(&flood).len(), CAPACITY + 1, "the last is the release");
    }
}
