//! Joins the ports of a plain circuit to a board's pins, by their names.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::offer::{Offer, Signal};
use super::{Board, Fitted, extra};
use crate::hdl::is_keyword;
use crate::peripherals::contacts::{self, Contacts};
use crate::peripherals::kit::pin::{Count, Direction, Pad, Pin, Pull, Role};
use crate::rtl::circuit::live::Port;

/// Its colours may have several bits each, and its model then sees the top one.
const VGA: &str = "vga";
/// The wires and instances that `top` and the simulator's socket have of their own.
const TAKEN_NAMES: [&str; 13] = [
    "circuit",
    "console_clock",
    "divider",
    "drain",
    "drain_phase",
    "driven",
    "high",
    "oscillator",
    "outside",
    "pll",
    "pll_locked",
    "top",
    "unused",
];

/// One port of the circuit. They stand in the order of the ports.
#[derive(Clone, Debug)]
pub(crate) struct Joint {
    pub(crate) name: String,
    pub(crate) job: Job,
    /// The numbers of the pins that each bit meets, from bit 0.
    pub(crate) bits: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Job {
    Reads,
    Drives,
    /// Says when its pins are driven, and lets go of them otherwise.
    Enables,
}

impl Board {
    /// The joint that does this job at a pin, and its bit there.
    pub(crate) fn joint_at(&self, pin: usize, job: Job) -> Option<(usize, usize)> {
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
    pub(crate) fn port_at(&self, pin: usize) -> Option<String> {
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
    pub(crate) fn in_use(&self) -> (Self, Vec<String>) {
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
    pub(crate) fn port_names(&self) -> Vec<String> {
        Offer::of(self).choices()
    }
}

/// What one bit of a port wants of one pin.
struct Claim<'a> {
    port: &'a Port,
    bit: usize,
    job: Job,
    pin: &'a Pin,
}

/// The board with the pins that these ports meet, and with the outputs that must be held off.
pub(crate) fn join(ports: &[Port], board: Board) -> Result<Board> {
    ensure!(
        ports.iter().any(|port| !port.is_input),
        "it has no output: give it one, such as `lamp_red: Signal<Out, Bit>`"
    );
    let offer = Offer::of(&board);
    let mut claims = Vec::new();
    for port in ports {
        let (job, signal) = look_up(port, &offer, &board.name)?;
        claims.extend(claims_of(port, job, signal, &board.name)?);
    }
    claims.iter().try_for_each(|claim| check(claim, &claims))?;

    let mut parts: Vec<Fitted> = (board.parts.iter().chain(&board.extra.parts))
        .filter(|part| serves(part.name, &board, &claims))
        .cloned()
        .collect();
    let pins = pins(&board, &claims, &parts);
    if parts.iter().all(|part| part.name != contacts::NAME) {
        parts.push(Fitted {
            name: contacts::NAME,
            cells: 0,
            peripheral: Arc::new(Contacts::default()),
        });
    }
    // No driver is built, so leaving a part out would save nothing.
    parts.iter_mut().for_each(|part| part.cells = 0);
    Ok(Board {
        joints: ports
            .iter()
            .map(|port| joint(port, &claims, &pins))
            .collect(),
        parts,
        pins,
        ..board.clone()
    })
}

fn look_up<'a>(port: &Port, offer: &'a Offer, board: &str) -> Result<(Job, &'a Signal)> {
    let name = port.name();
    let (plain_job, ending, other_job) = match port.is_input {
        true => (Job::Reads, "_in", Job::Reads),
        false => (Job::Drives, "_enable", Job::Enables),
    };
    let by_ending = || Some((other_job, offer.find(name.strip_suffix(ending)?)?));
    let found = offer.find(&name).map(|signal| (plain_job, signal));
    found.or_else(by_ending).ok_or_else(|| {
        anyhow!(
            "its port `{}` meets no pin of {board}: {}. A board file can name more pins under `[extra]`",
            port.signal,
            offer.hint(&name)
        )
    })
}

fn claims_of<'a>(
    port: &'a Port,
    job: Job,
    signal: &'a Signal,
    board: &str,
) -> Result<Vec<Claim<'a>>> {
    let (width, count) = (port.width, signal.pins.len());
    ensure!(
        width <= count,
        "its port `{}` has {width} bits, and `{}` on {board} has {count}: make the port narrower",
        port.signal,
        signal.name
    );
    let shares_one_bit = width == 1 && (signal.is_one_light || job == Job::Enables);
    // The bits that a colour lacks are its lowest, or it would be dim.
    let skipped = match signal.pins[0].owner == VGA && signal.is_one_light && !shares_one_bit {
        true => count - width,
        false => 0,
    };
    let pins = signal.pins.iter().skip(skipped).enumerate();
    let claim = |(place, pin)| Claim {
        port,
        bit: if shares_one_bit { 0 } else { place },
        job,
        pin,
    };
    Ok(pins.map(claim).filter(|claim| claim.bit < width).collect())
}

