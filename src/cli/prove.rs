//! `icecade prove`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Catalog;
use super::build::{BoardOption, DEFAULT_OUT};
use crate::flow::build::folder::Folder;
use crate::flow::proof::prover::USUAL_DEPTH;
use crate::flow::proof::{Failure, Outcome, Proof};
use crate::remark::remark;

const WAVEFORM: &str = "failure.vcd";
const SCRIPT: &str = "failure.txt";

/// Prove that no `assert!` of a circuit ever fails, or find the shortest run in which one does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  icecade prove --depth 5000")]
pub(super) struct Args {
    /// A game or a circuit from `icecade list` [default: your own]
    #[arg(value_name = "GAME")]
    name: Option<String>,
    #[command(flatten)]
    board: BoardOption,
    /// Give up on runs of more than so many cycles
    #[arg(long, value_name = "CYCLES", default_value_t = USUAL_DEPTH, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    depth: u32,
    /// Write a failing run into DIR/proofs/GAME/
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let design = catalog.find(self.name.as_deref())?;
        let (name, (root, _)) = (design.name(), design.alone(self.board.load()?.clock.hz)?);
        // A failed assertion is put into words by letting it panic.
        let report_a_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let outcome =
            Proof::of_root(&root).and_then(|proof| proof.with_depth(self.depth).outcome());
        std::panic::set_hook(report_a_panic);
        let outcome = outcome.with_context(|| format!("cannot prove {name}"))?;
        let folder = Folder::open(&self.out, "proofs", name)?;
        let findings = match outcome {
            Outcome::Holds(findings) => findings,
            Outcome::Fails(failure) => return report(name, &failure, &folder),
        };
        [WAVEFORM, SCRIPT]
            .iter()
            .try_for_each(|stale| folder.clear(stale))?;
        (findings.doubts.iter()).for_each(|doubt| remark!("note: {doubt}"));
        ensure!(
            findings.empty.is_empty(),
            "{}",
            findings.empty.join("\nerror: ")
        );
        let lines = match findings.lines {
            1 => "the 1 line that can fail never does".into(),
            lines => format!("none of the {lines} lines that can fail ever does"),
        };
        Ok(writeln!(std::io::stdout(), "{name} is proved: {lines}")?)
    }
}

fn report(name: &str, failure: &Failure, folder: &Folder) -> Result<()> {
    let draft = tempfile::NamedTempFile::new()?;
    failure.write_waveform(draft.path())?;
    let waveform = folder.write(WAVEFORM, &std::fs::read(draft.path())?)?;
    let Some(script) = &failure.script else {
        folder.clear(SCRIPT)?;
        bail!(
            "{failure}\nThat run's waveform is {}. No script can set so wide an input.",
            waveform.display()
        );
    };
    let script = folder.write(SCRIPT, script.as_bytes())?;
    bail!(
        "{failure}\nThat run's waveform is {}, and `run {name} {} --alone` plays it again.",
        waveform.display(),
        script.display()
    )
}
