//! The module `top`: one single-bit port a pin, the clock, and the wires between the blocks.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::clock::CONSOLE_CLOCK;
use super::hold::{self, Hold};
use super::pads::{self, Drive, sensed};
use crate::board::Board;
use crate::hdl::{Port, Root};
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull, Tap};

/// The console's place among the instances.
const CONSOLE: usize = 0;
const DRAIN: Tap = Tap::of("drain");

/// The first of `roots` is the console, and the others are the drivers of the peripherals named in `owners`.
pub(super) fn top(board: &Board, roots: &[Root], owners: &[&str]) -> Result<String> {
    let mut top = Top {
        board,
        roots,
        owners,
        used: BTreeSet::new(),
    };
    let instances = (0..roots.len()).map(|block| top.instance(block));
    let instances: String = instances.collect::<Result<_>>()?;
    let mut drives = Vec::new();
    for pin in &board.pins {
        drives.extend(top.drive(pin)?.map(|drive| (pin, drive)));
    }
    let ports: Vec<String> = (board.pins.iter())
        .map(|pin| port(pin, pin.direction()))
        .collect();
    Ok(format!(
        "module top (\n{}\n);\n{}\n{}\n{instances}{}{}endmodule\n{}",
        ports.join(",\n"),
        hold::clock_lines(board, Hold::of(board, roots)),
        top.wires(),
        pads::lines(board.chip, &drives),
        top.leftovers(),
        pads::modules(board.chip, &drives)
    ))
}

struct Top<'a> {
    board: &'a Board,
    roots: &'a [Root],
    owners: &'a [&'a str],
    /// Each wire, and each bit of one, that something reads.
    used: BTreeSet<String>,
}

impl<'a> Top<'a> {
    fn name(&self, block: usize) -> String {
        match block.checked_sub(1) {
            None => "console".into(),
            Some(driver) => format!("{}_driver", self.owners[driver]),
        }
    }

    /// The wire on one of a block's outputs.
    fn wire(&self, block: usize, port: &Port) -> String {
        format!("{}_{}", self.name(block), port.name)
    }

    fn bit(&self, block: usize, port: &Port, bit: usize) -> String {
        match port.width {
            1 => self.wire(block, port),
            _ => format!("{}[{bit}]", self.wire(block, port)),
        }
    }

    fn outputs(&self) -> impl Iterator<Item = (usize, &'a Port)> + use<'a> {
        let blocks = self.roots.iter().enumerate();
        let ports =
            blocks.flat_map(|(block, root)| root.ports.iter().map(move |port| (block, port)));
        ports.filter(|(_, port)| !port.is_input)
    }

    /// The port that a peripheral's tap means: its own driver's, or else the console's.
    fn find(&self, owner: &str, tap: Tap, is_input: bool) -> Option<(usize, &'a Port)> {
        let driver = self.owners.iter().position(|name| *name == owner);
        let mut blocks = driver.map(|driver| driver + 1).into_iter().chain([CONSOLE]);
        blocks.find_map(|block| {
            let is_meant = |port: &&Port| port.name == tap.port && port.is_input == is_input;
            Some((block, self.roots[block].ports.iter().find(is_meant)?))
        })
    }

    fn wires(&self) -> String {
        let declare = |(block, port): (usize, &Port)| match port.width {
            1 => format!("    wire {};\n", self.wire(block, port)),
            width => format!("    wire [{}:0] {};\n", width - 1, self.wire(block, port)),
        };
        let of_pads = (self.sensed_wires()).map(|wire| format!("    wire {wire};\n"));
        self.outputs().map(declare).chain(of_pads).collect()
    }

    fn sensed_wires(&self) -> impl Iterator<Item = String> + use<'a> {
        let pins = self.board.pins.iter();
        pins.filter(|pin| pin.direction() == Direction::Both)
            .map(sensed)
    }

    fn instance(&mut self, block: usize) -> Result<String> {
        let root = &self.roots[block];
        let mut connections = Vec::new();
        for port in &root.ports {
            let value = match port.name.as_str() {
                _ if !port.is_input => self.wire(block, port),
                "clock" => CONSOLE_CLOCK.into(),
                _ => self.input(block, port)?,
            };
            connections.push(format!("        .{}({value})", port.name));
        }
        Ok(format!(
            "    {} {} (\n{}\n    );\n\n",
            root.module,
            self.name(block),
            connections.join(",\n")
        ))
    }

