//! Reading and driving the signals of a block and of its parts.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rust_hdl_core::prelude::ast::VerilogLink;

use super::Interpreter;
use crate::describe::Hole;
use crate::expr::{Expr, WireId};
use crate::module::Role;
use crate::tree::{HoleId, Node, Segment};
use crate::types::{Type, plain_name};
use crate::value::Value;

/// All that a kernel can name, by its path: `io.lamps`, `timer.limit` or `buttons.0.held`.
pub(crate) type Signals = BTreeMap<String, Access>;

pub(crate) enum Access {
    /// With what it is, for the error that refuses to assign it.
    ReadOnly(Value, &'static str),
    Driven(Target, Type, Vec<WireId>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Output,
    Local,
    /// Its `val()` is not what was last assigned, but what the whole kernel leaves.
    PartInput,
}

impl Access {
    pub(crate) fn ty(&self) -> &Type {
        match self {
            Self::ReadOnly(Value { ty, .. }, _) | Self::Driven(_, ty, _) => ty,
        }
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn names(&mut self, path: &'a [Segment]) -> Result<Vec<String>> {
        let name = |segment: &'a Segment| match segment {
            Segment::Field(name) => Ok(name.clone()),
            Segment::Index(index) => Ok(self.index(index)?.to_string()),
        };
        path.iter().map(name).collect()
    }

    fn access(&self, name: &str) -> Result<&'a Access> {
        self.signals.get(name).with_context(|| {
            format!("`{name}` is no signal of this block, and no port of one of its parts: give the part a port for it, and check each index")
        })
    }

    pub(super) fn read(&mut self, name: &str) -> Result<Value> {
        let (target, ty, wires) = match self.access(name)? {
            Access::ReadOnly(value, _) => return Ok(value.clone()),
            Access::Driven(target, ty, wires) => (*target, ty.clone(), wires),
        };
        if target == Target::PartInput {
            wires
                .iter()
                .filter(|_| !self.is_aside)
                .for_each(|&wire| self.assignments.note_read_back(wire));
            let leaves = wires.iter().map(|&wire| self.module.read(wire)).collect();
            return Ok(Value { ty, leaves });
        }
        // Reading ahead is exact, but is seldom meant. Some of rust-hdl's widgets do it in a condition.
        let is_checked = target == Target::Local && (self.in_assignment || self.source.is_some());
        ensure!(
            !is_checked
                || wires.iter().any(|&wire| self.assignments.is_assigned(wire))
                || wires.is_empty(),
            "`{name}` is read before it is assigned: move the assignment up, or keep the value in a `DFF`"
        );
        Ok(self.so_far(ty, wires))
    }

    pub(super) fn drive(&mut self, path: &'a [Segment], value: &'a Node) -> Result<Value> {
        let was_in_assignment = std::mem::replace(&mut self.in_assignment, true);
        let value = self.value(value)?;
        self.in_assignment = was_in_assignment;

        let names = self.names(path)?;
        let nexts = || (1..names.len()).filter(|&end| names[end] == "next");
        let end = nexts().find(|&end| self.signals.contains_key(&names[..end].join(".")));
        let end = end
            .or(nexts().next())
            .expect("the path goes through `next`");
        self.drive_signal(&names[..end].join("."), &names[end + 1..], &value)
    }

    fn drive_signal(&mut self, name: &str, fields: &[String], value: &Value) -> Result<Value> {
        match self.access(name)? {
            Access::ReadOnly(_, what) => {
                bail!("`{name}` is {what}, and this kernel assigns it: only read it here")
            }
            Access::Driven(_, ty, wires) => self.store(ty, wires, fields, value),
        }
    }

    /// Assigns to the field that `fields` lead to, in a value of the type `ty` on `wires`.
    pub(super) fn store(
        &mut self,
        ty: &Type,
        wires: &[WireId],
        fields: &[String],
        value: &Value,
    ) -> Result<Value> {
        if let [field, deeper @ ..] = fields {
            let (ty, leaves) = ty
                .field(field)
                .with_context(|| format!("{ty} has no field `{field}` in the circuit"))?;
            return self.store(&ty, &wires[leaves], deeper, value);
        }
        for (&wire, leaf) in wires.iter().zip(&value.leaves) {
            ensure!(
                !self.assignments.was_read_back(wire),
                "`{}` is a part's input, and is read back between two assignments, where Rust sees only the last: \
                 work the value out in a `let` or a `Local`, and assign it once",
                self.module[wire].name
            );
            self.assignments
                .write(wire, leaf.resize(self.module[wire].width));
            self.module[wire].source = self.source.clone();
        }
        Ok(Value::unit())
    }

    pub(super) fn link(
        &mut self,
        owner: &'a [Segment],
        other: &'a [Segment],
        hole: HoleId,
    ) -> Result<Value> {
        let Hole::Links(links) = &self.method.holes[hole] else {
            unreachable!("the tree asks for links where its maker put them");
        };
        let (owner, other) = (self.names(owner)?.join("."), self.names(other)?.join("."));
        for link in links {
            let (VerilogLink::Forward(wire)
            | VerilogLink::Backward(wire)
            | VerilogLink::Bidirectional(wire)) = link;
            let [owner, other] =
                [&owner, &other].map(|end| format!("{end}{}", plain_name(&wire.my_name)));
            let (from, to) = match link {
                VerilogLink::Forward(_) => (owner, other),
                VerilogLink::Backward(_) => (other, owner),
                VerilogLink::Bidirectional(_) => {
                    self.share_net(&owner, &other)?;
                    continue;
                }
            };
            let value = self.read(&from)?;
            self.drive_signal(&to, &[], &value)?;
        }
        Ok(Value::unit())
    }

    /// Two `InOut`s become one net, which is the block's own port if either is that.
    fn share_net(&mut self, one: &str, other: &str) -> Result<()> {
        let mut nets = [self.read(one)?.bits(), self.read(other)?.bits()];
        let role = |net: &Expr| net.wire().map(|wire| self.module[wire].role);
        nets.sort_by_key(|net| role(net) != Some(Role::InOut));
        let [kept, dropped] = nets;
        let connections = self
            .module
            .instances
            .iter_mut()
            .flat_map(|part| &mut part.connections);
        let mut moved: Vec<&mut Expr> = connections.filter(|net| **net == dropped).collect();
        ensure!(
            !moved.is_empty(),
            "`{one}` and `{other}` go both ways, so one must be a part's port that is linked only here"
        );
        moved.iter_mut().for_each(|net| **net = kept.clone());
        Ok(())
    }
}
