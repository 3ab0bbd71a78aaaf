//! A terminal that is taken over: its screen, and its keys.

pub(super) mod digits;
mod escapes;
mod input;
pub(super) mod keys;
mod modes;
pub(super) mod widgets;

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::Event;

use crate::system::System;
use crate::system::pause::Pause;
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

type Screen = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub(super) struct Terminal {
    /// Never dropped: ratatui would print a complaint, and so panic, once the terminal has closed.
    screen: std::mem::ManuallyDrop<Screen>,
    drawn: Instant,
    pub(super) keyboard: Keyboard,
    pause: Pause,
    modes: Modes,
}

impl Terminal {
    /// Takes over the terminal until this is dropped.
    pub(super) fn enter() -> Result<Self> {
        let pause = Pause::catch()?;
        let modes = Modes::enter().context("cannot set up the terminal")?;
        let output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout());
        Ok(Self {
            screen: std::mem::ManuallyDrop::new(Screen::new(CrosstermBackend::new(output))?),
            drawn: Instant::now(),
            keyboard: Keyboard::new(System::HOST, modes.speaks_kitty()),
            pause,
            modes,
        })
    }

    fn suspend(&mut self) -> Result<()> {
        (self.modes.lend(|| self.pause.take())).context("cannot set up the terminal again")?;
        // The screen is blank now, so ratatui must forget what it has drawn.
        self.screen.swap_buffers();
        Ok(())
    }

    pub(super) fn draw(&mut self, has_changed: bool, draw: impl FnOnce(&mut Frame)) -> Result<()> {
        if has_changed || self.drawn.elapsed() >= REDRAW_EVERY {
            (self.screen.draw(draw)).context("cannot draw in the terminal")?;
            self.drawn = Instant::now();
        }
        Ok(())
    }

    /// Those that come within `patience`, or `None` once the terminal has closed.
    pub(super) fn events(&mut self, patience: Duration) -> Result<Option<Vec<Event>>> {
        let events = input::events(patience);
        let suspends = |event| keys::suspends(event, System::HOST);
        if self.pause.is_asked() || events.iter().flatten().any(suspends) {
            self.suspend()?;
            // The releases have gone to the shell.
            return Ok(Some(vec![Event::FocusLost]));
        }
        Ok(events)
    }
}
