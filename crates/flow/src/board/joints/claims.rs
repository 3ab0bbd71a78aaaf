//! What each port wants of the pins, and whether it may have that.

use anyhow::{Result, anyhow, ensure};

use super::offer::{Offer, Signal};
use super::{ENABLING, Job, READING};
use crate::hdl::Port;
use crate::hdl::circuit::{CLOCK, board_name, is_clock};
use crate::peripherals::kit::pin::{Direction, Pad, Pin};
use crate::peripherals::vga;

/// What one bit of a port wants of one pin.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub(super) port: &'a Port,
    pub(super) bit: usize,
    pub(super) job: Job,
    pub(super) pin: &'a Pin,
}

pub(super) fn of<'a>(ports: &'a [Port], offer: &'a Offer, board: &str) -> Result<Vec<Claim<'a>>> {
    let mut claims = Vec::new();
    for port in ports.iter().filter(|port| !is_clock(port)) {
        let (job, signal) = look_up(port, offer, board)?;
        claims.extend(claims_of(port, job, signal, board)?);
    }
    // One enable for a bus serves as many pins as the bus has bits, and not the rest of its socket.
    let is_driven =
        |pin: &Pin| (claims.iter()).any(|other| other.job == Job::Drives && other.pin == pin);
    let serves_a_value = |port: &Port| {
        (claims.iter()).any(|other| other.port.signal == port.signal && is_driven(other.pin))
    };
    let is_spare = |claim: &Claim| {
        claim.job == Job::Enables
            && claim.port.width == 1
            && !is_driven(claim.pin)
            && serves_a_value(claim.port)
    };
    let claims: Vec<Claim> = claims
        .iter()
        .copied()
        .filter(|claim| !is_spare(claim))
        .collect();
    claims.iter().try_for_each(|claim| check(claim, &claims))?;
    Ok(claims)
}

fn look_up<'a>(port: &Port, offer: &'a Offer, board: &str) -> Result<(Job, &'a Signal)> {
    let name = board_name(&port.signal);
    let (plain_job, ending, other_job) = match port.is_input {
        true => (Job::Reads, READING, Job::Reads),
        false => (Job::Drives, ENABLING, Job::Enables),
    };
    let by_ending = || Some((other_job, offer.find(name.strip_suffix(ending)?)?));
    let found = offer.find(&name).map(|signal| (plain_job, signal));
    ensure!(
        !port.is_clock
            || found.is_some_and(|(_, signal)| signal.pins[0].other_clock_hz().is_some()),
        "its port `{}` is a clock, and {board} has none of that name: rename it `{CLOCK}` for the board's own, \
         or write `{name} = {{ ball = \"BALL\", clock_hz = RATE }}` under `[extra]` in a board file",
        port.signal
    );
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
    let skipped = match signal.pins[0].owner == vga::NAME && signal.is_one_light && !shares_one_bit
    {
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
    for other in neighbours().filter(|other| (&other.port.signal, other.bit) != (name, claim.bit)) {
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
