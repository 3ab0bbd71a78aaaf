//! A VCD file of the pins, as a logic analyser on the board would take it.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};

use super::levels::{Levels, Pads};
use crate::flow::board::{Board, Direction, Pin, Role};
use crate::sim::models::Nanos;
use crate::sim::vcd::{CANNOT_WRITE, identifier};

/// Each pin's level is under its port's name. An open-drain pin also has `NAME_driven`, which tells
/// the chip's pull from a part's.
pub(super) struct PinWaveform {
    file: BufWriter<File>,
    /// The pins that have a level in the file, and those that have a `_driven`.
    shown: [Levels; 2],
    last: Option<[Levels; 2]>,
    stamped_at: Option<Nanos>,
}

impl PinWaveform {
    pub(super) fn new(file: File, board: &Board) -> Result<Self> {
        // The oscillator would be nearly all of the file.
        let shown = [
            Levels::of_pins(board, |pin| pin.role != Role::Clock),
            Levels::of_pins(board, |pin| pin.direction() == Direction::OpenDrain),
        ];
        let mut waveform = Self {
            file: BufWriter::new(file),
            shown,
            last: None,
            stamped_at: None,
        };
        waveform.declare(&board.pins).context(CANNOT_WRITE)?;
        Ok(waveform)
    }

    pub(super) fn record(&mut self, now: Nanos, pads: Pads, inputs: Levels) -> Result<()> {
        let state = [pads.high | (inputs & !pads.driven), pads.driven];
        let last = self
            .last
            .replace(state)
            .unwrap_or(state.map(|levels| !levels));
        for kind in 0..state.len() {
            let mut changed = (state[kind] ^ last[kind]) & self.shown[kind];
            while let Some(number) = changed.first() {
                let pin = Levels::of_number(number);
                changed.set(pin, false);
                self.stamp(now)?;
                let level = u8::from(state[kind].has(pin));
                writeln!(self.file, "{level}{}", identifier(2 * number + kind))
                    .context(CANNOT_WRITE)?;
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self, now: Nanos) -> Result<()> {
        self.stamp(now)?;
        self.file.flush().context(CANNOT_WRITE)
    }

    fn stamp(&mut self, now: Nanos) -> Result<()> {
        if self.stamped_at.replace(now) != Some(now) {
            writeln!(self.file, "#{now}").context(CANNOT_WRITE)?;
        }
        Ok(())
    }

    fn declare(&mut self, pins: &[Pin]) -> io::Result<()> {
        writeln!(self.file, "$timescale 1 ns $end\n$scope module pins $end")?;
        for (number, pin) in pins.iter().enumerate() {
            for (kind, suffix) in ["", "_driven"].into_iter().enumerate() {
                if self.shown[kind].has(Levels::of_number(number)) {
                    writeln!(
                        self.file,
                        "$var wire 1 {} {}{suffix} $end",
                        identifier(2 * number + kind),
                        pin.port
                    )?;
                }
            }
        }
        writeln!(self.file, "$upscope $end\n$enddefinitions $end")
    }
}
