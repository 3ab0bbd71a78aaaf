//! Seats the module `top` in a module `socket`, which gathers its pins into three vectors.
//!
//! Verilator knows only 0 and 1. So each pad that can let go of its pin is opened up into an input
//! and two wires that say whether and how the chip drives it.

use anyhow::{Context, Result, bail, ensure};

use super::power_up;
use crate::board::Board;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::pin::Pin;
use crate::verilog::TWO_WAY_PAD;

#[derive(Clone, Copy, PartialEq)]
enum Pad {
    Input,
    Output,
    Tristate,
}

pub(super) fn check_size(board: &Board) -> Result<()> {
    ensure!(
        board.pins.len() <= Levels::CAPACITY,
        "{} has {} pins, and a virtual board takes {}",
        board.name,
        board.pins.len(),
        Levels::CAPACITY
    );
    Ok(())
}

/// `verilog` with its pads opened up, and the socket. `port_of` names the port of a pin.
pub(super) fn seat(
    verilog: &str,
    board: &Board,
    port_of: impl Fn(&Pin) -> String,
) -> Result<String> {
    check_size(board)?;
    let (before, header, body, after) =
        split_top(verilog).context("the Verilog has no module `top`")?;
    let (body, tristates) = open_pads(body)?;
    let pads: Vec<(&str, Pad)> = header
        .split(',')
        .filter_map(|port| {
            let name = port.split_whitespace().last()?;
            Some(match port.trim_start().starts_with("input") {
                _ if tristates.contains(&name) => (name, Pad::Tristate),
                true => (name, Pad::Input),
                false => (name, Pad::Output),
            })
        })
        .collect();

    let ports: Vec<String> = board.pins.iter().map(port_of).collect();
    if let Some((stray, _)) = pads
        .iter()
        .find(|(name, _)| !ports.iter().any(|port| port == name))
    {
        bail!(
            "the chip uses {stray}, which the board {} does not list",
            board.name
        );
    }
    // `icebox_vlog` declares its ports a second time, which is legal only in this older style.
    let names: Vec<&str> = pads.iter().map(|(name, _)| *name).collect();
    let declare = |(name, pad): &(&str, Pad)| match pad {
        Pad::Input => format!("input {name};\n"),
        Pad::Output => format!("output {name};\n"),
        Pad::Tristate => format!("input {name};\nwire {name}$driven, {name}$value;\n"),
    };
    Ok(format!(
        "{before}module top ({});\n{}{body}endmodule{after}\n{}",
        names.join(", "),
        pads.iter().map(declare).collect::<String>(),
        socket(board, &ports, &pads)
    ))
}

/// What comes before the module, its list of ports, its body, and what follows it.
fn split_top(verilog: &str) -> Option<(&str, &str, &str, &str)> {
    let (before, rest) = verilog.split_once("module top (")?;
    let (header, rest) = rest.split_once(");")?;
    let (body, after) = rest.split_once("endmodule")?;
    Some((before, header, body, after))
}

/// A pad that can let go of its pin. The texts are Verilog.
struct Tristate<'a> {
    pin: &'a str,
    enable: &'a str,
    value: &'a str,
    /// The wire that reads the pin, if that is not the pin itself.
    sensed: Option<&'a str>,
}

impl<'a> Tristate<'a> {
    /// As `icebox_vlog` writes it: `assign PIN = ENABLE ? VALUE : 1'bz;`.
    fn unpacked(line: &'a str) -> Option<Self> {
        let assignment = line.strip_prefix("assign ")?.strip_suffix(" : 1'bz;")?;
        let (pin, choice) = assignment.split_once(" = ")?;
        let (enable, value) = choice.split_once(" ? ")?;
        Some(Self {
            pin,
            enable,
            value,
            sensed: None,
        })
    }

    /// As the generated `top` has it.
    fn emitted(line: &'a str) -> Option<Self> {
        let (_, rest) = line.strip_prefix(TWO_WAY_PAD)?.split_once("(.pin(")?;
        let (pin, rest) = rest.split_once("), .drives(")?;
        let (enable, rest) = rest.split_once("), .level(")?;
        let (value, rest) = rest.split_once("), .sensed(")?;
        Some(Self {
            pin,
            enable,
            value,
            sensed: Some(rest.strip_suffix("));")?),
        })
    }
}

/// Rewrites the line of each such pad, and lists those pins.
fn open_pads(body: &str) -> Result<(String, Vec<&str>)> {
    let (mut opened, mut pins) = (String::new(), Vec::new());
    for line in body.lines().map(str::trim) {
        let Some(pad) = Tristate::unpacked(line).or_else(|| Tristate::emitted(line)) else {
            ensure!(
                !line.contains("'bz") && !line.starts_with(TWO_WAY_PAD),
                "cannot simulate the pad `{line}`"
            );
            opened += line;
            opened.push('\n');
            continue;
        };
        let pin = pad.pin;
        opened += &format!("assign {pin}$driven = {};\n", pad.enable);
        opened += &format!("assign {pin}$value = {};\n", pad.value);
        opened.extend((pad.sensed).map(|sensed| format!("assign {sensed} = {pin};\n")));
        pins.push(pin);
    }
    Ok((opened, pins))
}

fn socket(board: &Board, ports: &[String], pads: &[(&str, Pad)]) -> String {
    let mut connections = Vec::new();
    let mut wires = power_up::socket_lines(board);
    let unused = || vec!["1'b0".to_owned(); Levels::CAPACITY];
    let (mut driven, mut high) = (unused(), unused());
    for (number, (pin, port)) in board.pins.iter().zip(ports).enumerate() {
        // The tools drop an input that nothing reads.
        let Some((_, pad)) = pads.iter().find(|(name, _)| name == port) else {
            continue;
        };
        let wire = match pad {
            Pad::Input if pin.is_clock() => "clock".into(),
            Pad::Input => format!("outside[{number}]"),
            Pad::Output => {
                wires += &format!("wire {};\n", pin.port);
                (driven[number], high[number]) = ("1'b1".into(), pin.port.clone());
                pin.port.clone()
            }
            Pad::Tristate => {
                driven[number] = format!("top.{port}$driven");
                high[number] = format!("top.{port}$driven & top.{port}$value");
                format!("outside[{number}]")
            }
        };
        connections.push(format!(".{port}({wire})"));
    }
    driven.reverse();
    high.reverse();
    let range = format!("[{}:0]", Levels::CAPACITY - 1);
    format!(
        "module socket (input clock, input {range} outside, output {range} driven, output {range} high);\n\
         {wires}top top ({});\nassign driven = {{{}}};\nassign high = {{{}}};\nendmodule\n",
        connections.join(",\n"),
        driven.join(", "),
        high.join(", ")
    )
}
