//! Proofs whose monitor is written out, since it reaches where no kernel can, or holds the module `top`.
//!
//! A monitor is a block that holds the circuit under proof, and has the outputs that [`Prover`] asks for.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rust_hdl::prelude::Block;

pub(super) use crate::flow::proof::prover::Verdict;
use crate::flow::proof::prover::{Prover, Reach, Run};
use crate::flow::tools::Tool;
use crate::hdl::emit;

pub(super) struct Proof {
    prover: Prover,
    clock: &'static str,
}

impl Proof {
    pub(super) fn of(mut monitor: impl Block) -> Self {
        let verilog = emit(&mut monitor, "top").expect("the monitor is sound");
        Self {
            prover: Prover::new(verilog),
            clock: "clock",
        }
    }

    pub(super) fn of_verilog(verilog: String, preparation: &str) -> Self {
        let prover = Prover {
            preparation: preparation.into(),
            ..Prover::new(verilog)
        };
        Self {
            prover,
            clock: "clock",
        }
    }

    /// Drives the monitor's input `port` from deep inside the circuit. Both may be lists, with commas.
    pub(super) fn tap(mut self, port: &str, wires: &str) -> Self {
        let ports = format!("w:{}", port.replace(',', " w:"));
        self.prover.preparation +=
            &format!("\ndelete -port {ports}; connect -nomap -nounset -set {port} {wires}");
        self
    }

    pub(super) fn clocked_by(self, clock: &'static str) -> Self {
        Self { clock, ..self }
    }

    /// Lets these registers hold anything in any cycle. That proves more, and keeps PDR from counting
    /// its way through timers that have no bearing on the faults.
    pub(super) fn whatever_is_in(mut self, registers: &[&str]) -> Self {
        let cut = |register| format!("cutpoint w:*.{register} %a %ci1 t:$_DFF_P_ %i\n");
        self.prover.loosening = registers.iter().map(cut).collect();
        self
    }

    pub(super) fn giving_up_after(mut self, depth: u32) -> Self {
        self.prover.depth = depth;
        self
    }

    /// Breaks the circuit on purpose.
    pub(super) fn with_bug(mut self, right: &str, wrong: &str) -> Self {
        assert!(
            self.prover.verilog.contains(right),
            "the Verilog has no `{right}`"
        );
        self.prover.verilog = self.prover.verilog.replace(right, wrong);
        self
    }

    #[track_caller]
    pub(super) fn assert_holds(&self) {
        match self.verdict() {
            Verdict::Proved => self.reach_covers().unwrap(),
            Verdict::Refuted(run) => panic!(
                "{:?} can happen: see {}",
                run.fault,
                self.waveform(&run).unwrap().display()
            ),
            Verdict::Undecided => panic!(
                "not proved, and not refuted, in {} cycles",
                self.prover.depth
            ),
        }
    }

    #[track_caller]
    pub(super) fn assert_refuted(&self, expected: &str) {
        let Verdict::Refuted(run) = self.verdict() else {
            panic!("the broken circuit was not refuted");
        };
        // A monitor deep in a circuit has its path before its faults.
        assert_eq!(
            run.fault.as_ref().unwrap().rsplit('.').next(),
            Some(expected)
        );
        assert!(
            fs::read_to_string(self.waveform(&run).unwrap())
                .unwrap()
                .contains(expected)
        );
    }

    pub(super) fn verdict(&self) -> Verdict {
        self.prover.verdict().unwrap()
    }

    pub(super) fn reach_covers(&self) -> Result<()> {
        let covers = self.prover.covers()?;
        ensure!(!covers.is_empty(), "the monitor has no `cover_` output");
        for (cover, reach) in covers {
            ensure!(
                reach == Reach::Seen,
                "{cover} was never seen, so the proof may be empty"
            );
        }
        Ok(())
    }

    fn waveform(&self, run: &Run) -> Result<PathBuf> {
        for file in ["fault.il", "fault.map"] {
            fs::copy(run.model.join(file), run.folder.join(file))?;
        }
        let replay = format!(
            "read_rtlil fault.il; sim -clock {} -r trace.aiw -map fault.map -vcd trace.vcd",
            self.clock
        );
        Tool::Yosys
            .find()?
            .run(["-p", &replay], &run.folder, "replay.log")?;
        Ok(run.folder.join("trace.vcd"))
    }
}
