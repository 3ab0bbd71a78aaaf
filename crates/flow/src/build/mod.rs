//! From a design to a bitstream. The tools run in the cache, and their products are then copied
//! to the output folder, so that a build with nothing changed runs no tool.

mod answers;
mod contents;
pub mod folder;
mod mending;
mod netlist;
mod outline;
pub mod pipeline;
mod placement;
mod seeds;
mod stage;
pub mod synthesis;
mod timing;

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use super::board::clock::megahertz;
use super::cache::Entry;
use super::payload::Mounted;
use super::{quartus, verilog};
use crate::hdl::Printer;
use crate::hdl::stand_ins::StandIn;
use answers::{Blocks, CriticalPath};
use folder::Folder;
use pipeline::BITSTREAM;
pub use pipeline::Job;
use stage::Rejection;
pub use stage::Stage;

const REPORT: &str = "report.json";

/// What a build made. This is `report.json`, and a line of `build --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub game: String,
    pub board: String,
    #[serde(serialize_with = "lossy_path")]
    pub bitstream: PathBuf,
    pub cells: u32,
    pub cells_available: u32,
    pub brams: u32,
    pub brams_available: u32,
    pub sprams: u32,
    pub dsps: u32,
    /// The rate of the clock that the games run on.
    pub clock_mhz: f64,
    /// The fastest that this clock could run. In JSON it is `null` if nothing limits it.
    pub fmax_mhz: f64,
    pub blocks: Blocks,
    pub critical_path: CriticalPath,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            cells,
            cells_available,
            brams,
            brams_available,
            clock_mhz,
            fmax_mhz,
            ..
        } = self;
        write!(
            formatter,
            "{}: {cells} of {cells_available} cells, {brams} of {brams_available} block RAMs, ",
            self.bitstream.display()
        )?;
        for (count, what) in [(self.sprams, "SPRAM"), (self.dsps, "DSP block")] {
            if count > 0 {
                write!(
                    formatter,
                    "{count} {what}{}, ",
                    if count == 1 { "" } else { "s" }
                )?;
            }
        }
        match fmax_mhz.is_finite() {
            true => write!(
                formatter,
                "Fmax {fmax_mhz:.1} MHz for a {clock_mhz} MHz clock"
            ),
            false => write!(formatter, "and no path between registers to time"),
        }
    }
}

fn lossy_path<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// Builds the design that `mount` gives into `out/BOARD/NAME/`. After a failure that folder has no bitstream.
pub fn build(
    name: &str,
    board: &str,
    out: &Path,
    mount: &dyn Fn() -> Result<Mounted>,
    on_stage: &dyn Fn(Stage),
) -> Result<Report> {
    let folder = Folder::open(out, board, name)?;
    let report = mount().and_then(|design| build_in(&folder, &design, on_stage));
    if report.is_err() {
        withdraw_bitstream(&folder, name)?;
    }
    report
}

/// Writes only the Verilog and the pin file, or a Quartus project, into `out/BOARD/GAME/`, and returns the paths.
pub fn sources(design: &Mounted, out: &Path) -> Result<Vec<PathBuf>> {
    let board = &design.board;
    if !board.chip.is_ice40() {
        let files = quartus::project(design)?;
        let folder = Folder::open(out, &board.name, design.name)?;
        return files
            .iter()
            .map(|(name, text)| folder.write(name, text.as_bytes()))
            .collect();
    }
    let job = job(design)?;
    write_sources(
        &Folder::open(out, &board.name, design.name)?,
        design.name,
        &job,
    )
    .map(Vec::from)
}

/// The bitstream that `build` would write, where it lies in the cache.
pub fn bitstream(design: &Mounted, on_stage: &dyn Fn(Stage)) -> Result<Entry> {
    let products = job(design)?.run(&|stage| {
        on_stage(stage);
        Ok(())
    })?;
    Ok(products.folder.into_file(BITSTREAM))
}

