//! What the releases promised, held through the command and the public library alone.
//!
//! Every data file here was recorded from a release: the plays from 0.1.0, the link from 0.1.1, and the boards from the
//! one that their folder names. `crossing.rs` and `reaction.rs` are the examples of 0.1.1, byte for byte.
//! A failure means that a user's stored file or program has broken: mend the product, not the data.

mod boards;
#[expect(dead_code, reason = "its `main` only has to compile")]
#[rustfmt::skip]
mod crossing;
mod library;
mod link;
mod plays;
#[expect(dead_code, reason = "its `main` only has to compile")]
#[rustfmt::skip]
mod reaction;

use std::path::{Path, PathBuf};

use assert_cmd::Command;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(name)
}

fn icecade() -> Command {
    Command::new(env!("CARGO_BIN_EXE_icecade"))
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
fn printed_by(command: &mut Command) -> String {
    let outcome = command.assert().success();
    String::from_utf8_lossy(&outcome.get_output().stdout).into_owned()
}

/// Runs `icecade verilog`, and returns the paths of the Verilog and the pin file.
fn sources(game: &str, board: impl AsRef<Path>, out: &Path) -> [PathBuf; 2] {
    let mut command = icecade();
    command.args(["verilog", game, "--board"]);
    let printed = printed_by(command.arg(board.as_ref()).arg("--out").arg(out));
    [&[".v"][..], &[".pcf", ".qsf"]].map(|endings| {
        let path = (printed.lines()).find(|line| endings.iter().any(|end| line.ends_with(end)));
        path.expect("both files are named").into()
    })
}
