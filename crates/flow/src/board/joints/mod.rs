//! Joins the ports of a circuit to a board's pins, by their names.

mod claims;
mod offer;
mod remains;
mod spare_output;

use anyhow::{Result, ensure};

use super::Board;
use super::extra::Extra;
use crate::hdl::Port;
use crate::hdl::circuit::{board_name, is_clock};
use crate::peripherals::kit::pin::Pin;
use claims::Claim;
use offer::Offer;

/// The endings of the ports that read a pin that goes both ways, and that say when it is driven.
pub const READING: &str = "_in";
pub const ENABLING: &str = "_enable";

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

/// The joint that does this job at a pin, and its bit there.
pub(crate) fn joint_at(joints: &[Joint], pin: usize, job: Job) -> Option<(usize, usize)> {
    let mut at_this_job = (0..).zip(joints).filter(|(_, joint)| joint.job == job);
    at_this_job.find_map(|(number, joint)| {
        let bit = joint.bits.iter().position(|pins| pins.contains(&pin))?;
        Some((number, bit))
    })
}

impl Board {
    /// The port at a pin, with its bit if it is a bus: `led[3]`.
    pub(crate) fn port_at(&self, pin: usize) -> Option<String> {
        let jobs = [Job::Drives, Job::Reads, Job::Enables].into_iter();
        let (joint, bit) = jobs
            .filter_map(|job| joint_at(&self.joints, pin, job))
            .next()?;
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
pub fn fit(ports: &[Port], board: Board) -> Result<Board> {
    ensure!(
        ports.iter().any(|port| !port.is_input),
        "it has no output: give it one, such as `lamp_red: Signal<Out, Bit>`"
    );
    let offer = Offer::of(&board);
    let claims = claims::of(ports, &offer, &board.name)?;
    let parts = remains::parts(&board, &claims);
    let pins = remains::pins(&board, &claims, &parts);
    let fitted = Board {
        joints: joints(ports, &claims, &pins),
        parts,
        pins,
        ..board.clone()
    };
    fitted.check_pll_pad()?;
    Ok(fitted)
}

/// For a circuit that was made for this board, and so minds all that is under `[pins]` and nothing else.
pub fn to_every_pin(ports: &[Port], board: &Board) -> Result<Vec<Joint>> {
    board.check_pll_pad()?;
    let offer = Offer::of(&Board {
        extra: Extra::default(),
        ..board.clone()
    });
    let claims = claims::of(ports, &offer, &board.name)?;
    Ok(joints(ports, &claims, &board.pins))
}

fn joints(ports: &[Port], claims: &[Claim], pins: &[Pin]) -> Vec<Joint> {
    let ports = ports.iter().filter(|port| !is_clock(port));
    ports.map(|port| joint(port, claims, pins)).collect()
}

fn joint(port: &Port, claims: &[Claim], pins: &[Pin]) -> Joint {
    let mut joint = Joint {
        name: board_name(&port.signal),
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
