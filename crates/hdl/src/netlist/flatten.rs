//! Makes one netlist of the modules that the printer writes.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use num_bigint::BigUint;

use super::Operation::{And, Equal, Less};
use super::bus::{Bus, word_of, word_widths};
use super::{Builder, Named, Netlist, Purpose, Role, Watch, Word, Write};
use crate::Root;
use crate::expr::{Expr, Kind, WireId};
use crate::memory::Storage;
use crate::module::{self, Bank, Clear, Interface, Module};
use crate::steps::{Step, Steps};

impl Netlist {
    /// Fails, and names the block, if some of the circuit cannot be simulated.
    pub fn of(root: &Root) -> Result<Self> {
        root.check_primitives("icecade's simulator", |_| false)?;
        Self::without_primitives(root, false)
    }

    /// The same, but a Verilog module with primitives is left out, and its outputs are low. It serves only the checks and the names.
    pub fn outline_of(root: &Root) -> Result<Self> {
        Self::without_primitives(root, true)
    }

    fn without_primitives(root: &Root, leaves_them_out: bool) -> Result<Self> {
        let mut flattener = Flattener {
            leaves_them_out,
            ..Flattener::default()
        };
        flattener.place(&root.interface, String::new())?;
        (0..flattener.scopes.len()).for_each(|scope| flattener.wire_up(scope));
        flattener.name_the_signals();
        Ok(flattener.builder.finish())
    }
}

#[derive(Default)]
struct Flattener<'a> {
    builder: Builder,
    /// Each comes before its parts.
    scopes: Vec<Scope<'a>>,
    leaves_them_out: bool,
}