pub fn job(design: &Mounted) -> Result<Job> {
    let board = &design.board;
    ensure!(
        board.chip.is_ice40(),
        "only Quartus can build for the {}: `icecade verilog {} --board {}` writes its project",
        board.chip,
        design.name,
        board.name
    );
    let mut job = Job::new(design.name, design.verilog()?, board);
    job.stand_ins = with_stand_ins(design)?;
    Ok(job)
}

/// The Verilog of a plain circuit with made-up contents, if it has any that are worth it.
fn with_stand_ins(design: &Mounted) -> Result<Option<(String, Vec<StandIn>)>> {
    let Some(circuit) = design
        .in_rust
        .as_ref()
        .filter(|_| design.circuit.may_take_block_ram)
    else {
        return Ok(None);
    };
    let mut printer = Printer::default();
    let stand_ins = printer.add_with_stand_ins(&mut *circuit.block(design.board.clock.hz))?;
    let verilog = verilog::surroundings(design, &design.board)? + &printer.finish_without_lines();
    Ok((!stand_ins.is_empty()).then_some((verilog, stand_ins)))
}

fn build_in(folder: &Folder, design: &Mounted, on_stage: &dyn Fn(Stage)) -> Result<Report> {
    let (job, board) = (job(design)?, &design.board);
    write_sources(folder, design.name, &job)?;
    let products = job.run(&|stage| {
        // Before any tool runs, so that an interrupted build leaves no bitstream either.
        withdraw_bitstream(folder, design.name)?;
        on_stage(stage);
        Ok(())
    });
    let products = products.or_else(|error| {
        let rejection: Rejection = error.downcast()?;
        copy_logs(&rejection.logs, folder)?;
        let outline = rejection.outline(board);
        let explanation = match outline.map(|outline| answers::of(&outline, &design.circuit, None))
        {
            Some((_, path)) if rejection.is_a_miss() => format!("\n{path}"),
            Some((blocks, _)) => format!("\n{blocks}"),
            None => String::new(),
        };
        Err(anyhow!(Rejection {
            logs: folder.path().into(),
            explanation,
            ..rejection
        }))
    })?;
    copy_logs(&products.folder, folder)?;

    let figures = products.figures;
    let (blocks, critical_path) =
        answers::of(&products.outline, &design.circuit, Some(figures.cells.used));
    let report = Report {
        game: design.name.into(),
        board: board.name.clone(),
        bitstream: folder.write(&bitstream_name(design.name), &products.bitstream)?,
        cells: figures.cells.used,
        cells_available: figures.cells.available,
        brams: figures.brams.used,
        brams_available: figures.brams.available,
        sprams: figures.sprams.used,
        dsps: figures.dsps.used,
        blocks,
        critical_path,
        clock_mhz: megahertz(board.clock.hz),
        fmax_mhz: figures.fmax_mhz,
    };
    folder.write(
        REPORT,
        (serde_json::to_string_pretty(&report)? + "\n").as_bytes(),
    )?;
    Ok(report)
}

fn write_sources(folder: &Folder, name: &str, job: &Job) -> Result<[PathBuf; 2]> {
    let [verilog, pcf] = ["v", "pcf"].map(|extension| format!("{name}.{extension}"));
    if !folder.holds(&verilog, job.verilog.as_bytes()) || !folder.holds(&pcf, job.pcf.as_bytes()) {
        withdraw_bitstream(folder, name)?;
    }
    Ok([
        folder.write(&verilog, job.verilog.as_bytes())?,
        folder.write(&pcf, job.pcf.as_bytes())?,
    ])
}

fn withdraw_bitstream(folder: &Folder, name: &str) -> Result<()> {
    folder.clear(&bitstream_name(name))?;
    folder.clear(REPORT)
}

fn bitstream_name(name: &str) -> String {
    format!("{name}.bin")
}

fn copy_logs(from: &Path, folder: &Folder) -> Result<()> {
    for name in Stage::ALL.map(Stage::log) {
        let log = from.join(name);
        if log.exists() {
            folder.write(
                name,
                &fs::read(&log).with_context(|| format!("cannot read {}", log.display()))?,
            )?;
        } else {
            folder.clear(name)?;
        }
    }
    Ok(())
}
