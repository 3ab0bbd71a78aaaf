//! Runs a kernel's tree once, with wires in place of values. What is left is its circuit.
//!
//! Loops are unrolled, methods are inlined, and what is constant is worked out on the way.

mod assignments;
mod branches;
mod conversions;
mod signals;
mod watches;

use anyhow::{Context, Result, bail, ensure};
use num_bigint::BigInt;
use rust_hdl_core::prelude::clog2;

use super::describe::{Hole, Method, Source};
use super::expr::{Expr, Operator, WireId};
use super::fault::Fault;
use super::module::{Module, Role};
use super::steps::Steps;
use super::tree::{Conversion, Count, HoleId, Name, Node};
use super::types::Type;
use super::value::Value;
use assignments::Assignments;
use conversions::check_complement;
pub(super) use signals::{Access, Signals, Target};
use watches::Turn;

/// More passes than this would be a slip, and would take the printer hours.
const MAX_LOOP_PASSES: u32 = 65_536;

/// Gives the wires of `module` their steps.
pub(super) fn run(update: &Method, signals: &Signals, module: &mut Module) -> Result<(), Fault> {
    let mut interpreter = Interpreter {
        module,
        signals,
        assignments: Assignments::new(),
        variables: Vec::new(),
        method: update,
        source: update.source.clone(),
        in_assignment: false,
        turns: Vec::new(),
        is_aside: false,
    };
    if let Err(error) = interpreter.value(&update.function.1) {
        return Err(Fault(error, interpreter.source));
    }
    interpreter.assignments.finish(interpreter.module);
    Ok(())
}

struct Interpreter<'a> {
    module: &'a mut Module,
    signals: &'a Signals,
    assignments: Assignments,
    variables: Vec<(&'a str, Variable)>,
    method: &'a Method,
    source: Option<Source>,
    in_assignment: bool,
    turns: Vec<Turn>,
    /// The value in hand is for a watch alone.
    is_aside: bool,
}

#[derive(Clone)]
enum Variable {
    Fixed(Value),
    Mutable(Type, Vec<WireId>),
}

impl<'a> Interpreter<'a> {
    fn value(&mut self, node: &'a Node) -> Result<Value> {
        Ok(match node {
            Node::At(line, inner) => {
                let outer = self.source.clone();
                self.source = outer.clone().map(|source| Source {
                    line: *line,
                    ..source
                });
                let value = self.value(inner)?;
                self.source = outer;
                value
            }
            Node::Block(statements, last) => self.scoped(|this| {
                for statement in statements {
                    this.value(statement)?;
                }
                last.as_ref()
                    .map_or(Ok(Value::unit()), |last| this.value(last))
            })?,
            Node::Let(name, is_mutable, value) => {
                let value = self.value(value)?;
                self.declare(name, *is_mutable, value);
                Value::unit()
            }
            Node::Assign(name, fields, value) => {
                let value = self.value(value)?;
                let Variable::Mutable(ty, wires) = self.variable(name)? else {
                    unreachable!("Rust assigns only to what is `mut`");
                };
                let fields = self.names(fields)?;
                self.store(&ty, &wires, &fields, &value)?
            }
            Node::Drive(path, value) => self.drive(path, value)?,
            Node::Link(outer, inner, links) => self.link(outer, inner, *links)?,
            Node::If(condition, then, otherwise) => {
                let condition = self.value(condition)?.bits();
                self.either(&condition, &mut |this| this.value(then), &mut |this| {
                    this.value(otherwise)
                })?
            }
            Node::And(left, right) => {
                let left = self.value(left)?;
                self.either(&left.bits(), &mut |this| this.value(right), &mut |_| {
                    Ok(Value::bit(Expr::bit(false)))
                })?
            }
            Node::Or(left, right) => {
                let left = self.value(left)?;
                self.either(
                    &left.bits(),
                    &mut |_| Ok(Value::bit(Expr::bit(true))),
                    &mut |this| this.value(right),
                )?
            }
            Node::Match(subject, arms) => {
                let subject = self.value(subject)?;
                self.match_arms(&subject, arms)?
            }
            Node::Matches(subject, test) => {
                let subject = self.value(subject)?;
                Value::bit(self.passes(&subject, test)?)
            }
            Node::For(counter, count, body) => self.for_loop(counter, count, body)?,
            Node::Call(method, arguments) => self.call(*method, arguments)?,
            Node::Watch(say, is_print, holds, values) => {
                self.watch(*say, *is_print, holds.as_deref(), values);
                Value::unit()
            }
            Node::Unrecorded => {
                self.needs_rust("uses more of `self` than its signals' `.val()`");
                Value::unit()
            }
            Node::Variable(name) => match self.variable(name)? {
                Variable::Fixed(value) => value,
                Variable::Mutable(ty, wires) => self.so_far(ty, &wires),
            },
            Node::Read(path) => {
                let name = self.names(path)?.join(".");
                self.read(&name)?
            }
            Node::Vouched(hole, inner) => {
                self.hole(*hole)?;
                self.value(inner)?
            }
            _ => self.operation(node)?,
        })
    }

