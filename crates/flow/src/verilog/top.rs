//! What lies between a circuit and the pads.

use crate::board::joints::{Job, Joint, joint_at};
use crate::hdl::circuit::is_clock;
use crate::hdl::wiring::{Net, Wiring};
use crate::payload::Mounted;
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull};

/// The name of the circuit's instance.
pub(crate) const CIRCUIT: &str = "circuit";
/// By this cycle of a drain's period a closed contact has lifted its pin again.
const READING_CYCLE: u64 = 8;

/// What the chip does with a pin.
pub(super) enum Drive {
    Never,
    Always(Net),
    While { enable: Net, level: Net },
}

pub(super) struct Top<'a> {
    pub(super) design: &'a Mounted,
    pub(super) clock: Net,
    /// Low during the hold.
    pub(super) is_running: Net,
}

/// Takes each pin but the clock in turn, and gives the level at one that is not always driven.
pub(super) trait MakePad: FnMut(&mut Wiring, &Pin, Drive) -> Option<Net> {}
impl<F: FnMut(&mut Wiring, &Pin, Drive) -> Option<Net>> MakePad for F {}

impl Top<'_> {
    pub(super) fn build(&self, wiring: &mut Wiring, pad: impl MakePad) {
        let mut ports = self.surround(wiring, Wiring::part_output, pad).into_iter();
        let circuit = &self.design.circuit;
        let connections = circuit.ports.iter().map(|port| match is_clock(port) {
            true => self.clock.clone(),
            false => ports.next().expect("each port has a joint"),
        });
        wiring.instance(CIRCUIT, circuit, connections.collect());
    }

    /// Builds all but the circuit, and gives the net of each joint. `output` makes the wire for one of its outputs.
    pub(super) fn surround(
        &self,
        wiring: &mut Wiring,
        output: fn(&mut Wiring, &str, usize) -> Net,
        mut pad: impl MakePad,
    ) -> Vec<Net> {
        let Mounted { board, joints, .. } = self.design;
        let outputs = joints.iter().map(|joint| {
            (joint.job != Job::Reads)
                .then(|| output(wiring, &wire_name(&joint.name), joint.bits.len()))
        });
        let outputs = Vec::from_iter(outputs);
        let is_drained = |number: &usize| board.pins[*number].pull == Pull::EmulatedDown;
        let drained = Vec::from_iter((0..board.pins.len()).filter(is_drained));
        let drain = (!drained.is_empty()).then(|| self.drain(wiring));

        let mut levels = Vec::new();
        for (number, pin) in board.pins.iter().enumerate() {
            let bit = |job| {
                let (joint, bit) = joint_at(joints, number, job)?;
                Some(outputs[joint].as_ref()?.bit(bit))
            };
            let drive = match &drain {
                Some(drain) if is_drained(&number) => low_while(drain.is_on.clone()),
                _ => self.drive(pin, bit(Job::Drives), bit(Job::Enables)),
            };
            levels.push((!pin.is_clock()).then(|| pad(wiring, pin, drive)).flatten());
        }
        if let Some(Drain { is_read, .. }) = drain {
            let now = Net::joined(drained.iter().flat_map(|&pin| levels[pin].clone()));
            let next = |kept: &Net| is_read.choose(&now, kept);
            let kept = wiring.register("drained_levels", drained.len(), &self.clock, next);
            for (place, &pin) in drained.iter().enumerate() {
                levels[pin] = Some(kept.bit(place));
            }
        }

        let read = |pins: &Vec<usize>| {
            let level = levels[pins[0]].as_ref();
            with_polarity(
                &board.pins[pins[0]],
                level.expect("an input meets no output"),
            )
        };
        let net = |(joint, output): (&Joint, Option<Net>)| {
            output.unwrap_or_else(|| Net::joined(joint.bits.iter().map(read)))
        };
        joints.iter().zip(outputs).map(net).collect()
    }

    /// The iCE40 has only pull-ups, so an open contact with no resistor floats at its last level.
    ///
    /// ```text
    /// phase    0 1 2 3 4 5 6 7 8 9
    /// is_on    __--________________   a closed contact draws 10 mA, for this one cycle
    /// is_read  ________________--__   by now it is high again
    /// ```
    fn drain(&self, wiring: &mut Wiring) -> Drain {
        let width = self.design.drain_period_cycles.ilog2() as usize;
        let phase = wiring.register("drain_phase", width, &self.clock, |phase| phase.plus(1));
        wiring.explain(
            &phase,
            "Some contacts have no pull-down. So each is drained now and then, and read just afterwards.",
        );
        Drain {
            is_on: wiring.register("drain", 1, &self.clock, |_| phase.equals(0)),
            is_read: phase.equals(READING_CYCLE),
        }
    }

    /// A hold stretches the circuit's first cycle. So meanwhile a shared pin is let go, and a serial line is kept
    /// idle, where a low would be a start bit.
    fn drive(&self, pin: &Pin, value: Option<Net>, enable: Option<Net>) -> Drive {
        let level = with_polarity(pin, value.as_ref().unwrap_or(&Net::level(false)));
        let may_act = &self.is_running | &Net::level(self.design.starts_idle);
        match (pin.role.pad, value, enable) {
            (Pad::OpenDrain { .. }, Some(high), _) => low_while(&!&high & &may_act),
            (_, _, Some(enable)) => Drive::While {
                enable: &enable & &may_act,
                level,
            },
            (Pad::LineOut(_), Some(high), None) => Drive::Always(&high | &!&may_act),
            (_, Some(_), None) => Drive::Always(level),
            (Pad::LineOut(_), ..) => Drive::Always(Net::level(true)),
            (Pad::ClockOut, ..) => Drive::Always(!&self.clock),
            _ if pin.direction() == Direction::Out => Drive::Always(level),
            _ => Drive::Never,
        }
    }
}

struct Drain {
    is_on: Net,
    is_read: Net,
}

/// The wire on one of the circuit's ports.
pub fn wire_name(port: &str) -> String {
    format!("{CIRCUIT}_{port}")
}

fn low_while(enable: Net) -> Drive {
    let level = Net::level(false);
    Drive::While { enable, level }
}

fn with_polarity(pin: &Pin, value: &Net) -> Net {
    match pin.active_low {
        true => !value,
        false => value.clone(),
    }
}
