//! Seats the module `top` in a module `socket`, which gathers its pins into three vectors.
//!
//! Verilator knows only 0 and 1. So each pad that can let go of its pin is opened up into an input
//! and two wires that say whether and how the chip drives it.

use anyhow::{Context, Result, bail, ensure};

use super::power_up;
use crate::board::Board;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::pin::Pin;
use crate::verilog::{TWO_WAY_PAD, pad_name};

/// What takes the place of the module of that name. The socket looks at its `drives` and `level`.
const OPENED_PAD: &str =
    "#(parameter PULL_UP = 0) (input pin, input drives, input level, output sensed);
assign sensed = pin;
endmodule";

enum Pad {
    Input,
    Output,
    /// What comes before `drives` and `level`, in the names of those wires in `top`.
    Tristate(String),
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
                _ if tristates.contains(&name) => (name, Pad::Tristate(format!("{name}$"))),
                _ if body.contains(&format!(" {} (", pad_name(name))) => {
                    (name, Pad::Tristate(pad_name(name) + "."))
                }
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
        Pad::Input | Pad::Tristate(_) => format!("input {name};\n"),
        Pad::Output => format!("output {name};\n"),
    };
    let after = after.replace(&format!("module {TWO_WAY_PAD} "), "module unused_pad ");
    Ok(format!(
        "{before}module top ({});\n{}{body}endmodule{after}\nmodule {TWO_WAY_PAD} {OPENED_PAD}\n{}",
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

/// The pin, the enable and the level of a pad as `icebox_vlog` writes it: `assign PIN = ENABLE ? LEVEL : 1'bz;`.
fn unpacked_pad(line: &str) -> Option<[&str; 3]> {
    let assignment = line.strip_prefix("assign ")?.strip_suffix(" : 1'bz;")?;
    let (pin, choice) = assignment.split_once(" = ")?;
    let (enable, level) = choice.split_once(" ? ")?;
    Some([pin, enable, level])
}

/// Rewrites the line of each such pad, and lists those pins.
fn open_pads(body: &str) -> Result<(String, Vec<&str>)> {
    let (mut opened, mut pins) = (String::new(), Vec::new());
    for line in body.lines().map(str::trim) {
        if let Some([pin, enable, level]) = unpacked_pad(line) {
            opened += &format!("wire {pin}$drives = {enable};\nwire {pin}$level = {level};\n");
            pins.push(pin);
        } else {
            ensure!(!line.contains("'bz"), "cannot simulate the pad `{line}`");
            opened += &format!("{line}\n");
        }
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
                let wire = format!("pin_{number}");
                wires += &format!("wire {wire};\n");
                (driven[number], high[number]) = ("1'b1".into(), wire.clone());
                wire
            }
            Pad::Tristate(pad) => {
                driven[number] = format!("top.{pad}drives");
                high[number] = format!("top.{pad}drives & top.{pad}level");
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
