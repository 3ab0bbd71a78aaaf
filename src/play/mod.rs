//! Playing in real time.
//!
//! One loop, in `session`, joins a machine (the simulator, or a board behind the link) to a front
//! end (the terminal, or a browser). Front ends send `Request`s and draw a `View`. They hold no
//! rule of any game.

mod control_queue;
pub(crate) mod link;
mod read_schedule;
mod recording;
mod request;
mod session;
mod simulator;
mod terminal;
mod view;
mod web;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::remark::remark;
use crate::rtl::design::Design;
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
    if !plan.web {
        terminal::require()?;
    }
    let mut machine = start_machine(plan)?;
    let stop = stop_on_signals()?;
    let (sender, requests) = mpsc::sync_channel(request::BACKLOG);
    let mut front_end: Box<dyn FrontEnd> = if plan.web {
        let web = Web::serve(plan.designs, sender)?;
        writeln!(std::io::stdout(), "http://{}/", web.address())?;
        remark!("Open that address in a browser. Ctrl-C quits.");
        Box::new(web)
    } else {
        Box::new(Terminal::enter(sender)?)
    };
    session::run(
        &mut *machine,
        &mut *front_end,
        plan.designs,
        &requests,
        &stop,
    )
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

/// A signal ends play as `q` does, so the terminal is restored and the recording is whole.
fn stop_on_signals() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    Ok(stop)
}
