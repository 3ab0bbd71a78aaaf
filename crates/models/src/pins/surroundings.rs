//! The parts round a chip, and the loop that runs the chip among them.

use anyhow::{Context, Result, bail};

use super::faults::{Fault, LatestFault, after_power_up};
use super::silicon::Silicon;
use super::waveform::PinWaveform;
use crate::peripherals::kit::history::History;
use crate::peripherals::kit::hookup::{Hookup, Model};
use crate::peripherals::kit::levels::{Levels, Pads};
use crate::peripherals::kit::model::Nanos;
use crate::peripherals::kit::pin::{Direction, Pad, Pin};
use crate::peripherals::lamps::leds::Leds;

const NEVER: Nanos = Nanos::MAX;

/// A model, and what wakes it.
struct Sleeper {
    model: Box<dyn Model>,
    pins: Levels,
    alarm: Nanos,
    fault: LatestFault,
}

impl Sleeper {
    /// Sees every change, whatever faults there are among them.
    fn follow_past_faults(&mut self, mut history: History, inputs: &mut Levels) {
        while let Err((now, fault)) = self.model.follow(history, self.pins, inputs) {
            self.fault.note(now, fault);
            history = history.after(now);
        }
    }
}

pub struct Surroundings {
    pub waveform: Option<PinWaveform>,
    pins: Vec<Pin>,
    parts: Vec<Sleeper>,
    outlasts_faults: bool,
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

impl Surroundings {
    /// Each model comes with its part's name. The pins in `sink_only` cannot drive high.
    pub fn new(hookup: &Hookup, models: Vec<(&str, Box<dyn Model>)>, sink_only: Levels) -> Self {
        let those = |wanted: &dyn Fn(&Pin) -> bool| Levels::of_pins(hookup.pins, wanted);
        let active_low = those(&|pin| pin.active_low);
        let sleeper = |model, pins| Sleeper {
            model,
            pins,
            alarm: 0,
            fault: LatestFault::default(),
        };
        let mut parts = Vec::from_iter(
            (models.into_iter())
                .map(|(name, model)| sleeper(model, those(&|pin| pin.owner == name))),
        );
        let wired = (parts.iter()).fold(Levels::default(), |pins, part| pins | part.pins);
        let leds = hookup.setup.leds;
        parts.extend(
            leds.first()
                .map(|_| sleeper(Box::new(Leds::on(leds)), leds)),
        );
        Self {
            waveform: None,
            pins: hookup.pins.into(),
            parts,
            outlasts_faults: hookup.setup.outlasts_faults,
            outputs: those(&|pin| pin.direction() == Direction::Out),
            pure_inputs: those(&|pin| pin.direction() == Direction::In),
            active_low,
            stuck_low: sink_only & !active_low,
            contacts: those(&|pin| matches!(pin.role.pad, Pad::Contact(_))),
            loose: those(&|pin| pin.direction() == Direction::Both) & !wired,
            pull_ups: hookup.pull_ups,
            forced: Levels::default(),
            forced_high: Levels::default(),
            pads: Pads::default(),
            inputs: Levels::default(),
            alarm: 0,
        }
    }

    /// The pads as the parts see them, given what the chip means to drive.
    fn pads(&self, driven: Levels, high: Levels) -> Pads {
        let high = high & !self.stuck_low;
        Pads {
            driven,
            high,
            on: high ^ self.active_low,
        }
    }

    /// Tells the chip which of its pins matter. A circuit reads back those in `read`.
    pub fn introduce(&self, chip: &mut dyn Silicon, read: Levels) {
        let urgent = read | !self.outputs;
        let seen = (self.parts.iter()).fold(urgent, |pins, part| pins | part.pins);
        chip.mind(self.waveform.as_ref().map_or(seen, |_| Levels::ALL), urgent);
    }

    /// Gives the chip the levels that the parts have while every output is off.
    pub fn offer_first_levels(&mut self, chip: &mut dyn Silicon) -> Result<()> {
        let lines = Levels::of_pins(&self.pins, |pin| matches!(pin.role.pad, Pad::LineOut(_)));
        let idle = self.pads(self.outputs, self.outputs & (self.active_low | lines));
        self.see(0, idle, Levels::ALL)?;
        chip.settle(self.inputs())
    }

    /// The chip runs on by itself until a part may answer it, or wants to change a pin.
    pub fn run(&mut self, chip: &mut dyn Silicon, end: Nanos) -> Result<()> {
        self.wake(chip, Levels::ALL)?;
        while chip.time().now() < end {
            let start = chip.time();
            chip.run(self.inputs(), self.alarm.min(end))?;
            self.follow(History {
                start,
                before: self.pads,
                stuck_low: self.stuck_low,
                changes: chip.passed(),
            })?;
            self.wake(chip, Levels::default())?;
        }
        // Some faults, and every silence, show only by the time that has passed.
        self.wake(chip, Levels::ALL)
    }

