//! Makes a `Module` of a block: a wire for each of its signals, and its kernel's logic between them.

mod demands;
mod registers;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use rust_hdl_core::prelude::{AtomKind, clog2};

use super::describe::Method;
use super::expr::{Expr, Spelling, WireId};
use super::fault::{self, Fault};
use super::import::{Import, paired};
use super::interpret::{self, Access, Defaults, Signals, Target};
use super::marks::Mark;
use super::memory::Memory;
use super::module::{Bank, BankWrite, Instance, Interface, Module, Role, Terminal};
use super::part::{Body, Field, Part};
use super::steps::Steps;
use super::tree::Pattern;
use super::types::Type;
use super::value::Value;
use super::{checks, clocks, glitches, tidy, widgets};
pub(super) use demands::Demands;
use registers::RESET_PORTS;

/// `interfaces` has those of the block's parts, and `None` for each `DFF`.
pub(super) fn lower(
    part: &Part,
    interfaces: Vec<Option<Interface>>,
    demands: &Demands,
) -> Result<Module, Fault> {
    let mut lowering = Lowering {
        part,
        demands,
        module: Module::default(),
        signals: Signals::new(),
        defaults: Defaults::new(),
        driven: Vec::new(),
    };
    (part.signals.iter()).for_each(|signal| lowering.add_own(signal));
    for (reg, storage) in (part.signals.iter()).filter_map(|it| Some((it, it.storage()?))) {
        (lowering.add_reg(reg, storage)).map_err(|cause| Fault(cause, None))?;
    }
    for (inner, interface) in part.parts.iter().zip(interfaces) {
        match (&inner.body, interface) {
            // A `DFFWithInit` by itself, whose inner register has nothing left to do.
            _ if matches!(part.body, Body::Register(_)) => {}
            (Body::Register(initial), _) => lowering.add_dff(inner, initial),
            (_, interface) => lowering.add_instance(inner, interface.unwrap_or_default()),
        }
    }
    lowering.run()?;
    lowering.tie_off()?;
    lowering.locate_regs();
    lowering.expose();

    let resets = part.resets().filter(|(_, reset)| reset.is_asynchronous);
    let resets =
        Vec::from_iter(resets.map(|(signal, _)| lowering.final_value(&signal.name).bits()));
    let mut module = lowering.module;
    module.is_a_crossing = part.is_a_crossing;
    module.source = part.source().cloned();
    checks::check(&mut module)?;
    module.inversion = clocks::check(&module)?;
    glitches::check(&mut module, &resets)?;
    tidy::tidy(&mut module);
    Ok(module)
}

/// The ports of a module that rust-hdl has printed. What they follow is unknown.
pub(super) fn rust_hdls_interface(part: &Part, module: String) -> Interface {
    let ports = part.ports().map(|port| {
        let name = port.name.replace('.', "$");
        Terminal::opaque(&name, &port.name, port.initial.ty.width(), port.kind)
    });
    Interface {
        module,
        ports: ports.collect(),
        ..Interface::default()
    }
}

struct Lowering<'a> {
    part: &'a Part,
    demands: &'a Demands,
    module: Module,
    signals: Signals,
    defaults: Defaults,
    /// The signals that must have a driver, with their wires.
    driven: Vec<(String, &'a Field, Vec<WireId>)>,
}

impl<'a> Lowering<'a> {
    fn wires(&mut self, name: &str, ty: &Type, role: Role) -> Vec<WireId> {
        let leaves = ty.leaves(name).into_iter();
        Vec::from_iter(leaves.map(|(name, ty)| self.module.add_leaf(&name, &ty, role)))
    }

    fn value_on(&self, wires: &[WireId], ty: &Type) -> Value {
        Value {
            ty: ty.clone(),
            leaves: wires.iter().map(|&wire| self.module.read(wire)).collect(),
        }
    }

