//! The `rust` engine's chip for a plain circuit: the block itself, clock by clock, behind the pads that
//! the module `top` would give it.

use anyhow::Result;
use icecade_hdl::waveform::{Waveform, WaveformFile};

use super::ports::{gather, spread};
use super::silicon::{Silicon, Time};
use crate::board::Board;
use crate::board::joints::{Job, Joint};
use crate::hdl::circuit::Circuit;
use crate::hdl::circuit::live::Live;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull};
use crate::verilog::circuit::{DRAIN_PERIOD_CYCLES, READING_CYCLE};

pub struct RustChip {
    circuit: Live,
    /// In the order of the circuit's ports, each with its present value.
    joints: Vec<(Joint, u64)>,
    pins: Kinds,
    /// The levels at the pins, and those that the drained ones had when they were last read.
    outside: Levels,
    readings: Levels,
    driven: Levels,
    high: Levels,
    time: Time,
    is_traced: bool,
    trace: Option<Waveform>,
}

/// The pins of each kind.
struct Kinds {
    active_low: Levels,
    pulled_up: Levels,
    drained: Levels,
    open_drain: Levels,
    always_driven: Levels,
    /// The outputs that are high when the circuit leaves them alone, whatever their polarity.
    idle_high: Levels,
}

impl RustChip {
    pub fn new(circuit: &Circuit, board: &Board, is_traced: bool) -> Result<Self> {
        super::socket::check_size(board)?;
        let those = |wanted: &dyn Fn(&Pin) -> bool| Levels::of_pins(&board.pins, wanted);
        let met_by = |job| {
            let joints = board.joints.iter().filter(|joint| joint.job == job);
            joints.fold(Levels::default(), |pins, joint| {
                pins | spread(joint, u64::MAX)
            })
        };
        let open_drain = those(&|pin| matches!(pin.role.pad, Pad::OpenDrain { .. }));
        let outputs = those(&|pin| pin.direction() == Direction::Out);
        let mut chip = Self {
            circuit: circuit.power_up(board.clock.hz)?,
            joints: (board.joints.iter())
                .map(|joint| (joint.clone(), 0))
                .collect(),
            pins: Kinds {
                active_low: those(&|pin| pin.active_low),
                pulled_up: those(&|pin| pin.pull == Pull::Up),
                drained: those(&|pin| pin.pull == Pull::EmulatedDown),
                open_drain: open_drain & met_by(Job::Drives),
                always_driven: (outputs | met_by(Job::Drives))
                    & !open_drain
                    & !met_by(Job::Enables),
                idle_high: those(&|pin| matches!(pin.role.pad, Pad::LineOut(_) | Pad::ClockOut))
                    & !met_by(Job::Drives),
            },
            outside: Levels::default(),
            readings: Levels::default(),
            driven: Levels::default(),
            high: Levels::default(),
            time: Time::at_power_up(board.clock.hz),
            is_traced,
            trace: None,
        };
        chip.settle(Levels::default())?;
        Ok(chip)
    }

    fn feed(&mut self) -> Result<()> {
        let drained = self.pins.drained;
        let on = ((self.outside & !drained) | (self.readings & drained)) ^ self.pins.active_low;
        let mut has_changed = false;
        for (port, (joint, value)) in self.joints.iter_mut().enumerate() {
            if joint.job == Job::Reads {
                let now = gather(joint, on);
                has_changed |= std::mem::replace(value, now) != now;
                self.circuit.set(port, now);
            }
        }
        if has_changed {
            self.circuit.settle()
        } else {
            Ok(())
        }
    }

    /// Tells whether any has changed.
    fn take_outputs(&mut self) -> bool {
        let mut has_changed = false;
        for (port, (joint, value)) in self.joints.iter_mut().enumerate() {
            if joint.job != Job::Reads {
                let now = self.circuit.get(port);
                has_changed |= std::mem::replace(value, now) != now;
            }
        }
        has_changed
    }

    fn drive_pads(&mut self) {
        let set_by = |job| {
            let joints = self.joints.iter().filter(|(joint, _)| joint.job == job);
            joints.fold(Levels::default(), |pins, (joint, value)| {
                pins | spread(joint, *value)
            })
        };
        let (pins, on) = (&self.pins, set_by(Job::Drives));
        let pushed = pins.always_driven | set_by(Job::Enables);
        let draining = match self.time.cycles % DRAIN_PERIOD_CYCLES {
            1 => pins.drained,
            _ => Levels::default(),
        };
        self.high = pushed & ((on ^ pins.active_low) | pins.idle_high);
        self.driven = pushed | (pins.open_drain & !on) | draining;
    }

    fn cycle(&mut self) -> Result<()> {
        let Some(trace) = &mut self.trace else {
            return self.circuit.cycle();
        };
        // As on the other engines, the first rising edge ends the first period.
        for (high, periods) in [(true, 1.0), (false, 1.5)] {
            self.circuit.edge(high)?;
            let now = (self.time.cycles as f64 + periods) * self.time.period_ns;
            trace.record(now.round() as Nanos, &self.circuit.block())?;
        }
        Ok(())
    }
}

impl Silicon for RustChip {
    fn time(&self) -> Time {
        self.time
    }

    fn pull_ups(&self) -> Levels {
        self.pins.pulled_up
    }

    fn driven(&self) -> Levels {
        self.driven
    }

    fn high(&self) -> Levels {
        self.high
    }

    fn settle(&mut self, outside: Levels) -> Result<()> {
        self.outside = outside;
        self.feed()?;
        self.take_outputs();
        self.drive_pads();
        Ok(())
    }

    fn run(&mut self, outside: Levels, deadline: Nanos) -> Result<()> {
        if self.outside != outside {
            self.outside = outside;
            self.feed()?;
        }
        if let (Some(trace), 0) = (&mut self.trace, self.time.cycles) {
            trace.record(0, &self.circuit.block())?;
        }
        let (before, has_drains) = (
            (self.driven, self.high),
            self.pins.drained != Levels::default(),
        );
        for _ in 0..self.time.cycles_until(deadline) {
            self.cycle()?;
            let phase = self.time.cycles % DRAIN_PERIOD_CYCLES;
            self.time.cycles += 1;
            if has_drains && phase == READING_CYCLE {
                self.readings = outside;
                self.feed()?;
            }
            if self.take_outputs() || (has_drains && phase <= 1) {
                self.drive_pads();
                if (self.driven, self.high) != before {
                    break;
                }
            }
        }
        Ok(())
    }

    fn is_traced(&self) -> bool {
        self.is_traced
    }

    fn trace_to(&mut self, file: WaveformFile) -> Result<()> {
        self.trace = Some(Waveform::new(file, &self.circuit.block())?);
        Ok(())
    }

    fn flush_trace(&mut self) -> Result<()> {
        let now = self.time.now();
        self.trace.as_mut().map_or(Ok(()), |trace| trace.flush(now))
    }
}
