//! Joins the ports of a plain circuit to a board's pins, by their names.

mod claims;
mod offer;
mod remains;
mod spare_output;

use anyhow::{Result, ensure};

use super::Board;
use crate::hdl::circuit::live::Port;
use crate::peripherals::kit::pin::Pin;
use claims::Claim;
use offer::Offer;

/// One port of the circuit. They stand in the order of the ports.
#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    pub job: Job,
    /// The numbers of the pins that each bit meets, from bit 0.
    pub bits: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Reads,
    Drives,
    /// Says when its pins are driven, and lets go of them otherwise.
    Enables,
}

impl Board {
    /// The joint that does this job at a pin, and its bit there.
    pub fn joint_at(&self, pin: usize, job: Job) -> Option<(usize, usize)> {
        let joints = self.joints.iter().enumerate();
        joints
            .filter(|(_, joint)| joint.job == job)
            .find_map(|(number, joint)| {
                Some((
                    number,
                    joint.bits.iter().position(|pins| pins.contains(&pin))?,
                ))
            })
    }

    /// The port at a pin, with its bit if it is a bus: `led[3]`.
    pub fn port_at(&self, pin: usize) -> Option<String> {
        let jobs = [Job::Drives, Job::Reads, Job::Enables].into_iter();
        let (joint, bit) = jobs.filter_map(|job| self.joint_at(pin, job)).next()?;
        let Joint { name, bits, .. } = &self.joints[joint];
        Some(if bits.len() == 1 {
            name.clone()
        } else {
            format!("{name}[{bit}]")
        })
    }

    /// The same board without the pins that its circuit leaves alone, and the port at each of the others.
    pub fn in_use(&self) -> (Self, Vec<String>) {
        let used = self.pins.iter().enumerate().filter_map(|(number, pin)| {
            let port = self
                .port_at(number)
                .or_else(|| pin.is_clock().then(|| pin.port.clone()))?;
            Some((pin.clone(), port))
        });
        let (pins, ports) = used.unzip();
        (
            Self {
                pins,
                joints: Vec::new(),
                ..self.clone()
            },
            ports,
        )
    }

    /// The names that a circuit's ports can have.
    pub fn port_names(&self) -> Vec<String> {
        Offer::of(self).choices()
    }
}

/// The board with the pins that these ports meet, and with the outputs that must be held off.
pub fn join(ports: &[Port], board: Board) -> Result<Board> {
    ensure!(
        ports.iter().any(|port| !port.is_input),
        "it has no output: give it one, such as `lamp_red: Signal<Out, Bit>`"
    );
    let offer = Offer::of(&board);
    let claims = claims::of(ports, &offer, &board.name)?;
    let parts = remains::parts(&board, &claims);
    let pins = remains::pins(&board, &claims, &parts);
    let fitted = Board {
        joints: ports
            .iter()
            .map(|port| joint(port, &claims, &pins))
            .collect(),
        parts,
        pins,
        ..board.clone()
    };
    fitted.check_pll_pad()?;
    Ok(fitted)
}

fn joint(port: &Port, claims: &[Claim], pins: &[Pin]) -> Joint {
    let mut joint = Joint {
        name: port.name(),
        job: Job::Reads,
        bits: vec![Vec::new(); port.width],
    };
    for claim in claims
        .iter()
        .filter(|claim| claim.port.signal == port.signal)
    {
        joint.job = claim.job;
        joint.bits[claim.bit].extend(pins.iter().position(|pin| pin.ball == claim.pin.ball));
    }
    joint
}
