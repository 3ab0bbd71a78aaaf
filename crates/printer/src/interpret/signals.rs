//! Reading and driving the signals of a block and of its parts.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rust_hdl_core::prelude::ast::VerilogLink;

use super::Interpreter;
use super::places::Key;
use crate::describe::Hole;
use crate::expr::{Expr, WireId};
use crate::module::Role;
use crate::tree::{HoleId, Node, Segment};
use crate::types::{Type, plain_name};
use crate::value::Value;

/// All that a kernel can name, by its path: `io.lamps`, `timer.limit` or `buttons.0.held`.
pub(crate) type Signals = BTreeMap<String, Access>;

type Visit<'r, 'a> = &'r mut dyn FnMut(&mut Interpreter<'a>, &str) -> Result<Value>;

pub(crate) enum Access {
    /// With what it is, for the error that refuses to assign it.
    ReadOnly(Value, &'static str),
    Driven(Target, Type, Vec<WireId>),
    /// A `Reg`: its value, and the wires of its `next`.
    Register(Value, Vec<WireId>),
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
            Self::ReadOnly(value, _) | Self::Register(value, _) => &value.ty,
            Self::Driven(_, ty, _) => ty,
        }
    }
}

impl<'a> Interpreter<'a> {
    /// Runs `inside` with the path that `keys` lead to from `self`. If a signal is among them, it runs for each path that can be.
    pub(super) fn across(&mut self, keys: &[Key], inside: Visit<'_, 'a>) -> Result<Value> {
        self.across_from(self.frame.part.clone(), keys, inside)
    }

    fn across_from(&mut self, path: String, keys: &[Key], inside: Visit<'_, 'a>) -> Result<Value> {
        match keys {
            [] => inside(self, &path),
            [Key::Field(name), rest @ ..] => self.across_from(joined(&path, name), rest, inside),
            [Key::Index(index), rest @ ..] if index.known().is_some() => self.across_from(
                joined(&path, index.known().unwrap_or_default()),
                rest,
                inside,
            ),
            [Key::Index(index), rest @ ..] => {
                let length = (0..)
                    .take_while(|it| self.has_any(&joined(&path, it)))
                    .count();
                let index = self.element_number(index, length)?;
                self.for_each_number(&index, length, &mut |this, number| {
                    this.across_from(joined(&path, number), rest, inside)
                })
            }
            [Key::Slice(..), ..] => {
                bail!("a kernel takes one element of `{path}` at a time: write a `for` loop")
            }
        }
    }

    /// Whether `path` is a signal, or has one within it.
    fn has_any(&self, path: &str) -> bool {
        let within = format!("{path}.");
        let mut later = self.signals.range(within.clone()..);
        self.signals.contains_key(path) || later.next().is_some_and(|it| it.0.starts_with(&within))
    }

    fn access(&self, name: &str) -> Result<&'a Access> {
        self.signals.get(name).with_context(|| {
            format!("`{name}` is no signal of this block, and no port of one of its parts: give the part a port for it, and check each index")
        })
    }

    pub(super) fn read(&mut self, name: &str) -> Result<Value> {
        let (target, ty, wires) = match self.access(name)? {
            Access::ReadOnly(value, _) | Access::Register(value, _) => return Ok(value.clone()),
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
        let is_checked =
            target == Target::Local && (self.frame.in_assignment || self.frame.source.is_some());
        ensure!(
            !is_checked
                || wires.iter().any(|&wire| self.assignments.is_assigned(wire))
                || wires.is_empty(),
            "`{name}` is read before it is assigned: move the assignment up, or keep the value in a `Reg`"
        );
        Ok(self.so_far(ty, wires))
    }

    pub(super) fn drive(&mut self, path: &'a [Segment], value: &'a Node) -> Result<Value> {
        let was_in_assignment = std::mem::replace(&mut self.frame.in_assignment, true);
        let value = self.value(value)?;
        self.frame.in_assignment = was_in_assignment;

        let keys = self.keys(path)?;
        let (value, (signal, part)) = (self.for_any_of(&keys, value), self.around_next(&keys));
        self.across(signal, &mut |this, name| {
            this.drive_signal(name, part, &value)
        })
    }

    /// What a signal's `next` has been assigned, or the part of it that the path goes on to.
    pub(super) fn next_so_far(&mut self, path: &'a [Segment]) -> Result<Value> {
        let keys = self.keys(path)?;
        let (signal, part) = self.around_next(&keys);
        let whole = self.across(signal, &mut |this, name| {
            let (ty, wires) = this.next_of(name)?;
            Ok(this.so_far(ty.clone(), wires))
        })?;
        part.iter()
            .try_fold(whole, |whole, key| self.within(whole, key))
    }

    /// The keys that lead to a signal, and those after its `next`. A part or a struct may have a field of that name too.
    fn around_next<'k>(&self, keys: &'k [Key]) -> (&'k [Key], &'k [Key]) {
        let is_next = |&end: &usize| matches!(&keys[end], Key::Field(name) if name == "next");
        let is_a_signal = |&end: &usize| {
            let path = keys[..end]
                .iter()
                .fold(self.frame.part.clone(), |path, key| match key {
                    Key::Field(name) => joined(&path, name),
                    _ => joined(&path, 0),
                });
            self.signals.contains_key(&path)
        };
        let nexts = || (1..keys.len()).filter(is_next);
        let end =
            (nexts().find(is_a_signal).or(nexts().next())).expect("the path goes through `next`");
        (&keys[..end], &keys[end + 1..])
    }

    fn next_of(&self, name: &str) -> Result<(&'a Type, &'a [WireId])> {
        match self.access(name) {
            Ok(Access::Driven(_, ty, wires) | Access::Register(Value { ty, .. }, wires)) => {
                Ok((ty, wires))
            }
            _ if !self.frame.part.is_empty() => bail!(
                "the block around it calls this method, which may then assign only inputs, and `{name}` is none: \
                 assign a `#[command]` input here, and let `update` act on that"
            ),
            Ok(Access::ReadOnly(_, what)) => {
                bail!("`{name}` is {what}, and this kernel assigns it: only read it here")
            }
            Err(error) => Err(error),
        }
    }

    fn drive_signal(&mut self, name: &str, part: &[Key], value: &Value) -> Result<Value> {
        let (ty, wires) = self.next_of(name)?;
        self.store(ty, wires, part, value)
    }

    /// The path of an interface, which no signal may index.
    fn only_path(&mut self, path: &'a [Segment]) -> Result<String> {
        let (keys, mut paths) = (self.keys(path)?, Vec::new());
        self.across(&keys, &mut |_, path| {
            paths.push(path.to_owned());
            Ok(Value::unit())
        })?;
        ensure!(
            paths.len() == 1,
            "a signal cannot choose the interface of a link: assign its signals one by one"
        );
        Ok(paths.remove(0))
    }

    pub(super) fn link(
        &mut self,
        owner: &'a [Segment],
        other: &'a [Segment],
        hole: HoleId,
    ) -> Result<Value> {
        let Hole::Links(links) = &self.frame.method.holes[hole] else {
            unreachable!("the tree asks for links where its maker put them");
        };
        let (owner, other) = (self.only_path(owner)?, self.only_path(other)?);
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

fn joined(path: &str, name: impl std::fmt::Display) -> String {
    match path {
        "" => name.to_string(),
        _ => format!("{path}.{name}"),
    }
}
