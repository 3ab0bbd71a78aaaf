//! The terminal front end.

mod digits;
mod draw;
#[cfg(test)]
mod draw_tests;
mod keys;
mod modes;

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event;

use super::request::Request;
use super::session::FrontEnd;
use super::view::View;
use keys::Keyboard;
use modes::Modes;

/// A view that stands still is drawn this often, to follow a resize.
const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// Holds a whole screen, so that a frame is one write and does not tear.
const BUFFER_BYTES: usize = 64 * 1024;

/// Fails unless there is a terminal to play in.
pub(super) fn require() -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb,
        "`play` needs a terminal, and a TERM other than `dumb`: use `icecade run GAME SCRIPT` to \
         play from a script or a program, \
         or `icecade play --web` to play in a browser"
    );
    Ok(())
}

pub(super) struct Terminal {
    /// Never dropped: ratatui would print a complaint, and so panic, once the terminal has closed.
    screen: std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    drawn: Instant,
    _modes: Modes,
}

impl Terminal {
    /// Takes over the terminal until this is dropped.
    pub(super) fn enter(requests: SyncSender<Request>) -> Result<Self> {
        let modes = Modes::enter().context("cannot set up the terminal")?;
        let output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout());
        let screen = ratatui::Terminal::new(CrosstermBackend::new(output))?;
        let keyboard = Keyboard::new(modes.reports_releases());
        // When this thread ends, for whatever reason, the channel closes and so does the game.
        std::thread::spawn(move || read_keys(keyboard, &requests));
        Ok(Self {
            screen: std::mem::ManuallyDrop::new(screen),
            drawn: Instant::now(),
            _modes: modes,
        })
    }
}

impl FrontEnd for Terminal {
    fn show(&mut self, view: &View, changed: bool) -> Result<()> {
        if changed || self.drawn.elapsed() >= REDRAW_EVERY {
            let drawn = self.screen.draw(|frame| draw::draw(frame, view));
            drawn.context("cannot draw in the terminal")?;
            self.drawn = Instant::now();
        }
        Ok(())
    }
}

fn read_keys(mut keyboard: Keyboard, requests: &SyncSender<Request>) -> Result<()> {
    loop {
        let has_event = match keyboard.deadline() {
            Some(deadline) => event::poll(deadline.saturating_duration_since(Instant::now()))?,
            None => true,
        };
        let event = has_event.then(event::read).transpose()?;
        for request in keyboard.handle(event, Instant::now()) {
            requests.send(request)?;
        }
    }
}
