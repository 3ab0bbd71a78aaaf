//! Running a circuit's netlist in step with its Rust simulation.

use std::cell::Cell;

use anyhow::{Context, Result, bail, ensure};
use icecade_hdl::prelude::*;

use super::netlist::{Net, Netlist};
use crate::hdl::testing::judge::{Judge, SUMMON, Summon};
use crate::hdl::{Printer, plain_name, visit_ports};
use crate::sim::rust_engine::Observer;

thread_local! {
    /// Inside `with_netlist`, how many times outputs have been compared.
    static COMPARED: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Runs `test`, and compares each [`Bench`](super::Bench) and [`Player`](super::Player) that it
/// makes on this thread with the netlist that yosys's `synth_ice40` makes of the same circuit.
///
/// The netlist gets the same inputs, and all outputs are compared before and after each rising
/// edge of the clock. What a block's own Verilog leaves undefined is made ones in the netlist, so that
/// it shows against Rust's zeros. Netlists are cached.
///
/// # Panics
///
/// At the first difference, with the signal and the cycle. Also if the circuit cannot be
/// printed, if yosys is missing, or if `test` ran no circuit.
#[track_caller]
pub fn with_netlist(test: impl FnOnce()) {
    /// Ends the comparing even if the test panics.
    struct Restore(Option<u64>, Option<Summon>);
    impl Drop for Restore {
        fn drop(&mut self) {
            COMPARED.set(self.0);
            SUMMON.set(self.1);
        }
    }

    let _restore = Restore(
        COMPARED.replace(Some(0)),
        SUMMON.replace(Some(|circuit| Ok(Box::new(Comparison::new(circuit)?)))),
    );
    test();
    assert!(
        COMPARED.get() > Some(0),
        "nothing was compared with a netlist: the test must run a Bench or a Player on its own thread"
    );
}

struct Port {
    /// As in Rust: `io.lamps`.
    name: String,
    is_input: bool,
    nets: Vec<Net>,
}

/// A netlist that follows one simulated circuit.
pub(super) struct Comparison {
    netlist: Netlist,
    /// In the order of `visit_ports`.
    ports: Vec<Port>,
    /// What Rust last had on each of `ports`.
    rust_values: Vec<Vec<bool>>,
    /// The rising edges so far.
    cycle: u64,
}

impl Comparison {
    /// `None` unless the running test is inside `with_netlist`.
    pub(super) fn if_wanted(circuit: &mut dyn Block) -> Result<Option<Self>> {
        COMPARED.get().map(|_| Self::new(circuit)).transpose()
    }

    pub(super) fn new(circuit: &mut dyn Block) -> Result<Self> {
        let mut printer = Printer::default();
        let root = printer.add(circuit, Some("top"))?;
        let netlist = Netlist::synthesize(&printer.finish())?;

        let mut found = Vec::new();
        visit_ports(circuit, |interfaces, name, signal| {
            found.push(([interfaces, &[name.to_owned()]].concat(), signal.kind()));
        });
        let ports = found.into_iter().map(|(path, kind)| {
            let name = plain_name(&path.join("."));
            ensure!(
                kind != AtomKind::InOutParameter,
                "`{name}` goes both ways and cannot be compared: split it into an input and an output"
            );
            // A struct has a port for each field.
            let mut nets = Vec::new();
            for port in root.ports.iter().filter(|port| format!("{}.", port.signal).starts_with(&format!("{name}."))) {
                let found = netlist.port(&port.name);
                nets.extend(found.with_context(|| format!("the netlist has no port `{}`", port.name))?);
            }
            Ok(Port { name, is_input: kind == AtomKind::InputParameter, nets })
        });
        let ports = ports.collect::<Result<Vec<_>>>()?;
        Ok(Self {
            netlist,
            rust_values: vec![Vec::new(); ports.len()],
            ports,
            cycle: 0,
        })
    }

    /// Gives the netlist the inputs of `circuit`, which has settled, and compares their outputs.
    pub(super) fn follow(&mut self, circuit: &dyn Block, clock_rose: bool) -> Result<()> {
        let mut values = self.rust_values.iter_mut();
        visit_ports(circuit, |_, _, signal| {
            read_bits(signal, values.next().expect("a circuit keeps its ports"));
        });
        for (port, value) in self.ports.iter().zip(&self.rust_values) {
            if port.is_input {
                self.netlist.drive(&port.nets, value);
            }
        }
        self.netlist.settle();

        self.cycle += u64::from(clock_rose);
        COMPARED.set(COMPARED.get().map(|count| count + 1));
        for (port, value) in self.ports.iter().zip(&self.rust_values) {
            if !self.netlist.read(&port.nets).eq(value.iter().copied()) {
                bail!(
                    "`{}` differs in cycle {}: Rust has {}, the netlist has {} (inputs: {})",
                    port.name,
                    self.cycle,
                    hex(value),
                    hex(&self.netlist.read(&port.nets).collect::<Vec<_>>()),
                    self.describe_inputs(),
                );
            }
        }
        Ok(())
    }

    fn describe_inputs(&self) -> String {
        let ports = self.ports.iter().zip(&self.rust_values);
        let inputs = ports.filter(|(port, _)| port.is_input);
        let inputs = inputs.map(|(port, value)| format!("{} = {}", port.name, hex(value)));
        inputs.collect::<Vec<_>>().join(", ")
    }
}

impl Judge for Comparison {
    fn follow(&mut self, circuit: &dyn Block, clock_rose: bool) -> Result<()> {
        Comparison::follow(self, circuit, clock_rose)
    }
}

impl Observer for Comparison {
    fn observe(&mut self, circuit: &dyn Block, ms: u64, clock_high: bool) -> Result<()> {
        self.follow(circuit, clock_high)
            .with_context(|| format!("at {ms} ms"))
    }
}

/// Replaces `bits` with those of `signal`, the least significant first.
fn read_bits(signal: &dyn Atom, bits: &mut Vec<bool>) {
    let is_high = |level| VCDValue::Single(level) == VCDValue::from(true);
    bits.clear();
    match signal.vcd() {
        VCDValue::Single(level) => bits.push(is_high(level)),
        VCDValue::Vector(levels) => bits.extend(levels.into_iter().rev().map(is_high)),
        // Enums and structs give their bits away only as a Verilog literal, such as `12'h3f`.
        VCDValue::String(_) | VCDValue::Composite(_) => {
            let literal = format!("{:x}", signal.verilog());
            for digit in literal.chars().rev().map_while(|digit| digit.to_digit(16)) {
                bits.extend((0..4).map(|bit| digit >> bit & 1 == 1));
            }
            bits.resize(signal.bits(), false);
        }
    }
}

fn hex(bits: &[bool]) -> String {
    let digit = |nibble: &[bool]| nibble.iter().rfold(0, |sum, &bit| sum << 1 | u8::from(bit));
    let digits = bits
        .chunks(4)
        .rev()
        .map(|nibble| format!("{:x}", digit(nibble)));
    format!("0x{}", digits.collect::<String>())
}
