//! Hands a monitor to yosys and ABC.
//!
//! A monitor is a module whose inputs are free. An output named `fault_*` must never be high. One named `cover_*`
//! should be seen high, which shows that the faults are not absent merely because nothing happens.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cache::{self, Entry};
use crate::hdl::netlist::monitor::LASTS;
use crate::tools::Tool;

/// A proof that converges does so in far fewer steps of PDR.
pub const USUAL_DEPTH: u32 = 1000;
/// Seeded random runs that look for a cover, cheapest first, as words of 32 runs and cycles.
const COVER_SEARCHES: [(u32, u32); 3] = [(1, 60_000), (16, 60_000), (1, 2_000_000)];
/// How far PDR looks for a cover that the first of those misses.
const COVER_DEPTH: u32 = 40;
/// How hard the solver tries to find a run of one exact length.
const MOST_CONFLICTS: u32 = 20_000;
/// A verdict must not depend on how fast the machine is.
const NO_TIME_LIMIT_S: u32 = 1_000_000;

const TO_GATES: &str = "opt_clean; check -assert; memory_map; opt -fast -keepdc; techmap; \
    opt -fast -keepdc; setundef -anyseq; dffunmap; aigmap; opt_clean";

pub struct Prover {
    pub verilog: String,
    /// Yosys commands that leave one flat module `top`, whose outputs are the faults and covers.
    pub preparation: String,
    /// Yosys commands that widen what the circuit may do, for the faults but not for the covers.
    pub loosening: String,
    /// The search gives up on runs of more cycles.
    pub depth: u32,
}

pub enum Verdict {
    Proved,
    Refuted(Run),
    /// Neither a proof nor a failing run was found. It is never a pass.
    Undecided,
}

/// One that ends in a fault.
pub struct Run {
    /// The output's name, unless it is high for any inputs.
    pub fault: Option<String>,
    /// It has the run as `trace.aiw`.
    pub folder: Entry,
    /// It has the monitor as `fault.il`, and the names of its inputs as `fault.map`.
    pub model: Entry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    Seen,
    Never,
    /// It may take longer than any search.
    Unknown,
}

impl Prover {
    pub fn new(verilog: String) -> Self {
        Self {
            verilog,
            preparation: "hierarchy -top top; proc; memory_collect; flatten".into(),
            loosening: String::new(),
            depth: USUAL_DEPTH,
        }
    }

    pub fn verdict(&self) -> Result<Verdict> {
        let (model, pdr) = (self.model()?, format!("pdr -F {}", self.depth));
        // Induction first merges the registers that always agree, which spares PDR most of its work.
        // It looks two cycles back, which is how far the VGA pins lag behind their timing.
        let (_, log) = abc(&model, "fault", &format!("scleanup; scorr -F 2; {pdr}"))?;
        if log.contains("Property proved") {
            return Ok(Verdict::Proved);
        }
        // A trace must be of the circuit as it was, with all its registers.
        search(model, &pdr)
    }

    /// The verdict of a search that tries the shorter runs first.
    pub fn shortened(&self, run: Run) -> Result<Verdict> {
        let cycles = run.inputs()?.len();
        search(run.model, &format!("bmc3 -F {}", cycles + 1))
    }

    /// Each cover, by its name.
    pub fn covers(&self) -> Result<Vec<(String, Reach)>> {
        let model = self.model()?;
        let reach = |(name, index)| Ok((name, self.reach(&model, index)?));
        let covers = outputs(&model, "cover")?.into_iter();
        covers
            .filter(|(name, _)| name != LASTS)
            .map(reach)
            .collect()
    }

    /// Whether it is certain that this cover is low throughout the first cycles of every run.
    pub fn rules_out(&self, cover: &str, cycles: u32) -> Result<bool> {
        let model = self.model()?;
        let Some((_, Some(index))) = outputs(&model, "cover")?
            .into_iter()
            .find(|it| it.0 == cover)
        else {
            return Ok(true);
        };
        let search = format!("cone -s -O {index}; bmc3 -F {cycles} -C {MOST_CONFLICTS}");
        let (_, log) = abc(&model, "cover", &search)?;
        Ok(log.contains(&format!("No output asserted in {cycles} frames")))
    }

    fn reach(&self, model: &Path, index: Option<usize>) -> Result<Reach> {
        let Some(index) = index else {
            return Ok(Reach::Never);
        };
        let random = |(words, cycles)| {
            format!("scleanup; &get; &sim -m -W {words} -F {cycles} -T {NO_TIME_LIMIT_S}")
        };
        let mut searches = Vec::from(COVER_SEARCHES.map(random));
        searches.insert(1, format!("pdr -F {}", self.depth.min(COVER_DEPTH)));
        for search in searches {
            let (_, log) = abc(model, "cover", &format!("cone -s -O {index}; {search}"))?;
            if log.contains("was asserted in frame") {
                return Ok(Reach::Seen);
            } else if log.contains("Property proved") {
                return Ok(Reach::Never);
            }
        }
        Ok(Reach::Unknown)
    }

