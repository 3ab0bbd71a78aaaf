//! Proves a block's assertions for all time, or finds the shortest run in which one fails.

mod failure;
pub mod prover;

use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use crate::hdl::netlist::Netlist;
use crate::hdl::netlist::monitor::{LASTS, LONG_RUN_STEPS, Monitor};
use crate::hdl::prelude::Block;
use crate::hdl::testing::{file_of_this_test, or_fail};
use crate::hdl::{Root, try_out};
pub use failure::Failure;
use prover::{Prover, Reach, USUAL_DEPTH, Verdict};

/// The claim that no `assert!` in a block or in its parts ever fails, for any inputs that its `assume!`s allow.
///
/// It needs yosys and ABC, which comes with yosys.
pub struct Proof {
    netlist: Netlist,
    depth: u32,
    holds_verilog: bool,
}

pub enum Outcome {
    Holds(Findings),
    Fails(Box<Failure>),
}

/// What there is to say of a proof that holds.
pub struct Findings {
    /// The lines that are proved.
    pub lines: usize,
    /// A sentence for each that is proved only because nothing reaches it, unless it is a part's.
    pub empty: Vec<String>,
    /// The same for the parts' lines, and for any that no search has reached.
    pub doubts: Vec<String>,
}

impl Proof {
    /// Of `block`, from its power-up on.
    ///
    /// # Panics
    ///
    /// If the chip would run it differently, or some of it can run only as Rust, with the cause and the cure.
    #[track_caller]
    pub fn of(mut block: impl Block) -> Self {
        let root = try_out(&mut block).and_then(|root| {
            root.context("a block without `#[kernel]` cannot be proved: add the attribute")
        });
        or_fail(root.and_then(|root| Self::of_root(&root)))
    }

    #[doc(hidden)]
    pub fn of_root(root: &Root) -> Result<Self> {
        if let Some(reason) = root.needs_rust.first() {
            bail!("{reason}, so it cannot be proved: put that value in a `let` first");
        }
        Ok(Self {
            netlist: Netlist::of(root)?,
            depth: USUAL_DEPTH,
            holds_verilog: root.interface.holds_verilog,
        })
    }

    /// The search gives up on runs of more than so many cycles, and not of 1,000.
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// Plants a fault, to try the assertions: the signal or register at this path always has `value`.
    ///
    /// # Panics
    ///
    /// If there is no such signal.
    #[track_caller]
    pub fn with_stuck(mut self, signal: &str, value: u64) -> Self {
        or_fail(self.netlist.tie(signal, value));
        self
    }

    /// Passes if every assertion holds for all time.
    ///
    /// # Panics
    ///
    /// If one can fail, with the paths of the shortest such run as a waveform and as a script. Also if
    /// one of the block's own can never be reached, or if the search gives up.
    #[track_caller]
    #[expect(clippy::print_stderr, reason = "the test harness shows it when asked")]
    pub fn assert_holds(self) {
        match or_fail(self.outcome()) {
            Outcome::Holds(findings) => {
                (findings.doubts.iter()).for_each(|doubt| eprintln!("note: {doubt}"));
                assert!(findings.empty.is_empty(), "{}", findings.empty.join("\n"));
            }
            Outcome::Fails(failure) => {
                let [waveform, script] =
                    ["vcd", "txt"].map(|kind| or_fail(file_of_this_test(kind)));
                or_fail(failure.write_waveform(&waveform));
                let script = failure.script.as_ref().map_or(String::new(), |text| {
                    or_fail(std::fs::write(&script, text));
                    format!(" and {}", script.display())
                });
                panic!("{failure}\nThat run is in {}{script}", waveform.display());
            }
        }
    }

    /// Passes if some assertion can fail, and gives its line, its message and the length of the shortest such run.
    ///
    /// # Panics
    ///
    /// If none can, or if the search gives up.
    #[track_caller]
    pub fn assert_fails(self) -> String {
        match or_fail(self.outcome()) {
            Outcome::Holds(_) => panic!("every assertion holds, where one was expected to fail"),
            Outcome::Fails(failure) => failure.to_string(),
        }
    }

