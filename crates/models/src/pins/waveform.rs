//! A waveform of the pins, as a logic analyser on the board would take it.

use std::borrow::Cow;

use anyhow::Result;
use icecade_hdl::waveform::{Trace, Traced, Waveform, WaveformFile};

use crate::peripherals::kit::levels::{Levels, Pads};
use crate::peripherals::kit::model::Nanos;
use crate::peripherals::kit::pin::{Direction, Pin};

/// Each pin's level is under its name in the board file, or under that of a plain circuit's port. A pin that the chip
/// lets go of also has `NAME_driven`, which tells the chip's pull from a part's.
pub struct PinWaveform {
    waveform: Waveform,
    pins: Pins,
}

#[derive(Default)]
struct Pins {
    probes: Vec<Probe>,
    high: Levels,
    driven: Levels,
}

struct Probe {
    name: String,
    pin: Levels,
    shows_who_drives: bool,
}

impl PinWaveform {
    /// `named` has all the pins. One with no name is left out.
    pub fn new(file: WaveformFile, named: Vec<(&Pin, Option<String>)>) -> Result<Self> {
        let mut pins = Pins::default();
        for (number, (pin, name)) in named.into_iter().enumerate() {
            // The pins of one lamp are all alike.
            let is_new = |name: &String| pins.probes.iter().all(|probe| probe.name != *name);
            let Some(name) = name.filter(is_new) else {
                continue;
            };
            let probe = |name, shows_who_drives| Probe {
                name,
                pin: Levels::of_number(number),
                shows_who_drives,
            };
            pins.probes.push(probe(name.clone(), false));
            if pin.direction() == Direction::Both {
                pins.probes.push(probe(name + "_driven", true));
            }
        }
        let waveform = Waveform::new(file, &pins)?;
        Ok(Self { waveform, pins })
    }

    pub fn record(&mut self, now: Nanos, pads: Pads, inputs: Levels) -> Result<()> {
        self.pins.high = pads.high | (inputs & !pads.driven);
        self.pins.driven = pads.driven;
        self.waveform.record(now, &self.pins)
    }

    pub fn flush(&mut self, now: Nanos) -> Result<()> {
        self.waveform.flush(now)
    }
}

impl Traced for Pins {
    fn traces(&self) -> Vec<(String, Trace)> {
        let trace = |(place, probe): (usize, &Probe)| {
            let trace = Trace {
                places: vec![place],
                width: 1,
                ..Trace::default()
            };
            (format!("pins.{}", probe.name), trace)
        };
        self.probes.iter().enumerate().map(trace).collect()
    }

    fn words(&self) -> Cow<'_, [u64]> {
        let level = |probe: &Probe| match probe.shows_who_drives {
            true => u64::from(self.driven.has(probe.pin)),
            false => u64::from(self.high.has(probe.pin)),
        };
        self.probes.iter().map(level).collect()
    }
}
