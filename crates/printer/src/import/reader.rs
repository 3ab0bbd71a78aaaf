//! Makes a `Module` of yosys's cells. It is simulated, and never printed.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, anyhow, bail, ensure};
use num_bigint::BigUint;

use super::logic;
use crate::checks::{self, Graph};
use crate::expr::{Expr, Operator, WireId};
use crate::memory::{self, Memory, Storage};
use crate::module::{
    Bank, BankWrite, Clear, Instance, Interface, Inversion, Module, Register, Role,
};
use crate::steps::Steps;
use crate::yosys::{self, Cell, Direction, HIGH, Net};

/// Its interface, and the names of its clocks.
pub(super) fn read(netlist: &yosys::Module) -> Result<(Interface, Vec<String>)> {
    let mut reader = Reader::new(netlist);
    let ports = |way| (netlist.ports.iter()).filter(move |(_, port)| port.direction == way);
    for (name, port) in ports(Direction::Input) {
        let wire = reader.add(name, &port.nets(), Role::Input);
        reader.module.ports.push(wire);
    }
    let cells = netlist
        .cells
        .values()
        .map(|cell| (cell, reader.declare(cell)));
    for (cell, outputs) in Vec::from_iter(cells) {
        let place = cell.attributes.text("src").split('|').next_back();
        let line = place
            .and_then(|place| place.rsplit_once(':'))
            .map(|(file, columns)| {
                format!("{file}:{}", columns.split('.').next().unwrap_or_default())
            });
        (reader.define(cell, &outputs)).with_context(|| line.unwrap_or("in its logic".into()))?;
    }
    for (name, port) in ports(Direction::Output) {
        let wire = reader.name(name, &port.nets(), Role::Output);
        reader.module.ports.push(wire);
    }
    for (name, wire) in &netlist.netnames {
        let is_made_up = name.contains('$') || name.contains("_techmap");
        if !is_made_up && !netlist.ports.contains_key(name) {
            reader.name(name, &wire.nets(), Role::Named);
        }
    }
    reader.finish()
}

struct Reader<'a> {
    netlist: &'a yosys::Module,
    module: Module,
    /// The wire and the bit that each net is.
    places: HashMap<Net, (WireId, usize)>,
    /// The nets that start high.
    presets: BTreeSet<Net>,
    /// The shortest name that an author has given to just these nets.
    names: HashMap<Vec<Net>, &'a str>,
    clocks: BTreeSet<WireId>,
    /// One that has more than one driver.
    disputed: Option<Net>,
}

impl<'a> Reader<'a> {
    fn new(netlist: &'a yosys::Module) -> Self {
        let (mut presets, mut names) = (BTreeSet::new(), HashMap::<_, &str>::new());
        for (name, wire) in &netlist.netnames {
            let start = wire.attributes.number("init");
            presets.extend(
                (0..)
                    .zip(wire.nets())
                    .filter(|it| start.bit(it.0))
                    .map(|it| it.1),
            );
            if !name.contains('$') {
                let known = names.entry(wire.nets()).or_insert(name);
                *known = if name.len() < known.len() {
                    name
                } else {
                    known
                };
            }
        }
        Self {
            netlist,
            module: Module::default(),
            places: HashMap::new(),
            presets,
            names,
            clocks: BTreeSet::new(),
            disputed: None,
        }
    }

    /// The wire that drives `nets`.
    fn add(&mut self, name: &str, nets: &[Net], role: Role) -> WireId {
        let wire = self.module.add(name, nets.len(), role);
        for (bit, &net) in nets.iter().enumerate() {
            if self.places.insert(net, (wire, bit)).is_some() {
                self.disputed = Some(net);
            }
        }
        wire
    }

    /// A wire that shows `nets` under a name.
    fn name(&mut self, name: &str, nets: &[Net], role: Role) -> WireId {
        let name = match role {
            Role::Output => name.into(),
            _ => as_a_path(name),
        };
        let wire = self.module.add(&name, nets.len(), role);
        self.module[wire].steps = Steps::set(self.value(nets));
        wire
    }

    /// A net that nothing drives is low.
    fn value(&self, nets: &[Net]) -> Expr {
        let follows = |low: &Net, high: &Net| match (self.places.get(low), self.places.get(high)) {
            (Some(low), Some(high)) => *high == (low.0, low.1 + 1),
            _ => false,
        };
        let run = |nets: &[Net]| match self.places.get(&nets[0]) {
            Some(&(wire, low)) => self.module.read(wire).slice(low, nets.len()),
            None => Expr::bit(nets[0] == HIGH),
        };
        Expr::concat(nets.chunk_by(follows).rev().map(run))
    }