fn check(claim: &Claim, claims: &[Claim]) -> Result<()> {
    let Claim { port, job, pin, .. } = claim;
    let (name, place) = (&port.signal, format!("ball {}", pin.ball));
    let is_open_drain = matches!(pin.role.pad, Pad::OpenDrain { .. });
    let goes_both_ways = pin.can_be_driven() && pin.direction() == Direction::Both;
    match job {
        Job::Reads => ensure!(
            pin.direction() != Direction::Out,
            "its port `{name}` is an input, and that signal is an output of the board: write `Signal<Out, _>`"
        ),
        Job::Drives => ensure!(
            pin.can_be_driven(),
            "its port `{name}` is an output, and that signal is an input of the board: write `Signal<In, _>`"
        ),
        Job::Enables => ensure!(
            goes_both_ways && !is_open_drain,
            "its port `{name}` would let go of {place}, which only a pin that goes both ways allows: delete the port"
        ),
    }
    let neighbours = || claims.iter().filter(|other| other.pin.ball == pin.ball);
    let has = |job| neighbours().any(|other| other.job == job);
    for other in neighbours().filter(|other| other.port.signal != *name) {
        ensure!(
            other.pin == *pin && other.job != *job,
            "its ports `{name}` and `{}` both meet {place}: keep one of them, or make a bus narrower",
            other.port.signal
        );
    }
    ensure!(
        !(*job == Job::Reads && has(Job::Drives)) || is_open_drain || has(Job::Enables),
        "its port `{name}` reads a pin that it always drives: add an output that ends in `_enable`"
    );
    Ok(())
}

/// Whether a part's model can judge the circuit: it is used, and as what it is.
fn serves(part: &str, board: &Board, claims: &[Claim]) -> bool {
    let own: Vec<&Pin> = all_pins(board).filter(|pin| pin.owner == part).collect();
    let claim_on = |pin: &Pin| claims.iter().find(|claim| claim.pin == pin);
    let driver = |pin: &Pin| claim_on(pin).map(|claim| (&claim.port.signal, claim.bit));
    let lights_as_one = |pair: &[&Pin]| {
        pair[0].role.count != Count::Several
            || pair[0].role != pair[1].role
            || driver(pair[0]) == driver(pair[1])
    };
    part == contacts::NAME
        || (own.iter().any(|pin| claim_on(pin).is_some())
            && !is_displaced(part, board, claims)
            && (part == VGA || own.windows(2).all(lights_as_one)))
}

/// Whether the circuit takes one of the part's balls for something else, so that the part cannot be there.
fn is_displaced(part: &str, board: &Board, claims: &[Claim]) -> bool {
    let is_taken =
        |pin: &Pin| (claims.iter()).any(|claim| claim.pin.ball == pin.ball && claim.pin != pin);
    part != extra::KEY && all_pins(board).any(|pin| pin.owner == part && is_taken(pin))
}

fn all_pins(board: &Board) -> impl Iterator<Item = &Pin> {
    let own_extra = board.extra.pins().filter(|pin| !board.pins.contains(pin));
    board.pins.iter().chain(own_extra)
}

fn pins(board: &Board, claims: &[Claim], parts: &[Fitted]) -> Vec<Pin> {
    let mut pins: Vec<Pin> = Vec::new();
    for pin in all_pins(board) {
        let on_its_ball: Vec<&Claim> =
            (claims.iter().filter(|claim| claim.pin.ball == pin.ball)).collect();
        let is_judged = parts.iter().any(|part| part.name == pin.owner);
        let is_wanted = match on_its_ball.first() {
            Some(claim) => claim.pin == pin,
            // Quartus would place the missing bits of a bus where it likes.
            None if pin.is_clock() || !board.chip.is_ice40() => true,
            None if pin.direction() == Direction::Out => !is_displaced(pin.owner, board, claims),
            None => is_judged && pin.owner != contacts::NAME,
        };
        if is_wanted && pins.iter().all(|other| other.ball != pin.ball) {
            let keeps_role =
                pin.is_clock() || (is_judged && !is_low_colour_bit(pin, board, claims));
            pins.push(recast(pin, &on_its_ball, keeps_role));
        }
    }
    pins
}

fn is_low_colour_bit(pin: &Pin, board: &Board, claims: &[Claim]) -> bool {
    let driver = |pin: &Pin| {
        let claim = claims.iter().find(|claim| claim.pin == pin);
        claim.map(|claim| (&claim.port.signal, claim.bit))
    };
    let top_bit = all_pins(board)
        .filter(|other| other.role == pin.role)
        .last();
    pin.owner == VGA && top_bit.is_some_and(|top_bit| driver(top_bit) != driver(pin))
}

/// The pin as this circuit uses it.
fn recast(pin: &Pin, claims: &[&Claim], keeps_role: bool) -> Pin {
    let mut pin = pin.clone();
    if is_keyword(&pin.port) || TAKEN_NAMES.contains(&pin.port.as_str()) {
        pin.port += "_pin";
    }
    if claims.is_empty() && pin.pull == Pull::EmulatedDown {
        pin.pull = Pull::External;
    }
    if keeps_role {
        return pin;
    }
    let has = |job| claims.iter().any(|claim| claim.job == job);
    let pad = match pin.role.pad {
        Pad::Plain(Direction::Both) if has(Job::Enables) => Pad::Plain(Direction::Both),
        Pad::Plain(Direction::Both) if has(Job::Drives) => Pad::Plain(Direction::Out),
        Pad::Plain(Direction::Both | Direction::In) => Pad::EXTRA_INPUT,
        pad => pad,
    };
    let is_contact = matches!(pad, Pad::Contact(_));
    pin.owner = if is_contact {
        contacts::NAME
    } else {
        extra::KEY
    };
    pin.role = Role::new(&pin.port, pad);
    pin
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
