//! The three tools in a row: yosys, nextpnr-ice40 and icepack, each checked as it ends.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::placement::{self, Figures};
use super::{netlist, ram_edges, seeds};
use crate::board::Board;
use crate::cache::{self, Entry};
use crate::side_by_side::side_by_side;
use crate::tools::{Program, Tool};
use crate::verilog::Hold;
use crate::{bitstream, pcf};

/// Without them, the check would take their outputs for undriven.
const VENDOR_CELLS: &str = "read_verilog -lib +/ice40/cells_sim.v";
/// Gathers each memory's words into one cell, and drops the thousands of wires that only rename
/// others. Every later pass walks over both, so this saves a third of yosys's time.
pub const PREPARE: &str =
    "hierarchy -top top; proc; memory_collect; opt_clean; flatten; check; opt_clean -purge";
/// The eight cells of a tile share one enable, so rare enables go into logic: a full chip then places.
pub const SYNTHESIZE: &str = "synth_ice40 -top top -dffe_min_ce_use 4";
/// A carry chain takes cells at its ends, and keeps the logic around it from merging. So these make plain logic
/// of each comparison of up to 16 bits, and of each sum of up to 10.
const PLAIN_COMPARISONS: &str =
    "wreduce; techmap t:$lt t:$le t:$gt t:$ge %u %u %u r:A_WIDTH<=16 %i r:B_WIDTH<=16 %i";
const PLAIN_SUMS: &str = "techmap t:$alu r:Y_WIDTH<=10 %i; techmap t:$lcu";
/// A register for each state, which yosys prefers, is faster but takes more cells.
const KEEP_STATE_CODES: &str = "setattr -set fsm_encoding \"none\" w:*";
/// A tile shares one reset as it does one enable, so rare resets go into logic too. The list is the chip's flip-flops.
const RARE_RESETS: &str = "dfflegalize -cell $_DFF_?_ 01 -cell $_DFFE_?P_ 01 -cell $_DFF_?P?_ 01 -cell $_DFFE_?P?P_ 01 \
    -cell $_SDFF_?P?_ 01 -cell $_SDFFE_?P?P_ 01 -cell $_SDFFCE_?P?P_ 01 -minsrst 4";
/// A recent yosys would map with `abc9`, which takes some 4 % more cells.
const MAP_TO_CELLS: &str = "abc -dress -lut 4";
/// A faster clock may need the speed of those chains.
const SPARES_CARRIES_UP_TO_HZ: u32 = 30_000_000;
/// So slow a clock has time for any depth of logic, so ABC need count only the cells.
const IGNORES_DEPTH_UP_TO_HZ: u32 = 2_000_000;

/// An UltraPlus is under half as fast as an HX, and above this rate it needs the next two.
const ULTRA_HURRIES_ABOVE_HZ: u32 = 16_000_000;
/// Trades cells and a slower synthesis for fewer levels of logic. Without carry chains, the optimizer sees each
/// path whole, and the wires to a tile's shared enable are slow.
const BEFORE_HURRYING: &str = "scratchpad -copy abc9.script.flow3 abc9.script; ";
const HURRY: &str = " -abc9 -device u -nocarry -nodffe";

pub const BITSTREAM: &str = "top.bin";
const PINS: &str = "top.pcf";
const NETLIST: &str = "top.json";
const LAYOUT: &str = "top.asc";
const TIMING: &str = "timing.json";

/// Runs `synthesis` up to its step `map_luts`, in the way that saves the most cells.
pub fn to_few_gates(synthesis: &str) -> String {
    format!(
        "{PLAIN_COMPARISONS}; {KEEP_STATE_CODES}; {synthesis} -run :map_ram; {PLAIN_SUMS}; \
         {synthesis} -run map_ram:map_ffs; {RARE_RESETS}; {synthesis} -run map_ffs:map_luts"
    )
}