    /// What feeds an input: the outputs of that name across from it, and the pins that tap it.
    fn input(&mut self, block: usize, port: &Port) -> Result<String> {
        let is_across = |&(other, output): &(usize, &Port)| {
            (other == CONSOLE) != (block == CONSOLE) && output.name == port.name
        };
        let across = self.outputs().filter(is_across);
        let mut sources: Vec<String> = across
            .map(|(other, output)| self.wire(other, output))
            .collect();
        self.used.extend(sources.clone());

        let bits: Vec<_> = (0..port.width)
            .rev()
            .map(|bit| self.tapped(block, port, bit))
            .collect();
        if bits.iter().any(Option::is_some) {
            let bits: Vec<_> = bits
                .iter()
                .map(|bit| bit.as_deref().unwrap_or("1'b0"))
                .collect();
            sources.push(match bits[..] {
                [only] => only.into(),
                _ => format!("{{{}}}", bits.join(", ")),
            });
        }
        if sources.is_empty() {
            ensure!(
                block == CONSOLE,
                "nothing feeds `{}` of the {}: name it after an output of the console, or tap it with a pin",
                port.name,
                self.name(block)
            );
            return Ok(format!("{}'d0", port.width));
        }
        Ok(sources.join(" | "))
    }

    /// The pin that feeds one bit of an input, or else the level that a peripheral wants there.
    fn tapped(&mut self, block: usize, port: &Port, bit: usize) -> Option<String> {
        let is_here = |owner: &str, tap: Tap| {
            let found = self.find(owner, tap, true);
            tap.bit == bit
                && found.is_some_and(|(other, input)| other == block && input.name == port.name)
        };
        let feeds_it = |pin: &&Pin| pin.feeds().is_some_and(|tap| is_here(pin.owner, tap));
        if let Some(pin) = self.board.pins.iter().find(feeds_it) {
            let wire = match pin.direction() {
                Direction::Both => sensed(pin),
                Direction::In | Direction::Out => pin.port.clone(),
            };
            let value = with_polarity(pin, &wire);
            self.used.insert(wire);
            return Some(value);
        }
        let mut parts = self.board.parts.iter();
        let idles_high = parts.any(|part| {
            (part.peripheral.idle_high().into_iter()).any(|tap| is_here(part.name, tap))
        });
        idles_high.then(|| "1'b1".into())
    }

    /// What drives a pin, unless it is only read.
    fn drive(&mut self, pin: &Pin) -> Result<Option<Drive>> {
        let mut read = |tap: Tap| {
            let (block, port) = (self.find(pin.owner, tap, false)).with_context(|| {
                format!("`{}` taps `{}`, which no block has", pin.port, tap.port)
            })?;
            let bit = self.bit(block, port, tap.bit);
            self.used.insert(bit.clone());
            anyhow::Ok(bit)
        };
        Ok(Some(match pin.role.pad {
            Pad::Contact(_) if pin.pull == Pull::EmulatedDown => Drive::low_while(read(DRAIN)?),
            Pad::OpenDrain { low, .. } => Drive::low_while(read(low)?),
            Pad::Tristate { drives, high, .. } => Drive::While {
                enable: read(drives)?,
                level: read(high)?,
            },
            Pad::Output(tap) | Pad::LineOut(tap) => Drive::Always(with_polarity(pin, &read(tap)?)),
            Pad::ClockOut => Drive::Always(format!("~{CONSOLE_CLOCK}")),
            Pad::Dark => Drive::Always(with_polarity(pin, "1'b0")),
            Pad::Clock | Pad::Contact(_) | Pad::LineIn(_) | Pad::Plain(_) => return Ok(None),
        }))
    }

    /// Gathers what this board has no use for under a name that linters pass over.
    fn leftovers(&self) -> String {
        let mut unused = Vec::new();
        for (block, port) in self.outputs() {
            let wire = self.wire(block, port);
            let mut bits = (0..port.width).map(|bit| self.bit(block, port, bit));
            if !self.used.contains(&wire) && !bits.all(|bit| self.used.contains(&bit)) {
                unused.push(wire);
            }
        }
        unused.extend(self.sensed_wires().filter(|wire| !self.used.contains(wire)));
        if unused.is_empty() {
            return String::new();
        }
        format!("\n    wire unused = &{{1'b0, {}}};\n", unused.join(", "))
    }
}

pub(super) fn port(pin: &Pin, direction: Direction) -> String {
    let direction = match direction {
        Direction::In => "input ",
        Direction::Out => "output",
        Direction::Both => "inout ",
    };
    format!("    {direction} wire {}", pin.port)
}

pub(super) fn with_polarity(pin: &Pin, value: &str) -> String {
    format!("{}{value}", if pin.active_low { "~" } else { "" })
}
