//! The three tools in a row: yosys, nextpnr-ice40 and icepack, each checked as it ends.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::outline::Outline;
use super::placement::{self, Figures, TooLarge};
use super::stage::{Rejection, Stage, cause_of};
use super::synthesis::{self, Effort, UNMAPPED};
use super::timing::{MissedTiming, Timing};
use super::{contents, mending, netlist, seeds};
use crate::board::Board;
use crate::cache::{self, Entry};
use crate::hdl::stand_ins::StandIn;
use crate::hdl::yosys::Module;
use crate::remark::remark;
use crate::side_by_side::side_by_side;
use crate::tools::Program;
use crate::verilog::Hold;
use crate::{bitstream, pcf};

pub const BITSTREAM: &str = "top.bin";
const PINS: &str = "top.pcf";
const NETLIST: &str = "top.json";
const FIRST_NETLIST: &str = "unmapped.json";
const LAYOUT: &str = "top.asc";
const TIMING: &str = "timing.json";
const OUTLINE: &str = "outline.json";

impl Rejection {
    /// That of a design which is too large or too slow.
    pub(super) fn outline(&self, board: &Board) -> Option<Outline> {
        let has_one = self.cause.is::<TooLarge>() || self.is_a_miss();
        has_one
            .then(|| outline_in(&self.logs, board).ok())
            .flatten()
    }

    pub(super) fn is_a_miss(&self) -> bool {
        self.cause.is::<MissedTiming>()
    }
}

fn outline_in(folder: &Path, board: &Board) -> Result<Outline> {
    let [top, unmapped] =
        [NETLIST, FIRST_NETLIST].map(|name| Module::parse(&fs::read(folder.join(name))?));
    let timing = fs::read(folder.join(TIMING))
        .ok()
        .map(|report| Timing::parse(&report));
    let clock = timing
        .transpose()?
        .and_then(|timing| timing.tightest(board));
    Ok(Outline::of(
        &top?,
        &unmapped?,
        &clock.map_or(Vec::new(), |clock| clock.slowest_path),
    ))
}

/// All that the tools are given.
pub struct Job {
    name: String,
    pub verilog: String,
    /// The same Verilog with made-up contents in its large memories, and those.
    pub stand_ins: Option<(String, Vec<StandIn>)>,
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
    pub outline: Outline,
}

impl Job {
    pub fn new(name: &str, verilog: String, board: &Board) -> Self {
        Self {
            name: name.into(),
            pcf: pcf::emit(board, Hold::is_in(&verilog)),
            verilog,
            stand_ins: None,
            board: board.clone(),
            placer_options: "",
        }
    }

    /// Runs the tools, unless the cache has their answer to this very job.
    pub fn run(&self, before_stage: &dyn Fn(Stage) -> Result<()>) -> Result<Products> {
        // A YoWASP tool takes most of a second just to say its version.
        let programs = side_by_side(&Stage::ALL, |stage| stage.tool().find());
        let programs = programs.into_iter().collect::<Result<Vec<_>>>()?;
        let fingerprints = programs.iter().map(Program::fingerprint);
        let fingerprints = fingerprints.collect::<Result<Vec<_>>>()?;
        let run_on = |verilog| Run {
            job: self,
            verilog,
            programs: &programs,
            fingerprints: &fingerprints,
            before_stage,
        };
        let swapped = self
            .stand_ins
            .as_ref()
            .map(|(verilog, stand_ins)| run_on(verilog).with_true_contents(stand_ins));
        let folder = match swapped.transpose()?.flatten() {
            Some(folder) => folder,
            None => run_on(&self.verilog).build(false)?,
        };
        Ok(Products {
            bitstream: fs::read(folder.join(BITSTREAM))?,
            figures: placement::figures(
                &Timing::parse(&fs::read(folder.join(TIMING))?)?,
                &self.board,
            )?,
            outline: serde_json::from_slice(&fs::read(folder.join(OUTLINE))?)?,
            folder,
        })
    }
}

/// The tools at work on one text.
struct Run<'a> {
    job: &'a Job,
    verilog: &'a str,
    /// For each stage.
    programs: &'a [Program],
    fingerprints: &'a [String],
    before_stage: &'a dyn Fn(Stage) -> Result<()>,
}