    /// What a signal has when the kernel has run.
    fn final_value(&self, name: &str) -> Value {
        match &self.signals[name] {
            Access::ReadOnly(value, _) | Access::Register(value, _) => value.clone(),
            Access::Driven(_, ty, wires) => self.value_on(wires, ty),
        }
    }

    fn add_ports(&mut self, wires: &[WireId]) {
        let has_bits = |wire: &&WireId| self.module.wires[wire.0].width > 0;
        self.module.ports.extend(wires.iter().filter(has_bits));
    }

    fn readable(&mut self, name: &str, ty: &Type, role: Role, what: &'static str) -> Vec<WireId> {
        let wires = self.wires(name, ty, role);
        let access = Access::ReadOnly(self.value_on(&wires, ty), what);
        self.signals.insert(name.into(), access);
        wires
    }

    fn drivable(
        &mut self,
        name: &str,
        signal: &'a Field,
        role: Role,
        target: Target,
    ) -> Vec<WireId> {
        let ty = &signal.initial.ty;
        let wires = self.wires(name, ty, role);
        self.note_clock(&wires, signal);
        (self.signals).insert(
            name.into(),
            Access::Driven(target, ty.clone(), wires.clone()),
        );
        if target != Target::Local {
            self.driven.push((name.into(), signal, wires.clone()));
        }
        for mark in signal.marks.iter().filter(|_| target == Target::PartInput) {
            let default = match mark {
                Mark::HandedClock => Vec::from_iter(self.own_clock()),
                Mark::Command(off) => Value::number(ty, &off.clone().into()).leaves,
                _ => continue,
            };
            self.defaults.extend(wires.iter().copied().zip(default));
        }
        wires
    }

    fn note_clock(&mut self, wires: &[WireId], signal: &Field) {
        (wires.iter()).for_each(|&wire| self.module[wire].is_clock = signal.is_clock);
    }

    fn constant(&mut self, name: &str, signal: &Field) {
        let value = signal
            .initial
            .spelled(&Spelling::Named(name.to_uppercase()));
        self.signals
            .insert(name.into(), Access::ReadOnly(value, "a constant"));
    }

    fn add_own(&mut self, signal: &'a Field) {
        let (name, ty) = (&signal.name, &signal.initial.ty);
        let ports = match signal.kind {
            _ if signal.storage().is_some() => return self.declare_reg(signal),
            AtomKind::Constant => return self.constant(name, signal),
            AtomKind::InputParameter => self.readable(name, ty, Role::Input, "an input"),
            AtomKind::InOutParameter => self.readable(name, ty, Role::InOut, "an `InOut`"),
            AtomKind::OutputParameter => self.drivable(name, signal, Role::Output, Target::Output),
            _ => return drop(self.drivable(name, signal, Role::Named, Target::Local)),
        };
        self.note_clock(&ports, signal);
        self.add_ports(&ports);
    }

    /// Makes an output of each signal that is read from outside, and is no port.
    fn expose(&mut self) {
        let is_known_outside = |name: &str| {
            (self.part.signal(name))
                .is_some_and(|it| it.kind.is_parameter() || it.kind == AtomKind::Constant)
        };
        let wanted = (self.signals.keys())
            .filter(|name| self.demands.reads(name) && !is_known_outside(name));
        for name in Vec::from_iter(wanted.cloned()) {
            let value = self.final_value(&name);
            let ports = match self.signals[&name] {
                Access::Register(..) => value.leaves.iter().filter_map(Expr::wire).collect(),
                _ => outputs(&mut self.module, &name, &value),
            };
            self.add_ports(&ports);
            self.module.exposed.push((name, value.ty));
        }
    }

    fn add_constants_of(&mut self, part: &Part) {
        for signal in part
            .signals
            .iter()
            .filter(|signal| signal.kind == AtomKind::Constant)
        {
            self.constant(&format!("{}.{}", part.name, signal.name), signal);
        }
    }

