//! The controller of a 16×2 character LCD, wired for four data lines.

use std::collections::VecDeque;

use anyhow::{Result, bail, ensure};

use crate::panel::backlog::push_bounded;
use crate::peripherals::kit::model::{MS, Nanos, US};

/// The controller's pins, as the backpack's port drives them. D4 to D7 are the high four bits.
const RS: u8 = 1 << 0;
const RW: u8 = 1 << 1;
const E: u8 = 1 << 2;

const POWER_UP: Nanos = 40 * MS;
const COMMAND: Nanos = 40 * US;
const CLEAR: Nanos = 1_640 * US;
/// Start-up by the book: 3, 3, 3, 2, and then 0x28, 0x08, 0x01, 0x06 and 0x0C.
const START_UP: [u8; 14] = [3, 3, 3, 2, 0x2, 0x8, 0x0, 0x8, 0x0, 0x1, 0x0, 0x6, 0x0, 0xC];
/// The least times after its first two nibbles.
const START_UP_PAUSES: [Nanos; 2] = [4_100 * US, 100 * US];

const COLUMNS: usize = 16;
const LINE_ADDRESSES: [usize; 2] = [0x00, 0x40];
const LINE_LENGTH: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Readiness {
    /// Powered, and not yet set up.
    Fresh,
    Ready,
    /// A broken transfer has fed it noise, which is not the driver's fault. It shows nonsense until
    /// the next start-up by the book.
    Confused,
}

pub(super) struct Hd44780 {
    readiness: Readiness,
    pins: u8,
    busy_until: Nanos,
    four_bit: bool,
    high_nibble: Option<u8>,
    /// The latest nibbles of instructions, with their times.
    recent: VecDeque<(u8, Nanos)>,
    on: bool,
    address: usize,
    memory: [u8; 128],
}

impl Hd44780 {
    /// A PCF8574 powers up with all its pins high.
    pub(super) fn powered_at(now: Nanos) -> Self {
        Self {
            readiness: Readiness::Fresh,
            pins: 0xFF,
            busy_until: now + POWER_UP,
            four_bit: false,
            high_nibble: None,
            recent: VecDeque::new(),
            on: false,
            address: 0,
            memory: [b' '; 128],
        }
    }

    /// Leaves it halfway through a byte.
    pub(super) fn confuse(&mut self) {
        (self.readiness, self.four_bit, self.high_nibble) = (Readiness::Confused, true, Some(0));
    }

    /// The backpack switches the backlight with the one pin that the controller leaves free.
    pub(super) fn is_lit(&self) -> bool {
        const BACKLIGHT: u8 = 1 << 3;
        self.pins & BACKLIGHT != 0
    }

    pub(super) fn see(&mut self, now: Nanos, pins: u8) -> Result<()> {
        let before = std::mem::replace(&mut self.pins, pins);
        let outcome = self.strobe(now, before, pins);
        if self.readiness == Readiness::Confused {
            Ok(())
        } else {
            outcome
        }
    }

    pub(super) fn text(&self) -> [String; 2] {
        let shown = |code: &u8| match (self.readiness, code) {
            (Readiness::Confused, _) => '?',
            _ if !self.on => ' ',
            (_, b' '..=b'}') => char::from(*code),
            _ => '?',
        };
        LINE_ADDRESSES.map(|start| self.memory[start..][..COLUMNS].iter().map(shown).collect())
    }

    fn strobe(&mut self, now: Nanos, before: u8, pins: u8) -> Result<()> {
        let changed = before ^ pins;
        if pins & E != 0 {
            ensure!(
                changed & (RS | RW) == 0,
                "RS and RW must settle before E rises"
            );
        } else if before & E != 0 && before & RW != 0 {
            // A read, as at power-up. It counts as a nibble all the same.
            self.high_nibble = if self.four_bit {
                self.high_nibble.xor(Some(0))
            } else {
                None
            };
        } else if before & E != 0 {
            let written = self.write(now, before & RS != 0, before >> 4);
            ensure!(
                changed & (0xF0 | RS | RW) == 0,
                "the data, RS and RW must hold while E falls"
            );
            written?;
        }
        Ok(())
    }

    fn write(&mut self, now: Nanos, is_character: bool, nibble: u8) -> Result<()> {
        let early = self.busy_until.saturating_sub(now);
        ensure!(
            early == 0,
            "a write comes {early} ns before the controller is ready for it"
        );
        let byte = if self.four_bit {
            let high = self.high_nibble;
            self.high_nibble = high.xor(Some(nibble));
            high.map(|high| high << 4 | nibble)
        } else {
            Some(nibble << 4)
        };
        if let Some(byte) = byte {
            self.busy_until = now
                + if !is_character && byte < 0x04 {
                    CLEAR
                } else {
                    COMMAND
                };
        }
        if is_character {
            self.recent.clear();
            byte.map_or(Ok(()), |byte| self.store(byte))
        } else {
            self.follow_start_up(now, nibble)?;
            byte.map_or(Ok(()), |byte| self.execute(byte))
        }
    }

    fn follow_start_up(&mut self, now: Nanos, nibble: u8) -> Result<()> {
        push_bounded(&mut self.recent, (nibble, now), START_UP.len());
        if self.recent.iter().map(|(nibble, _)| *nibble).eq(START_UP) {
            self.readiness = Readiness::Ready;
            for (step, least) in START_UP_PAUSES.into_iter().enumerate() {
                let pause = self.recent[step + 1].1 - self.recent[step].1;
                ensure!(
                    pause >= least,
                    "start-up pauses for {pause} ns where it needs {least} ns"
                );
            }
        }
        Ok(())
    }

    fn store(&mut self, character: u8) -> Result<()> {
        ensure!(
            self.readiness == Readiness::Ready,
            "a character comes before a start-up by the book"
        );
        self.memory[self.address] = character;
        let [first, second] = LINE_ADDRESSES;
        self.address = match self.address + 1 {
            end if end == first + LINE_LENGTH => second,
            end if end >= second + LINE_LENGTH => first,
            next => next,
        };
        Ok(())
    }

    fn execute(&mut self, instruction: u8) -> Result<()> {
        match instruction {
            0x01 => (self.memory, self.address) = ([b' '; 128], 0),
            0x02..=0x03 => self.address = 0,
            0x06 => {}
            0x08 | 0x0C => self.on = instruction == 0x0C,
            0x20..=0x3F => self.four_bit = instruction < 0x30,
            0x80.. => self.address = usize::from(instruction & 0x7F),
            _ => bail!("the instruction {instruction:#04x} has no place on a plain text display"),
        }
        Ok(())
    }
}
