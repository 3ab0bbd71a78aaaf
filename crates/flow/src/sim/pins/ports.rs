//! The ports of a plain circuit, as a script names them and as they lie on the pins.

use anyhow::{Context, Result, ensure};

use crate::board::Board;
use crate::board::joints::{Job, Joint};
use crate::hdl::circuit::CLOCK;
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

/// The pin and the rate of a clock other than the main one.
pub fn find_clock(board: &Board, name: &str) -> Result<(Levels, u32)> {
    ensure!(
        name != CLOCK,
        "the main clock always runs: write `step` with no name"
    );
    let joint = find_port(board, name, 0)?;
    let hz = board.pins[joint.bits[0][0]].other_clock_hz();
    let hz = hz.filter(|_| joint.bits.len() == 1).with_context(|| {
        format!("the port `{name}` is no clock: give its pin a `clock_hz` in the board file, or use `set`")
    })?;
    Ok((spread(joint, 1), hz))
}

pub fn check_listens(board: &Board) -> Result<()> {
    ensure!(
        all(board)?.iter().any(|joint| joint.name == serial::RX),
        "the circuit has no port `{}` to send to",
        serial::RX
    );
    Ok(())
}
