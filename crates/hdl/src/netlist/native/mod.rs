//! A netlist as native code, which `rustc` compiles and this process loads.
//!
//! | file | job |
//! |---|---|
//! | `cycle` | makes one step of a clock's two edges |
//! | `lanes` | works out many bits of a word at once |
//! | `zones` | parts the logic that is *hot*, and runs in every cycle, from the *cold* zones, which run when woken |
//! | `stages` | orders the hot logic |
//! | `branches` | writes logic so that the side of a choice that is not taken is not worked out |
//! | `program` | writes the whole library |

mod branches;
mod cycle;
mod lanes;
mod program;
mod stages;
mod zones;

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use libloading::Library;

use super::{Netlist, Word};
pub(super) use program::{LOG_ENTRIES, Program};
pub(super) use zones::Rates;

/// Calls the second argument with the folder for that key, after the third has filled it if it was not there.
pub type Cache =
    fn(&str, &mut dyn FnMut(&Path) -> Result<()>, &dyn Fn(&Path) -> Result<()>) -> Result<()>;

const FLAGS: [&str; 6] = [
    "--edition=2021",
    "--crate-type=cdylib",
    "-Copt-level=2",
    "-Cpanic=abort",
    "-Cstrip=symbols",
    "-Ccodegen-units=1",
];

/// A word that a run logs whenever it changes.
#[derive(Clone, Copy)]
pub struct Logged {
    pub word: Word,
    /// Only a change in one of these is logged, and one in an urgent bit ends the run as well.
    pub bits: u64,
    pub urgent_bits: u64,
}

/// `Call` in runtime.rs.
#[derive(Default)]
#[repr(C)]
pub(super) struct Call {
    /// The most that may run, and then how many did.
    pub(super) cycles: u64,
    pub(super) log_entries: u64,
    /// A kernel asserts or prints in the next cycle, whatever it stopped for.
    pub(super) has_alarm: bool,
}

type Run = unsafe extern "C" fn(*mut u64, *mut u64, *mut u64, *mut Call);

pub(super) struct Native {
    pub(super) program: Program,
    pub(super) state: Box<[u64]>,
    run: Run,
    /// Keeps `run` alive.
    _library: Library,
}

impl Native {
    pub(super) fn load(program: Program, cache: Cache) -> Result<Self> {
        let key = format!("{OS} {ARCH} {FLAGS:?}\n{}", program.source);
        let file = Path::new("circuit").with_extension(DLL_EXTENSION);
        let mut library = None;
        let mut open = |folder: &Path| {
            // SAFETY: it is the program that was just written, which runs nothing as it is loaded.
            library = Some(unsafe { Library::new(folder.join(&file)) }?);
            Ok(())
        };
        cache(&key, &mut open, &|folder| {
            compile(&program.source, folder, &file)
        })?;
        let library = library.context("the cache has lost the compiled circuit")?;
        Ok(Self {
            // SAFETY: runtime.rs gives it this signature.
            run: *unsafe { library.get::<Run>("run") }?,
            state: vec![0; program.state_words].into(),
            program,
            _library: library,
        })
    }

    /// `contents` are those of the netlist's memories.
    #[inline]
    pub(super) fn run(&mut self, contents: &mut [u64], log: &mut [u64], call: &mut Call) {
        assert!(contents.len() == self.program.memory_words && log.len() == self.program.log_words);
        let state = self.state.as_mut_ptr();
        // SAFETY: the program is safe Rust, and each array has the length that it was written for.
        unsafe { (self.run)(state, contents.as_mut_ptr(), log.as_mut_ptr(), call) }
    }
}

fn compile(source: &str, folder: &Path, library: &Path) -> Result<()> {
    let file = folder.join("circuit.rs");
    fs::write(&file, source)?;
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let mut command = Command::new(&rustc);
    command
        .args(FLAGS)
        .arg(file)
        .arg("-o")
        .arg(folder.join(library));
    let output = (command.output()).with_context(|| {
        format!(
            "cannot run `{}`, which comes with Rust and must be on the PATH",
            rustc.display()
        )
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "`rustc` failed: {}",
        complaint.lines().next().unwrap_or_default()
    );
    ensure!(
        folder.join(library).exists(),
        "`{}` has made no library",
        rustc.display()
    );
    Ok(())
}

impl Netlist {
    /// Whether it has a main clock, and no memory is written on the falling edge of that.
    pub(super) fn can_be_compiled(&self) -> bool {
        let clock = self.main_clock();
        let mut writes = self.memories.iter().filter_map(|memory| memory.write);
        clock.is_some()
            && writes.all(|it| Some(it.clock) == clock || self.clock_behind(it.clock) != clock)
    }
}