    /// The nodes that only compute.
    fn operation(&mut self, node: &'a Node) -> Result<Value> {
        Ok(match node {
            Node::Bool(level) => Value::bit(Expr::bit(*level)),
            Node::Constant(hole, spelling) => self.hole(*hole)?.constant()?.spelled(spelling),
            Node::Element(hole, index) => {
                let Hole::Array(elements) = &self.method.holes[*hole] else {
                    bail!("a kernel indexes only a `const` array");
                };
                let index = self.index(index)?;
                let element = elements.get(index).with_context(|| {
                    format!(
                        "the array has {} elements, and so no number {index}",
                        elements.len()
                    )
                })?;
                element.constant()?
            }
            Node::Field(value, name) => self.value(value)?.field(name)?,
            Node::Struct(ty, fields, rest) => {
                self.struct_literal(self.type_in(*ty)?, fields, rest.as_deref())?
            }
            Node::Unary(operator, value) => self.value(value)?.unary(*operator)?,
            Node::Binary(left, operator, right) => {
                let (a, b) = (self.value(left)?, self.value(right)?);
                if !operator.shifts() {
                    check_complement(left, &a, &b.ty)?;
                    check_complement(right, &b, &a.ty)?;
                }
                let result = a.binary(*operator, &b)?;
                // The bits of a mask that are past the top have nothing to keep.
                if !operator.shifts() && *operator != Operator::And {
                    self.watch_fit(&a, &b.ty);
                    self.watch_fit(&b, &a.ty);
                }
                result
            }
            Node::Convert(how, value, ty) => {
                let (value, ty) = (self.value(value)?, self.type_in(*ty)?);
                if *how == Conversion::Fit {
                    self.watch_fit(&value, ty);
                }
                value.convert(*how, ty)?
            }
            Node::Tried(value, trials) => self.tried(value, *trials)?,
            Node::GetBit(value, index) => {
                let value = self.value(value)?;
                Value::bit(value.bits().pick(&self.position(index, &value, 0)?))
            }
            Node::GetBits(value, offset, ty) => {
                let (value, ty) = (self.value(value)?, self.type_in(*ty)?);
                let shifted = value
                    .bits()
                    .binary(Operator::ShiftRight, &self.position(offset, &value, 1)?);
                Value::scalar(ty.clone(), shifted.resize(ty.width()))
            }
            Node::ReplaceBit(value, index, level) => {
                let value = self.value(value)?;
                let index = self.position(index, &value, 0)?;
                let replaced = value.bits().with_bit(&index, &self.value(level)?.bits());
                Value::scalar(value.ty, replaced)
            }
            _ => unreachable!("`value` takes the other nodes"),
        })
    }

    /// The number of a bit of `value`, or of one of the `beyond` after its top. Rust panics at any other.
    fn position(&mut self, node: &'a Node, value: &Value, beyond: usize) -> Result<Expr> {
        let (position, count) = (self.value(node)?.bits(), value.ty.width() + beyond);
        if let Some(bit) = position.amount() {
            ensure!(
                bit < count,
                "{} has no bit {bit}: its bits are counted from 0",
                value.ty
            );
        }
        self.watch_position(&position, value, beyond);
        Ok(position.resize(position.width.min(clog2(count))))
    }

