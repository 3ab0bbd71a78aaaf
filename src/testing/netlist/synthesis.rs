//! Running yosys, and reading the netlist that it writes.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{HIGH, LOW, Net};
use crate::flow::build::pipeline::{PREPARE, SYNTHESIZE, to_few_gates};
use crate::flow::cache;
use crate::flow::tools::Tool;

/// The build's own script, with two changes. Undefined bits are first made ones: left alone they
/// would get whatever value is cheapest, which may be Rust's zero here and another in the whole
/// design. And the last step of `synth_ice40` is left out, as it only names things, and slowly.
fn script() -> String {
    let gates = to_few_gates(SYNTHESIZE);
    format!(
        r#"
        logger -werror "Latch inferred for signal|has no driver|conflicting drivers"
        logger -warn "Latch inferred for signal"
        read_verilog -noblackbox top.v
        {PREPARE}
        techmap -map shift_in_ones.v; setundef -one -params
        {gates}
        {SYNTHESIZE} -run map_luts:check
        delete t:$scopeinfo; json -o netlist.json top
        "#
    )
}

const SHIFT_IN_ONES: &str = include_str!("shift_in_ones.v");

/// The netlist of the module `top`.
pub(super) fn synthesize(verilog: &str) -> Result<Module> {
    let yosys = Tool::Yosys.find()?;
    let fingerprint = yosys.fingerprint()?;
    let script = script();
    let key = [verilog, &script, SHIFT_IN_ONES, &fingerprint].map(str::as_bytes);
    let folder = cache::entry("twins", &key, |folder| {
        fs::write(folder.join("top.v"), verilog)?;
        fs::write(folder.join("shift_in_ones.v"), SHIFT_IN_ONES)?;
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
    let file: File = serde_json::from_slice(&json).with_context(unreadable)?;
    Ok(file.modules.top)
}

#[derive(Deserialize)]
struct File {
    modules: Modules,
}

#[derive(Deserialize)]
struct Modules {
    top: Module,
}

#[derive(Deserialize)]
pub(super) struct Module {
    ports: BTreeMap<String, Wire>,
    cells: BTreeMap<String, Cell>,
    netnames: BTreeMap<String, Wire>,
}

#[derive(Deserialize)]
struct Wire {
    bits: Vec<Bit>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Bit {
    Net(Net),
    /// `0`, `1`, `x` or `z`.
    Constant(char),
}

#[derive(Deserialize)]
pub(super) struct Cell {
    #[serde(rename = "type")]
    pub(super) kind: String,
    /// In binary, the most significant bit first.
    parameters: BTreeMap<String, String>,
    connections: BTreeMap<String, Vec<Bit>>,
}

impl Bit {
    fn net(&self) -> Net {
        match self {
            Self::Net(net) => *net,
            Self::Constant('0') => LOW,
            Self::Constant(_) => HIGH,
        }
    }
}

impl Wire {
    fn nets(&self) -> impl Iterator<Item = Net> {
        self.bits.iter().map(Bit::net)
    }
}

impl Module {
    /// The nets of the port with this Verilog name, the lowest first.
    pub(super) fn port(&self, name: &str) -> Result<Vec<Net>> {
        let wire = self
            .ports
            .get(name)
            .with_context(|| format!("the netlist has no port `{name}`"))?;
        Ok(wire.nets().collect())
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.values()
    }

    /// The shortest of a net's names, which is the likeliest to come from the source.
    pub(super) fn name_of(&self, net: Net) -> String {
        let wires = self
            .netnames
            .iter()
            .filter(|(_, wire)| wire.nets().any(|other| other == net));
        wires
            .map(|(name, _)| name)
            .min_by_key(|name| name.len())
            .cloned()
            .unwrap_or_default()
    }
}

impl Cell {
    pub(super) fn nets(&self, pin: &str) -> Vec<Net> {
        self.connections
            .get(pin)
            .into_iter()
            .flatten()
            .map(Bit::net)
            .collect()
    }

    /// The net on a one-bit pin. One that is left open reads low.
    pub(super) fn net(&self, pin: &str) -> Net {
        self.nets(pin).first().copied().unwrap_or(LOW)
    }

    /// A parameter in 16-bit words, the least significant first.
    pub(super) fn words(&self, parameter: &str) -> impl Iterator<Item = u16> + use<'_> {
        let digits = self
            .parameters
            .get(parameter)
            .map_or(&[][..], String::as_bytes);
        let append = |word: u16, &digit: &u8| word << 1 | u16::from(digit != b'0');
        digits
            .rchunks(16)
            .map(move |digits| digits.iter().fold(0, append))
    }
}
