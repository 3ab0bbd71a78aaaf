//! Builds a module that no block describes, from wires, registers and instances of other modules.

use std::ops::{BitAnd, BitOr, Not};
use std::rc::Rc;

use anyhow::{Result, anyhow};

use super::expr::{Expr, Kind, Operator, WireId};
use super::module::{Instance, Interface, Module, Register, Role, Terminal};
use super::part::UNNAMED;
use super::steps::Steps;
use super::{Root, checks, print, tidy};
use rust_hdl_core::prelude::AtomKind;

/// A value of one bit or more.
#[derive(Clone, PartialEq)]
pub struct Net(Expr);

impl Net {
    pub fn level(is_high: bool) -> Self {
        Self(Expr::bit(is_high))
    }

    pub fn number(value: u64, width: usize) -> Self {
        Self(Expr::constant(value, width))
    }

    /// The first of `parts` gives the lowest bits.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = Vec::from_iter(parts);
        Self(Expr::concat(parts.into_iter().rev().map(|part| part.0)))
    }

    pub fn width(&self) -> usize {
        self.0.width
    }

    pub fn bit(&self, place: usize) -> Self {
        Self(self.0.slice(place, 1))
    }

    pub fn equals(&self, value: u64) -> Self {
        self.with_number(Operator::Equal, value)
    }

    pub fn plus(&self, value: u64) -> Self {
        self.with_number(Operator::Add, value)
    }

    /// `then` while this bit is high, and else `otherwise`.
    pub fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        Self(self.0.choose(&then.0, &otherwise.0))
    }

    fn with_number(&self, operator: Operator, value: u64) -> Self {
        Self(
            self.0
                .binary(operator, &Expr::constant(value, self.width())),
        )
    }

    fn wire(&self) -> WireId {
        self.0.wire().expect("only a wire or a register has a name")
    }
}

impl Not for &Net {
    type Output = Net;
    fn not(self) -> Net {
        Net(self.0.not())
    }
}

impl BitAnd for &Net {
    type Output = Net;
    fn bitand(self, other: Self) -> Net {
        Net(self.0.and(&other.0))
    }
}

impl BitOr for &Net {
    type Output = Net;
    fn bitor(self, other: Self) -> Net {
        Net(self.0.or(&other.0))
    }
}

/// A module in the making. Unlike a kernel, it may make and gate clocks.
#[derive(Default)]
pub struct Wiring {
    module: Module,
}

impl Wiring {
    pub fn input(&mut self, name: &str, width: usize) -> Net {
        self.port(name, width, Role::Input)
    }

    pub fn clock_input(&mut self, name: &str) -> Net {
        let clock = self.input(name, 1);
        self.module[clock.wire()].is_clock = true;
        clock
    }

    /// Only a cell can meet it.
    pub fn inout(&mut self, name: &str) -> Net {
        self.port(name, 1, Role::InOut)
    }

    pub fn output(&mut self, name: &str, value: &Net) {
        let port = self.port(name, value.width(), Role::Output);
        self.module[port.wire()].steps = Steps::set(value.0.clone());
    }

    /// Gives `value` a name.
    pub fn wire(&mut self, name: &str, value: &Net) -> Net {
        let steps = Steps::set(value.0.clone());
        Net(self.module.define(name, value.width(), Role::Named, steps))
    }

    /// A wire for the output of an instance or a cell, which may be read before that is placed.
    pub fn part_output(&mut self, name: &str, width: usize) -> Net {
        self.add(name, width, Role::FromPart)
    }

    /// A register that starts at zero, and takes what `next` makes of its value at each rise of `clock`.
    pub fn register(
        &mut self,
        name: &str,
        width: usize,
        clock: &Net,
        next: impl FnOnce(&Net) -> Net,
    ) -> Net {
        let register = self.add(name, width, Role::Register);
        let next = next(&register).0;
        let next = match &*next.kind {
            Kind::Choice(condition, new, old) if *old == register.0 => {
                Steps::when(condition, Steps::set(new.clone()), Steps::default())
            }
            _ => Steps::set(next),
        };
        self.module.registers.push(Register {
            block: name.into(),
            is_a_reg: false,
            wire: register.wire(),
            initial: Expr::zero(width),
            clock: clock.0.clone(),
            next,
            clear: None,
        });
        register
    }

    /// Puts a comment above a register's logic.
    pub fn explain(&mut self, register: &Net, comment: &str) {
        self.module.comments.insert(register.wire(), comment.into());
    }

    /// Has synthesis keep a wire under its name, whether it is read or not.
    pub fn keep(&mut self, wire: &Net) {
        self.module.kept.push(wire.wire());
    }

    /// `connections` has a net for each of the part's ports, which for an output is a `part_output`.
    pub fn instance(&mut self, name: &str, part: &Root, connections: Vec<Net>) {
        let widths = part.ports.iter().map(|port| port.width);
        assert!(
            widths.eq(connections.iter().map(Net::width)),
            "`{name}` is miswired"
        );
        self.module.inversion = self.module.inversion.take().or(part.inversion.clone());
        self.place(name, part.interface.clone(), connections);
    }

    /// An instance of a module that is written elsewhere. `module` may end in its parameters.
    pub fn cell(
        &mut self,
        name: &str,
        module: &str,
        inputs: &[(&str, &Net)],
        outputs: &[(&str, &Net)],
    ) {
        let kinds = [
            (inputs, AtomKind::InputParameter),
            (outputs, AtomKind::OutputParameter),
        ];
        let (mut ports, mut connections) = (Vec::new(), Vec::new());
        for (terminals, kind) in kinds {
            for &(port, net) in terminals {
                ports.push(Terminal::opaque(port, port, net.width(), kind));
                connections.push(net.clone());
            }
        }
        let interface = Interface {
            module: module.into(),
            ports,
            ..Interface::default()
        };
        self.place(name, interface, connections);
    }

    /// The module and its Verilog, without that of its parts.
    pub fn finish(mut self, name: &str, comment: &str) -> Result<(Root, String)> {
        checks::check(&mut self.module).map_err(|fault| anyhow!("in `{name}`, {}", fault.0))?;
        tidy::tidy(&mut self.module);
        let (text, interface) = print::module(&self.module, comment);
        let interface = Interface {
            module: name.into(),
            body: Some(Rc::new(self.module)),
            ..interface
        };
        Ok((Root::new(interface), text.replace(UNNAMED, name)))
    }

    fn add(&mut self, name: &str, width: usize, role: Role) -> Net {
        let wire = self.module.add(name, width, role);
        Net(self.module.read(wire))
    }

    fn port(&mut self, name: &str, width: usize, role: Role) -> Net {
        let port = self.add(name, width, role);
        self.module.ports.push(port.wire());
        port
    }

    fn place(&mut self, name: &str, interface: Interface, connections: Vec<Net>) {
        self.module.instances.push(Instance {
            name: name.into(),
            interface,
            connections: connections.into_iter().map(|net| net.0).collect(),
        });
    }
}
