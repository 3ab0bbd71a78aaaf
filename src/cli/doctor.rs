//! `icecade doctor`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::list::columns;
use crate::flow::board::Board;
use crate::flow::build::Stage;
use crate::flow::cache::Cache;
use crate::flow::flash::{board_options, usb};
use crate::flow::side_by_side::side_by_side;
use crate::flow::tools::{Absence, Tool, yowasp};
use crate::system::System;

const EXAMPLES: &str = "\
Examples:
  icecade doctor
  icecade doctor --install
  icecade doctor --port";

/// Check the tools and the board, and say how to mend what is missing
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES} {}", System::HOST.usual_serial_port()))]
pub(super) struct Args {
    /// First install the tools that `build` needs (YoWASP, from PyPI) into a folder of icecade's own
    #[arg(long, conflicts_with = "port")]
    install: bool,
    #[command(flatten)]
    wiring: WiringArgs,
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct WiringArgs {
    /// Check the wiring instead, with the board on this serial port. First run `icecade flash selftest`
    #[arg(long, value_name = "DEVICE")]
    port: Option<String>,
    /// The board that the self-test was built for [default: the built-in one that it names]
    #[arg(long, requires = "port")]
    pub(super) board: Option<String>,
    /// Save the dialogue and the faults in this new file
    #[arg(long, value_name = "FILE", requires = "port")]
    pub(super) report: Option<PathBuf>,
}

#[cfg(not(feature = "games"))]
impl WiringArgs {
    fn check(&self, _device: &str) -> Result<()> {
        Err(super::WrongCall(super::catalog::NO_SELF_TEST.into()).into())
    }
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        if let Some(device) = &self.wiring.port {
            return self.wiring.check(device);
        }
        if self.install {
            yowasp::install()?;
        }
        let mut rows = vec![["tool", "needed for", "version"].map(String::from)];
        rows.extend(side_by_side(&Tool::ALL, |&tool| {
            [tool.name().into(), tool.needed_for().into(), state_of(tool)]
        }));
        let mut out = std::io::stdout();
        writeln!(
            out,
            "Tools (`play` and the rust engine need none):\n{}",
            columns(&rows)
        )?;
        writeln!(out, "Board:\n{}", boards()?)?;
        let cache = Cache::of_user()?;
        let (folder, used, cap) = (cache.root.display(), cache.used_mb(), cache.cap_mb);
        writeln!(out, "Cache:\n  {folder} holds {used} of at most {cap} MB")?;

        if Tool::OpenFpgaLoader.search().is_err() {
            let install = Tool::OpenFpgaLoader.how_to_install();
            writeln!(out, "\nTo flash a board, get openFPGALoader: {install}")?;
        }
        ensure!(
            Stage::ALL.iter().all(|stage| stage.tool().search().is_ok()),
            "`icecade build` cannot run until its tools above are mended"
        );
        Ok(())
    }
}

/// A tool's version, or what is wrong with it and how to mend that.
fn state_of(tool: Tool) -> String {
    match tool.search() {
        Ok(program) if program.version.is_empty() => format!("found at {}", program.path.display()),
        Ok(program) => program.version.clone(),
        Err(Absence::Missing) => format!("MISSING: {}", tool.how_to_install()),
        Err(Absence::Unfit(fault)) => {
            format!("BROKEN: {fault}. For another, {}", tool.how_to_install())
        }
        Err(Absence::Misnamed(fault)) => format!("BROKEN: {fault}"),
        Err(Absence::NotForThisSystem) => "not on Windows: run icecade under WSL for this".into(),
    }
}

fn boards() -> Result<String> {
    let (attached, known) = (usb::attached(), Board::built_in()?);
    let mut text = String::new();
    for device in &attached {
        let forbidden = if device.is_forbidden() {
            ", but you have no permission to open it"
        } else {
            ""
        };
        text += &match board_options(&known, device).as_str() {
            "" => format!("{device} is an FTDI chip, and none of the built-in boards\n"),
            options if !device.names_one_board() => {
                format!("{device} may be any board, such as {options}{forbidden}\n")
            }
            options => format!("{device}: use {options}{forbidden}\n"),
        };
    }
    if attached.is_empty() {
        text +=
            "None is on USB. Only `flash` and `play --port` need one. If yours is plugged in:\n";
    }
    // Windows does not show a wrong driver until the programmer fails.
    let may_be_barred =
        System::HOST == System::Windows || attached.iter().any(usb::Device::is_forbidden);
    if attached.is_empty() || may_be_barred {
        text += &format!("{}\n", usb::checklist(System::HOST));
    }
    Ok(textwrap::indent(&text, "  "))
}