/// One instance of a module.
struct Scope<'a> {
    /// The fields that lead to it, each with a dot after it.
    path: String,
    module: &'a Module,
    drivers: Vec<Driver<'a>>,
    values: Vec<Progress>,
    /// What each register holds, in their order.
    held: Vec<Bus>,
    /// Its memory has one of the netlist's for each word of its width.
    memories: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Driver<'a> {
    Steps,
    /// What the scope of this number has on the port.
    Outer(usize, &'a Expr),
    /// An output of the scope of this number.
    Inner(usize, WireId),
    Table(&'a Bank),
    /// The register shows its start while this is active.
    Cleared(&'a Clear),
}

#[derive(Clone)]
enum Progress {
    New,
    Waiting,
    Done(Bus),
}

impl<'a> Flattener<'a> {
    fn place(&mut self, interface: &'a Interface, path: String) -> Result<usize> {
        let block = match path.strip_suffix('.') {
            Some(path) => format!("`{path}`"),
            None => "the block".into(),
        };
        let Some(module) = interface.body.as_deref() else {
            bail!("{block} has an `InOut` port");
        };
        let is_two_way = |wire: &module::Wire| wire.role == module::Role::InOut;
        ensure!(
            !module.wires.iter().any(is_two_way),
            "{block} has an `InOut` port"
        );
        let here = self.scopes.len();
        self.scopes.push(Scope {
            path: path.clone(),
            module,
            drivers: vec![Driver::Steps; module.wires.len()],
            values: vec![Progress::New; module.wires.len()],
            held: Vec::new(),
            memories: Vec::new(),
        });
        self.add_state(here);
        for instance in &module.instances {
            if self.leaves_them_out && instance.interface.body.is_none() {
                continue;
            }
            let inner = self.place(&instance.interface, format!("{path}{}.", instance.name))?;
            let part = self.scopes[inner].module;
            for (&port, net) in part.ports.iter().zip(&instance.connections) {
                match net
                    .wire()
                    .filter(|_| part[port].role != module::Role::Input)
                {
                    Some(net) => self.scopes[here].drivers[net.0] = Driver::Inner(inner, port),
                    None => self.scopes[inner].drivers[port.0] = Driver::Outer(here, net),
                }
            }
        }
        Ok(here)
    }

    /// The registers, the memory, and the inputs of the whole.
    fn add_state(&mut self, here: usize) {
        let (builder, scope) = (&mut self.builder, &mut self.scopes[here]);
        let module = scope.module;
        let mut hold = |wire: WireId, first: &BigUint| builder.held_bus(first, module[wire].width);
        for &port in &module.ports {
            if here == 0 && module[port].role == module::Role::Input {
                scope.values[port.0] = Progress::Done(hold(port, &BigUint::ZERO));
            }
        }
        for register in &module.registers {
            let first = register.initial.value();
            let held = hold(register.wire, first.expect("a start value is a constant"));
            match &register.clear {
                Some(clear) => scope.drivers[register.wire.0] = Driver::Cleared(clear),
                None => scope.values[register.wire.0] = Progress::Done(held.clone()),
            }
            scope.held.push(held);
        }
        let Some(bank) = &module.memory else { return };
        match bank.read_clock {
            Some(_) => {
                scope.values[bank.word.0] = Progress::Done(hold(bank.word, &bank.memory.blank))
            }
            None => scope.drivers[bank.word.0] = Driver::Table(bank),
        }
        let (name, words) = (scope.name_of(""), &bank.memory.words);
        for (column, width) in word_widths(module[bank.word].width).enumerate() {
            let word = |address| word_of(words.get(address).unwrap_or(&bank.memory.blank), column);
            let contents = Vec::from_iter((0..words.len().next_power_of_two()).map(word));
            let memory = builder.memory(&name, width, &contents);
            scope.memories.push(memory);
            if let Storage::SinglePort = bank.memory.storage {
                builder.netlist.junk_memories.insert(memory);
            }
        }
    }

    /// Gives the registers, the memory and the watches what they read.
    fn wire_up(&mut self, here: usize) {
        let module = self.scopes[here].module;
        for (register, held) in module.registers.iter().zip(self.scopes[here].held.clone()) {
            let mut next = self.steps(here, &register.next, held.clone());
            if let Some(Clear { when, value }) = &register.clear {
                let (when, start) = (self.word(here, when), self.expr(here, value));
                next = self.builder.choose_bus(when, &start, &next);
                for (&held, &start) in held.words.iter().zip(&start.words) {
                    self.builder.clear(held, when, start);
                }
            }
            self.clock(here, &register.block, &held, &register.clock, &next);
        }
        if let Some(bank) = &module.memory {
            self.wire_up_memory(here, bank);
        }
        for watch in &module.watches {
            let when = self.word(here, &watch.when);
            let values = watch
                .values
                .iter()
                .map(|value| self.expr(here, value).words);
            let watch = Watch {
                values: values.collect(),
                when,
                reached: self.word(here, &watch.reached),
                purpose: match watch.purpose {
                    Purpose::Assumption if here > 0 => Purpose::Obligation,
                    purpose => purpose,
                },
                source: watch.source.clone(),
                is_in_a_part: here > 0,
                say: watch.say.clone(),
            };
            self.builder.netlist.watches.push(watch);
        }
    }

    fn clock(&mut self, here: usize, block: &str, held: &Bus, clock: &Expr, next: &Bus) {
        let (name, clock) = (self.scopes[here].name_of(block), self.word(here, clock));
        for (&held, &next) in held.words.iter().zip(&next.words) {
            self.builder.clock(&name, held, clock, next);
            if self.scopes[here].module.is_a_crossing {
                self.builder.netlist.crossings.insert(held);
            }
        }
    }

    fn wire_up_memory(&mut self, here: usize, bank: &Bank) {
        let mut collides = self.builder.constant(0);
        if let Some(write) = &bank.write {
            let [clock, mut enable, address] =
                [&write.clock, &write.enable, &write.address].map(|it| self.word(here, it));
            if bank.memory.write.is_some_and(|port| port.stops_a_read) {
                let read_address = self.word(here, &bank.read_address);
                let is_same = self.builder.operation(Equal, address, read_address);
                collides = self.builder.operation(And, enable, is_same);
            }
            let exists = (self.builder).with(Less, address, bank.memory.words.len() as u64);
            enable = self.builder.operation(And, enable, exists);
            let (mut data, spared) = (self.expr(here, &write.data), self.expr(here, &write.spared));
            if spared.width == 1 {
                let stores = self.builder.not(spared.words[0]);
                enable = self.builder.operation(And, enable, stores);
            } else {
                let old = self.read(here, bank, address);
                data = self.builder.merged(&spared, &old, &data);
            }
            let data = data.words;
            for (&memory, data) in self.scopes[here].memories.iter().zip(data) {
                let port = Write {
                    clock,
                    enable,
                    address,
                    data,
                };
                self.builder.write(memory, port);
            }
        }
        if let Some(clock) = &bank.read_clock {
            let address = self.word(here, &bank.read_address);
            let (held, word) = (self.wire(here, bank.word), self.read(here, bank, address));
            let next = self.builder.choose_bus(collides, &held, &word);
            self.clock(here, "", &held, clock, &next);
        }
    }

    fn read(&mut self, here: usize, bank: &Bank, address: Word) -> Bus {
        let scope = &self.scopes[here];
        let words = scope.memories.iter();
        Bus {
            width: scope.module[bank.word].width,
            words: words.map(|&it| self.builder.read(it, address)).collect(),
        }
    }

    /// A long loop in a kernel makes a long chain of wires, so this keeps a stack of its own.
    ///
    /// The checks pass over logic that nothing needs. A loop there is cut, and reads as 0.
    fn wire(&mut self, here: usize, wire: WireId) -> Bus {
        let mut pending = vec![(here, wire, false)];
        while let Some((here, wire, is_ready)) = pending.pop() {
            if is_ready {
                self.scopes[here].values[wire.0] = Progress::Done(self.drive(here, wire));
            } else if let Progress::New = self.scopes[here].values[wire.0] {
                self.scopes[here].values[wire.0] = Progress::Waiting;
                pending.push((here, wire, true));
                let read = self.read_by(here, wire).into_iter();
                pending.extend(read.map(|(scope, wire)| (scope, wire, false)));
            }
        }
        match &self.scopes[here].values[wire.0] {
            Progress::Done(value) => value.clone(),
            _ => self.zero(here, wire),
        }
    }

    fn zero(&mut self, here: usize, wire: WireId) -> Bus {
        (self.builder).number(&BigUint::ZERO, self.scopes[here].module[wire].width)
    }

    fn read_by(&self, here: usize, wire: WireId) -> Vec<(usize, WireId)> {
        let mut read = Vec::new();
        let mut add = |scope, expr: &Expr| read.extend(expr.wires().iter().map(|&it| (scope, it)));
        match self.scopes[here].drivers[wire.0] {
            Driver::Steps => {
                (self.scopes[here].module[wire].steps).each_expr(&mut |it| add(here, it))
            }
            Driver::Outer(outer, net) => add(outer, net),
            Driver::Inner(inner, port) => read.push((inner, port)),
            Driver::Table(bank) => add(here, &bank.read_address),
            Driver::Cleared(clear) => add(here, &clear.when),
        }
        read
    }

    fn drive(&mut self, here: usize, wire: WireId) -> Bus {
        match self.scopes[here].drivers[wire.0] {
            Driver::Steps => {
                let (module, zero) = (self.scopes[here].module, self.zero(here, wire));
                self.steps(here, &module[wire].steps, zero)
            }
            Driver::Outer(outer, net) => self.expr(outer, net),
            Driver::Inner(inner, port) => self.wire(inner, port),
            Driver::Table(bank) => {
                let address = self.word(here, &bank.read_address);
                self.read(here, bank, address)
            }
            Driver::Cleared(Clear { when, value }) => {
                let (when, start) = (self.word(here, when), self.expr(here, value));
                let scope = &self.scopes[here];
                let held = &scope.held[scope.register_on(wire).expect("it is a register")];
                self.builder.choose_bus(when, &start, held)
            }
        }
    }

    /// What `steps` make of `value`.
    fn steps(&mut self, here: usize, steps: &Steps, value: Bus) -> Bus {
        steps.0.iter().fold(value, |value, step| match step {
            Step::Set(new) => self.expr(here, new),
            Step::If(condition, then, otherwise) => {
                let condition = self.word(here, condition);
                let then = self.steps(here, then, value.clone());
                let otherwise = self.steps(here, otherwise, value);
                self.builder.choose_bus(condition, &then, &otherwise)
            }
            Step::Case(subject, arms) => {
                let (last, arms) = arms.split_last().expect("a case has arms");
                let mut labelled = Vec::new();
                for arm in arms {
                    let then = self.steps(here, &arm.steps, value.clone());
                    let labels = arm.labels.iter().filter_map(Expr::value);
                    labelled.extend(labels.map(|label| (label, then.clone())));
                }
                let subject = self.expr(here, subject);
                let otherwise = self.steps(here, &last.steps, value);
                self.builder.case_bus(&subject, &labelled, otherwise)
            }
        })
    }

    /// Of an expression that is no wider.
    fn word(&mut self, here: usize, expr: &Expr) -> Word {
        self.expr(here, expr).words[0]
    }

    fn expr(&mut self, here: usize, expr: &Expr) -> Bus {
        let mut operands = Vec::from_iter(expr.operands().iter().map(|it| self.expr(here, it)));
        let (builder, first_word) = (&mut self.builder, |bus: &Bus| bus.words[0]);
        match *expr.kind {
            Kind::Wire(wire) => self.wire(here, wire),
            Kind::Constant(ref value, _) => builder.number(value, expr.width),
            Kind::Slice(_, low) => builder.slice(&operands[0], low, expr.width),
            Kind::Concat(_) => {
                operands.reverse();
                builder.concat(&operands)
            }
            Kind::Repeat(_) => builder.repeat(first_word(&operands[0]), expr.width),
            Kind::Pick(..) => builder.pick(&operands[0], first_word(&operands[1])),
            Kind::Not(_) => builder.invert(&operands[0]),
            Kind::Reduce(operator, _) => builder.reduce(operator, &operands[0]),
            Kind::Binary(_, operator, _) => builder.binary(&operands[0], operator, &operands[1]),
            Kind::Choice(..) => {
                builder.choose_bus(first_word(&operands[0]), &operands[1], &operands[2])
            }
        }
    }

    fn name_the_signals(&mut self) {
        let mut namesakes = HashMap::new();
        for here in 0..self.scopes.len() {
            let module = self.scopes[here].module;
            for (number, wire) in module.wires.iter().enumerate() {
                let Some((name, role)) = self.scopes[here].signal(WireId(number)) else {
                    continue;
                };
                let count = namesakes.entry(name.clone()).or_insert(0);
                *count += usize::from(wire.width > 0);
                // A part's input is met first where it is assigned. A variable may be declared many times.
                if wire.width > 0 && (*count == 1 || role == Role::Variable) {
                    let name = match count {
                        1 => name,
                        _ => format!("{name}#{count}"),
                    };
                    let words = self.wire(here, WireId(number)).words;
                    self.builder.name(Named {
                        name,
                        width: wire.width,
                        role,
                        variants: wire.variants.clone(),
                        is_signed: wire.is_signed,
                        most: wire.most.clone(),
                        source: wire.source.clone(),
                        words,
                    });
                }
            }
        }
    }
}

impl Scope<'_> {
    /// The whole path of one of its parts, or with `""` its own.
    fn name_of(&self, part: &str) -> Rc<str> {
        format!("{}{part}", self.path).trim_end_matches('.').into()
    }

    fn register_on(&self, wire: WireId) -> Option<usize> {
        (self
            .module
            .registers
            .binary_search_by_key(&wire, |it| it.wire))
        .ok()
    }

    /// What a wire is in Rust, if anything.
    fn signal(&self, id: WireId) -> Option<(String, Role)> {
        let wire = &self.module[id];
        let mut name = wire.name.clone();
        let role = match wire.role {
            module::Role::Input if self.path.is_empty() => Role::Input,
            module::Role::Output if self.path.is_empty() => Role::Output,
            module::Role::Input | module::Role::Output => Role::Inner,
            module::Role::Interim if name.contains('.') => Role::Inner,
            module::Role::Named if wire.steps.is_complete() => Role::Variable,
            module::Role::Register => {
                let register = &self.module.registers[self.register_on(id)?];
                if register.is_a_reg {
                    let is_a_port = self.path.is_empty() && self.module.ports.contains(&id);
                    let role = if is_a_port {
                        Role::Output
                    } else {
                        Role::Register
                    };
                    return Some((format!("{}{name}", self.path), role));
                }
                let block = &register.block;
                let field = name.strip_prefix(block).filter(|_| !block.is_empty())?;
                name = format!("{block}.q{field}");
                Role::Register
            }
            _ => return None,
        };
        Some((format!("{}{name}", self.path), role))
    }
}
