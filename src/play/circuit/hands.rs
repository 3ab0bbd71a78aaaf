//! Moves a circuit's buttons and switches, no faster than the circuit can notice.

use std::collections::VecDeque;

use super::fittings::Action;
use super::scene::Input;
use crate::flow::sim::script::Command;

/// An input stays as it is for this much of the circuit's time, which outlasts a frame and a debouncer.
const STEADY_MS: u64 = 20;
/// In slow motion it waits no longer than this by the wall clock.
const LONGEST_WAIT_MS: u64 = 250;
const MOST_WAITING_MOVES: usize = 256;

/// By the circuit's clock, and by the wall's.
#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub(super) ms: u64,
    pub(super) wall_ms: u64,
}

pub(super) struct Hands {
    pub(super) inputs: Vec<Input>,
    actions: Vec<Action>,
    /// Where each input will stand, and when it may next move.
    wanted: Vec<bool>,
    free_at: Vec<Times>,
    waiting: VecDeque<(usize, bool)>,
    /// The buttons that were pressed in a pause. They stay down until it ends, so that one hand can step.
    latched: Vec<usize>,
}

impl Hands {
    pub(super) fn new((inputs, actions): (Vec<Input>, Vec<Action>)) -> Self {
        Self {
            wanted: inputs.iter().map(|input| input.is_on).collect(),
            free_at: vec![Times::default(); inputs.len()],
            waiting: VecDeque::new(),
            latched: Vec::new(),
            inputs,
            actions,
        }
    }

    pub(super) fn hold(&mut self, index: usize, is_paused: bool) {
        if !is_paused {
            return self.set(index, true);
        }
        self.flip(index);
        if !self.latched.contains(&index) {
            self.latched.push(index);
        }
    }

    pub(super) fn release(&mut self, index: usize) {
        if !self.latched.contains(&index) {
            self.set(index, false);
        }
    }

    pub(super) fn unlatch(&mut self) {
        for index in std::mem::take(&mut self.latched) {
            self.set(index, false);
        }
    }

    pub(super) fn flip(&mut self, index: usize) {
        if !matches!(self.actions.get(index), Some(Action::Knob(_))) {
            return self.set(index, self.wanted.get(index) == Some(&false));
        }
        for level in 0..self.actions.len() {
            if let Action::Knob(_) = self.actions[level] {
                self.set(level, level == index);
            }
        }
    }

    /// The next move, if its time has come. In a pause, none need wait.
    pub(super) fn next_move(&mut self, now: Times, is_paused: bool) -> Option<Command> {
        let &(index, is_on) = self.waiting.front()?;
        let free_at = &mut self.free_at[index];
        if !is_paused && now.ms < free_at.ms && now.wall_ms < free_at.wall_ms {
            return None;
        }
        (free_at.ms, free_at.wall_ms) = (now.ms + STEADY_MS, now.wall_ms + LONGEST_WAIT_MS);
        self.waiting.pop_front();
        self.inputs[index].is_on = is_on;
        match self.actions[index] {
            Action::Knob(_) if !is_on => self.next_move(now, is_paused),
            action => Some(action.command(&self.inputs[index], &self.inputs)),
        }
    }

    /// A flood is cut short, but leaves nothing on that should be off.
    fn set(&mut self, index: usize, is_on: bool) {
        let has_room = !is_on || self.waiting.len() < MOST_WAITING_MOVES;
        if has_room && self.wanted.get(index) == Some(&!is_on) {
            self.wanted[index] = is_on;
            self.waiting.push_back((index, is_on));
        }
    }
}
