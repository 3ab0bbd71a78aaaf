//! One block as a circuit: wires that each have one definition, registers, and parts.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use num_bigint::BigUint;
use rust_hdl_core::prelude::AtomKind;
use serde::Deserialize;

use super::describe::Source;
use super::expr::{Expr, Kind, WireId};
use super::memory::{Memory, Storage};
use super::steps::Steps;
use super::types::{Type, Variants};

/// yosys makes a ROM of a `case`, and block RAM of a ROM from 1,024 bits on, of which a fifth must be listed.
const BITS_OF_A_LARGE_CASE: usize = 128;

#[derive(Clone, Default)]
pub struct Module {
    pub wires: Vec<Wire>,
    pub ports: Vec<WireId>,
    pub registers: Vec<Register>,
    pub instances: Vec<Instance>,
    pub memory: Option<Bank>,
    /// The wires of logic that are needed, each after those that it reads.
    pub logic: Vec<WireId>,
    pub watches: Vec<Watch>,
    /// Why each assertion or print that is no watch is none, with its line.
    pub needs_rust: Vec<String>,
    /// The wires that synthesis must keep under their names.
    pub kept: Vec<WireId>,
    /// For some registers, a line that says what they are for.
    pub comments: BTreeMap<WireId, String>,
    /// The signals that are no ports in Rust, and are outputs here since the block around it reads them.
    pub(crate) exposed: Vec<(String, Type)>,
    /// The inputs that lead to an asynchronous reset, and the outputs that could.
    pub(crate) steady_ports: Vec<WireId>,
    /// Here or in a part.
    pub inversion: Option<Inversion>,
    /// Its registers are made to take a signal from another clock.
    pub is_a_crossing: bool,
    /// Where its block is written.
    pub source: Option<Source>,
}

#[derive(Clone)]
pub struct Wire {
    /// As in Rust: `timer.limit`.
    pub name: String,
    pub width: usize,
    pub role: Role,
    pub is_clock: bool,
    /// The names of its values, if it is an enum.
    pub variants: Variants,
    /// Only a person who reads its value needs to know.
    pub is_signed: bool,
    pub steps: Steps,
    /// It is never more than this.
    pub most: Option<BigUint>,
    /// Where it was last assigned.
    pub source: Option<Source>,
    /// That was the call of a part's method.
    pub is_from_a_method: bool,
}

/// In the order in which they get their pick of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    InOut,
    Output,
    Register,
    /// Driven by a part, or by the memory.
    FromPart,
    /// Logic that its author gave a name.
    Named,
    /// Logic that keeps a wire of its own only if it is needed twice.
    Interim,
}

impl Role {
    pub(crate) fn is_logic(self) -> bool {
        matches!(self, Self::Output | Self::Named | Self::Interim)
    }
}

#[derive(Clone)]
pub struct Register {
    /// The field that holds it.
    pub block: String,
    /// It is a `Reg`, whose value has the field's own name. Any other's is its `q`.
    pub is_a_reg: bool,
    pub wire: WireId,
    pub initial: Expr,
    pub clock: Expr,
    pub next: Steps,
    pub clear: Option<Clear>,
}

/// An asynchronous reset.
#[derive(Clone)]
pub struct Clear {
    pub when: Expr,
    /// A constant.
    pub value: Expr,
}

/// An assertion or a print. It is simulated, and leaves nothing on the chip.
#[derive(Clone)]
pub struct Watch {
    /// High while it has something to say.
    pub when: Expr,
    /// High while the kernel comes by it.
    pub reached: Expr,
    pub values: Vec<Expr>,
    pub purpose: Purpose,
    pub source: Option<Source>,
    pub say: Say,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Purpose {
    Print,
    Assertion,
    Assumption,
    /// An assumption of a part, which the block around it must see to.
    Obligation,
    /// An assertion or an assumption whose condition only Rust can work out, so it is asked whenever it is reached.
    InRust,
    /// A place at which the Rust would panic, such as an index that is too large.
    Fault,
}

/// A memory, and what is on its ports.
#[derive(Clone)]
pub struct Bank {
    pub memory: Memory,
    pub word: WireId,
    pub read_clock: Option<Expr>,
    pub read_address: Expr,
    pub write: Option<BankWrite>,
}

#[derive(Clone)]
pub struct BankWrite {
    pub clock: Expr,
    pub enable: Expr,
    pub address: Expr,
    pub data: Expr,
    /// A bit for each of a word's equal pieces, which keeps that piece as it is.
    pub spared: Expr,
}

#[derive(Clone)]
pub struct Instance {
    pub name: String,
    pub interface: Interface,
    /// What is on each of the interface's ports.
    pub connections: Vec<Expr>,
}

/// A module as the one around it sees it.
#[derive(Clone, Default)]
pub struct Interface {
    pub module: String,
    /// None if it is, or holds, a cell of the chip.
    pub body: Option<Rc<Module>>,
    pub ports: Vec<Terminal>,
    /// Those of its wires, which an instance of it should not have.
    pub names: Vec<String>,
    /// Those of its instances, in the Verilog.
    pub instances: Vec<String>,
    pub state: Vec<Holder>,
    pub inversion: Option<Inversion>,
    /// Somewhere within is a RAM, or a clock that is handed on by code that is no kernel.
    pub needs_the_plain_clock: bool,
    pub may_take_block_ram: bool,
    /// Somewhere within is a module that the printer has not written, whose `state` is not listed.
    pub holds_verilog: bool,
    /// The chip's own cells that such modules have.
    pub primitives: Vec<String>,
}

/// A part's clock that is the inverse of its block's.
#[derive(Clone)]
pub struct Inversion {
    pub signal: String,
    pub source: Option<Source>,
}

impl fmt::Display for Inversion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            write!(formatter, "{source}: in `{}`, ", source.block)?;
        }
        write!(formatter, "`{}` is inverted", self.signal)
    }
}

