//! The computer's end of the serial port: 115200 baud, 8N1.

use std::collections::VecDeque;

use anyhow::{Result, bail, ensure};

use crate::peripherals::kit::model::{Nanos, SECOND};

const BAUD: u64 = 115_200;
/// The start bit, eight data bits and the stop bit.
const FRAME_BITS: u64 = 10;
/// Each end of the wire may be this far off the rate.
const TOLERANCE_PERCENT: u64 = 2;
const MAX_LINE_BYTES: usize = 1024;

/// When bit `index` of a frame begins.
const fn bit_start(index: u64) -> Nanos {
    index * SECOND / BAUD
}

/// Reads bytes from the chip's transmit pin.
#[derive(Default)]
pub struct Receiver {
    low: bool,
    frame: Option<Frame>,
}

struct Frame {
    started_at: Nanos,
    bits_read: u64,
    bits: u16,
}

impl Receiver {
    /// Gives a byte once its stop bit has passed. After a fault it waits for the next start bit.
    pub fn see(&mut self, now: Nanos, high: bool) -> Result<Option<u8>> {
        self.read(now, high)
            .inspect_err(|_| (self.frame, self.low) = (None, !high))
    }

    fn read(&mut self, now: Nanos, high: bool) -> Result<Option<u8>> {
        let is_edge = high == self.low;
        let mut byte = None;
        if let Some(frame) = &mut self.frame {
            let elapsed = now - frame.started_at;
            let bits_passed = (elapsed + bit_start(1) / 2) / bit_start(1);
            while frame.bits_read < bits_passed.min(FRAME_BITS) {
                frame.bits |= u16::from(!self.low) << frame.bits_read;
                frame.bits_read += 1;
            }
            let on_time = |due: Nanos| elapsed.abs_diff(due) * 100 <= due * TOLERANCE_PERCENT;
            let whole = bit_start(FRAME_BITS);
            ensure!(
                !is_edge || elapsed >= whole || on_time(bit_start(bits_passed)),
                "an edge {elapsed} ns after the start bit is more than {TOLERANCE_PERCENT} % off \
                 the bit times of {BAUD} baud"
            );
            if frame.bits_read == FRAME_BITS {
                ensure!(
                    frame.bits >> (FRAME_BITS - 1) == 1,
                    "a frame has no stop bit where {BAUD} baud would put it"
                );
                if is_edge || elapsed >= whole {
                    byte = Some((frame.bits >> 1) as u8);
                    self.frame = None;
                }
            }
        }
        if is_edge && !high && self.frame.is_none() {
            self.frame = Some(Frame {
                started_at: now,
                bits_read: 0,
                bits: 0,
            });
        }
        self.low = !high;
        Ok(byte)
    }
}

/// Joins bytes into lines of plain text, each ending in CR LF.
#[derive(Default)]
pub struct Terminal {
    line: String,
    after_carriage_return: bool,
    is_forgiving: bool,
}

impl Terminal {
    /// A forgiving one ends a line at any LF, and spells out the bytes that are not text.
    pub fn new(is_forgiving: bool) -> Self {
        Self {
            is_forgiving,
            ..Self::default()
        }
    }

    /// Gives a line once it is complete.
    pub fn receive(&mut self, byte: u8) -> Result<Option<String>> {
        if self.is_forgiving {
            match byte {
                b' '..=b'~' => self.line.push(byte.into()),
                b'\r' | b'\n' => {}
                _ => self.line += &format!("\\x{byte:02x}"),
            }
            let ends = byte == b'\n' || self.line.len() >= MAX_LINE_BYTES;
            return Ok(ends.then(|| std::mem::take(&mut self.line)));
        }
        match (std::mem::take(&mut self.after_carriage_return), byte) {
            (false, b' '..=b'~') => self.line.push(byte.into()),
            (false, b'\r') => self.after_carriage_return = true,
            (true, b'\n') => return Ok(Some(std::mem::take(&mut self.line))),
            _ => bail!(
                "after `{}`, the byte {byte:#04x} is neither text nor part of CR LF",
                self.line
            ),
        }
        ensure!(
            self.line.len() <= MAX_LINE_BYTES,
            "a line runs on past {MAX_LINE_BYTES} bytes"
        );
        Ok(None)
    }
}

