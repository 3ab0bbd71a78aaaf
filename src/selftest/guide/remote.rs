//! The chip, as its serial lines tell of it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::person::Person;
use crate::selftest::protocol::{ASK, Bus, HOLD, Line, Rise, WALK_ON};

const FLASH_IT: &str = "run `icecade flash selftest` with your `--board`";

pub(crate) const LISTEN_MS: u64 = 10;
/// Long enough for a contact's filter, its line, and an adapter's buffer.
const SETTLE_MS: u64 = 60;
const ANSWER_MS: u64 = 2_000;
/// The longest lap of the walk, after which a chip that hears nothing reports by itself.
const LAP_MS: u64 = 15_000;
const LONGEST_LINE_BYTES: usize = 200;
const LONGEST_TRANSCRIPT_BYTES: usize = 100_000;

/// A serial port. The guide tells the time only by its calls of `listen`.
pub(crate) trait Cable {
    fn send(&mut self, bytes: &[u8]) -> Result<()>;

    /// Waits for `LISTEN_MS`, and gives all that has arrived since the last call.
    fn listen(&mut self) -> Result<Vec<u8>>;
}

pub(super) struct Remote<'a> {
    cable: &'a mut dyn Cable,
    unfinished: Vec<u8>,
    /// It has failed to answer, so nothing more is asked of it.
    is_deaf: bool,
    /// The board's name and fingerprint.
    greeting: Option<(String, String)>,
    changes: Vec<(String, bool)>,
    pub(super) closed: BTreeSet<String>,
    pub(super) lcd: (Bus, u8),
    pub(super) knob: Option<Rise>,
    pub(super) transcript: String,
}

impl<'a> Remote<'a> {
    pub(super) fn new(cable: &'a mut dyn Cable) -> Self {
        Self {
            cable,
            unfinished: Vec::new(),
            is_deaf: false,
            greeting: None,
            changes: Vec::new(),
            closed: BTreeSet::new(),
            lcd: (Bus::Silent, 0),
            knob: None,
            transcript: String::new(),
        }
    }

    /// Waits for a whole report, and gives the board's name and fingerprint.
    pub(super) fn greet(&mut self, person: &mut Person) -> Result<(String, String)> {
        // An adapter may have kept lines from before the chip was last flashed.
        self.settle()?;
        self.greeting = None;
        self.closed.clear();
        self.cable.send(&[ASK])?;
        if !self.await_report(ANSWER_MS)? {
            let seconds = LAP_MS / 1000;
            person.say(&format!("Waiting up to {seconds} s for the self-test."))?;
            self.await_report(LAP_MS)?;
        }
        match self.greeting.clone() {
            Some(greeting) => Ok(greeting),
            None if self.transcript.is_empty() && self.unfinished.is_empty() => bail!(
                "nothing arrives on this port: {FLASH_IT}. If the self-test is running already, try the board's \
                 other port, and check the pin `uart_tx`"
            ),
            None => bail!(
                "what arrives on this port is no self-test: {FLASH_IT}. If it is running already, check \
                 `oscillator_hz` in the board file, which sets the baud rate"
            ),
        }
    }

    fn await_report(&mut self, ms: u64) -> Result<bool> {
        let mut is_greeted = false;
        self.listen_for(ms, |line| {
            is_greeted |= matches!(line, Line::Greeting { .. });
            is_greeted && *line == Line::Ready
        })
    }

    /// Gives whether the chip says that it has stopped at the step of this number.
    pub(super) fn hold(&mut self, step: usize) -> Result<bool> {
        if !self.is_deaf {
            self.cable.send(&[HOLD | step as u8])?;
            self.is_deaf = !self.listen_for(ANSWER_MS, |line| *line == Line::Holding(step))?;
        }
        Ok(!self.is_deaf)
    }

    pub(super) fn release(&mut self) -> Result<()> {
        self.cable.send(&[WALK_ON])
    }

    /// Brings `knob` up to date. That lets the walk go on.
    pub(super) fn ask_again(&mut self) -> Result<()> {
        self.settle()?;
        if !self.is_deaf {
            self.cable.send(&[ASK])?;
            self.await_report(ANSWER_MS)?;
        }
        Ok(())
    }

    /// Catches up with the chip, and gives each contact's changes since the last call, in order.
    pub(super) fn settle(&mut self) -> Result<Vec<(String, bool)>> {
        self.listen_for(SETTLE_MS, |_| false)?;
        Ok(std::mem::take(&mut self.changes))
    }

    /// Gives whether an awaited line came in time.
    fn listen_for(&mut self, ms: u64, mut is_awaited: impl FnMut(&Line) -> bool) -> Result<bool> {
        for _ in 0..ms / LISTEN_MS {
            let mut has_come = false;
            for byte in self.cable.listen()? {
                if let Some(line) = self.receive(byte) {
                    has_come |= is_awaited(&line);
                    self.note(line);
                }
            }
            if has_come {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn receive(&mut self, byte: u8) -> Option<Line> {
        if byte != b'\n' && self.unfinished.len() < LONGEST_LINE_BYTES {
            self.unfinished.push(byte);
            return None;
        }
        let bytes = std::mem::take(&mut self.unfinished);
        let text = bytes.trim_ascii().escape_ascii().to_string();
        if self.transcript.len() < LONGEST_TRANSCRIPT_BYTES {
            self.transcript += &format!("{text}\n");
        }
        Line::parse(&text)
    }

    fn note(&mut self, line: Line) {
        match line {
            Line::Greeting { board, fingerprint } => self.greeting = Some((board, fingerprint)),
            Line::Lcd { bus, address } => self.lcd = (bus, address),
            Line::Knob(rise) => self.knob = rise,
            // A report repeats the contacts that are closed, which is no change.
            Line::Contact { name, closed } if closed != self.closed.contains(&name) => {
                match closed {
                    true => self.closed.insert(name.clone()),
                    false => self.closed.remove(&name),
                };
                self.changes.push((name, closed));
            }
            Line::Contact { .. } | Line::Ready | Line::Holding(_) => {}
        }
    }
}
