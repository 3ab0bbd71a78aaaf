//! The play loop, shared by every machine and every front end.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::control_queue::ControlQueue;
use super::errand::Errand;
use super::hands::Hands;
use super::request::Request;
use super::view::View;
use crate::panel::control::Control;
use crate::rtl::design::Design;

/// The longest that the loop sleeps. A request wakes it at once.
const PACE: Duration = Duration::from_millis(2);
/// By then a machine that has just been powered up shows its first page.
const FIRST_PAGE_MS: u64 = 50;

/// Something that runs a circuit in real time.
pub(super) trait Machine {
    /// Catches up with the wall clock: obeys the controls that are due, and brings `view` up to date.
    fn advance(&mut self, now_ms: u64, controls: &mut ControlQueue, view: &mut View) -> Result<()>;

    /// Called once, when the player leaves.
    fn finish(&mut self) -> Result<()>;
}

/// Something that shows the panel, and takes the player's requests.
pub(super) trait FrontEnd {
    /// Called every few milliseconds. `changed` is false if `view` is as it was last time.
    fn show(&mut self, view: &View, changed: bool) -> Result<()>;

    /// The requests that have come, as soon as there is one or `patience` is over.
    fn listen(&mut self, patience: Duration) -> Result<Vec<Request>>;
}

/// All that lies between a front end and a machine. Only `run` reads a clock.
pub(super) struct Session {
    pub(super) view: View,
    /// They wait here while an errand has the buttons.
    pub(super) requests: VecDeque<Request>,
    hands: Hands,
    errand: Option<Errand>,
    quitting: bool,
    now_ms: u64,
}

impl Session {
    pub(super) fn new(designs: &[Design]) -> Self {
        Self {
            view: View::new(designs),
            requests: VecDeque::new(),
            hands: Hands::default(),
            errand: None,
            quitting: false,
            now_ms: 0,
        }
    }

    /// Goes from power-up through the menu to a game, without waiting for the wall clock.
    pub(super) fn hurry_to(&mut self, game: &str, machine: &mut dyn Machine) -> Result<()> {
        self.advance(machine, FIRST_PAGE_MS)?;
        self.errand = Some(Errand::to(game.into()));
        while self.errand.is_some() {
            self.advance(machine, self.now_ms + 1)?;
        }
        Ok(())
    }

    /// Plays until the front end asks to quit, or `must_stop`.
    pub(super) fn run(
        &mut self,
        machine: &mut dyn Machine,
        front_end: &mut dyn FrontEnd,
        must_stop: impl Fn() -> bool,
    ) -> Result<()> {
        let mut shown = None;
        let (started, first_ms) = (Instant::now(), self.now_ms);
        loop {
            self.advance(machine, first_ms + started.elapsed().as_millis() as u64)?;
            if must_stop() || self.is_over() {
                return machine.finish();
            }
            let changed = shown.as_ref() != Some(&self.view);
            if changed {
                shown = Some(self.view.clone());
            }
            let heard = front_end.show(&self.view, changed).and_then(|()| {
                if self.is_listening() {
                    return front_end.listen(PACE);
                }
                std::thread::sleep(PACE);
                Ok(Vec::new())
            });
            match heard {
                Ok(requests) => self.requests.extend(requests),
                Err(error) => return machine.finish().and(Err(error)),
            }
        }
    }

    pub(super) fn advance(&mut self, machine: &mut dyn Machine, now_ms: u64) -> Result<()> {
        self.now_ms = now_ms;
        while self.is_listening()
            && let Some(request) = self.requests.pop_front()
        {
            self.obey(request, now_ms);
        }
        self.hands.follow(&self.view.about, now_ms);
        machine.advance(now_ms, &mut self.hands.queue, &mut self.view)?;
        for button in self.hands.fingers() {
            (self.view.controls).apply(Control::Button { button, down: true });
        }
        if let Some(errand) = &mut self.errand {
            let has_arrived = errand.advance(&self.view, &mut self.hands.queue, now_ms);
            if !matches!(has_arrived, Ok(false)) {
                self.errand = None;
                self.view.complaint = has_arrived.err().map(|error| error.to_string());
            }
        }
        Ok(())
    }

    fn is_listening(&self) -> bool {
        !self.quitting && self.errand.is_none()
    }

    /// What was typed just before `q` is still played.
    fn is_over(&self) -> bool {
        self.quitting && self.hands.queue.is_played_out()
    }

    fn obey(&mut self, request: Request, now_ms: u64) {
        self.view.complaint = None;
        let game = &self.view.about;
        match request {
            Request::Hold(button) => self.hands.hold(button, game, now_ms),
            Request::Repeat(button) => self.hands.keep_holding(button),
            Request::Release(button) => self.hands.release(button),
            Request::Flip(index) => self.hands.flip(index),
            Request::Knob(level) => self.hands.set_knob(level),
            Request::Turn(by) => self.hands.turn_knob(by),
            Request::Type(letter) => self.hands.spell(letter, game),
            Request::Open(name) if name != game.name && self.view.offers(&name) => {
                self.hands.let_go();
                self.errand = Some(Errand::to(name));
            }
            Request::Open(_) => {}
            Request::Quit => self.quitting = true,
        }
    }
}