    fn add_instance(&mut self, part: &'a Part, interface: Interface) {
        // A module of ours has a port for each field of a struct, and one of rust-hdl's for the whole.
        let mut nets = BTreeMap::new();
        let mut connect = |name: &str, whole: Value| {
            let leaves = whole.ty.leaves(name).into_iter().map(|(name, _)| name);
            nets.extend(leaves.zip(whole.leaves.clone()));
            nets.insert(name.into(), whole.bits());
        };
        for port in part.ports() {
            let (name, ty) = (format!("{}.{}", part.name, port.name), &port.initial.ty);
            let wires = match port.kind {
                AtomKind::InputParameter => {
                    self.drivable(&name, port, Role::Interim, Target::PartInput)
                }
                _ => self.readable(&name, ty, Role::FromPart, "a part's output"),
            };
            self.note_clock(&wires, port);
            connect(&port.name, self.value_on(&wires, ty));
        }
        for (inner, ty) in interface.body.iter().flat_map(|module| &module.exposed) {
            let name = format!("{}.{inner}", part.name);
            let wires = self.readable(&name, ty, Role::FromPart, "a part's own");
            connect(inner, self.value_on(&wires, ty));
        }
        for (port, is_asynchronous) in RESET_PORTS.into_iter().zip([false, true]) {
            if interface.ports.iter().any(|it| it.signal == port) {
                connect(port, Value::bit(self.reset(is_asynchronous)));
            }
        }
        self.add_constants_of(part);
        let connections = interface
            .ports
            .iter()
            .map(|port| nets[&port.signal].clone())
            .collect();
        self.module.instances.push(Instance {
            name: part.name.clone(),
            interface,
            connections,
        });
    }

    fn interpret(&mut self, update: &Method) -> Result<(), Fault> {
        interpret::run(update, &[], &self.signals, &self.defaults, &mut self.module).map(drop)
    }

    fn run(&mut self) -> Result<(), Fault> {
        match &self.part.body {
            Body::Kernel(update) => self.interpret(update),
            Body::Refused(..) => unreachable!("the survey has refused it"),
            Body::Widget(tree) => {
                let update =
                    widgets::translate(tree, &self.signals).map_err(|cause| Fault(cause, None))?;
                self.interpret(&update)
            }
            Body::Register(initial) => {
                let outputs = self.wires("kept", &initial.ty, Role::Register);
                let (clock, next) = (self.final_value("clock").bits(), self.final_value("d"));
                self.keep("", &outputs, initial, &clock, next);
                self.set_output("q", &self.value_on(&outputs, &initial.ty).bits());
                Ok(())
            }
            Body::Memory(_, memory) => {
                self.add_memory(memory);
                Ok(())
            }
            Body::Import(_, import) => self.add_import(import).map_err(|cause| Fault(cause, None)),
            Body::Tristate(_) | Body::Unknown => match self.first_to_drive() {
                None => Ok(()),
                Some(name) => Err(Fault(
                    anyhow!(
                        "nothing drives `{name}`, since the block has no kernel: write `#[kernel]` above its `fn update`"
                    ),
                    None,
                )),
            },
        }
    }

    fn first_to_drive(&self) -> Option<&str> {
        let registers = self.module.registers.iter().map(|it| &*it.block);
        self.driven
            .iter()
            .map(|(name, ..)| &**name)
            .chain(registers)
            .next()
    }

    fn set_output(&mut self, name: &str, bits: &Expr) {
        if let Access::Driven(_, ty, wires) = &self.signals[name] {
            for (&wire, leaf) in wires.iter().zip(Value::unpacked(ty, bits).leaves) {
                self.module[wire].steps = Steps::set(leaf);
            }
        }
    }