    /// The folder that holds the circuit as two and-inverter graphs, one with each kind of output.
    fn model(&self) -> Result<Entry> {
        let yosys = Tool::Yosys.find()?;
        let write = |keep: &str, drop: &str, loosening: &str| {
            format!(
                "design -load gates\n{loosening}\ndelete -output o:*{drop}_*; select -write {keep}.names o:*; write_rtlil {keep}.il; \
                 write_aiger -zinit -map {keep}.map {keep}.aig"
            )
        };
        let script = [
            "read_verilog top.v",
            &self.preparation,
            TO_GATES,
            "design -save gates",
            &write("fault", "cover", &self.loosening),
            &write("cover", "fault", ""),
        ]
        .join("\n");
        let key = [&self.verilog, &script, &yosys.fingerprint()?];
        cache::entry("proof-models", &key.map(|part| part.as_bytes()), |folder| {
            fs::write(folder.join("top.v"), &self.verilog)?;
            fs::write(folder.join("model.ys"), &script)?;
            yosys.run(["model.ys"], folder, "yosys.log").map(drop)
        })
    }
}

fn search(model: Entry, command: &str) -> Result<Verdict> {
    let (folder, log) = abc(
        &model,
        "fault",
        &format!("{command}; write_cex -a trace.aiw"),
    )?;
    let Some((before, _)) = log.split_once(" of miter ") else {
        return Ok(if log.contains("Property proved") {
            Verdict::Proved
        } else {
            Verdict::Undecided
        });
    };
    let index: usize = before.rsplit(' ').next().unwrap_or_default().parse()?;
    let named = (outputs(&model, "fault")?.into_iter()).find(|(_, at)| *at == Some(index));
    Ok(Verdict::Refuted(Run {
        fault: named.map(|(name, _)| name),
        folder,
        model,
    }))
}

impl Run {
    /// For each cycle, the bits that are high, each as the name of its input and its place there.
    pub fn inputs(&self) -> Result<Vec<Vec<(String, u32)>>> {
        let map = fs::read_to_string(self.model.join("fault.map"))?;
        let input = |line: &str| match Vec::from_iter(line.split(' '))[..] {
            ["input", column, bit, name] => Some((
                column.parse::<usize>().ok()?,
                (name.to_owned(), bit.parse().ok()?),
            )),
            _ => None,
        };
        let inputs = Vec::from_iter(map.lines().filter_map(input));
        let high = |row: &str| {
            let is_high = |(column, _): &&(usize, _)| row.as_bytes().get(*column) == Some(&b'1');
            inputs
                .iter()
                .filter(is_high)
                .map(|(_, bit)| bit.clone())
                .collect()
        };
        // The first row has the registers.
        let trace = fs::read_to_string(self.folder.join("trace.aiw"))?;
        Ok(trace
            .lines()
            .skip(1)
            .filter(|row| row.starts_with(['0', '1']))
            .map(high)
            .collect())
    }
}

/// Each output's name, and its index in the graph unless it has become a constant.
fn outputs(model: &Path, kind: &str) -> Result<Vec<(String, Option<usize>)>> {
    let names = fs::read_to_string(model.join(format!("{kind}.names")))?;
    let map = fs::read_to_string(model.join(format!("{kind}.map")))?;
    let index_of = |name: &str| {
        map.lines().find_map(|line| {
            line.strip_prefix("output ")?
                .strip_suffix(&format!(" 0 {name}"))?
                .parse()
                .ok()
        })
    };
    let names = names.lines().map(|line| line.trim_start_matches("top/"));
    Ok(names.map(|name| (name.into(), index_of(name))).collect())
}

/// Runs ABC on one of a model's graphs, and returns the folder that it ran in and what it printed.
fn abc(model: &Path, kind: &str, commands: &str) -> Result<(Entry, String)> {
    let abc = Tool::YosysAbc.find()?;
    let graph = fs::read(model.join(format!("{kind}.aig")))?;
    let script = format!("read_aiger graph.aig; {commands}");
    let folder = cache::entry(
        "proofs",
        &[&graph, script.as_bytes(), abc.fingerprint()?.as_bytes()],
        |folder| {
            fs::write(folder.join("graph.aig"), &graph)?;
            abc.run(["-c", &script], folder, "abc.log").map(drop)
        },
    )?;
    let log = fs::read_to_string(folder.join("abc.log")).context("ABC left no log")?;
    Ok((folder, log))
}