impl Run<'_> {
    /// None if the stand-ins do not serve. They may take more room than the true contents, which yosys can look into.
    fn with_true_contents(&self, stand_ins: &[StandIn]) -> Result<Option<Entry>> {
        let placed = match self.build(true) {
            Err(error) if cause_of::<TooLarge>(&error).is_some() => return Ok(None),
            placed => placed?,
        };
        let Some(layout) = contents::put_into(&fs::read_to_string(placed.join(LAYOUT))?, stand_ins)
        else {
            return Ok(None);
        };
        let key = [placed.as_os_str().as_encoded_bytes(), layout.as_bytes()];
        let packed = cache::entry("builds", &key, |scratch| {
            let logs = [Stage::Synthesize, Stage::PlaceAndRoute].map(Stage::log);
            copy(&placed, scratch, &[&logs[..], &[TIMING, OUTLINE]].concat())?;
            write(scratch, LAYOUT, layout.as_bytes())?;
            self.stage(Stage::Pack, "", scratch)?;
            Ok(fs::remove_file(scratch.join(LAYOUT))?)
        });
        packed.map(Some)
    }

    /// With `stops_at_the_layout`, the entry has that in place of a bitstream.
    fn build(&self, stops_at_the_layout: bool) -> Result<Entry> {
        let board = &self.job.board;
        let scripts = Effort::all_for(board)
            .iter()
            .map(|&effort| self.script(effort, board.chip.is_ultra()));
        let stages = Stage::ALL.map(|stage| self.description(stage, ""));
        let key = [
            String::from_iter(scripts),
            stages.concat(),
            stops_at_the_layout.to_string(),
        ];
        let key = [&key[0], &key[1], &key[2], &self.job.pcf, self.verilog].map(str::as_bytes);
        cache::entry("builds", &key, |scratch| {
            self.place(scratch)?;
            write(
                scratch,
                OUTLINE,
                &serde_json::to_vec(&outline_in(scratch, board)?)?,
            )?;
            // The netlists and the layout are megabytes, and are dropped when they have served.
            [NETLIST, FIRST_NETLIST]
                .iter()
                .try_for_each(|name| fs::remove_file(scratch.join(name)))?;
            if !stops_at_the_layout {
                self.stage(Stage::Pack, "", scratch)?;
                fs::remove_file(scratch.join(LAYOUT))?;
            }
            Ok(())
        })
    }

    /// Tries each effort in turn, until one meets the clock.
    fn place(&self, scratch: &Path) -> Result<()> {
        let (name, board) = (&self.job.name, &self.job.board);
        let (mut efforts, mut uses_dsp_blocks) = (Effort::all_for(board), board.chip.is_ultra());
        let mut last_miss = None;
        loop {
            let Err(error) = self.place_with(&self.script(efforts[0], uses_dsp_blocks), scratch)
            else {
                return Ok(());
            };
            match (cause_of::<TooLarge>(&error), last_miss) {
                (Some(excess), _) if excess.lacks_dsp_blocks && uses_dsp_blocks => {
                    remark!(
                        "note: {name}: its products are too many for the DSP blocks, so they are made of logic cells"
                    );
                    uses_dsp_blocks = false;
                }
                // What is wrong with the design is its speed, and not the size of a faster one.
                (Some(_), Some(effort)) => {
                    return self.place_with(&self.script(effort, uses_dsp_blocks), scratch);
                }
                _ if cause_of::<MissedTiming>(&error).is_some() && efforts.len() > 1 => {
                    remark!(
                        "note: {name}: it misses the clock, so it is synthesized again, for more speed"
                    );
                    (last_miss, efforts) = (Some(efforts[0]), &efforts[1..]);
                }
                _ => return Err(error),
            }
        }
    }

    fn place_with(&self, script: &str, scratch: &Path) -> Result<()> {
        // Boards that differ only in their balls share a netlist.
        let description = self.description(Stage::Synthesize, script);
        let side_file = synthesis::side_file(self.verilog);
        let key = [&description, self.verilog]
            .into_iter()
            .chain(side_file.map(|file| file.1));
        let netlist = cache::entry(
            "netlists",
            &Vec::from_iter(key.map(str::as_bytes)),
            |scratch| {
                write(scratch, &self.verilog_file(), self.verilog.as_bytes())?;
                side_file.map_or(Ok(()), |(name, text)| write(scratch, name, text.as_bytes()))?;
                self.stage(Stage::Synthesize, script, scratch)
            },
        )?;
        copy(
            &netlist,
            scratch,
            &[NETLIST, FIRST_NETLIST, Stage::Synthesize.log()],
        )?;
        write(scratch, PINS, self.job.pcf.as_bytes())?;
        self.stage(Stage::PlaceAndRoute, "", scratch)
    }

    fn script(&self, effort: Effort, uses_dsp_blocks: bool) -> String {
        synthesis::script(self.verilog, &self.job.board, effort, uses_dsp_blocks)
    }

    /// yosys names this file in its messages.
    fn verilog_file(&self) -> String {
        format!("{}.v", self.job.name)
    }

    /// For a key of the cache. icecade's version stands for the checks that an entry has passed.
    fn description(&self, stage: Stage, script: &str) -> String {
        let (version, tool) = (
            env!("CARGO_PKG_VERSION"),
            &self.fingerprints[stage as usize],
        );
        format!(
            "{version} {tool} {:?}",
            self.arguments(stage, script, self.job.board.seed)
        )
    }

    fn arguments(&self, stage: Stage, script: &str, seed: u32) -> Vec<String> {
        let chip = self.job.board.chip;
        let words = |line: String| line.split(' ').map(String::from).collect();
        match stage {
            Stage::Synthesize => {
                let script = format!(
                    "{script}; write_json {NETLIST}; design -load {UNMAPPED}; json -o {FIRST_NETLIST} top"
                );
                let frontend = format!("verilog{}", synthesis::dialect(self.verilog));
                vec![
                    "-p".into(),
                    script,
                    "-f".into(),
                    frontend,
                    self.verilog_file(),
                ]
            }
            // Timing is judged from the report, where a miss comes with its figures.
            Stage::PlaceAndRoute => words(format!(
                "--{} --package {} --json {NETLIST} --pcf {PINS} --asc {LAYOUT} --report \
                 {TIMING} --timing-allow-fail --seed {seed}{}",
                chip.device, chip.package, self.job.placer_options
            )),
            Stage::Pack => words(format!("{LAYOUT} {BITSTREAM}")),
        }
    }

    /// Only synthesis takes the `script`.
    fn stage(&self, stage: Stage, script: &str, scratch: &Path) -> Result<()> {
        (self.before_stage)(stage)?;
        let attempt = |seed| self.attempt(stage, self.arguments(stage, script, seed), scratch);
        let result = match stage {
            Stage::PlaceAndRoute => {
                seeds::try_in_turn(&self.job.name, self.job.board.seed, attempt)
            }
            _ => attempt(self.job.board.seed),
        };
        result.map_err(|cause| {
            anyhow!(Rejection {
                cause,
                stage,
                logs: scratch.into(),
                explanation: String::new(),
            })
        })
    }

    fn attempt(&self, stage: Stage, arguments: Vec<String>, scratch: &Path) -> Result<()> {
        let (program, board) = (&self.programs[stage as usize], &self.job.board);
        let outcome =
            program.attempt_and_follow(arguments, scratch, stage.log(), seeds::watch_router())?;
        // The log may hold a better reason than the one that the tool ended with.
        match stage {
            Stage::Synthesize => netlist::check_log(&outcome.log)?,
            Stage::PlaceAndRoute => placement::check_log(&outcome.log, board)?,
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
                let json = product(NETLIST)?;
                let top = Module::parse(&json).context("cannot read yosys's netlist")?;
                netlist::check(&top, board)?;
                mending::mended(&json, &top)?.map_or(Ok(()), |json| write(scratch, NETLIST, &json))
            }
            Stage::PlaceAndRoute => {
                placement::figures(&Timing::parse(&product(TIMING)?)?, board)?;
                placement::check_layout(&product(LAYOUT)?)
            }
            Stage::Pack => bitstream::check(&product(BITSTREAM)?, board.chip)
                .map_err(|fault| anyhow!("what {tool} wrote {fault}")),
        }
    }
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    fs::write(folder.join(name), bytes)
        .with_context(|| format!("cannot write to {}", folder.display()))
}

fn copy(from: &Path, to: &Path, names: &[&str]) -> Result<()> {
    let copied = names
        .iter()
        .try_for_each(|name| fs::copy(from.join(name), to.join(name)).map(drop));
    copied.with_context(|| format!("cannot write to {}", to.display()))
}
