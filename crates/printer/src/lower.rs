//! Makes a `Module` of a block: a wire for each of its signals, and its kernel's logic between them.

use std::collections::BTreeMap;

use anyhow::anyhow;
use rust_hdl_core::prelude::{AtomKind, clog2};

use super::expr::{Expr, Spelling, WireId};
use super::fault::{self, Fault};
use super::interpret::{self, Access, Signals, Target};
use super::memory::Memory;
use super::module::{Bank, Instance, Interface, Module, Register, Role, Terminal};
use super::part::{Body, Field, Part};
use super::steps::Steps;
use super::value::Value;
use super::{checks, clocks, tidy, widgets};

/// `interfaces` has those of the block's parts, and `None` for each register.
pub(super) fn lower(part: &Part, interfaces: Vec<Option<Interface>>) -> Result<Module, Fault> {
    let mut lowering = Lowering::default();
    part.signals
        .iter()
        .for_each(|signal| lowering.add_own(signal));
    for (inner, interface) in part.parts.iter().zip(interfaces) {
        match (&inner.body, interface) {
            // A `DFFWithInit` by itself, whose inner register has nothing left to do.
            _ if matches!(part.body, Body::Register(_)) => {}
            (Body::Register(initial), _) => lowering.add_register(inner, initial),
            (_, interface) => lowering.add_instance(inner, interface.unwrap_or_default()),
        }
    }
    lowering.run(part)?;
    lowering.tie_off()?;

    let mut module = lowering.module;
    checks::check(&mut module)?;
    module.inversion = clocks::check(&module)?;
    tidy::tidy(&mut module);
    Ok(module)
}

/// The ports of a module that rust-hdl has printed. What they follow is unknown.
pub(super) fn rust_hdls_interface(part: &Part, module: String) -> Interface {
    let ports = part.ports().map(|port| Terminal {
        name: port.name.replace('.', "$"),
        signal: port.name.clone(),
        width: port.initial.ty.width(),
        kind: port.kind,
        follows: Vec::new(),
    });
    Interface {
        module,
        ports: ports.collect(),
        may_take_block_ram: true,
        needs_the_plain_clock: matches!(part.body, Body::Verbatim { .. }) && !part.parts.is_empty(),
        ..Interface::default()
    }
}

#[derive(Default)]
struct Lowering<'a> {
    module: Module,
    signals: Signals,
    /// The signals that must have a driver, with their wires.
    driven: Vec<(String, &'a Field, Vec<WireId>)>,
}

impl<'a> Lowering<'a> {
    fn wires(&mut self, name: &str, signal: &Field, role: Role) -> Vec<WireId> {
        let leaves = signal.initial.ty.leaves(name).into_iter();
        let wires: Vec<WireId> = leaves
            .map(|(name, ty)| self.module.add_leaf(&name, &ty, role))
            .collect();
        wires
            .iter()
            .for_each(|&wire| self.module[wire].is_clock = signal.is_clock);
        wires
    }

    fn value_on(&self, wires: &[WireId], signal: &Field) -> Value {
        let leaves = wires.iter().map(|&wire| self.module.read(wire)).collect();
        Value {
            ty: signal.initial.ty.clone(),
            leaves,
        }
    }

    fn readable(
        &mut self,
        name: &str,
        signal: &Field,
        role: Role,
        what: &'static str,
    ) -> Vec<WireId> {
        let wires = self.wires(name, signal, role);
        self.signals.insert(
            name.into(),
            Access::ReadOnly(self.value_on(&wires, signal), what),
        );
        wires
    }

    fn drivable(
        &mut self,
        name: &str,
        signal: &'a Field,
        role: Role,
        target: Target,
    ) -> Vec<WireId> {
        let wires = self.wires(name, signal, role);
        self.signals.insert(
            name.into(),
            Access::Driven(target, signal.initial.ty.clone(), wires.clone()),
        );
        if target != Target::Local {
            self.driven.push((name.into(), signal, wires.clone()));
        }
        wires
    }

    fn constant(&mut self, name: &str, signal: &Field) {
        let value = signal
            .initial
            .spelled(&Spelling::Named(name.to_uppercase()));
        self.signals
            .insert(name.into(), Access::ReadOnly(value, "a constant"));
    }

