//! Reads the cells that `synth_ice40` leaves into a netlist: look-up tables, carries, flip-flops, memories and DSP blocks.

mod block_ram;
mod hard_cells;
mod synthesis;

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use crate::hdl::netlist::{Builder, Named, Netlist, Operation, Role, WORD_BITS, Word};
use crate::hdl::yosys::{Cell, HIGH, LOW, Module, Net};
use crate::hdl::{Port, PortWords};
pub(super) use synthesis::Family;

/// All the inputs of the cells that have no clock.
const GATE_INPUTS: [&str; 7] = ["I0", "I1", "I2", "I3", "CI", "A", "B"];

/// Synthesizes the module `top`, which has these ports, and in Rust those of `in_rust`. Flip-flops start at 0, as on the chip.
pub(super) fn synthesize(
    verilog: &str,
    family: Family,
    ports: &[Port],
    in_rust: &PortWords,
) -> Result<Netlist> {
    let module = synthesis::synthesize(verilog, family)?;
    let nets_of = |Port { name, .. }: &Port| {
        let port = module.ports.get(name).map(|port| port.nets());
        port.with_context(|| format!("the netlist has no port `{name}`"))
    };
    let mut reader = Reader::default();
    for net in [LOW, HIGH] {
        let level = reader.builder.constant(net.into());
        reader.levels.insert(net, level);
    }
    let (inputs, outputs): (Vec<&Port>, _) = ports.iter().partition(|port| port.is_input);
    for port in inputs {
        reader.add_port(port, &nets_of(port)?, in_rust);
    }

    let (mut flip_flops, mut rams, mut gates) = (Vec::new(), Vec::new(), Vec::new());
    let mut large_rams = Vec::new();
    for cell in module.cells.values() {
        match cell.kind.as_str() {
            "SB_LUT4" | "SB_MAC16" => gates.push((cell.nets("O"), cell)),
            "SB_CARRY" => gates.push((cell.nets("CO"), cell)),
            "SB_SPRAM256KA" => large_rams.push((cell, reader.ram_output(cell, "DATAOUT"))),
            kind if kind.starts_with("SB_DFF") => {
                flip_flops.push((cell, reader.hold(&cell.nets("Q"), 0)));
            }
            ram if ram.starts_with("SB_RAM40_4K") => {
                rams.push((cell, reader.ram_output(cell, "RDATA")))
            }
            _ => bail!(
                "the netlist has a cell of type {}, which cannot be compared: \
                 test a block that holds only logic, memories and flip-flops",
                cell.kind
            ),
        }
    }
    reader.add_gates(&module, gates)?;
    for (cell, held) in flip_flops {
        reader.add_flip_flop(cell, held);
    }
    for (cell, output) in rams {
        reader.add_ram(cell, output);
    }
    for (cell, output) in large_rams {
        reader.add_large_ram(cell, output);
    }
    for port in outputs {
        reader.add_port(port, &nets_of(port)?, in_rust);
    }
    Ok(reader.builder.finish())
}

#[derive(Default)]
struct Reader {
    builder: Builder,
    levels: HashMap<Net, Word>,
}

impl Reader {
    /// A module of rust-hdl's has one port for a whole struct, whose first field has the low bits.
    fn add_port(&mut self, port: &Port, mut nets: &[Net], in_rust: &PortWords) {
        let prefix = format!("{}.", port.signal);
        let leaves = in_rust.leaves.iter();
        for leaf in leaves.filter(|leaf| leaf.name == port.signal || leaf.name.starts_with(&prefix))
        {
            let own;
            (own, nets) = nets.split_at(leaf.width.min(nets.len()));
            let words = own.chunks(WORD_BITS).map(|nets| match port.is_input {
                true => self.hold(nets, 0),
                false => self.number(nets),
            });
            let words = words.collect();
            self.builder.name(Named {
                name: leaf.name.clone(),
                width: own.len(),
                role: if port.is_input {
                    Role::Input
                } else {
                    Role::Output
                },
                variants: Rc::default(),
                is_signed: false,
                most: None,
                source: None,
                words,
            });
        }
    }

    /// An input or a register that has `nets` as its bits, the lowest first.
    fn hold(&mut self, nets: &[Net], first_value: u64) -> Word {
        let held = self.builder.held(first_value, nets.len());
        self.drive(nets, held);
        held
    }

    fn drive(&mut self, nets: &[Net], word: Word) {
        for (bit, &net) in nets.iter().enumerate() {
            self.levels.insert(net, self.builder.bits(word, bit, 1));
        }
    }