    fn add_memory(&mut self, memory: &Memory) {
        let word = self.module.add(
            "word",
            self.signals[memory.read.data].ty().width(),
            Role::FromPart,
        );
        self.set_output(memory.read.data, &self.module.read(word));
        let input = |name| self.final_value(name).bits();
        let address = |name| input(name).resize(clog2(memory.words.len()));
        self.module.memory = Some(Bank {
            memory: memory.clone(),
            word,
            read_clock: memory.read.clock.map(input),
            read_address: address(memory.read.address),
            write: memory.write.map(|port| BankWrite {
                clock: input(port.clock),
                enable: input(port.enable),
                address: address(port.address),
                data: input(port.data),
                spared: port.spared.map_or(Expr::bit(false), input),
            }),
        });
    }

    /// The block's module is one instance of the Verilog's, so that its ports are as any block's.
    fn add_import(&mut self, import: &Import) -> Result<()> {
        let mut connections = Vec::new();
        for (port, field) in (import.interface.ports.iter()).zip(paired(import, self.part)?) {
            if let Some(input) = field.filter(|_| port.kind == AtomKind::InputParameter) {
                connections.push(self.final_value(&input.name).bits());
                continue;
            }
            let name = format!("{}.{}", import.name, port.name);
            let net = self.module.add(&name, port.width, Role::FromPart);
            connections.push(self.module.read(net));
            if let Some(output) = field {
                self.set_output(&output.name, &self.module.read(net));
            }
        }
        self.module.instances.push(Instance {
            name: import.name.clone(),
            interface: import.interface.clone(),
            connections,
        });
        Ok(())
    }

    /// What a kernel never assigns keeps its first value in Rust. That is a slip, unless the kernel
    /// assigns the rest of it, or would with other constants, or the block around it allows it.
    fn tie_off(&mut self) -> Result<(), Fault> {
        let mut forgotten = Vec::new();
        for (name, signal, wires) in &self.driven {
            for (&wire, initial) in wires.iter().zip(&signal.initial.leaves) {
                if self.module[wire].steps.0.is_empty() {
                    self.module[wire].steps = Steps::set(initial.clone());
                    signal.is_tied.set(true);
                    forgotten.extend((!signal.is_claimed).then_some(name.as_str()));
                }
            }
        }
        forgotten.dedup();
        match forgotten.is_empty() {
            true => Ok(()),
            false => Err(Fault(anyhow!(fault::undriven(&forgotten)), None)),
        }
    }
}

/// New outputs called `name`, which have `value`.
fn outputs(module: &mut Module, name: &str, value: &Value) -> Vec<WireId> {
    let leaves = value.ty.leaves(name).into_iter().zip(value.whole_leaves());
    let output = |((name, ty), bits): ((String, Type), Expr)| {
        let wire = module.add_leaf(&name, &ty, Role::Output);
        module[wire].steps = Steps::set(bits);
        wire
    };
    leaves.map(output).collect()
}

/// A module with an input for each parameter, and the output `result`.
pub(super) fn lower_function(function: &Method) -> Result<Module, Fault> {
    let (mut module, mut arguments) = (Module::default(), Vec::new());
    for (pattern, ty) in &function.function.parameters {
        let ty = (function.type_in(*ty)).map_err(|cause| Fault(cause, None))?;
        let name = match pattern {
            Pattern::Bind(name, ..) => name,
            _ => "argument",
        };
        let leaves = ty.leaves(name).into_iter();
        let wires =
            Vec::from_iter(leaves.map(|(name, ty)| module.add_leaf(&name, &ty, Role::Input)));
        arguments.push(Value {
            ty: ty.clone(),
            leaves: wires.iter().map(|&wire| module.read(wire)).collect(),
        });
        module.ports.extend(wires);
    }
    let result = interpret::run(
        function,
        &arguments,
        &Signals::new(),
        &Defaults::new(),
        &mut module,
    )?;
    let results = outputs(&mut module, "result", &result);
    module.ports.extend(results);
    module.ports.retain(|port| module.wires[port.0].width > 0);
    checks::check(&mut module)?;
    tidy::tidy(&mut module);
    Ok(module)
}
