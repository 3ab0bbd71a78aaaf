//! The ports of a plain circuit, as a script names them and as they lie on the pins.

use anyhow::{Context, Result, ensure};

use crate::board::Board;
use crate::board::joints::{Job, Joint};
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::serial;
use crate::sim::engine::NO_CIRCUIT;
use crate::spelling::suggest;

/// The pins under the ones of `value`.
pub(super) fn spread(joint: &Joint, value: u64) -> Levels {
    let ones = (joint.bits.iter().enumerate()).filter(|(bit, _)| value >> bit & 1 == 1);
    let pins = ones.flat_map(|(_, pins)| pins);
    pins.fold(Levels::default(), |all, &pin| all | Levels::of_number(pin))
}

/// The port's value, if the pins in `on` are its ones.
pub(super) fn gather(joint: &Joint, on: Levels) -> u64 {
    let bits = joint.bits.iter().rev();
    bits.fold(0, |value, pins| {
        value << 1 | u64::from(on.has(Levels::of_number(pins[0])))
    })
}

/// Fails for a design whose ports and cycles are not for scripts.
pub fn all(board: &Board) -> Result<&[Joint]> {
    ensure!(board.has_circuit(), NO_CIRCUIT);
    Ok(&board.joints)
}

/// The port of this name, if it can have this value.
pub fn find_port<'a>(board: &'a Board, name: &str, value: u64) -> Result<&'a Joint> {
    let joint = (all(board)?.iter().find(|joint| joint.name == name)).with_context(|| {
        let names = board.joints.iter().map(|joint| joint.name.as_str());
        format!("the circuit has no port `{name}`: {}", suggest(name, names))
    })?;
    let largest = u64::MAX >> (u64::BITS as usize - joint.bits.len());
    ensure!(
        value <= largest,
        "the port `{name}` cannot be {value}: it holds 0 to {largest}"
    );
    Ok(joint)
}

pub fn find_input<'a>(board: &'a Board, name: &str, value: u64) -> Result<&'a Joint> {
    let joint = find_port(board, name, value)?;
    ensure!(
        joint.job == Job::Reads,
        "the port `{name}` is an output, which only the circuit sets: check it with `expect port {name} {value}`"
    );
    Ok(joint)
}

pub fn check_listens(board: &Board) -> Result<()> {
    ensure!(
        all(board)?.iter().any(|joint| joint.name == serial::RX),
        "the circuit has no port `{}` to send to",
        serial::RX
    );
    Ok(())
}
