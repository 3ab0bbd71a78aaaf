//! Playing a game.
//!
//! One loop, in `session`, joins a machine (the simulator, or a board behind the link) to a front
//! end (the terminal, or a browser). Front ends send `Request`s and draw a `View`. They hold no
//! rule of any game.

mod about;
mod control_queue;
mod errand;
mod hands;
pub(crate) mod link;
mod request;
mod session;
#[cfg(test)]
mod session_tests;
mod simulator;
mod steering;
mod terminal;
mod view;
mod web;

use std::path::Path;

use anyhow::Result;

use super::Window;
use super::terminal::Terminal;
use crate::remark::remark;
use crate::rtl::design::Design;
use crate::system::signals::HeldSignals;
use link::Link;
use session::{FrontEnd, Machine, Session};
use simulator::Simulator;
use web::Web;

/// Where the circuit runs.
pub(crate) enum Place<'a> {
    Simulator {
        design: &'a Design,
        /// The game within it that play begins with.
        game: &'a str,
        record: Option<&'a Path>,
        overwrite: bool,
    },
    Board {
        device: &'a str,
        /// The game that the player named, if any.
        expected: Option<&'a str>,
    },
}

/// Plays until the player quits or a signal arrives. `designs` are all that are on offer.
pub(crate) fn play(designs: &[Design], place: &Place, window: Window) -> Result<()> {
    let listener = window.reserve()?;
    let mut session = Session::new(designs);
    let mut machine = start_machine(place, &mut session)?;
    // A signal ends play as `q` does, so the terminal is restored and the recording is whole.
    let signals = HeldSignals::hold();
    let mut front_end: Box<dyn FrontEnd> = match listener {
        Some(listener) => Box::new(Web::serve(listener, designs)?),
        None => Box::new(Terminal::enter()?),
    };
    let outcome = session.run(&mut *machine, &mut *front_end, || signals.arrived());
    drop(front_end);
    signals.forgive();
    outcome
}

fn start_machine(place: &Place, session: &mut Session) -> Result<Box<dyn Machine>> {
    Ok(match *place {
        Place::Simulator {
            design,
            game,
            record,
            overwrite,
        } => {
            let mut simulator = Simulator::new(design)?;
            if let Some(path) = record {
                simulator.record(path, design.name(), overwrite)?;
            }
            if game != design.name() {
                session.hurry_to(game, &mut simulator)?;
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
