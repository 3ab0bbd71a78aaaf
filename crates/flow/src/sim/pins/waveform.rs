//! A VCD file of the pins, as a logic analyser on the board would take it.

use std::fs::File;
use std::io;

use anyhow::{Context, Result};
use vcd::IdCode;

use crate::board::Board;
use crate::peripherals::kit::levels::{Levels, Pads};
use crate::peripherals::kit::model::Nanos;
use crate::peripherals::kit::pin::Direction;
use crate::sim::vcd::{CANNOT_WRITE, VcdFile};

/// Each pin's level is under its name in the board file, or under that of a plain circuit's port. A pin that the chip lets go of also has `NAME_driven`, which
/// tells the chip's pull from a part's.
pub(super) struct PinWaveform {
    file: VcdFile,
    /// The levels, and then who drives.
    traces: [Traces; 2],
    stamped_at: Option<Nanos>,
}

/// One variable for each of some pins.
#[derive(Default)]
struct Traces {
    /// By the pin's number.
    variables: Vec<Option<IdCode>>,
    last: Option<Levels>,
}

impl PinWaveform {
    pub(super) fn new(file: File, board: &Board) -> Result<Self> {
        let mut waveform = Self {
            file: VcdFile::new(file),
            traces: Default::default(),
            stamped_at: None,
        };
        waveform.declare(board).context(CANNOT_WRITE)?;
        Ok(waveform)
    }

    pub(super) fn record(&mut self, now: Nanos, pads: Pads, inputs: Levels) -> Result<()> {
        self.write_changes(now, [pads.high | (inputs & !pads.driven), pads.driven])
            .context(CANNOT_WRITE)
    }

    pub(super) fn flush(&mut self, now: Nanos) -> Result<()> {
        self.stamp(now).context(CANNOT_WRITE)?;
        self.file.flush()
    }

    fn declare(&mut self, board: &Board) -> io::Result<()> {
        let writer = &mut self.file.writer;
        writer.timescale(1, vcd::TimescaleUnit::NS)?;
        writer.add_module("pins")?;
        let mut names = Vec::new();
        for (number, pin) in board.pins.iter().enumerate() {
            let name = match board.has_circuit() {
                true => board
                    .port_at(number)
                    .map(|port| port.replace('[', "_").replace(']', "")),
                // The oscillator would be nearly all of the file.
                false => (!pin.is_clock()).then(|| pin.port.clone()),
            };
            // The pins of one lamp are all alike.
            let is_new = name.is_some() && !names.contains(&name);
            names.push(name.clone());
            let name = name.unwrap_or_default();
            let wanted = [
                (is_new, ""),
                (is_new && pin.direction() == Direction::Both, "_driven"),
            ];
            for (traces, (is_wanted, suffix)) in self.traces.iter_mut().zip(wanted) {
                let variable = is_wanted.then(|| writer.add_wire(1, &format!("{name}{suffix}")));
                traces.variables.push(variable.transpose()?);
            }
        }
        writer.upscope()?;
        writer.enddefinitions()
    }

    fn write_changes(&mut self, now: Nanos, state: [Levels; 2]) -> io::Result<()> {
        for (kind, levels) in state.into_iter().enumerate() {
            let last = self.traces[kind].last.replace(levels).unwrap_or(!levels);
            for number in (levels ^ last).numbers() {
                if let Some(&Some(variable)) = self.traces[kind].variables.get(number) {
                    self.stamp(now)?;
                    let level = levels.has(Levels::of_number(number));
                    self.file.writer.change_scalar(variable, level)?;
                }
            }
        }
        Ok(())
    }

    fn stamp(&mut self, now: Nanos) -> io::Result<()> {
        if self.stamped_at.replace(now) == Some(now) {
            return Ok(());
        }
        self.file.writer.timestamp(now)
    }
}