/// A register or a clocked memory, at any depth within a module.
#[derive(Clone)]
pub struct Holder {
    /// Its name from the module down in the Verilog. For a memory, that of the word that was last read.
    pub wire: String,
    pub width: usize,
    pub is_memory: bool,
}

#[derive(Clone)]
pub struct Terminal {
    /// In the Verilog.
    pub name: String,
    /// In Rust: a signal, or a field of one.
    pub signal: String,
    pub width: usize,
    pub kind: AtomKind,
    pub is_clock: bool,
    /// For an output, the ports that reach it with no register between.
    pub follows: Vec<usize>,
    /// It has no glitch if it is an output, and may have none if it is an input.
    pub is_steady: bool,
}

impl Terminal {
    /// One whose logic is unknown.
    pub(crate) fn opaque(name: &str, signal: &str, width: usize, kind: AtomKind) -> Self {
        Self {
            name: name.into(),
            signal: signal.into(),
            width,
            kind,
            is_clock: false,
            follows: Vec::new(),
            is_steady: false,
        }
    }
}

impl Module {
    pub fn add(&mut self, name: &str, width: usize, role: Role) -> WireId {
        let steps = Steps::default();
        self.wires.push(Wire {
            name: name.into(),
            width,
            role,
            is_clock: false,
            variants: Rc::default(),
            is_signed: false,
            steps,
            most: None,
            source: None,
            is_from_a_method: false,
        });
        WireId(self.wires.len() - 1)
    }

    /// A new wire for one leaf of a value.
    pub(crate) fn add_leaf(&mut self, name: &str, ty: &Type, role: Role) -> WireId {
        let wire = self.add(name, ty.width(), role);
        self.give_type(wire, ty);
        wire
    }

    /// A wire that is narrower than its type has lost only zeros, and so has no sign.
    pub(crate) fn give_type(&mut self, wire: WireId, ty: &Type) {
        self[wire].variants = ty.variants();
        self[wire].is_signed = ty.is_signed() && self[wire].width == ty.width();
    }

    /// A new wire of logic, ready to be read.
    pub fn define(&mut self, name: &str, width: usize, role: Role, steps: Steps) -> Expr {
        let wire = self.add(name, width, role);
        self[wire].most = steps.is_complete().then(|| self.most_of(&steps));
        self[wire].steps = steps;
        self.read(wire)
    }

    pub fn read(&self, wire: WireId) -> Expr {
        Expr::new(self[wire].width, Kind::Wire(wire))
    }

    /// Calls `visit` with all that the registers, the parts and the memory read.
    pub(crate) fn each_sink(&self, visit: &mut dyn FnMut(&Expr)) {
        for register in &self.registers {
            visit(&register.clock);
            register.clear.iter().for_each(|clear| visit(&clear.when));
            register.next.each_expr(visit);
        }
        for instance in &self.instances {
            instance.inputs().for_each(&mut *visit);
        }
        if let Some(bank) = &self.memory {
            let read = bank.read_clock.iter().chain([&bank.read_address]);
            let write = (bank.write.iter())
                .flat_map(|it| [&it.clock, &it.enable, &it.address, &it.data, &it.spared]);
            read.chain(write).for_each(visit);
        }
    }

    /// Whether synthesis may put any of it, or of a part, into block RAM.
    pub fn may_take_block_ram(&self) -> bool {
        let logic = self.logic.iter().map(|&wire| (wire, &self[wire].steps));
        let registers = self.registers.iter().map(|it| (it.wire, &it.next));
        let is_large = |(wire, steps): (WireId, &Steps)| {
            steps.longest_case() * self[wire].width >= BITS_OF_A_LARGE_CASE
        };
        (self.memory.as_ref()).is_some_and(|bank| !matches!(bank.memory.storage, Storage::Logic))
            || logic.chain(registers).any(is_large)
            || (self.instances.iter()).any(|part| part.interface.may_take_block_ram)
    }

    /// Calls `visit` with all that the module reads.
    pub fn each_expr(&self, visit: &mut dyn FnMut(&Expr)) {
        self.logic
            .iter()
            .for_each(|&wire| self[wire].steps.each_expr(visit));
        self.each_sink(visit);
    }
}

impl Instance {
    pub fn terminals(&self) -> impl Iterator<Item = (&Terminal, &Expr)> {
        self.interface.ports.iter().zip(&self.connections)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Expr> {
        let inputs = self
            .terminals()
            .filter(|(port, _)| port.kind != AtomKind::OutputParameter);
        inputs.map(|(_, connection)| connection)
    }
}

impl Index<WireId> for Module {
    type Output = Wire;

    fn index(&self, wire: WireId) -> &Wire {
        &self.wires[wire.0]
    }
}

impl IndexMut<WireId> for Module {
    fn index_mut(&mut self, wire: WireId) -> &mut Wire {
        &mut self.wires[wire.0]
    }
}

/// Says what a kernel's assertion or print has to say, given its values.
pub type Say = Rc<dyn Fn(&[BigUint])>;
