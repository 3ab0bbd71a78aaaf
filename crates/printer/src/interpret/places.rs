//! The fields, elements, bits and slices of a value, to read and to assign.

use anyhow::{Context, Result, bail, ensure};
use num_bigint::BigInt;
use rust_hdl_core::prelude::clog2;

use super::{Interpreter, Variable};
use crate::expr::{Expr, Operator, WireId};
use crate::module::Role;
use crate::steps::{Arm, Steps};
use crate::support::widths::other_width;
use crate::tree::{Name, Node, Segment};
use crate::types::Type;
use crate::value::Value;

/// A segment of a path, once it is worked out.
#[derive(Clone)]
pub(super) enum Key {
    Field(String),
    Index(Value),
    /// Its start and its width.
    Slice(Value, usize),
}

impl<'a> Interpreter<'a> {
    pub(super) fn keys(&mut self, path: &'a [Segment]) -> Result<Vec<Key>> {
        path.iter().map(|segment| self.key(segment)).collect()
    }

    pub(super) fn key(&mut self, segment: &'a Segment) -> Result<Key> {
        Ok(match segment {
            Segment::Field(name) => Key::Field(name.clone()),
            Segment::Index(index) => Key::Index(self.value(index)?),
            Segment::Slice(start, end, ty) => {
                let (start, width) = (self.value(start)?, self.type_in(*ty)?.width());
                if let Some(end) = end {
                    let ends = start.known().zip(self.value(end)?.known());
                    let (low, high) = ends.context(
                        "a slice has a fixed width: write `start..start + 4` if its start is a signal",
                    )?;
                    let own = usize::try_from(high - low).unwrap_or(0);
                    ensure!(own == width, other_width(own, width));
                }
                Key::Slice(start, width)
            }
        })
    }

    pub(super) fn within(&mut self, whole: Value, key: &Key) -> Result<Value> {
        match (key, &whole.ty) {
            (Key::Field(name), _) => whole.field(name),
            (Key::Index(index), Type::Array(_, length)) => {
                let index = self.element_number(index, *length)?;
                match index.amount() {
                    Some(known) => whole.field(&known.to_string()),
                    None => {
                        let elements = (0..reach(&index, *length)).map(|it| it.to_string());
                        let elements = elements.map(|it| whole.field(&it));
                        Ok(self.picked(&index, &elements.collect::<Result<Vec<_>>>()?))
                    }
                }
            }
            (Key::Index(index), _) => self.bit_of(&whole, index),
            (Key::Slice(start, width), ty) => {
                let start = self.position(start, ty, *width)?;
                let shifted = whole.all_bits().binary(Operator::ShiftRight, &start);
                Ok(Value::scalar(Type::Bits(*width), shifted.resize(*width)))
            }
        }
    }

    pub(super) fn bit_of(&mut self, whole: &Value, index: &Value) -> Result<Value> {
        let index = self.position(index, &whole.ty, 1)?;
        Ok(Value::bit(whole.all_bits().pick(&index)))
    }

    /// Where `width` bits start in a value of the type `ty`. If they are not all there, Rust panics.
    pub(super) fn position(&mut self, start: &Value, ty: &Type, width: usize) -> Result<Expr> {
        let (position, starts) = (start.distance(), (ty.width() + 1).saturating_sub(width));
        if let Some(first) = start.known() {
            let missing = match first < BigInt::ZERO {
                true => first,
                false => first + width.max(1) - 1,
            };
            ensure!(
                position.amount().is_some_and(|bit| bit < starts),
                "{ty} has no bit {missing}: its bits are counted from 0"
            );
        }
        self.watch_position(&position, ty.width(), width);
        ensure!(
            starts > 0,
            "{ty} has fewer than {width} bits: take a narrower slice"
        );
        Ok(position.resize(position.width.min(clog2(starts))))
    }