    #[doc(hidden)]
    pub fn outcome(self) -> Result<Outcome> {
        let monitor = Monitor::of(&self.netlist)?;
        ensure!(
            !monitor.claims.is_empty(),
            "there is nothing to prove: write an `assert!` on its signals in a kernel"
        );
        let prover = self.prover_of(&monitor);
        let verdict = match prover.verdict()? {
            Verdict::Refuted(run) => prover.shortened(run)?,
            other => other,
        };
        match verdict {
            Verdict::Proved => {
                self.check_any_junk()?;
                let gap = "an `assert` that is written in Verilog is no part of this proof";
                let doubts = Vec::from_iter(self.holds_verilog.then(|| gap.into()));
                Ok(Outcome::Holds(findings(&monitor, &prover, doubts)?))
            }
            Verdict::Refuted(run) => {
                let failure = Failure::replay(Rc::new(self.netlist), &monitor, &run.inputs()?)?;
                Ok(Outcome::Fails(failure.into()))
            }
            Verdict::Undecided => Err(self.undecided()),
        }
    }

    /// The simulator's junk is tried first, since only a run with that can be played again.
    fn check_any_junk(&self) -> Result<()> {
        let Some(monitor) = Monitor::for_any_junk(&self.netlist)? else {
            return Ok(());
        };
        match self.prover_of(&monitor).verdict()? {
            Verdict::Proved => Ok(()),
            Verdict::Refuted(run) => {
                let mut claims = monitor.claims.iter().enumerate();
                let failing =
                    claims.find(|(number, _)| run.fault == Some(format!("fault_{number}")));
                let source = failing.and_then(|(_, claim)| claim.source.as_ref());
                bail!(
                    "{}an assertion can fail if a single-port RAM powers up with other contents than in simulation: write each word before you rely on it",
                    source.map_or(String::new(), |line| format!("{line}: "))
                )
            }
            Verdict::Undecided => Err(self.undecided()),
        }
    }

    fn prover_of(&self, monitor: &Monitor) -> Prover {
        Prover {
            depth: self.depth,
            ..Prover::new(monitor.verilog.clone())
        }
    }

    fn undecided(&self) -> Error {
        anyhow!(
            "no assertion fails in the first {} cycles, and no proof was found for those after: \
             make its counters shorter, assert more of its inner registers, or search to a greater depth",
            self.depth
        )
    }
}

fn findings(monitor: &Monitor, prover: &Prover, mut doubts: Vec<String>) -> Result<Findings> {
    let (covers, mut empty) = (prover.covers()?, Vec::new());
    if monitor.has_assumptions && prover.rules_out(LASTS, LONG_RUN_STEPS + 1)? {
        empty.push(format!(
            "no inputs can keep the assumptions for {LONG_RUN_STEPS} cycles, so the proof ends where they do: assume only what the inputs decide, and assert the rest"
        ));
    }
    for (number, claim) in monitor.claims.iter().enumerate() {
        let cover = covers
            .iter()
            .find(|(name, _)| *name == format!("cover_{number}"));
        let line = claim
            .source
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        let never = format!(
            "{line}: this assertion can never be reached, so it proves nothing: look at the conditions around it, and at the assumptions"
        );
        match cover.map(|(_, reach)| reach) {
            Some(Reach::Never) if claim.is_in_a_part => doubts.push(never),
            Some(Reach::Never) => empty.push(never),
            Some(Reach::Unknown) => doubts.push(format!(
                "{line}: no search has reached this assertion, so it may prove nothing"
            )),
            Some(Reach::Seen) | None => {}
        }
    }
    Ok(Findings {
        lines: monitor.claims.len(),
        empty,
        doubts,
    })
}
