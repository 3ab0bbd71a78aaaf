//! Whole boards, seen at their pins.

mod bitstreams;
mod boards;
mod charlieplex;
mod clocks;
mod games;
mod late_game;
mod lcd;
pub(super) mod lockstep;
mod pads;
mod quartus;
mod screens;
mod selftest;
mod sleeper;
mod twins;

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::flow::board::Board;
use crate::rtl_tests::designs::{mounted, named as design};
use crate::sim::engine::Engine;

#[track_caller]
fn wait(engine: &mut dyn Engine, ms: u64) {
    (0..ms)
        .try_for_each(|_| engine.tick())
        .unwrap_or_else(|fault| panic!("{fault:#}"));
}

fn board(name: &str) -> Board {
    Board::load(name).unwrap()
}

/// The board `cu` without some of its pins and without its clock divider, which simulates several
/// times as fast.
fn fast_board(unwanted: &[&str], first_line: &str) -> Board {
    let is_wanted = |line: &&str| {
        !unwanted
            .iter()
            .chain(&["clock_divider"])
            .any(|start| line.starts_with(start))
    };
    board_from("cu", |file| {
        let lines: Vec<&str> = [first_line]
            .into_iter()
            .chain(file.lines().filter(is_wanted))
            .collect();
        lines.join("\n").replace("100_000_000", "25_000_000")
    })
}

/// A built-in board, with its file edited.
fn board_from(name: &str, edit: impl Fn(&str) -> String) -> Board {
    let file = Path::new(name).with_extension("toml");
    let original = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("constraints")
        .join(&file);
    let folder = tempfile::tempdir().unwrap();
    let edited = folder.path().join(file);
    fs::write(&edited, edit(&fs::read_to_string(original).unwrap())).unwrap();
    Board::load(edited.to_str().unwrap()).unwrap()
}

#[track_caller]
fn fault_of<T>(outcome: Result<T>) -> String {
    let Err(error) = outcome else {
        panic!("this should have failed")
    };
    format!("{error:#}")
}
