//! Running yosys as a build does.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::flow::build::synthesis::{
    SYNTHESIZE, TO_DSP_BLOCKS, VENDOR_CELLS, dialect, prepare, side_file, to_few_gates, to_spram,
};
use crate::flow::cache;
use crate::flow::tools::Tool;
use crate::hdl::import::ORIGINALS;
use crate::hdl::memory::SINGLE_PORT;
use crate::hdl::yosys::Module;

/// The family that a netlist is made for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::testing) enum Family {
    Plain,
    /// It has SPRAM and DSP blocks.
    UltraPlus,
}

impl Family {
    /// Those for which this Verilog may give different netlists.
    pub(in crate::testing) fn all_for(verilog: &str) -> &'static [Self] {
        // The other stars are in attributes, in `always @*`, and in the loops that fill a memory.
        let multiplies = |line: &str| line.contains(" * ") && !line.contains("WORDS_FROM");
        match verilog.contains(SINGLE_PORT)
            || verilog.contains(ORIGINALS)
            || verilog.lines().any(multiplies)
        {
            true => &[Self::Plain, Self::UltraPlus],
            false => &[Self::Plain],
        }
    }
}

/// The build's own script, with two changes. Undefined bits are first made ones: left alone they
/// would get whatever value is cheapest, which may be Rust's zero here and another in the whole
/// design. And the last step of `synth_ice40` is left out, as it only names things, and slowly.
fn script(verilog: &str, family: Family) -> String {
    let (dialect, prepare, gates) = (dialect(verilog), prepare(verilog), to_few_gates(SYNTHESIZE));
    let define = match family {
        Family::Plain => "setundef -one -params".into(),
        // SPRAM can be given no contents.
        Family::UltraPlus => format!(
            "{VENDOR_CELLS}; setundef -one -params a:{SINGLE_PORT} %n; {}; {TO_DSP_BLOCKS}",
            to_spram()
        ),
    };
    format!(
        r#"
        logger -werror "Latch inferred for signal|has no driver|conflicting drivers"
        logger -warn "Latch inferred for signal"
        read_verilog -noblackbox{dialect} top.v
        {prepare}
        techmap -map shift_in_ones.v; opt_expr -mux_undef; {define}
        {gates}
        {SYNTHESIZE} -run map_luts:check
        delete t:$scopeinfo; json -o netlist.json top
        "#
    )
}

const SHIFT_IN_ONES: &str = include_str!("shift_in_ones.v");

/// The netlist of the module `top`.
pub(super) fn synthesize(verilog: &str, family: Family) -> Result<Module> {
    let yosys = Tool::Yosys.find()?;
    let fingerprint = yosys.fingerprint()?;
    let script = script(verilog, family);
    let side_file = side_file(verilog);
    let key = [verilog, &script, SHIFT_IN_ONES, &fingerprint].into_iter();
    let key = Vec::from_iter(key.chain(side_file.map(|file| file.1)).map(str::as_bytes));
    let folder = cache::entry("twins", &key, |folder| {
        fs::write(folder.join("top.v"), verilog)?;
        fs::write(folder.join("shift_in_ones.v"), SHIFT_IN_ONES)?;
        side_file.map_or(Ok(()), |(name, text)| fs::write(folder.join(name), text))?;
        fs::write(folder.join("netlist.ys"), &script)?;
        let outcome = yosys.attempt(["-q", "netlist.ys"], folder, "yosys.log")?;
        ensure!(
            outcome.status.success(),
            "yosys refuses {}:\n{}",
            folder.join("top.v").display(),
            outcome.log.trim_end()
        );
        Ok(())
    })?;
    let path = folder.join("netlist.json");
    let unreadable = || format!("cannot read the netlist {}", path.display());
    let json = fs::read(&path).with_context(unreadable)?;
    Module::parse(&json).with_context(unreadable)
}
