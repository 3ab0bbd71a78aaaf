//! From a packed bitstream back to Verilog, by IceStorm's tools, and to its pull-ups.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::icestorm_text::{Unpacked, section};
use super::{clock_cells, hard_cells, led_driver};
use crate::board::Board;
use crate::peripherals::kit::levels::Levels;
use crate::remark::remark;
use crate::tools::Tool;
use crate::{bitstream, cache};

/// Where distributions put IceStorm's chip databases, seen from a folder above `icebox_vlog`.
const DATABASE_FOLDERS: [&str; 4] = [
    "chipdb",
    "share/icebox",
    "share/icestorm",
    "share/icestorm/chipdb",
];
/// The row and column, in an I/O tile, of the bit that turns off each of its two pull-ups.
const PULL_UP_OFF_BITS: [(usize, usize); 2] = [(6, 2), (1, 3)];

pub(super) struct Netlist {
    /// The module `top`, and the block RAM that it may use.
    pub(super) verilog: String,
    pub(super) pull_ups: Levels,
    /// The rate of the PLL or the inner oscillator, if the chip uses one. The clock pin then stands in for it.
    pub(super) clock_hz: Option<u32>,
}

/// Whether the unpacked netlist has this primitive.
pub(super) fn knows(primitive: &str) -> bool {
    let kinds = [
        "SB_LUT4",
        "SB_CARRY",
        "SB_DFF",
        "SB_RAM40_4K",
        "SB_SPRAM256KA",
        "SB_MAC16",
    ];
    primitive == "SB_GB" || kinds.iter().any(|kind| primitive.starts_with(kind))
}

pub(super) fn unpack(bitstream: &[u8], board: &Board) -> Result<Netlist> {
    let (iceunpack, icebox_vlog) = (Tool::Iceunpack.find()?, Tool::IceboxVlog.find()?);
    // The 4k parts are 8k dies, with package tables of their own.
    let suffix = if ["hx4k", "lp4k"].contains(&board.chip.device) {
        ":4k"
    } else {
        ""
    };
    let package = format!("{}{suffix}", board.chip.package);
    let tools = iceunpack.fingerprint()? + &icebox_vlog.fingerprint()?;
    let arguments = ["-S", "-l", "-n", "top", "-d", &package, "fabric.asc"];
    // `-S` leaves the routing out of the comments, and only they tell which net a large RAM drives.
    let arguments = &arguments[usize::from(board.chip.has_spram())..];
    let call = arguments.join(" ");
    let folder = cache::entry(
        "unpacked",
        &[bitstream, call.as_bytes(), tools.as_bytes()],
        |folder| {
            remark!("unpacking the bitstream to a netlist");
            fs::write(folder.join("chip.bin"), bitstream)?;
            iceunpack.run(["chip.bin", "chip.asc"], folder, "iceunpack.log")?;
            check_unpacked(bitstream, folder)?;
            let configuration = fs::read_to_string(folder.join("chip.asc"))?;
            fs::write(
                folder.join("fabric.asc"),
                clock_cells::readable(&configuration, board),
            )?;
            let netlist = icebox_vlog.run(arguments, folder, "chip.v")?;
            ensure!(
                netlist.contains("\nendmodule"),
                "the netlist that icebox_vlog wrote is cut short"
            );
            Ok(())
        },
    )?;

    let configuration = fs::read_to_string(folder.join("chip.asc"))?;
    let die = configuration
        .lines()
        .find_map(|line| line.strip_prefix(".device "));
    let database = read_database(
        &icebox_vlog.path,
        die.context("the bitstream names no device")?,
    )?;
    let mut pull_ups = Levels::default();
    for (number, pin) in board.pins.iter().enumerate() {
        let pulled =
            has_pull_up(&configuration, &database, &package, &pin.ball).with_context(|| {
                format!(
                    "IceStorm's database lacks the ball {} of {}",
                    pin.ball, board.chip
                )
            })?;
        pull_ups.set(Levels::of_number(number), pulled);
    }
    // Its log and its netlist share one file, and Python's warnings come first.
    let printed = fs::read_to_string(folder.join("chip.v"))?;
    let netlist = &printed[printed.find("module top").unwrap_or_default()..];
    let (netlist, clock_hz) = clock_cells::replace(netlist, &configuration, board)?;
    let (configuration, database) = (&*configuration, &*database);
    let unpacked = |netlist| Unpacked {
        netlist,
        configuration,
        database,
    };
    let netlist = led_driver::add(unpacked(&netlist), board)?;
    let netlist = hard_cells::add(unpacked(&netlist))?;
    let lines = netlist.lines().filter(|line| !line.starts_with("//"));
    let lines: Vec<String> = lines.map(with_one_kind_of_block_ram).collect();
    Ok(Netlist {
        verilog: lines.join("\n") + include_str!("block_ram.v"),
        pull_ups,
        clock_hz,
    })
}

/// The vendor has a cell for each choice of clock edges, and `block_ram.v` has parameters.
fn with_one_kind_of_block_ram(line: &str) -> String {
    match line.strip_prefix("SB_RAM40_4K") {
        Some(kind) => format!(
            "SB_RAM40_4K #(.READS_ON_FALL({}), .WRITES_ON_FALL({}),",
            u8::from(kind.contains("NR")),
            u8::from(kind.contains("NW"))
        ),
        None => line.replace("CLKN(", "CLK("),
    }
}

/// `iceunpack` does not notice a failed write, so what it wrote must pack into the same bits again.
fn check_unpacked(original: &[u8], folder: &Path) -> Result<()> {
    (Tool::Icepack.find()?).run(["chip.asc", "again.bin"], folder, "icepack.log")?;
    ensure!(
        bitstream::are_alike(original, &fs::read(folder.join("again.bin"))?),
        "what iceunpack wrote is not the whole bitstream"
    );
    Ok(())
}

/// `icebox_vlog` leaves out the pull-ups, so they are read from the configuration bits.
fn has_pull_up(configuration: &str, database: &str, package: &str, ball: &str) -> Option<bool> {
    let after = |heading: &str, key: &str| {
        section(database, heading).find_map(|line| line.strip_prefix(key)?.strip_prefix(' '))
    };
    let pad = after(&format!(".pins {package}"), ball)?;
    let (tile, half) = after(".ieren", pad)?.rsplit_once(' ')?;
    let (row, column) = *PULL_UP_OFF_BITS.get(half.parse::<usize>().ok()?)?;
    let bits = section(configuration, &format!(".io_tile {tile}")).nth(row)?;
    Some(*bits.as_bytes().get(column)? == b'0')
}

/// The first part of the database. The many megabytes of routing that follow are of no use here.
fn read_database(icebox_vlog: &Path, die: &str) -> Result<String> {
    let name = format!("chipdb-{die}.txt");
    let program = fs::canonicalize(icebox_vlog)?;
    let places = program
        .ancestors()
        .flat_map(|above| DATABASE_FOLDERS.map(|folder| above.join(folder)));
    let path: PathBuf = places
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
        .with_context(|| {
            format!(
                "IceStorm's {name} is not installed: {}",
                Tool::IceboxVlog.how_to_install()
            )
        })?;
    let lines = BufReader::new(File::open(path)?).lines();
    let head = lines.take_while(|line| !line.as_ref().is_ok_and(|line| line.starts_with(".net ")));
    Ok(head.collect::<Result<Vec<_>, _>>()?.join("\n"))
}
