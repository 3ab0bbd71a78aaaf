//! The module `top` for a plain circuit: the clock, the circuit, and a line for each pad.

use anyhow::{Context, Result};

use super::clock::{self, CONSOLE_CLOCK};
use super::top::{port, with_polarity};
use crate::flow::board::Board;
use crate::flow::board::clock::Source;
use crate::flow::board::joints::{Job, Joint};
use crate::hdl::{Port, Printer, Root};
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull};
use crate::rtl::circuit::{CLOCK, Circuit, board_name};

/// A contact that has no pull-down is drained for one cycle in so many. A closed one draws current meanwhile.
pub(crate) const DRAIN_PERIOD_CYCLES: u64 = 256;
/// By this cycle of the period a closed contact has lifted its pin again, which is then read.
pub(crate) const READING_CYCLE: u64 = 8;

/// The whole Verilog of a circuit, on a board that was fitted to it.
pub(crate) fn emit(circuit: &Circuit, board: &Board) -> Result<String> {
    let mut printer = Printer::default();
    let root = circuit.print(board.clock.hz, &mut printer)?;
    let is_clock = |port: &&Port| port.signal.eq_ignore_ascii_case(CLOCK);
    let top = Top {
        board,
        ports: root.ports.iter().filter(|port| !is_clock(port)).collect(),
        clock: root.ports.iter().find(is_clock),
    };
    let modules = format!("{}\n{}", top.module(&root)?, printer.finish());
    Ok(super::headed(circuit.name, &modules))
}

struct Top<'a> {
    board: &'a Board,
    ports: Vec<&'a Port>,
    clock: Option<&'a Port>,
}

impl Top<'_> {
    fn module(&self, root: &Root) -> Result<String> {
        let (mut ports, mut driven, mut held_off) = (Vec::new(), String::new(), String::new());
        let mut unused = Vec::from_iter(self.clock.is_none().then_some(CONSOLE_CLOCK));
        unused.extend(matches!(self.board.clock.source, Source::Pll(_)).then_some("pll_locked"));
        for (number, pin) in self.board.pins.iter().enumerate() {
            let is_met = |job| self.board.joint_at(number, job).is_some();
            let Some((direction, value)) = self.pad(number, pin) else {
                ports.push(port(pin, Direction::In));
                unused.extend((!is_met(Job::Reads) && !pin.is_clock()).then_some(&*pin.port));
                continue;
            };
            ports.push(port(pin, direction));
            let lines = match is_met(Job::Reads) || is_met(Job::Drives) || is_met(Job::Enables) {
                true => &mut driven,
                false => &mut held_off,
            };
            *lines += &format!("    assign {} = {value};\n", pin.port);
        }
        if !held_off.is_empty() {
            held_off.insert_str(0, "    // The outputs that the circuit leaves alone.\n");
        }
        let unused = match unused.is_empty() {
            true => String::new(),
            false => format!("    wire unused = &{{1'b0, {}}};\n", unused.join(", ")),
        };
        let mut paragraphs = vec![
            clock::source(self.board),
            self.drains(),
            self.instance(root)?,
            driven,
            held_off,
            unused,
        ];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Ok(format!(
            "module top (\n{}\n);\n{}endmodule\n",
            ports.join(",\n"),
            paragraphs.join("\n")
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
            registers += &format!("    reg {} = 1'b0;\n", level(pin));
            readings += &format!("            {} <= {};\n", level(pin), pin.port);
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
        let pins = joint
            .bits
            .iter()
            .rev()
            .map(|pins| &self.board.pins[pins[0]]);
        let bits: Vec<String> = pins.map(|pin| with_polarity(pin, &level(pin))).collect();
        match &bits[..] {
            [only] => only.clone(),
            _ => format!("{{{}}}", bits.join(", ")),
        }
    }

    /// What drives a pin, unless it is only read.
    fn pad(&self, number: usize, pin: &Pin) -> Option<(Direction, String)> {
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
            _ if pin.pull == Pull::EmulatedDown => (Direction::Both, "drain ? 1'b0 : 1'bz".into()),
            (Pad::OpenDrain { .. }, Some(high), _) => {
                (Direction::Both, format!("~{high} ? 1'b0 : 1'bz"))
            }
            (_, value, Some(enable)) => {
                let value = value.map_or_else(off, |value| with_polarity(pin, &value));
                (Direction::Both, format!("{enable} ? {value} : 1'bz"))
            }
            (_, Some(value), None) => (Direction::Out, with_polarity(pin, &value)),
            (Pad::LineOut(_), ..) => (Direction::Out, "1'b1".into()),
            (Pad::ClockOut, ..) => (Direction::Out, format!("~{CONSOLE_CLOCK}")),
            _ if pin.direction() == Direction::Out => (Direction::Out, off()),
            _ => return None,
        })
    }
}

fn wire(joint: &Joint) -> String {
    format!("circuit_{}", joint.name)
}

/// Where the circuit reads a pin.
fn level(pin: &Pin) -> String {
    match pin.pull {
        Pull::EmulatedDown => format!("{}_level", pin.port),
        Pull::External | Pull::Up => pin.port.clone(),
    }
}
