//! Blocks that are no games, on whole boards.

mod answers;
mod engines;
mod imports;
mod joints;
mod pads;
mod power_up;
mod proving;
mod scripts;
mod second_clock;
mod spare_pins;
mod ultra_plus;

use std::fs;

use anyhow::Result;

use crate::flow::board::Board;
use crate::flow::payload::{Mounted, Payload};
use crate::hdl::circuit::{Circuit, Constructor};
use crate::sim::pins::{PinEngine, Setup, Source};
use crate::sim::script::{Format, Runner, Script};

/// A circuit with these ports and this kernel.
macro_rules! circuit {
    (|$this:ident| { $($name:ident: $type:ty),* $(,)? } $kernel:block) => {{
        use $crate::prelude::*;

        #[derive(LogicBlock, Default)]
        struct Sample {
            $($name: $type),*
        }

        impl Logic for Sample {
            #[kernel]
            fn update(&mut $this) $kernel
        }

        $crate::rtl_tests::circuits::named(Sample::default)
    }};
}
pub(crate) use circuit;

pub(crate) fn named<A>(constructor: impl Constructor<A>) -> Circuit {
    Circuit::new("sample", constructor).unwrap()
}

/// A built-in board by its name, a whole board file, or an HX1K at 12 MHz with these lines after its clock pin.
fn load(board: &str) -> Result<Board> {
    if !board.contains('=') {
        return Board::load(board);
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("mine.toml");
    let head = "format = 1\ndevice = 'hx1k'\npackage = 'tq144'\noscillator_hz = 12_000_000\n[pins]\nclock = { ball = 21 }";
    let head = if board.starts_with("format") {
        ""
    } else {
        head
    };
    fs::write(&path, format!("{head}\n{board}"))?;
    Board::load(path.to_str().unwrap())
}

pub(crate) fn mounted(circuit: &Circuit, board: &str) -> Mounted {
    circuit.mount(load(board).unwrap()).unwrap()
}

/// What the script prints, as JSON.
pub(crate) fn run_on(
    source: Source,
    circuit: &Circuit,
    board: &str,
    script: &str,
) -> Result<String> {
    let design = circuit.mount(load(board)?)?;
    let chip = source.load(&design)?;
    let mut engine = PinEngine::power_up(chip, &design.board, &Setup::default(), None)?;
    let mut printed = Vec::new();
    let mut runner = Runner::new(&mut engine, Format::Json, &mut printed);
    Script::new("script", script.as_bytes()).for_each(|command| runner.obey(command))?;
    Ok(String::from_utf8(printed)?)
}

fn run(circuit: &Circuit, board: &str, script: &str) -> Result<String> {
    run_on(Source::Netlist, circuit, board, script)
}
