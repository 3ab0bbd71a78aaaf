//! Stops a game that prints faster than the serial port sends, since the chip would drop its lines.

use anyhow::{Result, ensure};

use crate::hdl::parts::baud::BAUD;

/// The driver takes a line as long as no more than this waits before it.
const MOST_WAITING_BYTES: u64 = 256;
/// With its start bit and its stop bit.
const BYTE_NS: u64 = 10 * 1_000_000_000 / BAUD as u64;
const NS_PER_MS: u64 = 1_000_000;

#[derive(Default)]
pub(super) struct SerialPace {
    /// When the port will have sent all that it was given.
    done_at_ns: u64,
}

impl SerialPace {
    /// Takes one byte at this time.
    pub(super) fn queue(&mut self, ms: u64, begins_a_line: bool) -> Result<()> {
        let waiting_ns = self.done_at_ns.saturating_sub(ms * NS_PER_MS);
        ensure!(
            !begins_a_line || waiting_ns <= MOST_WAITING_BYTES * BYTE_NS,
            "the game is over {MOST_WAITING_BYTES} bytes ahead of the serial port, which sends {} in a millisecond, \
             so the chip would lose lines: stay longer on a page that `sends` one, or shorten it",
            NS_PER_MS / BYTE_NS
        );
        self.done_at_ns = ms * NS_PER_MS + waiting_ns + BYTE_NS;
        Ok(())
    }
}