/// Sends bytes to the chip's receive pin, back to back.
#[derive(Default)]
pub struct Sender {
    low: bool,
    /// Each bit that is still to come, with the time at which it begins.
    bits: VecDeque<(Nanos, bool)>,
}

impl Sender {
    pub fn waiting_bytes(&self) -> usize {
        self.bits.len() / (FRAME_BITS as usize + 1)
    }

    pub fn send(&mut self, now: Nanos, bytes: &[u8]) {
        for byte in bytes {
            let start = self.bits.back().map_or(now, |(start, _)| *start);
            // One more high level marks where the stop bit ends.
            let frame = 0b11 << (FRAME_BITS - 1) | u16::from(*byte) << 1;
            self.bits.extend(
                (0..=FRAME_BITS).map(|bit| (start + bit_start(bit), frame >> bit & 1 == 1)),
            );
        }
    }

    pub fn level(&mut self, now: Nanos) -> bool {
        while let Some(&(start, high)) = self.bits.front()
            && start <= now
        {
            self.low = !high;
            self.bits.pop_front();
        }
        !self.low
    }

    /// When the level may next change.
    pub(crate) fn alarm(&self) -> Option<Nanos> {
        self.bits.front().map(|(start, _)| *start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peripherals::kit::model::assert_fault;

    /// Sends `bytes` with every time stretched to `percent`.
    fn loop_back(bytes: &[u8], percent: u64) -> Result<Vec<u8>> {
        let (mut sender, mut receiver) = (Sender::default(), Receiver::default());
        let mut received = Vec::new();
        sender.send(0, bytes);
        while let Some(now) = sender.alarm() {
            received.extend(receiver.see(now * percent / 100, sender.level(now))?);
        }
        received.extend(receiver.see(SECOND, true)?);
        Ok(received)
    }

    #[test]
    fn every_byte_arrives_at_a_rate_within_tolerance() {
        let bytes: Vec<u8> = (0..=255).collect();
        for percent in [99, 100, 101] {
            assert_eq!(loop_back(&bytes, percent).unwrap(), bytes);
        }
    }

    #[test]
    fn the_low_bit_comes_first() {
        let mut receiver = Receiver::default();
        for (now, high) in [(0, false), (8_680, true), (17_360, false), (78_120, true)] {
            assert_eq!(receiver.see(now, high).unwrap(), None);
        }
        assert_eq!(receiver.see(90_000, true).unwrap(), Some(1));
    }

    #[test]
    fn a_wrong_rate_a_glitch_and_a_break_are_faults() {
        assert_fault(loop_back(b"U", 103), "off the bit times");
        assert_fault(loop_back(b"U", 97), "off the bit times");
        for (low_for, complaint) in [(40, "off the bit times"), (200_000, "no stop bit")] {
            let mut receiver = Receiver::default();
            receiver.see(0, false).unwrap();
            assert_fault(receiver.see(low_for, true), complaint);
        }
    }

    #[test]
    fn only_text_that_ends_in_cr_lf_makes_a_line() {
        let lines = |bytes: &[u8]| {
            let mut terminal = Terminal::default();
            bytes
                .iter()
                .filter_map(|byte| terminal.receive(*byte).transpose())
                .collect::<Result<Vec<_>>>()
        };
        assert_eq!(lines(b"Go!\r\n\r\nNew").unwrap(), ["Go!", ""]);
        assert_fault(lines(b"Go!\n"), "the byte 0x0a");
        assert_fault(lines(b"Go!\rx"), "the byte 0x78");
        assert_fault(lines(b"Go\xF1"), "the byte 0xf1");
    }
}
