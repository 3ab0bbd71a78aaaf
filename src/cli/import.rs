//! `icecade import`.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::WrongCall;
use crate::flow::board::import::pin_file::hertz;
use crate::flow::board::import::{Imported, Wishes, import};
use crate::peripherals::kit::pin::Pin;
use crate::remark::remark;
use crate::text_file;

const AFTER_HELP: &str = "\
Examples:
  icecade import mine.pcf --device hx1k --package tq144 --oscillator 12MHz
  icecade import icebreaker.pcf --like icebreaker --rename LED1=status
  icecade import alchitry.acf io.acf --like cu2";

/// Make a board file from a .pcf or an Alchitry .acf
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The pin file, or several for one board
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take the chip, the clock and the USB port from this built-in board. An .acf needs `cu` or `cu2`
    #[arg(long, value_name = "BOARD", conflicts_with_all = ["device", "package"])]
    like: Option<String>,
    /// The chip, such as hx1k or up5k
    #[arg(long)]
    device: Option<String>,
    /// Its package, such as tq144 or sg48
    #[arg(long)]
    package: Option<String>,
    /// The rate at the clock pin, such as 12MHz
    #[arg(long, value_name = "RATE", value_parser = hertz)]
    oscillator: Option<u32>,
    /// Give a port another name, such as one that the games know: LED1=lamp_red
    #[arg(long, value_name = "PORT=NAME", value_delimiter = ',', value_parser = old_and_new)]
    rename: Vec<(String, String)>,
    /// The ports, by the file's names, that are on while they are low
    #[arg(long, value_name = "PORT", value_delimiter = ',')]
    active_low: Vec<String>,
    /// The new board file, or `-` for standard output [default: the first file's name, with .toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn old_and_new(text: &str) -> Result<(String, String)> {
    let (old, new) = (text.split_once('=')).context("write it as LED1=lamp_red")?;
    Ok((old.trim().into(), new.trim().into()))
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut texts = Vec::new();
        for path in &self.files {
            texts.push((
                path.display().to_string(),
                text_file::read(path, "pin file")?,
            ));
        }
        let first_name = Path::new(self.files[0].file_name().unwrap_or_default());
        let out = (self.out).unwrap_or_else(|| first_name.with_extension("toml"));
        let wishes = Wishes {
            like: self.like,
            device: self.device,
            package: self.package,
            oscillator_hz: self.oscillator,
            renames: self.rename,
            active_low: self.active_low,
        };
        let Imported { text, board, notes } = import(&texts, &wishes, &out)?;
        if out == Path::new("-") {
            io::stdout().write_all(text.as_bytes())?;
        } else {
            write_new(&out, &text)?;
            writeln!(io::stdout(), "{}", out.display())?;
        }
        for note in notes {
            remark!("note: {note}");
        }
        board.announce();
        if !board.pins.iter().any(Pin::can_be_driven) {
            remark!(
                "note: no output has a name that the games know, so only a plain circuit can use this board. \
                 For games, import it with `--rename PORT=lamp_red` and so on"
            );
        }
        Ok(())
    }
}

fn write_new(path: &Path, text: &str) -> Result<()> {
    let cannot = || format!("cannot write {}", path.display());
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(WrongCall(format!(
            "{} exists, and stays as it is: name a new file with `--out`",
            path.display()
        ))),
        file => file.with_context(cannot)?,
    };
    // Half a board file could still load.
    let remove = |_: &io::Error| drop(std::fs::remove_file(path));
    (file.write_all(text.as_bytes()).inspect_err(remove)).with_context(cannot)
}
