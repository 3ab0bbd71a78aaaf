//! The module `top` for a plain circuit: the clock, the circuit, and a line for each pad.

use anyhow::{Context, Result};

use super::clock::{CONSOLE_CLOCK, PLL_LOCKED};
use super::hold::{self, Hold};
use super::pads::{self, Drive, sensed};
use super::top::{port, with_polarity};
use crate::board::Board;
use crate::board::clock::Source;
use crate::board::joints::{Job, Joint};
use crate::hdl::circuit::{CLOCK, Circuit, board_name};
use crate::hdl::{Port, Printer, Root};
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull};

/// A contact that has no pull-down is drained for one cycle in so many. A closed one draws current meanwhile.
pub const DRAIN_PERIOD_CYCLES: u64 = 256;
/// By this cycle of the period a closed contact has lifted its pin again, which is then read.
pub const READING_CYCLE: u64 = 8;

/// The whole Verilog of a circuit, on a board that was fitted to it.
pub fn emit(circuit: &Circuit, board: &Board) -> Result<String> {
    let mut printer = Printer::default();
    let root = circuit.print(board.clock.hz, &mut printer)?;
    let top = Top::new(board, &root);
    let modules = format!("{}\n{}", top.module(&root)?, printer.finish());
    Ok(super::headed(circuit.name, &modules))
}

/// The hold that `emit` puts ahead of the circuit.
pub fn hold(circuit: &Circuit, board: &Board) -> Result<Option<Hold>> {
    let root = circuit.print(board.clock.hz, &mut Printer::default())?;
    Ok(Top::new(board, &root).hold)
}

struct Top<'a> {
    board: &'a Board,
    ports: Vec<&'a Port>,
    clock: Option<&'a Port>,
    hold: Option<Hold>,
}

impl<'a> Top<'a> {
    fn new(board: &'a Board, root: &'a Root) -> Self {
        let is_clock = |port: &&Port| port.signal.eq_ignore_ascii_case(CLOCK);
        let clock = root.ports.iter().find(is_clock);
        Self {
            board,
            ports: root.ports.iter().filter(|port| !is_clock(port)).collect(),
            clock,
            hold: clock.and(Hold::of(board, std::slice::from_ref(root))),
        }
    }