    /// Lets the chip and the parts see each other's levels, with no edge of the main clock.
    pub fn pass_on(&mut self, chip: &mut dyn Silicon) -> Result<()> {
        self.wake(chip, Levels::ALL)?;
        chip.settle(self.inputs())?;
        self.wake(chip, Levels::default())
    }

    fn wake(&mut self, chip: &dyn Silicon, always: Levels) -> Result<()> {
        let (now, pads) = (chip.time().now(), self.pads(chip.driven(), chip.high()));
        let verdict = self.see(now, pads, always);
        self.record(now, pads)?;
        verdict.with_context(|| after_power_up(now))
    }

    fn record(&mut self, now: Nanos, pads: Pads) -> Result<()> {
        let inputs = self.inputs();
        (self.waveform.as_mut()).map_or(Ok(()), |waveform| waveform.record(now, pads, inputs))
    }

    /// Fails with the earliest fault.
    fn follow(&mut self, history: History) -> Result<()> {
        let Some((_, last)) = history.iter().next_back() else {
            return Ok(());
        };
        if self.waveform.is_some() {
            (history.iter()).try_for_each(|(now, pads)| self.record(now, pads))?;
        }
        self.pads = last;
        let (moved, inputs) = (history.moved(), &mut self.inputs);
        let parts = self.parts.iter_mut().filter(|part| moved.has(part.pins));
        if self.outlasts_faults {
            parts.for_each(|part| part.follow_past_faults(history, inputs));
            return Ok(());
        }
        let faults = parts.filter_map(|part| part.model.follow(history, part.pins, inputs).err());
        match faults.min_by_key(|fault| fault.0) {
            Some((now, fault)) => Err(fault.context(after_power_up(now))),
            None => Ok(()),
        }
    }

    /// Wakes the parts whose pins have changed, or whose time has come, and those on the pins in `always`.
    fn see(&mut self, now: Nanos, pads: Pads, always: Levels) -> Result<()> {
        let changed = always | (pads.driven ^ self.pads.driven) | (pads.high ^ self.pads.high);
        let port = |pin: usize| &self.pins[pin].port;
        if let Some(pin) = (self.outputs & !pads.driven).first() {
            bail!("the chip does not drive its output {}", port(pin));
        }
        if let Some(pin) = (self.pure_inputs & pads.driven).first() {
            bail!("the chip drives its input {}", port(pin));
        }
        self.alarm = NEVER;
        for part in &mut self.parts {
            if changed.has(part.pins) || now >= part.alarm {
                match part.model.see(now, pads, &mut self.inputs) {
                    Err(fault) if self.outlasts_faults => part.fault.note(now, fault),
                    outcome => outcome?,
                }
                part.alarm = part.model.alarm().unwrap_or(NEVER);
            }
            self.alarm = self.alarm.min(part.alarm);
        }
        self.pads = pads;
        Ok(())
    }

    /// Holds `pins` so that those in `on` read 1.
    pub fn force(&mut self, now: Nanos, pins: Levels, on: Levels) {
        let high = (on ^ self.active_low) & pins;
        (self.models_mut()).for_each(|model| model.set_contacts(now, pins, high));
        self.forced = self.forced | (pins & !self.contacts);
        self.forced_high = (self.forced_high & !pins) | high;
    }

    /// The inputs that read 1, with each contact as it is once it has settled.
    pub fn inputs_on(&self) -> Levels {
        let others = self.inputs() & !self.contacts;
        (self.models()).fold(others, |high, model| high | model.high_contacts()) ^ self.active_low
    }

    /// The latest of each part, if the run outlasts them.
    pub fn faults(&self, now: Nanos) -> Vec<Fault> {
        Vec::from_iter(self.parts.iter().filter_map(|part| part.fault.at(now)))
    }

    pub fn last_pads(&self) -> Pads {
        self.pads
    }

    /// The level that the chip would read at each of its input pins.
    fn inputs(&self) -> Levels {
        let Pads { driven, high, .. } = self.pads;
        let unforced = self.inputs | (self.loose & self.pull_ups);
        let outside = (unforced & !self.forced) | (self.forced_high & self.forced);
        // The chip wins over a script, and reads what it drives.
        let overruled = driven & (self.loose | self.forced);
        (outside & !overruled) | (high & overruled)
    }

    pub fn models(&self) -> impl Iterator<Item = &dyn Model> {
        self.parts.iter().map(|part| &*part.model)
    }

    pub fn models_mut(&mut self) -> impl Iterator<Item = &mut dyn Model> {
        self.parts
            .iter_mut()
            .map(|part| &mut *part.model as &mut dyn Model)
    }

    pub fn model<M: Model>(&mut self) -> Option<&mut M> {
        (self.models_mut()).find_map(|model| (model as &mut dyn std::any::Any).downcast_mut())
    }
}
