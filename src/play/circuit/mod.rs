//! Playing a plain circuit, at the pins of a board.
//!
//! The circuit runs in a second process, the *worker*. So whatever it prints can be kept as text, it can fail
//! without taking the page with it, and `--watch` can replace it.
//!
//! ```text
//! front end ── requests ─▶ session ── standard input ─▶ worker: machine
//!           ◀─── views ───         ◀─ scenes, prints ──
//! ```

mod console;
mod fittings;
mod hands;
mod machine;
mod pace;
mod process;
mod request;
mod scene;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod watch;
mod web;
pub(crate) mod worker;

use std::path::Path;

use anyhow::Result;

use super::Window;
use crate::system::signals::HeldSignals;
use session::{FrontEnd, Session};
use terminal::Screen;
use watch::Watcher;

/// Plays until the player quits or a signal arrives. The worker gets this program's own arguments.
///
/// `watched_board` is the value of `--board`, if the source is to be watched.
pub(crate) fn play(window: Window, watched_board: Option<&Path>) -> Result<()> {
    let program = std::env::current_exe()?;
    let watcher = (watched_board.map(|board| Watcher::start(&program, board))).transpose()?;
    let listener = window.reserve()?;
    let mut session = Session::start(program, watcher)?;
    // A signal ends play as `q` does, so the terminal is restored and the recording is whole.
    let signals = HeldSignals::hold();
    let mut front_end: Box<dyn FrontEnd> = match listener {
        Some(listener) => Box::new(web::serve(listener)?),
        None => Box::new(Screen::enter()?),
    };
    let outcome = session.run(&mut *front_end, || signals.arrived());
    drop(front_end);
    signals.forgive();
    outcome
}
