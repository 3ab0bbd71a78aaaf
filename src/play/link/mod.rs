//! The host's side of the serial link: a game that runs on a real board.

#[cfg(test)]
mod chip_tests;
mod frame;
pub(crate) mod port;

use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use super::control_queue::ControlQueue;
use super::session::Machine;
use super::view::{View, printable};
use crate::panel::control::Controls;
use frame::{Decoder, Received};
use port::Port;

/// How long a board may go without sending a good frame.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);
/// Well inside the 400 ms after which the chip lets go of the host's controls.
const RESEND_EVERY: Duration = Duration::from_millis(50);
const POLL_EVERY: Duration = Duration::from_millis(5);
const READ_BYTES: usize = 4096;

pub(super) struct Link {
    port: Port,
    decoder: Decoder,
    /// What has arrived and is not in the view yet.
    received: Vec<Received>,
    patience: Duration,
    opened: Instant,
    last_sent: Option<(Instant, Controls)>,
    last_frame: Instant,
    /// The game that the last frame named; `None` before the first.
    game: Option<String>,
    heard_bytes: bool,
    other_version: Option<u8>,
}

impl Link {
    /// Opens the port and waits for the board's first frame.
    pub(super) fn open(device: &str, patience: Duration) -> Result<Self> {
        let mut link = Self {
            port: Port::open(device)?,
            decoder: Decoder::default(),
            received: Vec::new(),
            patience,
            opened: Instant::now(),
            last_sent: None,
            last_frame: Instant::now(),
            game: None,
            heard_bytes: false,
            other_version: None,
        };
        while link.game.is_none() {
            link.send(Controls::default())?;
            std::thread::sleep(POLL_EVERY);
            link.receive()?;
        }
        Ok(link)
    }

    /// The name of the game that is showing.
    pub(super) fn game(&self) -> &str {
        self.game.as_deref().unwrap_or_default()
    }

    /// Sends a frame if the controls have changed, or the last one is getting old.
    fn send(&mut self, controls: Controls) -> Result<()> {
        let is_fresh =
            |(when, sent): (Instant, _)| sent == controls && when.elapsed() < RESEND_EVERY;
        if !self.last_sent.is_some_and(is_fresh) {
            self.port.write(&frame::encode(controls))?;
            self.last_sent = Some((Instant::now(), controls));
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<()> {
        let mut buffer = [0; READ_BYTES];
        let bytes = self.port.read(&mut buffer)?;
        self.heard_bytes |= !bytes.is_empty();
        for item in bytes.iter().filter_map(|&byte| self.decoder.push(byte)) {
            match &item {
                Received::Panel(panel) => {
                    self.last_frame = Instant::now();
                    self.game = panel.game.as_deref().map(printable);
                }
                Received::OtherVersion(version) => self.other_version = Some(*version),
                Received::Line(_) => {}
            }
            self.received.push(item);
        }
        if self.last_frame.elapsed() > self.patience {
            return Err(self.silence());
        }
        Ok(())
    }

    fn silence(&self) -> Error {
        let device = self.port.device();
        let advice = "name the second of the board's two ports, and put a game on it with \
                      `icecade flash`";
        match (&self.game, self.other_version) {
            (Some(_), _) => anyhow!(
                "the board on {device} has stopped answering: check its cable, and start again"
            ),
            (None, Some(version)) => anyhow!(
                "{device} answers with noise, or with version {version} of the link where this \
                 program speaks version {}: {advice}",
                frame::VERSION
            ),
            (None, None) if self.heard_bytes => {
                anyhow!("{device} sends data, but no game's panel: {advice}")
            }
            (None, None) => anyhow!("no answer from {device}: {advice}"),
        }
    }
}

impl Machine for Link {
    fn advance(&mut self, controls: &mut ControlQueue, view: &mut View) -> Result<()> {
        let now_ms = self.opened.elapsed().as_millis() as u64;
        while controls.pop(now_ms).is_some() {}
        self.send(controls.current())?;
        self.receive()?;
        for item in self.received.drain(..) {
            match item {
                Received::Panel(panel) => {
                    view.sound(now_ms, panel.tone_hz.unwrap_or_default());
                    view.update(*panel);
                }
                Received::Line(line) => view.log_line(&line),
                Received::OtherVersion(_) => {}
            }
        }
        view.controls = controls.current();
        view.place = format!("board on {}", printable(self.port.device()));
        Ok(())
    }

    /// Lets go at once, and not when the chip notices the silence.
    fn finish(&mut self) -> Result<()> {
        self.send(Controls::default())
    }
}
