//! Playing in real time.
//!
//! One loop, in `session`, joins a machine (the simulator, or a board behind the link) to a front
//! end (the terminal, or a browser). Front ends send `Request`s and draw a `View`. They hold no
//! rule of any game.

mod about;
mod control_queue;
mod errand;
mod hands;
pub(crate) mod link;
mod recording;
mod request;
mod session;
#[cfg(test)]
mod session_tests;
mod simulator;
mod terminal;
mod view;
mod web;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::remark::remark;
use crate::rtl::design::Design;
use crate::system::signals::HeldSignals;
use link::Link;
use session::{FrontEnd, Machine};
use simulator::Simulator;
use terminal::Terminal;
use web::Web;

/// What to play, and where.
pub(crate) struct Plan<'a> {
    /// Every design on offer.
    pub(crate) designs: &'a [Design],
    pub(crate) place: Place<'a>,
    /// In a browser, and not in the terminal.
    pub(crate) web: bool,
    /// The port for that, if the player has named one.
    pub(crate) web_port: Option<u16>,
}

/// Where the circuit runs.
pub(crate) enum Place<'a> {
    Simulator {
        design: &'a Design,
        record: Option<&'a Path>,
        overwrite: bool,
    },
    Board {
        device: &'a str,
        /// The game that the player named, if any.
        expected: Option<&'a str>,
    },
}

/// Plays until the player quits or a signal arrives.
pub(crate) fn play(plan: &Plan) -> Result<()> {
    // Whatever can be refused comes before a recording replaces its file.
    let listener = plan.web.then(|| web::listen(plan.web_port)).transpose()?;
    if !plan.web {
        terminal::require()?;
    }
    let mut machine = start_machine(plan)?;
    // A signal ends play as `q` does, so the terminal is restored and the recording is whole.
    let signals = HeldSignals::hold();
    let mut front_end: Box<dyn FrontEnd> = match listener {
        Some(listener) => {
            writeln!(std::io::stdout(), "http://{}/", listener.local_addr()?)?;
            remark!("Open that address in a browser. Ctrl-C quits.");
            Box::new(Web::serve(listener, plan.designs))
        }
        None => Box::new(Terminal::enter()?),
    };
    let outcome = session::run(&mut *machine, &mut *front_end, plan.designs, || {
        signals.arrived()
    });
    drop(front_end);
    signals.forgive();
    outcome
}

fn start_machine<'a>(plan: &Plan<'a>) -> Result<Box<dyn Machine + 'a>> {
    Ok(match plan.place {
        Place::Simulator {
            design,
            record,
            overwrite,
        } => {
            let mut simulator = Simulator::new(plan.designs, design)?;
            if let Some(path) = record {
                simulator.record(path, overwrite)?;
            }
            Box::new(simulator)
        }
        Place::Board { device, expected } => {
            let link = Link::open(device, link::PATIENCE)?;
            if let Some(expected) = expected.filter(|&expected| expected != link.game()) {
                let showing = link.game();
                remark!(
                    "note: the board is showing `{showing}`; \
                     `icecade flash {expected}` puts `{expected}` on it"
                );
            }
            Box::new(link)
        }
    })
}
