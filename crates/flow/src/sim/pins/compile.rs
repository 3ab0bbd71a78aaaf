//! From Verilog to a shared library, by Verilator and a C++ compiler, once for each content.
//!
//! Verilator's makefile is left aside: it refuses paths with spaces, and would compile Verilator's
//! own run-time code again for every design.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cache::{self, Entry};
use crate::remark::remark;
use crate::tools::{Program, Tool};

const SHIM: &str = include_str!("shim.cpp");
const LIBRARY: &str = "chip.so";

const VERILATOR_FLAGS: &str = "--cc socket.v --top-module socket --Mdir model -O3 --timescale 1ns/1ns \
    --x-assign 0 --x-initial 0 --no-timing --noassert -Wno-fatal -Wno-lint -Wno-style";
/// Without `VL_TIME_CONTEXT` Verilator refers to a function that we lack, which macOS's linker refuses.
const CXX_FLAGS: &str = "-std=gnu++17 -fPIC -fvisibility=hidden -pthread -DVL_TIME_CONTEXT";
/// For the code that runs at each clock edge. The rest runs once, and is not optimized.
const OPTIMIZE: &str = "-O1";

/// Returns the library's path. With `traced`, it can write every signal to a waveform.
pub(super) fn compile(verilog: &str, traced: bool, what: &str) -> Result<Entry> {
    let tools = Toolchain::find(traced)?;
    let key = [verilog, SHIM, VERILATOR_FLAGS, OPTIMIZE, &tools.fingerprint].map(str::as_bytes);
    let folder = cache::entry("simulators", &key, |folder| {
        remark!("compiling {what} with Verilator; later runs will start at once");
        fs::write(folder.join("socket.v"), verilog)?;
        fs::write(folder.join("shim.cpp"), SHIM)?;
        let flags = VERILATOR_FLAGS
            .split_whitespace()
            .chain(traced.then_some("--trace"));
        tools.verilator.run(flags, folder, "verilator.log")?;
        gather_sources(folder)?;
        let runtime = std::thread::scope(|scope| {
            let others = scope.spawn(|| {
                tools.compile(folder, "slow", &["-O0", "-w"])?;
                tools.compile(folder, "shim", &["-O2", "-Wall", "-Wextra"])?;
                tools.runtime()
            });
            let fast = tools.compile(folder, "fast", &[OPTIMIZE, "-w"]);
            fast.and(others.join().expect("running a tool does not panic"))
        })?;
        let arguments = [
            "-shared", "-pthread", "-o", LIBRARY, "fast.o", "slow.o", "shim.o",
        ]
        .map(Path::new);
        tools
            .cxx
            .run(arguments.into_iter().chain([&*runtime]), folder, "link.log")
            .map(drop)
    })?;
    Ok(folder.into_file(LIBRARY))
}

/// Fails with what to install, if `compile` would.
pub(super) fn check_tools() -> Result<()> {
    Toolchain::find(false).map(drop)
}

/// Joins the generated files into two, since each costs a second just for its headers.
fn gather_sources(folder: &Path) -> Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder.join("model"))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(".cpp"));
    names.sort();
    for (unit, slow) in [("fast.cpp", false), ("slow.cpp", true)] {
        let chosen = names
            .iter()
            .filter(|name| name.ends_with("__Slow.cpp") == slow);
        fs::write(
            folder.join(unit),
            chosen
                .map(|name| format!("#include \"{name}\"\n"))
                .collect::<String>(),
        )?;
    }
    Ok(())
}

struct Toolchain {
    verilator: Program,
    cxx: Program,
    traced: bool,
    fingerprint: String,
}

impl Toolchain {
    fn find(traced: bool) -> Result<Self> {
        let (verilator, cxx) = (Tool::Verilator.find()?, Tool::Cxx.find()?);
        let fingerprint = format!(
            "{} {} {CXX_FLAGS} {traced}",
            verilator.fingerprint()?,
            cxx.fingerprint()?
        );
        Ok(Self {
            verilator,
            cxx,
            traced,
            fingerprint,
        })
    }

    /// Turns `UNIT.cpp` into `UNIT.o`.
    fn compile(&self, folder: &Path, unit: &str, extra_flags: &[&str]) -> Result<()> {
        let answer = self.verilator.ask(&["--getenv", "VERILATOR_ROOT"])?;
        // Perl's warnings come first.
        let root =
            (answer.log.lines().next_back()).context("Verilator does not name its folder")?;
        let include = format!("{}/include", root.trim());
        let (svdpi, trace, source) = (
            format!("{include}/vltstd"),
            format!("-DVM_TRACE={}", u8::from(self.traced)),
            format!("{unit}.cpp"),
        );
        let rest = [
            "-isystem", &include, "-isystem", &svdpi, "-isystem", "model", &trace, "-c", &source,
        ];
        let flags = CXX_FLAGS
            .split_whitespace()
            .chain(extra_flags.iter().copied())
            .chain(rest);
        self.cxx
            .run(flags, folder, &format!("{unit}.log"))
            .map(drop)
    }

    /// Verilator's own code, which all designs share.
    fn runtime(&self) -> Result<Entry> {
        let folder = cache::entry("verilator", &[self.fingerprint.as_bytes()], |folder| {
            let parts = ["verilated", "verilated_threads"]
                .into_iter()
                .chain(self.traced.then_some("verilated_vcd_c"));
            fs::write(
                folder.join("runtime.cpp"),
                parts
                    .map(|part| format!("#include \"{part}.cpp\"\n"))
                    .collect::<String>(),
            )?;
            self.compile(folder, "runtime", &["-O1", "-w"])
        })?;
        Ok(folder.into_file("runtime.o"))
    }
}