    fn add_own(&mut self, signal: &'a Field) {
        let name = &signal.name;
        let ports = match signal.kind {
            AtomKind::Constant => return self.constant(name, signal),
            AtomKind::InputParameter => self.readable(name, signal, Role::Input, "an input"),
            AtomKind::InOutParameter => self.readable(name, signal, Role::InOut, "an `InOut`"),
            AtomKind::OutputParameter => self.drivable(name, signal, Role::Output, Target::Output),
            _ => return drop(self.drivable(name, signal, Role::Named, Target::Local)),
        };
        let has_bits = |wire: &WireId| self.module.wires[wire.0].width > 0;
        self.module.ports.extend(ports.into_iter().filter(has_bits));
    }

    fn add_register(&mut self, part: &'a Part, initial: &Value) {
        let port = |name| {
            (
                format!("{}.{name}", part.name),
                part.signal(name).expect("a register has this port"),
            )
        };
        let [(clock, clock_port), (d, d_port), (q, q_port)] = ["clock", "d", "q"].map(port);
        let clock = self.drivable(&clock, clock_port, Role::Interim, Target::PartInput);
        let inputs = self.drivable(&d, d_port, Role::Interim, Target::PartInput);
        let outputs = self.wires(&part.name, q_port, Role::Register);
        self.signals.insert(
            q,
            Access::ReadOnly(self.value_on(&outputs, q_port), "a register's output"),
        );
        self.add_constants_of(part);
        let (clock, next) = (self.module.read(clock[0]), self.value_on(&inputs, d_port));
        self.keep(&part.name, &outputs, initial, &clock, next);
    }

    fn keep(
        &mut self,
        block: &str,
        outputs: &[WireId],
        initial: &Value,
        clock: &Expr,
        next: Value,
    ) {
        for ((&wire, initial), next) in outputs.iter().zip(&initial.leaves).zip(next.leaves) {
            if initial.width > 0 {
                let (initial, clock) = (initial.clone(), clock.clone());
                self.module.registers.push(Register {
                    block: block.into(),
                    wire,
                    initial,
                    clock,
                    next: Steps::set(next),
                });
            }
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
        for port in part.ports() {
            let name = format!("{}.{}", part.name, port.name);
            let wires = match port.kind {
                AtomKind::InputParameter => {
                    self.drivable(&name, port, Role::Interim, Target::PartInput)
                }
                _ => self.readable(&name, port, Role::FromPart, "a part's output"),
            };
            let whole = self.value_on(&wires, port);
            let leaves = whole
                .ty
                .leaves(&port.name)
                .into_iter()
                .map(|(name, _)| name);
            nets.extend(leaves.zip(whole.leaves.clone()));
            nets.insert(port.name.clone(), whole.bits());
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

    fn run(&mut self, part: &Part) -> Result<(), Fault> {
        match &part.body {
            Body::Kernel(update) => interpret::run(update, &self.signals, &mut self.module),
            Body::Refused(_) => unreachable!("the survey has refused it"),
            Body::Widget(tree) => {
                let update =
                    widgets::translate(tree, &self.signals).map_err(|cause| Fault(cause, None))?;
                interpret::run(&update, &self.signals, &mut self.module)
            }
            Body::Register(initial) => {
                let q = part.signal("q").expect("a register has this port");
                let outputs = self.wires("kept", q, Role::Register);
                self.keep(
                    "",
                    &outputs,
                    initial,
                    &self.input("clock").bits(),
                    self.input("d"),
                );
                self.set_output("q", &self.value_on(&outputs, q).bits());
                Ok(())
            }
            Body::Memory(_, memory) => {
                self.add_memory(memory);
                Ok(())
            }
            Body::Verbatim { .. } | Body::Unknown => match self.driven.first() {
                None => Ok(()),
                Some((name, ..)) => Err(Fault(
                    anyhow!(
                        "nothing drives `{name}`, since the block has no kernel: write `#[kernel]` above its `fn update`"
                    ),
                    None,
                )),
            },
        }
    }

    fn input(&self, name: &str) -> Value {
        match &self.signals[name] {
            Access::ReadOnly(value, _) => value.clone(),
            Access::Driven(..) => unreachable!("a register or a memory names its own inputs"),
        }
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
        let input = |name| self.input(name).bits();
        let address = |name| input(name).resize(clog2(memory.words.len()));
        self.module.memory = Some(Bank {
            memory: memory.clone(),
            word,
            read_clock: memory.read.clock.map(input),
            read_address: address(memory.read.address),
            write: memory.write.map(|port| {
                [
                    input(port.clock),
                    input(port.enable),
                    address(port.address),
                    input(port.data),
                ]
            }),
        });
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
