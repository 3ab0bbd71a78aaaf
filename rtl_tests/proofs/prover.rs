//! Hands a monitor to yosys and ABC.
//!
//! A monitor is a rust-hdl block that holds the circuit under proof. Its inputs are free. An output
//! named `fault_*` must never be high, and one named `cover_*` must be seen high, which shows that
//! the faults are not absent merely because nothing happens.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rust_hdl::prelude::Block;

use crate::flow::cache;
use crate::flow::tools::Tool;
use crate::hdl::emit;

/// A proof that converges does so in far fewer steps of PDR.
const MAX_FRAMES: u32 = 1000;
/// Seeded random runs that look for a cover, cheapest first, as words of 32 runs and cycles.
const COVER_SEARCHES: [(u32, u32); 3] = [(1, 60_000), (16, 60_000), (1, 2_000_000)];

/// A verdict must not depend on how fast the machine is.
const NO_TIME_LIMIT_S: u32 = 1_000_000;

const TO_GATES: &str = "opt_clean; check -assert; memory_map; opt -fast -keepdc; techmap; \
    opt -fast -keepdc; setundef -anyseq; dffunmap; aigmap; opt_clean";

#[derive(Debug)]
pub(super) enum Verdict {
    Proved,
    Refuted {
        fault: String,
        waveform: PathBuf,
    },
    /// Neither a proof nor a counterexample was found. It is never a pass.
    Undecided,
}

pub(super) struct Proof {
    verilog: String,
    /// Yosys commands that leave one flat module `top`, whose outputs are the faults and covers.
    preparation: String,
    /// Yosys commands that widen what the circuit may do, for the faults but not for the covers.
    loosening: String,
    clock: &'static str,
    max_frames: u32,
}

impl Proof {
    pub(super) fn of(mut monitor: impl Block) -> Self {
        let verilog = emit(&mut monitor, "top").expect("the monitor is sound");
        Self::of_verilog(verilog, "hierarchy -top top; proc; memory_collect; flatten")
    }

    pub(super) fn of_verilog(verilog: String, preparation: &str) -> Self {
        Self {
            verilog,
            preparation: preparation.into(),
            loosening: String::new(),
            clock: "clock",
            max_frames: MAX_FRAMES,
        }
    }

    /// Drives the monitor's input `port` from deep inside the circuit, where no kernel can reach.
    /// Both may be lists, with commas.
    pub(super) fn tap(self, port: &str, wires: &str) -> Self {
        let ports = format!("w:{}", port.replace(',', " w:"));
        let tap = format!("delete -port {ports}; connect -nomap -nounset -set {port} {wires}");
        Self {
            preparation: format!("{}\n{tap}", self.preparation),
            ..self
        }
    }

    pub(super) fn clocked_by(self, clock: &'static str) -> Self {
        Self { clock, ..self }
    }

    /// Lets these registers hold anything in any cycle. That proves more, and keeps PDR from counting
    /// its way through timers that have no bearing on the faults.
    pub(super) fn whatever_is_in(self, registers: &[&str]) -> Self {
        let cut = |register| format!("cutpoint w:*.{register} %a %ci1 t:$_DFF_P_ %i\n");
        Self {
            loosening: registers.iter().map(cut).collect(),
            ..self
        }
    }

    pub(super) fn giving_up_after(self, max_frames: u32) -> Self {
        Self { max_frames, ..self }
    }

    /// Breaks the circuit on purpose.
    pub(super) fn with_bug(self, right: &str, wrong: &str) -> Self {
        assert!(self.verilog.contains(right), "the Verilog has no `{right}`");
        Self {
            verilog: self.verilog.replace(right, wrong),
            ..self
        }
    }

    #[track_caller]
    pub(super) fn assert_holds(&self) {
        match self.verdict().unwrap() {
            Verdict::Proved => self.reach_covers().unwrap(),
            Verdict::Refuted { fault, waveform } => {
                panic!("{fault} can happen: see {}", waveform.display())
            }
            Verdict::Undecided => {
                panic!("not proved, and not refuted, in {} frames", self.max_frames)
            }
        }
    }

    #[track_caller]
    pub(super) fn assert_refuted(&self, expected: &str) {
        match self.verdict().unwrap() {
            Verdict::Refuted { fault, waveform } => {
                // A monitor deep in a circuit has its path before its faults.
                assert_eq!(fault.rsplit('.').next(), Some(expected));
                assert!(fs::read_to_string(waveform).unwrap().contains(expected));
            }
            other => panic!("the broken circuit came out as {other:?}"),
        }
    }

    pub(super) fn verdict(&self) -> Result<Verdict> {
        let model = self.model()?;
        let faults = outputs(&model, "fault")?;
        let pdr = format!("pdr -F {}", self.max_frames);
        // Induction first merges the registers that always agree, which spares PDR most of its work.
        // It looks two cycles back, which is how far the VGA pins lag behind their timing.
        let (_, log) = abc(&model, "fault", &format!("scleanup; scorr -F 2; {pdr}"))?;
        if log.contains("Property proved") {
            return Ok(Verdict::Proved);
        }
        // A trace must be of the circuit as it was, with all its registers.
        let (folder, log) = abc(&model, "fault", &format!("{pdr}; write_cex -a trace.aiw"))?;
        let Some((before, _)) = log.split_once(" of miter ") else {
            return Ok(Verdict::Undecided);
        };
        let index: usize = before.rsplit(' ').next().unwrap_or_default().parse()?;
        for file in ["fault.il", "fault.map"] {
            fs::copy(model.join(file), folder.join(file))?;
        }
        let replay = format!(
            "read_rtlil fault.il; sim -clock {} -r trace.aiw -map fault.map -vcd trace.vcd",
            self.clock
        );
        Tool::Yosys
            .find()?
            .run(["-p", &replay], &folder, "replay.log")?;
        let named = faults.into_iter().find(|(_, at)| *at == Some(index));
        let fault = named.map_or("a fault that is always high".into(), |(name, _)| name);
        Ok(Verdict::Refuted {
            fault,
            waveform: folder.join("trace.vcd"),
        })
    }

    pub(super) fn reach_covers(&self) -> Result<()> {
        let model = self.model()?;
        'covers: for (cover, index) in outputs(&model, "cover")? {
            let index = index
                .with_context(|| format!("{cover} is a constant, so the proof may be empty"))?;
            for (words, cycles) in COVER_SEARCHES {
                let search = format!(
                    "cone -s -O {index}; scleanup; &get; &sim -m -W {words} -F {cycles} -T {NO_TIME_LIMIT_S}"
                );
                if abc(&model, "cover", &search)?
                    .1
                    .contains("was asserted in frame")
                {
                    continue 'covers;
                }
            }
            bail!("{cover} was never seen, so the proof may be empty");
        }
        Ok(())
    }

    /// The folder that holds the circuit as two and-inverter graphs, one with each kind of output.
    fn model(&self) -> Result<cache::Entry> {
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

/// Each output's name, and its index in the graph unless it has become a constant.
fn outputs(model: &Path, kind: &str) -> Result<Vec<(String, Option<usize>)>> {
    let names = fs::read_to_string(model.join(format!("{kind}.names")))?;
    let map = fs::read_to_string(model.join(format!("{kind}.map")))?;
    ensure!(!names.is_empty(), "the monitor has no `{kind}_` output");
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
fn abc(model: &Path, kind: &str, commands: &str) -> Result<(cache::Entry, String)> {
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