    /// The bits of `index` that can tell one of `length` elements from another. If it is none of them, Rust panics.
    pub(super) fn element_number(&mut self, index: &Value, length: usize) -> Result<Expr> {
        let number = self.module.trimmed(&index.distance());
        ensure!(
            number.amount().unwrap_or(0) < length,
            "the array has {length} elements, and so no number {}",
            index.known().unwrap_or_default()
        );
        self.watch_element(&number, length);
        Ok(self.shared("index", number.resize(number.width.min(clog2(length)))))
    }

    /// The one of `choices` whose number is `index`.
    pub(super) fn picked(&mut self, index: &Expr, choices: &[Value]) -> Value {
        let leaves = choices[0].ty.leaves("element").into_iter().enumerate();
        let leaves = leaves.map(|(leaf, (name, _))| {
            let each = || choices.iter().map(|choice| &choice.leaves[leaf]);
            let width = each().map(|choice| choice.width).max().unwrap_or_default();
            let each = Vec::from_iter(each().map(|choice| choice.resize(width)));
            let steps = match each.iter().all(|choice| choice.value().is_some()) {
                true => table(index, &each),
                false => tree(index, &each),
            };
            match steps.expr() {
                Some(only) => only.clone(),
                None => self.module.define(&name, width, Role::Interim, steps),
            }
        });
        Value {
            leaves: leaves.collect(),
            ty: choices[0].ty.clone(),
        }
    }

    /// Runs `inside` for each number that `index` can be, where it is that number.
    pub(super) fn for_each_number(
        &mut self,
        index: &Expr,
        length: usize,
        inside: &mut dyn FnMut(&mut Self, usize) -> Result<Value>,
    ) -> Result<Value> {
        if let Some(known) = index.amount() {
            return inside(self, known);
        }
        let mut results = Vec::new();
        for number in 0..reach(index, length) {
            let is_meant = index.binary(Operator::Equal, &Expr::constant(number, index.width));
            let meant = &mut |this: &mut Self| {
                results.push(inside(this, number)?);
                Ok(Value::unit())
            };
            self.either(&is_meant, meant, &mut |_| Ok(Value::unit()))?;
        }
        Ok(self.picked(index, &results))
    }

    pub(super) fn assign(
        &mut self,
        name: &Name,
        path: &'a [Segment],
        value: &'a Node,
    ) -> Result<Value> {
        let (value, keys) = (self.value(value)?, self.keys(path)?);
        let Variable::Mutable(ty, wires) = self.variable(name)? else {
            unreachable!("Rust assigns only to what is `mut`");
        };
        let value = self.for_any_of(&keys, value);
        self.store(&ty, &wires, &keys, &value)
    }

    /// `value`, ready to go to each of the places that `keys` may lead to.
    pub(super) fn for_any_of(&mut self, keys: &[Key], value: Value) -> Value {
        match keys
            .iter()
            .any(|key| matches!(key, Key::Index(it) if it.known().is_none()))
        {
            true => self.named("stored", Role::Interim, value),
            false => value,
        }
    }

    /// Assigns to what `keys` lead to, in a value of the type `ty` on `wires`.
    pub(super) fn store(
        &mut self,
        ty: &Type,
        wires: &[WireId],
        keys: &[Key],
        value: &Value,
    ) -> Result<Value> {
        let store_in = |this: &mut Self, field: &str| {
            let (ty, leaves) = ty
                .field(field)
                .with_context(|| format!("{ty} has no field `{field}` in the circuit"))?;
            this.store(&ty, &wires[leaves], &keys[1..], value)
        };
        match (keys.first(), ty) {
            (Some(Key::Field(name)), _) => return store_in(self, name),
            (Some(Key::Index(index)), Type::Array(_, length)) => {
                let index = self.element_number(index, *length)?;
                return self.for_each_number(&index, *length, &mut |this, number| {
                    store_in(this, &number.to_string())
                });
            }
            (Some(Key::Index(start) | Key::Slice(start, _)), _) => {
                let start = self.position(start, ty, value.ty.width())?;
                self.write_bits(wires[0], &start, &value.bits())?;
            }
            (None, _) => {
                for (&wire, leaf) in wires.iter().zip(&value.leaves) {
                    self.write(wire, leaf.resize(self.module[wire].width))?;
                }
            }
        }
        Ok(Value::unit())
    }

