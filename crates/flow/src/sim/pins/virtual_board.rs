//! Everything round the chip, wired as the board file says.

use anyhow::{Result, bail, ensure};

use super::ports::{find_input, gather, spread};
use crate::board::Board;
use crate::board::joints::{Job, Joint};
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::peripherals::kit::history::{Change, History, Time};
use crate::peripherals::kit::hookup::{Hookup, Model, Setup};
use crate::peripherals::kit::levels::{Levels, Pads};
use crate::peripherals::kit::model::Nanos;
use crate::peripherals::kit::pin::{Direction, Pad, Pin};

const NEVER: Nanos = Nanos::MAX;

/// Refuses a control that the board lacks.
pub fn check_control(board: &Board, control: Control) -> Result<()> {
    let name = match control {
        Control::Button { button, .. } => format!("`{}` button", button.name()),
        Control::Switch { index, .. } => format!("switch {index}"),
        Control::Knob { .. } => "knob".into(),
    };
    if let Control::Button { button, .. } = control {
        ensure!(
            board.takes(control)
                || !board
                    .parts
                    .iter()
                    .any(|part| part.peripheral.makes_up_for(button)),
            "the board {} has no {name}: press the pads that stand in for it, which `icecade build` names",
            board.name
        );
    }
    ensure!(
        board.takes(control),
        "the board {} has no {name}: choose another `--board`, or the rust engine",
        board.name
    );
    Ok(())
}

/// Why a board with no monitor refuses `screenshot`.
pub fn no_picture(board: &Board) -> String {
    board.lacks("VGA pins")
}

/// A model, and what wakes it.
struct Sleeper {
    model: Box<dyn Model>,
    pins: Levels,
    alarm: Nanos,
}

pub(super) struct VirtualBoard {
    board: Board,
    parts: Vec<Sleeper>,
    /// The pins that the chip must always drive, and those that it must never drive.
    outputs: Levels,
    pure_inputs: Levels,
    active_low: Levels,
    /// The pins that cannot drive high, and that no LED lifts either.
    stuck_low: Levels,
    contacts: Levels,
    /// The pins that go both ways with no part on them, and those of them that the chip pulls up.
    loose: Levels,
    pull_ups: Levels,
    /// The other pins that a script has set, and those of them that it has set high.
    forced: Levels,
    forced_high: Levels,
    pads: Pads,
    inputs: Levels,
    alarm: Nanos,
}

impl VirtualBoard {
    pub(super) fn new(board: &Board, pull_ups: Levels, setup: &Setup) -> Result<Self> {
        let those = |wanted: &dyn Fn(&Pin) -> bool| Levels::of_pins(&board.pins, wanted);
        let sink_only = those(&|pin| board.chip.only_pulls_low(&pin.ball));
        let active_low = those(&|pin| pin.active_low);
        let hookup = Hookup {
            pins: &board.pins,
            pull_ups: pull_ups & !sink_only,
            setup: *setup,
            is_forgiving: board.has_circuit(),
        };
        let parts = board.parts.iter().map(|part| {
            Ok(Sleeper {
                model: part.peripheral.model(&hookup)?,
                pins: those(&|pin| pin.owner == part.name),
                alarm: 0,
            })
        });
        Ok(Self {
            board: board.clone(),
            parts: parts.collect::<Result<_>>()?,
            outputs: those(&|pin| pin.direction() == Direction::Out),
            pure_inputs: those(&|pin| pin.direction() == Direction::In),
            active_low,
            stuck_low: sink_only & !active_low,
            contacts: those(&|pin| matches!(pin.role.pad, Pad::Contact(_))),
            loose: those(&|pin| pin.direction() == Direction::Both && !board.has(pin.owner)),
            pull_ups: hookup.pull_ups,
            forced: Levels::default(),
            forced_high: Levels::default(),
            pads: Pads::default(),
            inputs: Levels::default(),
            alarm: 0,
        })
    }

    /// The pads as the parts see them, given what the chip means to drive.
    pub(super) fn pads(&self, driven: Levels, high: Levels) -> Pads {
        let high = high & !self.stuck_low;
        Pads {
            driven,
            high,
            on: high ^ self.active_low,
        }
    }

    /// With every output off.
    pub(super) fn idle_pads(&self) -> Pads {
        let lines = Levels::of_pins(&self.board.pins, |pin| {
            matches!(pin.role.pad, Pad::LineOut(_))
        });
        self.pads(self.outputs, self.outputs & (self.active_low | lines))
    }

    /// The pins whose changes some part sees, and those whose changes may change an input.
    pub(super) fn seen_and_urgent(&self) -> (Levels, Levels) {
        let read = self
            .board
            .joints
            .iter()
            .filter(|joint| joint.job == Job::Reads);
        let urgent = read.fold(!self.outputs, |pins, joint| pins | spread(joint, u64::MAX));
        let seen = (self.parts.iter()).fold(urgent, |pins, part| pins | part.pins);
        (seen, urgent)
    }