    /// A net that nothing drives is low.
    fn level(&self, net: Net) -> Word {
        *self.levels.get(&net).unwrap_or(&self.levels[&LOW])
    }

    /// The number on `nets`, the lowest first.
    fn number(&mut self, nets: &[Net]) -> Word {
        if nets.len() < 2 {
            return self.level(nets.first().copied().unwrap_or(LOW));
        }
        let (low, high) = nets.split_at(nets.len() / 2);
        let (places, low, high) = (low.len() as u64, self.number(low), self.number(high));
        let high = self.builder.with(Operation::ShiftLeft, high, places);
        self.builder.operation(Operation::Or, low, high)
    }

    /// Adds each after those that feed it. A carry chain can be long, so this keeps a stack of its own.
    fn add_gates(&mut self, module: &Module, gates: Vec<(Vec<Net>, &Cell)>) -> Result<()> {
        let outputs = gates.iter().enumerate();
        let drivers = HashMap::<_, _>::from_iter(
            outputs.flat_map(|(gate, it)| it.0.iter().map(move |&net| (net, gate))),
        );
        let (mut pending, mut has_waited) =
            (Vec::from_iter(0..gates.len()), vec![false; gates.len()]);
        while let Some(&gate) = pending.last() {
            let (outputs, cell) = &gates[gate];
            let inputs = GATE_INPUTS.iter().flat_map(|pin| cell.nets(pin));
            let to_come = inputs.filter(|net| !self.levels.contains_key(net));
            let to_come = Vec::from_iter(to_come.filter_map(|net| drivers.get(&net)));
            if to_come.is_empty() {
                let value = self.gate(cell)?;
                self.drive(outputs, value);
                pending.pop();
                continue;
            }
            ensure!(
                !std::mem::replace(&mut has_waited[gate], true),
                "`{}` hangs on a loop of logic with no flip-flop in it",
                module.name_of(outputs[0])
            );
            pending.extend(to_come);
        }
        Ok(())
    }

    fn gate(&mut self, cell: &Cell) -> Result<Word> {
        let [a, b, c, d, carry] =
            ["I0", "I1", "I2", "I3", "CI"].map(|pin| self.level(cell.net(pin)));
        Ok(match cell.kind.as_str() {
            "SB_MAC16" => self.product(cell)?,
            "SB_CARRY" => {
                let propagates = self.builder.operation(Operation::Xor, a, b);
                self.builder.choose(propagates, carry, a)
            }
            _ => {
                let table = words(cell, "LUT_INIT").next();
                self.look_up(table.context("a look-up table is empty")?, &[a, b, c, d])
            }
        })
    }

    /// The bit of `table` whose number the inputs spell, the lowest first.
    fn look_up(&mut self, table: u16, inputs: &[Word]) -> Word {
        let Some((&top, rest)) = inputs.split_last() else {
            return self.level((table & 1).into());
        };
        let [low, high] = [0, 1 << rest.len()].map(|half| self.look_up(table >> half, rest));
        self.builder.choose(top, high, low)
    }

    fn add_flip_flop(&mut self, cell: &Cell, held: Word) {
        let [data, set, reset] = ["D", "S", "R"].map(|pin| self.level(cell.net(pin)));
        let is_forced = self.builder.operation(Operation::Or, set, reset);
        let forced = self.level(if cell.nets("S").is_empty() { LOW } else { HIGH });
        let mut next = self.builder.choose(is_forced, forced, data);
        if let [enable] = cell.nets("E")[..] {
            next = self.builder.choose(self.level(enable), next, held);
        }
        // One whose name ends otherwise takes its `S` or `R` at once, whatever its enable.
        if !cell.kind.ends_with("SR") && !cell.kind.ends_with("SS") && is_forced != self.level(LOW)
        {
            next = self.builder.choose(is_forced, forced, next);
            self.builder.clear(held, is_forced, forced);
        }
        let mut clock = self.level(cell.net("C"));
        if cell.kind.starts_with("SB_DFFN") {
            clock = self.builder.not(clock);
        }
        self.builder
            .clock(&cell.kind.as_str().into(), held, clock, next);
    }
}

/// A parameter in 16-bit words, the least significant first, with ones where it is undefined.
fn words<'a>(cell: &'a Cell, parameter: &str) -> impl Iterator<Item = u16> + use<'a> {
    let append = |word: u16, &digit: &u8| word << 1 | u16::from(digit != b'0');
    let words = cell.parameters.text(parameter).as_bytes().rchunks(16);
    words.map(move |digits| digits.iter().fold(0, append))
}