    fn write_bits(&mut self, wire: WireId, start: &Expr, bits: &Expr) -> Result<()> {
        match (start.amount(), self.bit_wires.get(&wire).cloned()) {
            (Some(start), Some(bit_wires)) => {
                let bits = self.shared("whole", bits.clone());
                (0..bits.width)
                    .try_for_each(|bit| self.write(bit_wires[start + bit], bits.slice(bit, 1)))
            }
            (known, _) => {
                if known.is_some() && !self.assignments.is_assigned(wire) {
                    self.piecemeal.insert(wire);
                }
                let old = self.wire_so_far(wire);
                self.write(wire, old.with_bits(start, bits))
            }
        }
    }

    fn write(&mut self, wire: WireId, bits: Expr) -> Result<()> {
        let source = self.frame.call.clone().or(self.frame.source.clone());
        if self.assignments.was_read_back(wire) {
            self.frame.source = source;
            bail!(
                "`{}` is a part's input, and is read back between two assignments, where Rust sees only the last: \
                 work the value out in a `let` and assign it once, or call the part's method once and keep its answer",
                self.module[wire].name
            );
        }
        self.module[wire].source = source;
        self.module[wire].is_from_a_method = self.frame.call.is_some();
        match self.bit_wires.contains_key(&wire) {
            true => self.write_bits(wire, &Expr::bit(false), &bits)?,
            false => self.assignments.write(wire, bits),
        }
        Ok(())
    }

    /// Gives each bit of `wire` a wire of its own, so that each is checked for a latch by itself.
    pub(super) fn split(&mut self, wire: WireId) {
        let (name, width) = (
            self.module[wire].name.replace('.', "_"),
            self.module[wire].width,
        );
        let add = |bit| self.module.add(&format!("{name}_{bit}"), 1, Role::Interim);
        let bit_wires = Vec::from_iter((0..width).map(add));
        let bits = bit_wires.iter().rev().map(|&bit| self.module.read(bit));
        self.assignments.write(wire, Expr::concat(bits));
        self.bit_wires.insert(wire, bit_wires);
    }

    fn wire_so_far(&mut self, wire: WireId) -> Expr {
        match self.bit_wires.get(&wire).cloned() {
            Some(bits) => Expr::concat(bits.iter().rev().map(|&bit| self.wire_so_far(bit))),
            None if self.is_aside => self.assignments.peek(wire, self.module),
            None => self.assignments.read(wire, self.module),
        }
    }

    /// What has been assigned to `wires`.
    pub(super) fn so_far(&mut self, ty: Type, wires: &[WireId]) -> Value {
        let leaves = wires.iter().map(|&wire| self.wire_so_far(wire)).collect();
        Value { ty, leaves }
    }
}

/// How many of `length` elements `index` can pick.
fn reach(index: &Expr, length: usize) -> usize {
    length.min(1 << index.width)
}

/// Constants read best as a `case`.
fn table(index: &Expr, choices: &[Expr]) -> Steps {
    let arms = choices.iter().enumerate().map(|(number, choice)| Arm {
        labels: vec![Expr::constant(number, index.width)],
        steps: Steps::set(choice.clone()),
    });
    Steps::case(index, arms.collect())
}

/// Anything else is smaller if each bit of the index halves the choices, since then nothing decodes it.
fn tree(index: &Expr, choices: &[Expr]) -> Steps {
    let Some(bit) = clog2(choices.len()).checked_sub(1) else {
        return Steps::set(choices[0].clone());
    };
    let (low, high) = choices.split_at(1 << bit);
    Steps::when(&index.slice(bit, 1), tree(index, high), tree(index, low))
}
