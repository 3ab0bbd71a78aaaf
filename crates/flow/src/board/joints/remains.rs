//! What remains of a board round a circuit: the parts that can judge it, and the pins that it must mind.

use std::sync::Arc;

use super::Job;
use super::claims::Claim;
use super::spare_output::{self, Fate};
use crate::board::{Board, Fitted, extra};
use crate::hdl::is_keyword;
use crate::peripherals::contacts::{self, Contacts};
use crate::peripherals::kit::pin::{Count, Direction, Pad, Pin, Pull, Role};
use crate::peripherals::vga;
use crate::verilog::{FIXED_NAMES, pad_name};

pub(super) fn parts(board: &Board, claims: &[Claim]) -> Vec<Fitted> {
    let mut parts: Vec<Fitted> = (board.parts.iter().chain(&board.extra.parts))
        .filter(|part| serves(part.name, board, claims))
        // No driver is built, so leaving a part out would save no cells.
        .map(|part| Fitted {
            cells: 0,
            ..part.clone()
        })
        .collect();
    // Its model works the plain inputs too.
    if parts.iter().all(|part| part.name != contacts::NAME) {
        parts.push(Fitted {
            name: contacts::NAME,
            cells: 0,
            peripheral: Arc::new(Contacts::default()),
        });
    }
    parts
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
            && (part == vga::NAME || own.windows(2).all(lights_as_one)))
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

/// Those that the circuit meets, the outputs that must be held off, and the other pins of `parts`.
pub(super) fn pins(board: &Board, claims: &[Claim], parts: &[Fitted]) -> Vec<Pin> {
    let mut pins: Vec<Pin> = Vec::new();
    for pin in all_pins(board) {
        let on_its_ball: Vec<&Claim> =
            (claims.iter().filter(|claim| claim.pin.ball == pin.ball)).collect();
        let is_judged = parts.iter().any(|part| part.name == pin.owner);
        let keeps_role = pin.is_clock() || is_judged;
        let mut named = pin.clone();
        if is_taken(&pin.port, board) {
            named.port += "_pin";
        }
        let as_used = || recast(&named, &on_its_ball, keeps_role);
        // Quartus would place the missing bits of a bus where it likes.
        let must_stay = pin.is_clock() || !board.chip.is_ice40();
        let remainder = match on_its_ball.first() {
            Some(claim) => (claim.pin == pin).then(as_used),
            None if pin.direction() == Direction::Out => {
                let is_displaced = is_displaced(pin.owner, board, claims);
                match spare_output::fate(pin, board, is_judged, is_displaced) {
                    Fate::HeldOff => Some(as_used()),
                    Fate::Unpulled => Some(undriven(&named, Pull::External)),
                    Fate::Unused => must_stay.then(|| undriven(&named, Pull::Up)),
                }
            }
            None => (must_stay || (is_judged && pin.owner != contacts::NAME)).then(as_used),
        };
        if pins.iter().all(|other| other.ball != pin.ball) {
            pins.extend(remainder);
        }
    }
    pins
}

fn undriven(pin: &Pin, pull: Pull) -> Pin {
    let input = Pin {
        role: Role::new(&pin.port, Pad::Plain(Direction::In)),
        active_low: false,
        pull,
        ..pin.clone()
    };
    recast(&input, &[], false)
}

/// Whether Verilog or `top` has another use for this name.
fn is_taken(port: &str, board: &Board) -> bool {
    is_keyword(port)
        || FIXED_NAMES.contains(&port)
        || all_pins(board).any(|pin| pad_name(&pin.port) == port)
}

/// The pin as this circuit uses it.
fn recast(pin: &Pin, claims: &[&Claim], keeps_role: bool) -> Pin {
    let mut pin = pin.clone();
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