    pub(super) fn history<'a>(&self, start: Time, changes: &'a [Change]) -> History<'a> {
        History {
            start,
            before: self.pads,
            stuck_low: self.stuck_low,
            changes,
        }
    }

    /// Shows the parts a history. Fails with the earliest fault, and its time.
    pub(super) fn follow(&mut self, history: History) -> Result<(), (Nanos, anyhow::Error)> {
        let Some((_, last)) = history.iter().next_back() else {
            return Ok(());
        };
        self.pads = last;
        let moved = history.moved();
        let faults =
            (self.parts.iter_mut().filter(|part| moved.has(part.pins))).filter_map(|part| {
                part.model
                    .follow(history, part.pins, &mut self.inputs)
                    .err()
            });
        faults.min_by_key(|fault| fault.0).map_or(Ok(()), Err)
    }

    /// Wakes the parts whose pins have changed, or whose time has come, and those on the pins in `always`.
    pub(super) fn see(&mut self, now: Nanos, pads: Pads, always: Levels) -> Result<()> {
        let changed = always | (pads.driven ^ self.pads.driven) | (pads.high ^ self.pads.high);
        let port = |pin: usize| &self.board.pins[pin].port;
        if let Some(pin) = (self.outputs & !pads.driven).first() {
            bail!("the chip does not drive its output {}", port(pin));
        }
        if let Some(pin) = (self.pure_inputs & pads.driven).first() {
            bail!("the chip drives its input {}", port(pin));
        }
        self.alarm = NEVER;
        for part in &mut self.parts {
            if changed.has(part.pins) || now >= part.alarm {
                part.model.see(now, pads, &mut self.inputs)?;
                part.alarm = part.model.alarm().unwrap_or(NEVER);
            }
            self.alarm = self.alarm.min(part.alarm);
        }
        self.pads = pads;
        Ok(())
    }

    pub(super) fn wiring(&self) -> &Board {
        &self.board
    }

    pub(super) fn set_port(&mut self, now: Nanos, name: &str, value: u64) -> Result<()> {
        let joint = find_input(&self.board, name, value)?;
        let pins = spread(joint, u64::MAX);
        let high = (spread(joint, value) ^ self.active_low) & pins;
        for part in &mut self.parts {
            part.model.set_contacts(now, pins, high);
        }
        self.forced = self.forced | (pins & !self.contacts);
        self.forced_high = (self.forced_high & !pins) | high;
        Ok(())
    }

    fn port(&self, joint: &Joint) -> (String, u64) {
        let Pads { driven, on, .. } = self.pads;
        let is_open_drain = |pin: &Pin| matches!(pin.role.pad, Pad::OpenDrain { .. });
        let ones = match joint.job {
            Job::Reads => {
                let others = self.inputs() & !self.contacts;
                let high = self
                    .models()
                    .fold(others, |high, model| high | model.high_contacts());
                high ^ self.active_low
            }
            Job::Drives => {
                (on & driven) | (Levels::of_pins(&self.board.pins, is_open_drain) & !driven)
            }
            Job::Enables => driven,
        };
        (joint.name.clone(), gather(joint, ones))
    }

    pub(super) fn set(&mut self, now: Nanos, control: Control) -> Result<()> {
        check_control(&self.board, control)?;
        for part in &mut self.parts {
            part.model.set(now, control);
        }
        Ok(())
    }

    /// The level that the chip would read at each of its input pins.
    pub(super) fn inputs(&self) -> Levels {
        let Pads { driven, high, .. } = self.pads;
        let unforced = self.inputs | (self.loose & self.pull_ups);
        let outside = (unforced & !self.forced) | (self.forced_high & self.forced);
        // The chip wins over a script, and reads what it drives.
        let overruled = driven & (self.loose | self.forced);
        (outside & !overruled) | (high & overruled)
    }

    /// When a part next wants to change an input.
    pub(super) fn alarm(&self) -> Nanos {
        self.alarm
    }

    pub(super) fn panel(&mut self) -> Panel {
        let mut panel = Panel::default();
        for part in &mut self.parts {
            part.model.show(&mut panel);
        }
        let ports = self.board.joints.iter().map(|joint| self.port(joint));
        panel.ports = self.board.has_circuit().then(|| ports.collect());
        panel
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &dyn Model> {
        self.parts.iter().map(|part| &*part.model)
    }

    pub(super) fn model<M: Model>(&mut self) -> Option<&mut M> {
        let mut models = self
            .parts
            .iter_mut()
            .map(|part| &mut *part.model as &mut dyn std::any::Any);
        models.find_map(|model| model.downcast_mut())
    }
}