    fn hole(&self, hole: HoleId) -> Result<&'a Hole> {
        self.method.holes[hole].unless_objection()
    }

    fn type_in(&self, hole: HoleId) -> Result<&'a Type> {
        match self.hole(hole)? {
            Hole::Type(ty) => Ok(ty),
            _ => unreachable!("the tree asks for a type where its maker put one"),
        }
    }

    fn known(&mut self, node: &'a Node) -> Result<(Type, BigInt)> {
        let value = self.value(node)?;
        let number = value.known().context(
            "a signal cannot index an array or bound a loop: choose with a `match`, or loop over all with an `if` inside",
        )?;
        Ok((value.ty, number))
    }

    fn index(&mut self, node: &'a Node) -> Result<usize> {
        let (ty, number) = self.known(node)?;
        ensure!(
            ty.is_integer(),
            "the printer cannot see into an `Index` for {ty}: index with a number"
        );
        Ok(number.try_into().unwrap_or(usize::MAX))
    }

    fn struct_literal(
        &mut self,
        ty: &Type,
        fields: &'a [(String, Node)],
        rest: Option<&'a Node>,
    ) -> Result<Value> {
        let named = fields.iter().map(|(_, node)| self.value(node));
        let named = named.collect::<Result<Vec<Value>>>()?;
        let mut whole = match rest {
            Some(rest) => self.value(rest)?,
            None => Value::number(ty, &BigInt::ZERO),
        };
        for ((name, _), value) in fields.iter().zip(named) {
            let (_, leaves) = ty
                .field(name)
                .with_context(|| format!("{ty} has no field `{name}` in the circuit"))?;
            whole.leaves.splice(leaves, value.leaves);
        }
        Ok(whole)
    }

    fn for_loop(&mut self, counter: &'a str, count: &'a Count, body: &'a Node) -> Result<Value> {
        let Count(start, end, is_inclusive, is_reversed) = count;
        let ((ty, start), (_, end)) = (self.known(start)?, self.known(end)?);
        let end = end + u8::from(*is_inclusive);
        let passes = u32::try_from((&end - &start).max(BigInt::ZERO)).unwrap_or(u32::MAX);
        ensure!(
            passes <= MAX_LOOP_PASSES,
            "each pass of a loop becomes logic of its own, and this one has over {MAX_LOOP_PASSES}: count in a register"
        );
        for pass in 0..passes {
            let number = if *is_reversed {
                &end - 1 - pass
            } else {
                &start + pass
            };
            self.scoped(|this| {
                this.declare(counter, false, Value::number(&ty, &number));
                this.value(body)
            })?;
        }
        Ok(Value::unit())
    }

    fn call(&mut self, hole: HoleId, arguments: &'a [Node]) -> Result<Value> {
        let Hole::Method(Some(callee)) = &self.method.holes[hole] else {
            bail!("this call leads back to a method that is still running: write a `for` loop");
        };
        let arguments = arguments.iter().map(|argument| self.value(argument));
        let arguments = arguments.collect::<Result<Vec<Value>>>()?;
        let caller = (self.method, self.source.clone());
        (self.method, self.source) = (callee, callee.source.clone());
        let result = self.scoped(|this| {
            for ((name, is_mutable), value) in callee.function.0.iter().zip(arguments) {
                this.declare(name, *is_mutable, value);
            }
            this.value(&callee.function.1)
        })?;
        (self.method, self.source) = caller;
        Ok(result)
    }

    /// Forgets the variables that `inside` declares.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        let result = inside(self);
        self.variables.truncate(outer);
        result
    }

    fn declare(&mut self, name: &'a str, is_mutable: bool, value: Value) {
        let leaves = value.ty.leaves(name).into_iter().zip(value.leaves);
        let variable = if is_mutable {
            let wires = leaves.map(|((name, ty), initial)| {
                let wire = self.module.add_leaf(&name, &ty, Role::Named);
                self.assignments.write(wire, initial.resize(ty.width()));
                wire
            });
            Variable::Mutable(value.ty, wires.collect())
        } else {
            let leaves = leaves.map(|((name, _), leaf)| match leaf.is_plain() {
                true => leaf,
                false => self
                    .module
                    .define(&name, leaf.width, Role::Named, Steps::set(leaf)),
            });
            Variable::Fixed(Value {
                leaves: leaves.collect(),
                ty: value.ty,
            })
        };
        self.variables.push((name, variable));
    }

    fn variable(&self, Name(name, hidden_by): &Name) -> Result<Variable> {
        let hidden_by = match hidden_by {
            Some(hole) => self.hole(*hole)?.constant()?.bits().amount(),
            None => None,
        };
        let mut namesakes = self.variables.iter().filter(|(known, _)| known == name);
        let found = namesakes.nth_back(hidden_by.unwrap_or(0));
        Ok(found.expect("the attribute has seen it declared").1.clone())
    }

    fn so_far(&mut self, ty: Type, wires: &[WireId]) -> Value {
        let leaves = wires.iter().map(|&wire| match self.is_aside {
            true => self.assignments.peek(wire, self.module),
            false => self.assignments.read(wire, self.module),
        });
        Value {
            leaves: leaves.collect(),
            ty,
        }
    }
}