    /// Gives a cell's outputs their wires, which other cells may read before it is defined.
    fn declare(&mut self, cell: &Cell) -> Vec<WireId> {
        match cell.kind.as_str() {
            "$dff" | "$adff" => {
                let nets = cell.nets("Q");
                let unnamed = || format!("bits_of_{}", self.netlist.name_of(nets[0]));
                let name = (self.names.get(&nets)).map_or_else(unnamed, ToString::to_string);
                vec![self.add(&as_a_path(&name), &nets, Role::Register)]
            }
            "$mem_v2" => {
                let (nets, width) = (cell.nets("RD_DATA"), cell.parameters.size("WIDTH"));
                let ports = nets.chunks(width.max(1));
                ports
                    .map(|nets| self.add("word", nets, Role::FromPart))
                    .collect()
            }
            _ => vec![self.add("logic", &cell.nets("Y"), Role::Interim)],
        }
    }

    fn define(&mut self, cell: &Cell, outputs: &[WireId]) -> Result<()> {
        let name = |pin| self.netlist.name_of(cell.net(pin));
        match cell.kind.as_str() {
            "$dff" | "$adff" => self.add_register(cell, outputs[0]),
            "$mem_v2" => self.add_memory(cell, outputs),
            "$dlatch" | "$adlatch" => bail!(
                "`{}` is a latch: give it a value on every path through its `always`",
                name("Q")
            ),
            "$aldff" | "$dffsr" => bail!(
                "`{}` is set to a signal, or both set and reset, without the clock, which no flip-flop of the chip can do: reset it to a constant",
                name("Q")
            ),
            "$tribuf" => bail!(
                "`{}` is let go with a `z`, which only a pin can be: give the module an output that says when it is driven",
                name("Y")
            ),
            kind => {
                let width = self.module[outputs[0]].width;
                let value = logic::output(cell, width, |pin| self.value(&cell.nets(pin)));
                let value = value.with_context(|| {
                    format!("yosys has made a `{kind}`, which icecade cannot simulate")
                })?;
                self.module[outputs[0]].steps = Steps::set(value);
                Ok(())
            }
        }
    }

    /// What rises at the edge that is meant.
    fn clock(&mut self, net: Net, is_rising: bool) -> Result<Expr> {
        let level = self.value(&[net]);
        if level.value().is_some() {
            return Ok(Expr::bit(false));
        }
        let name = || self.netlist.name_of(net);
        let input = level
            .wire()
            .filter(|&it| self.module[it].role == Role::Input);
        self.clocks.insert(input.with_context(|| format!(
            "the clock `{}` is no input of the module, so it would race its data: use the input's clock, with an enable",
            name()
        ))?);
        if is_rising {
            return Ok(level);
        }
        self.module.inversion = Some(Inversion {
            signal: name().into(),
            source: None,
        });
        Ok(level.not())
    }

    fn add_register(&mut self, cell: &Cell, wire: WireId) -> Result<()> {
        let (settings, width) = (&cell.parameters, self.module[wire].width);
        let starts_high = cell.nets("Q").into_iter().rev();
        let initial = Expr::concat(starts_high.map(|net| Expr::bit(self.presets.contains(&net))));
        let clear = (cell.kind == "$adff").then(|| {
            let level = self.value(&cell.nets("ARST"));
            Clear {
                when: if settings.is_set("ARST_POLARITY") {
                    level
                } else {
                    level.not()
                },
                value: Expr::constant(settings.number("ARST_VALUE"), width),
            }
        });
        let register = Register {
            block: self.module[wire].name.clone(),
            is_a_reg: true,
            wire,
            initial,
            clock: self.clock(cell.net("CLK"), settings.is_set("CLK_POLARITY"))?,
            next: Steps::set(self.value(&cell.nets("D"))),
            clear,
        };
        self.module.registers.push(register);
        Ok(())
    }

    /// A bank has one read port, so each gets a copy of the memory. No read has a clock, and yosys has left at most one write.
    fn add_memory(&mut self, cell: &Cell, words: &[WireId]) -> Result<()> {
        let settings = &cell.parameters;
        let name = as_a_path(settings.text("MEMID").trim_start_matches('\\'));
        let (width, address_bits) = (settings.size("WIDTH"), settings.size("ABITS"));
        let first = Expr::constant(settings.number("OFFSET"), address_bits);
        let place = |address: Expr| address.binary(Operator::Subtract, &first);
        let mut write = Vec::new();
        if settings.size("WR_PORTS") > 0 {
            ensure!(
                settings.is_set("WR_CLK_ENABLE"),
                "the memory `{name}` is written without a clock: write it in an `always @(posedge ..)`"
            );
            let [enables, address, data] =
                ["WR_EN", "WR_ADDR", "WR_DATA"].map(|pin| self.value(&cell.nets(pin)));
            let clock = self.clock(cell.net("WR_CLK"), settings.is_set("WR_CLK_POLARITY"))?;
            write = vec![
                clock,
                enables.reduce(Operator::Or),
                place(address),
                data,
                enables.not(),
            ];
        }
        let memory = memory_of(cell);
        for (number, &word) in words.iter().enumerate() {
            let address = &cell.nets("RD_ADDR")[number * address_bits..][..address_bits];
            let mut connections = vec![place(self.value(address))];
            connections.extend(write.clone());
            let interface = bank(memory.clone(), width, &connections);
            connections.push(self.module.read(word));
            self.module.instances.push(Instance {
                name: format!("{name}.port_{number}"),
                interface,
                connections,
            });
        }
        Ok(())
    }

