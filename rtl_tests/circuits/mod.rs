//! Blocks that are no games, on whole boards.

mod engines;
mod joints;
mod pads;
mod power_up;
mod scripts;
mod spare_pins;

use std::fs;

use anyhow::Result;

use crate::flow::board::Board;
use crate::flow::payload::Payload;
use crate::hdl::circuit::{Circuit, Constructor};
use crate::sim::pins::{Chip, PinEngine, RustChip, Setup, Source};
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
use circuit;

fn named<A>(constructor: impl Constructor<A>) -> Circuit {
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

/// What the script prints, as JSON. With no `source` it runs on the rust engine.
fn run_on(source: Option<Source>, circuit: &Circuit, board: &str, script: &str) -> Result<String> {
    let (board, setup) = (circuit.fit(load(board)?)?, Setup::default());
    let mut engine = match source {
        Some(source) => {
            PinEngine::power_up(Chip::load(circuit, &board, source)?, &board, &setup, None)?
        }
        None => PinEngine::power_up(RustChip::new(circuit, &board, false)?, &board, &setup, None)?,
    };
    let mut printed = Vec::new();
    let mut runner = Runner::new(&mut engine, Format::Json, &mut printed);
    Script::new("script", script.as_bytes()).for_each(|command| runner.obey(command))?;
    Ok(String::from_utf8(printed)?)
}

fn run(circuit: &Circuit, board: &str, script: &str) -> Result<String> {
    run_on(None, circuit, board, script)
}