/// Has ABC map the logic to cells a second time, starting from its first result, which saves one or two in a hundred.
fn map_twice(clock_hz: u32) -> String {
    let aim = if clock_hz <= IGNORES_DEPTH_UP_TO_HZ {
        ",-a"
    } else {
        ""
    };
    let map = format!("strash;dch,-f;if{aim};mfs2;lutpack,-S,1");
    format!("scratchpad -set abc.script +strash;dc2;{map};{map}")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Synthesize,
    PlaceAndRoute,
    Pack,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Synthesize, Self::PlaceAndRoute, Self::Pack];

    pub fn tool(self) -> Tool {
        [Tool::Yosys, Tool::Nextpnr, Tool::Icepack][self as usize]
    }

    pub fn log(self) -> &'static str {
        ["yosys.log", "nextpnr.log", "icepack.log"][self as usize]
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let work = ["synthesizing", "placing and routing", "packing"][*self as usize];
        write!(
            formatter,
            "[{}/{}] {work} ({})",
            *self as usize + 1,
            Self::ALL.len(),
            self.tool().name()
        )
    }
}

/// A stage failed, or made something that must not reach a board.
#[derive(Debug)]
pub struct Rejection {
    pub cause: String,
    pub stage: Stage,
    /// The folder that has the logs.
    pub logs: PathBuf,
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}\nThe log is {}",
            self.cause,
            self.logs.join(self.stage.log()).display()
        )
    }
}

impl std::error::Error for Rejection {}

/// All that the tools are given.
pub struct Job {
    name: String,
    pub verilog: String,
    pub pcf: String,
    pub board: Board,
    /// More for nextpnr's command line, each after a space.
    pub placer_options: &'static str,
}

/// What the tools made.
pub struct Products {
    pub folder: Entry,
    pub bitstream: Vec<u8>,
    pub figures: Figures,
}

impl Job {
    pub fn new(name: &str, verilog: String, board: &Board) -> Self {
        Self {
            name: name.into(),
            pcf: pcf::emit(board, Hold::is_in(&verilog)),
            verilog,
            board: board.clone(),
            placer_options: "",
        }
    }

    /// yosys names this file in its messages.
    fn verilog_file(&self) -> String {
        format!("{}.v", self.name)
    }

    fn arguments(&self, stage: Stage, seed: u32) -> Vec<String> {
        let chip = self.board.chip;
        let words = |line: String| line.split(' ').map(String::from).collect();
        match stage {
            Stage::Synthesize => {
                // Without a hold nothing would wait for block RAM, whatever a later yosys may want it for.
                let may_choose_block_ram = chip.has_block_ram() && Hold::is_in(&self.verilog);
                let memories = if may_choose_block_ram { "" } else { " -nobram" };
                let hurries = chip.is_ultra() && self.board.clock.hz > ULTRA_HURRIES_ABOVE_HZ;
                let (before, hurry) = if hurries {
                    (BEFORE_HURRYING, HURRY)
                } else {
                    ("", "")
                };
                let mut synthesis = format!("{SYNTHESIZE}{hurry}{memories}");
                if !hurries && self.board.clock.hz <= SPARES_CARRIES_UP_TO_HZ {
                    let (mapper, gates) =
                        (map_twice(self.board.clock.hz), to_few_gates(&synthesis));
                    synthesis =
                        format!("{mapper}; {gates}; {MAP_TO_CELLS}; {synthesis} -run map_luts:");
                }
                // A recent yosys leaves $scopeinfo cells, which an older nextpnr tries to place.
                let script = format!(
                    "{VENDOR_CELLS}; {PREPARE}; {before}{synthesis}; delete t:$scopeinfo; write_json {NETLIST}"
                );
                vec!["-p".into(), script, self.verilog_file()]
            }
            // Timing is judged from the report, where a miss comes with its figures.
            Stage::PlaceAndRoute => words(format!(
                "--{} --package {} --json {NETLIST} --pcf {PINS} --asc {LAYOUT} --report \
                 {TIMING} --timing-allow-fail --seed {seed}{}",
                chip.device, chip.package, self.placer_options
            )),
            Stage::Pack => words(format!("{LAYOUT} {BITSTREAM}")),
        }
    }