    fn finish(mut self) -> Result<(Interface, Vec<String>)> {
        if let Some(net) = self.disputed {
            bail!(
                "`{}` has two drivers: assign it in one `assign` or one `always`",
                self.netlist.name_of(net)
            );
        }
        let module = &mut self.module;
        checks::check(module).map_err(|_| {
            anyhow!("its logic has a loop with no register in it, which `yosys -p 'prep; check'` shows: put a register there")
        })?;
        let behind = Graph::of(module).inputs_behind(module);
        let inputs_of = |expr: &Expr, ports: &mut BigUint| {
            expr.wires()
                .iter()
                .for_each(|wire| *ports |= &behind[wire.0]);
        };
        let (mut resets, mut data) = (BigUint::ZERO, BigUint::ZERO);
        for register in &module.registers {
            (register.next).each_expr(&mut |next| inputs_of(next, &mut data));
            (register.clear.iter()).for_each(|clear| inputs_of(&clear.when, &mut resets));
        }
        let outputs = (module.ports.iter()).filter(|&&port| module[port].role == Role::Output);
        outputs.for_each(|&port| inputs_of(&module.read(port), &mut data));
        for (number, port) in (0..).zip(module.ports.clone()) {
            ensure!(
                !(self.clocks.contains(&port) && (data.bit(number) || resets.bit(number))),
                "it uses its clock `{}` as data, which would race the registers that it clocks: make that signal with a register",
                module[port].name
            );
            module
                .steady_ports
                .extend(resets.bit(number).then_some(port));
        }
        let clocks = (self.clocks.iter()).map(|&clock| module[clock].name.clone());
        let (clocks, has_a_case) = (
            clocks.collect(),
            self.netlist.cells.values().any(|it| it.kind == "$pmux"),
        );
        let interface = Interface::of_unprinted(self.module);
        let may_take_block_ram = interface.may_take_block_ram || has_a_case;
        Ok((
            Interface {
                may_take_block_ram,
                ..interface
            },
            clocks,
        ))
    }
}

/// `lanes[2].sum` becomes `lanes.2.sum`, as an array's element is named in Rust.
fn as_a_path(name: &str) -> String {
    let name = name.replace('[', ".").replace(']', "");
    name.replace(|it: char| !it.is_alphanumeric() && it != '.', "_")
}

fn memory_of(cell: &Cell) -> Memory {
    let (width, depth) = (cell.parameters.size("WIDTH"), cell.parameters.size("SIZE"));
    let listed = cell
        .parameters
        .text("INIT")
        .as_bytes()
        .rchunks(width.max(1));
    let junk = (0..depth).map(|address| memory::junk(address, width));
    let (mut words, storage) = match cell.attributes.text("ram_style") {
        "huge" => (Vec::from_iter(junk), Storage::SinglePort),
        _ => (Vec::from_iter(listed.map(yosys::binary)), Storage::Any),
    };
    words.resize(depth.max(2), BigUint::ZERO);
    Memory::unported(words, storage)
}

/// A module that is only this memory. Its `inputs` are the read address, and then perhaps all of a `BankWrite`.
fn bank(memory: Memory, width: usize, inputs: &[Expr]) -> Interface {
    let mut module = Module::default();
    let names = [
        "read_address",
        "clock",
        "write",
        "write_address",
        "write_data",
        "spared",
    ];
    let mut ports = Vec::new();
    for (name, input) in names.iter().zip(inputs) {
        let port = module.add(name, input.width, Role::Input);
        module.ports.push(port);
        ports.push(module.read(port));
    }
    let word = module.add("word", width, Role::FromPart);
    let data = module.define(
        "read_data",
        width,
        Role::Output,
        Steps::set(module.read(word)),
    );
    module.ports.extend(data.wire());
    module.logic.extend(data.wire());
    let write = match &ports[1..] {
        [clock, enable, address, data, spared] => Some(BankWrite {
            clock: clock.clone(),
            enable: enable.clone(),
            address: address.clone(),
            data: data.clone(),
            spared: spared.clone(),
        }),
        _ => None,
    };
    module.memory = Some(Bank {
        memory,
        word,
        read_clock: None,
        read_address: ports[0].clone(),
        write,
    });
    Interface::of_unprinted(module)
}
