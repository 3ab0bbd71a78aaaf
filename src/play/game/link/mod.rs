//! The host's side of the serial link: a game that runs on a real board.

#[cfg(test)]
#[cfg(unix)]
mod chip_tests;
mod frame;
pub(crate) mod port;

use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use super::control_queue::ControlQueue;
use super::session::Machine;
use super::view::{View, printable};
use crate::panel::control::Controls;
use crate::rtl::arcade;
use frame::{Decoder, Received};
use port::Port;

/// How long a board may go without sending a good frame.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);
/// Well inside the 400 ms after which the chip lets go of the host's controls.
const RESEND_EVERY: Duration = Duration::from_millis(50);
const POLL_EVERY: Duration = Duration::from_millis(5);
/// A longer gap between two reads means that this program was stopped, and the board is not to blame.
const LONGEST_GAP: Duration = Duration::from_millis(400);
const READ_BYTES: usize = 4096;

pub(super) struct Link {
    port: Port,
    decoder: Decoder,
    /// What has arrived and is not in the view yet.
    received: Vec<Received>,
    patience: Duration,
    last_sent: Option<(Instant, Controls)>,
    last_read: Instant,
    last_frame: Instant,
    /// The menu has been seen, or a game has said that it is behind one.
    is_arcade: bool,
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
            last_sent: None,
            last_read: Instant::now(),
            last_frame: Instant::now(),
            is_arcade: false,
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
        let gap = std::mem::replace(&mut self.last_read, Instant::now()).elapsed();
        if gap > LONGEST_GAP {
            self.last_frame = Instant::now();
        }
        let mut buffer = [0; READ_BYTES];
        let bytes = self.port.read(&mut buffer)?;
        self.heard_bytes |= !bytes.is_empty();
        for mut item in self.decoder.feed(bytes) {
            match &mut item {
                Received::Panel(reading) => {
                    let game = printable(&reading.sweep.name());
                    self.is_arcade |= reading.in_arcade || game == arcade::NAME;
                    reading.in_arcade = self.is_arcade;
                    self.last_frame = Instant::now();
                    self.game = Some(game);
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
        // A chip of another version may ignore our frames, so silence gets this advice too.
        let advice = "name the second of the board's two ports. If this is it, flash a game again \
                      with `icecade flash`: one from another release may not answer";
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
    fn advance(&mut self, now_ms: u64, controls: &mut ControlQueue, view: &mut View) -> Result<()> {
        while controls.pop(now_ms).is_some() {}
        self.send(controls.current())?;
        self.receive()?;
        for item in self.received.drain(..) {
            match item {
                Received::Panel(reading) => {
                    view.sound(now_ms, reading.tone_hz);
                    view.update(reading);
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