    fn module(&self, root: &Root) -> Result<String> {
        let (mut ports, mut driven, mut held_off) = (Vec::new(), Vec::new(), Vec::new());
        let mut sensed_wires = String::new();
        let mut unused = Vec::new();
        if self.clock.is_none() {
            unused.push(CONSOLE_CLOCK.to_owned());
            let has_pll = matches!(self.board.clock.source, Source::Pll(_));
            unused.extend(has_pll.then(|| PLL_LOCKED.to_owned()));
        }
        for (number, pin) in self.board.pins.iter().enumerate() {
            let is_met = |job| self.board.joint_at(number, job).is_some();
            let Some(drive) = self.drive(number) else {
                ports.push(port(pin, Direction::In));
                unused.extend((!is_met(Job::Reads) && !pin.is_clock()).then(|| pin.port.clone()));
                continue;
            };
            ports.push(port(pin, drive.direction()));
            if drive.direction() == Direction::Both {
                sensed_wires += &format!("    wire {};\n", sensed(pin));
                unused.extend((!is_met(Job::Reads)).then(|| sensed(pin)));
            }
            match is_met(Job::Reads) || is_met(Job::Drives) || is_met(Job::Enables) {
                true => driven.push((pin, drive)),
                false => held_off.push((pin, drive)),
            }
        }
        let chip = self.board.chip;
        let mut held_off = pads::lines(chip, &held_off);
        if !held_off.is_empty() {
            held_off.insert_str(0, "    // The outputs that the circuit leaves alone.\n");
        }
        let unused = match unused.is_empty() {
            true => String::new(),
            false => format!("    wire unused = &{{1'b0, {}}};\n", unused.join(", ")),
        };
        let mut paragraphs = vec![
            hold::clock_lines(self.board, self.hold),
            sensed_wires,
            self.drains(),
            self.instance(root)?,
            pads::lines(chip, &driven),
            held_off,
            unused,
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Ok(format!(
            "module top (\n{}\n);\n{}endmodule\n{}",
            ports.join(",\n"),
            paragraphs.join("\n"),
            pads::modules(chip, &driven)
        ))
    }

    fn drains(&self) -> String {
        let pins = self.board.pins.iter();
        let drained: Vec<&Pin> = pins.filter(|pin| pin.pull == Pull::EmulatedDown).collect();
        if drained.is_empty() {
            return String::new();
        }
        let (bits, mut registers, mut readings) =
            (DRAIN_PERIOD_CYCLES.ilog2(), String::new(), String::new());
        for pin in drained {
            registers += &format!("    reg {} = 1'b0;\n", reading(pin));
            readings += &format!("            {} <= {};\n", reading(pin), sensed(pin));
        }
        format!(
            "    // These contacts have no pull-down. So each is drained now and then, and read just afterwards.
    reg [{}:0] drain_phase = {bits}'d0;
    reg drain = 1'b0;
{registers}    always @(posedge {CONSOLE_CLOCK}) begin
        drain_phase <= drain_phase + {bits}'d1;
        drain <= drain_phase == {bits}'d0;
        if (drain_phase == {bits}'d{READING_CYCLE}) begin
{readings}        end
    end\n",
            bits - 1
        )
    }

    fn instance(&self, root: &Root) -> Result<String> {
        let mut wires = String::new();
        let clock = self
            .clock
            .map(|port| format!("        .{}({CONSOLE_CLOCK})", port.name));
        let mut connections = Vec::from_iter(clock);
        for port in &self.ports {
            let name = board_name(&port.signal);
            let joint = (self.board.joints.iter().find(|joint| joint.name == name))
                .with_context(|| format!("the port `{}` meets no pin", port.signal))?;
            let value = match (joint.job, port.width) {
                (Job::Reads, _) => self.input(joint),
                (_, 1) => {
                    wires += &format!("    wire {};\n", wire(joint));
                    wire(joint)
                }
                (_, width) => {
                    wires += &format!("    wire [{}:0] {};\n", width - 1, wire(joint));
                    wire(joint)
                }
            };
            connections.push(format!("        .{}({value})", port.name));
        }
        Ok(format!(
            "{wires}    {} circuit (\n{}\n    );\n",
            root.module,
            connections.join(",\n")
        ))
    }

    fn input(&self, joint: &Joint) -> String {
        let bit = |pins: &Vec<usize>| {
            let pin = &self.board.pins[pins[0]];
            let wire = match self.drive(pins[0]) {
                _ if pin.pull == Pull::EmulatedDown => reading(pin),
                Some(_) => sensed(pin),
                None => pin.port.clone(),
            };
            with_polarity(pin, &wire)
        };
        let bits: Vec<String> = joint.bits.iter().rev().map(bit).collect();
        match &bits[..] {
            [only] => only.clone(),
            _ => format!("{{{}}}", bits.join(", ")),
        }
    }

    /// What drives a pin, unless it is only read.
    ///
    /// A hold stretches the circuit's first cycle. So meanwhile a shared pin is let go, and a serial line is kept
    /// idle, where a low would be a start bit.
    fn drive(&self, number: usize) -> Option<Drive> {
        let pin = &self.board.pins[number];
        let unless_held = |value: String, operator: &str| match self.hold {
            Some(_) => format!("{value} {operator}{}", hold::IS_OVER),
            None => value,
        };
        let bit = |job| {
            let (joint, bit) = self.board.joint_at(number, job)?;
            let joint = &self.board.joints[joint];
            Some(match joint.bits.len() {
                1 => wire(joint),
                _ => format!("{}[{bit}]", wire(joint)),
            })
        };
        let off = || with_polarity(pin, "1'b0");
        Some(match (pin.role.pad, bit(Job::Drives), bit(Job::Enables)) {
            _ if pin.pull == Pull::EmulatedDown => Drive::low_while("drain".into()),
            (Pad::OpenDrain { .. }, Some(high), _) => {
                Drive::low_while(unless_held(format!("~{high}"), "& "))
            }
            (_, value, Some(enable)) => Drive::While {
                enable: unless_held(enable, "& "),
                level: value.map_or_else(off, |value| with_polarity(pin, &value)),
            },
            (Pad::LineOut(_), Some(value), None) => Drive::Always(unless_held(value, "| ~")),
            (_, Some(value), None) => Drive::Always(with_polarity(pin, &value)),
            (Pad::LineOut(_), ..) => Drive::Always("1'b1".into()),
            (Pad::ClockOut, ..) => Drive::Always(format!("~{CONSOLE_CLOCK}")),
            _ if pin.direction() == Direction::Out => Drive::Always(off()),
            _ => return None,
        })
    }
}

fn wire(joint: &Joint) -> String {
    format!("circuit_{}", joint.name)
}

/// The register with the level that a drained contact last had.
fn reading(pin: &Pin) -> String {
    format!("{}_level", pin.port)
}