    /// Runs the tools, unless the cache has their answer to this very job.
    pub fn run(&self, before_stage: &dyn Fn(Stage) -> Result<()>) -> Result<Products> {
        // A YoWASP tool takes most of a second just to say its version.
        let programs = side_by_side(&Stage::ALL, |stage| stage.tool().find());
        let programs = programs.into_iter().collect::<Result<Vec<_>>>()?;
        let fingerprints = programs.iter().map(Program::fingerprint);
        let fingerprints = fingerprints.collect::<Result<Vec<_>>>()?;
        let [yosys, nextpnr, icepack] = Stage::ALL.map(|stage| {
            format!(
                "{} {:?}",
                fingerprints[stage as usize],
                self.arguments(stage, self.board.seed)
            )
        });
        let run = |stages: &[Stage], scratch: &Path| {
            self.write_inputs(scratch)?;
            stages.iter().try_for_each(|&stage| {
                before_stage(stage)?;
                let result = self.run_stage(stage, &programs[stage as usize], scratch);
                result.map_err(|error| {
                    anyhow!(Rejection {
                        cause: format!("{error:#}"),
                        stage,
                        logs: scratch.into()
                    })
                })
            })
        };

        // Boards that differ only in their balls share a netlist. icecade's version stands for
        // the checks that an entry has passed.
        let netlist_key = [env!("CARGO_PKG_VERSION"), &yosys, &self.verilog].map(str::as_bytes);
        let build_key = [
            netlist_key,
            [&nextpnr, &icepack, &self.pcf].map(String::as_bytes),
        ]
        .concat();
        let folder = cache::entry("builds", &build_key, |scratch| {
            let netlist = cache::entry("netlists", &netlist_key, |scratch| {
                run(&[Stage::Synthesize], scratch)
            })?;
            for name in [NETLIST, Stage::Synthesize.log()] {
                fs::copy(netlist.join(name), scratch.join(name))
                    .with_context(|| format!("cannot write to {}", scratch.display()))?;
            }
            run(&[Stage::PlaceAndRoute, Stage::Pack], scratch)?;
            // These are megabytes, and have served.
            Ok([NETLIST, LAYOUT]
                .iter()
                .try_for_each(|name| fs::remove_file(scratch.join(name)))?)
        })?;
        Ok(Products {
            bitstream: fs::read(folder.join(BITSTREAM))?,
            figures: placement::figures(&fs::read(folder.join(TIMING))?, &self.board)?,
            folder,
        })
    }

    fn write_inputs(&self, folder: &Path) -> Result<()> {
        fs::write(folder.join(self.verilog_file()), &self.verilog)
            .and_then(|()| fs::write(folder.join(PINS), &self.pcf))
            .with_context(|| format!("cannot write to {}", folder.display()))
    }

    fn run_stage(&self, stage: Stage, program: &Program, scratch: &Path) -> Result<()> {
        let attempt = |seed| self.attempt_stage(stage, seed, program, scratch);
        match stage {
            Stage::PlaceAndRoute => seeds::try_in_turn(&self.name, self.board.seed, attempt),
            _ => attempt(self.board.seed),
        }
    }

    fn attempt_stage(
        &self,
        stage: Stage,
        seed: u32,
        program: &Program,
        scratch: &Path,
    ) -> Result<()> {
        let arguments = self.arguments(stage, seed);
        let outcome =
            program.attempt_and_follow(arguments, scratch, stage.log(), seeds::watch_router())?;
        // The log may hold a better reason than the one that the tool ended with.
        match stage {
            Stage::Synthesize => netlist::check_log(&outcome.log)?,
            Stage::PlaceAndRoute => placement::check_log(&outcome.log, &self.board)?,
            Stage::Pack => {}
        }
        let tool = stage.tool().name();
        ensure!(
            outcome.status.success(),
            "{tool} failed: {}",
            outcome.cause()
        );
        let product =
            |name| fs::read(scratch.join(name)).with_context(|| format!("{tool} wrote no {name}"));
        match stage {
            Stage::Synthesize => {
                let netlist = product(NETLIST)?;
                netlist::check(&netlist, &self.board)?;
                ram_edges::aligned(&netlist)?.map_or(Ok(()), |aligned| {
                    fs::write(scratch.join(NETLIST), aligned)
                        .with_context(|| format!("cannot write to {}", scratch.display()))
                })
            }
            Stage::PlaceAndRoute => {
                placement::figures(&product(TIMING)?, &self.board)?;
                placement::check_layout(&product(LAYOUT)?)
            }
            Stage::Pack => bitstream::check(&product(BITSTREAM)?, self.board.chip)
                .map_err(|fault| anyhow!("what {tool} wrote {fault}")),
        }
    }
}
