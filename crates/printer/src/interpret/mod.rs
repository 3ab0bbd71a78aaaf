//! Runs a kernel's tree once, with wires in place of values. What is left is its circuit.
//!
//! Loops are unrolled, methods are inlined, and what is constant is worked out on the way.

mod assignments;
mod branches;
mod builtins;
mod conversions;
mod division;
mod jumps;
mod loops;
mod merging;
mod operations;
mod patterns;
mod places;
mod signals;
mod watches;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::describe::{Hole, Method, Source};
use super::expr::{Expr, WireId};
use super::fault::Fault;
use super::module::{Module, Role};
use super::steps::Steps;
use super::tree::{HoleId, Name, Node, Segment};
use super::types::Type;
use super::value::Value;
use assignments::Assignments;
use jumps::Scope;
pub(super) use signals::{Access, Signals, Target};
use watches::Turn;

/// What a wire has unless the kernel assigns it.
pub(super) type Defaults = BTreeMap<WireId, Expr>;

/// Gives the wires of `module` their steps. `arguments` are for a function, whose value it returns.
pub(super) fn run(
    kernel: &Method,
    arguments: &[Value],
    signals: &Signals,
    defaults: &Defaults,
    module: &mut Module,
) -> Result<Value, Fault> {
    let (before, mut piecemeal) = (module.clone(), BTreeSet::new());
    loop {
        let mut interpreter = Interpreter {
            module,
            signals,
            assignments: Assignments::new(defaults.clone()),
            variables: Vec::new(),
            frame: Frame {
                method: kernel,
                source: kernel.source.clone(),
                part: String::new(),
                call: None,
                in_assignment: false,
            },
            turns: Vec::new(),
            scopes: Vec::new(),
            is_aside: false,
            has_overflowed: false,
            has_wrapped: false,
            bit_wires: BTreeMap::new(),
            piecemeal: BTreeSet::new(),
        };
        piecemeal.iter().for_each(|&wire| interpreter.split(wire));
        let result = interpreter.body(arguments.to_vec());
        if !interpreter.piecemeal.is_empty() {
            piecemeal.extend(interpreter.piecemeal);
            *module = before.clone();
            continue;
        }
        let value = result.map_err(|error| Fault(error, interpreter.frame.source))?;
        interpreter.assignments.finish(interpreter.module);
        return Ok(value);
    }
}

struct Interpreter<'a> {
    module: &'a mut Module,
    signals: &'a Signals,
    assignments: Assignments,
    variables: Vec<(&'a str, Variable)>,
    frame: Frame<'a>,
    turns: Vec<Turn>,
    scopes: Vec<Scope>,
    /// The value in hand is for a watch alone.
    is_aside: bool,
    /// An `i32` has lost bits. It may have that type only because nothing gave it another.
    has_overflowed: bool,
    /// A constant integer of 64 bits has lost bits in the statement in hand.
    has_wrapped: bool,
    /// The wires that are assigned a bit or a slice at a time, each with a wire for every bit.
    bit_wires: BTreeMap<WireId, Vec<WireId>>,
    /// Those that turn out to need that, so that the kernel must be run again.
    piecemeal: BTreeSet<WireId>,
}

/// Where the node in hand is.
#[derive(Clone)]
struct Frame<'a> {
    method: &'a Method,
    source: Option<Source>,
    /// The path of the part whose method it is, or nothing for the block's own.
    part: String,
    /// Where the block has called that part.
    call: Option<Source>,
    in_assignment: bool,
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
                let outer = self.frame.source.clone();
                self.has_wrapped = false;
                self.frame.source = outer.clone().map(|source| Source {
                    line: *line,
                    ..source
                });
                let older_wires = self.module.wires.len();
                let value = self.value(inner)?;
                let source = std::mem::replace(&mut self.frame.source, outer);
                for wire in
                    (self.module.wires[older_wires..].iter_mut()).filter(|it| it.source.is_none())
                {
                    wire.source.clone_from(&source);
                }
                value
            }
            Node::Block(statements, last) => self.scoped(|this| {
                for statement in statements {
                    this.value(statement)?;
                }
                last.as_ref()
                    .map_or(Ok(Value::unit()), |last| this.value(last))
            })?,
            Node::Let(pattern, value, otherwise) => {
                self.declaration(pattern, value, otherwise.as_deref())?
            }
            Node::Assign(name, path, value) => self.assign(name, path, value)?,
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
            Node::Match(subject, arms, is_unchecked) => {
                self.match_on(subject, arms, *is_unchecked)?
            }
            Node::Matches(subject, test) => {
                let subject = self.value(subject)?;
                Value::bit(self.passes(&subject, test)?)
            }
            Node::For(pattern, passes, body) => self.for_loop(pattern, passes, body)?,
            Node::Leavable(jump, inside) => self.leavable(*jump, inside)?,
            Node::Leave(jump, value) => self.leave(*jump, value)?,
            Node::Call(method, part, arguments) => {
                self.call(*method, part.as_deref().unwrap_or_default(), arguments)?
            }
            Node::Watch(say, purpose, holds, values) => {
                self.watch(*say, *purpose, holds.as_deref(), values);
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
                let keys = self.keys(path)?;
                self.across(&keys, &mut Self::read)?
            }
            Node::Next(path) => self.next_so_far(path)?,
            Node::Vouched(hole, inner) => {
                self.hole(*hole)?;
                self.value(inner)?
            }
            _ => self.operation(node)?,
        })
    }

    fn values(&mut self, nodes: &'a [Node]) -> Result<Vec<Value>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn hole(&self, hole: HoleId) -> Result<&'a Hole> {
        self.frame.method.holes[hole].unless_objection()
    }

    fn type_in(&self, hole: HoleId) -> Result<&'a Type> {
        self.frame.method.type_in(hole)
    }

    fn call(&mut self, hole: HoleId, part: &'a [Segment], arguments: &'a [Node]) -> Result<Value> {
        let (keys, arguments) = (self.keys(part)?, self.values(arguments)?);
        self.across(&keys, &mut |this, part| {
            let Hole::Method(Some(callee)) = this.hole(hole)? else {
                bail!("this call leads back to a kernel that is still running: write a `for` loop");
            };
            let frame = Frame {
                method: callee,
                source: callee.source.clone().or(this.frame.source.clone()),
                part: part.into(),
                call: match this.frame.part == part {
                    true => this.frame.call.clone(),
                    false => this.frame.source.clone(),
                },
                ..this.frame
            };
            let caller = std::mem::replace(&mut this.frame, frame);
            let result = match caller.part == part {
                true => this.body(arguments.clone())?,
                false => this.question(arguments.clone())?,
            };
            this.frame = caller;
            Ok(result)
        })
    }

    /// Runs a part's method. An answer rests on the inputs that it has assigned, so those must then stay.
    fn question(&mut self, arguments: Vec<Value>) -> Result<Value> {
        self.assignments.enter();
        let answer = self.body(arguments)?;
        let mut branch = self.assignments.leave();
        if !answer.leaves.is_empty() {
            branch.read_all_back();
        }
        self.assignments.append(branch);
        Ok(answer)
    }

    /// Runs the method of the frame.
    fn body(&mut self, arguments: Vec<Value>) -> Result<Value> {
        let function = &self.frame.method.function;
        self.scoped(|this| {
            for ((pattern, _), value) in function.parameters.iter().zip(arguments) {
                this.bind(pattern, &value)?;
            }
            this.value(&function.body)
        })
    }

    /// Forgets the variables that `inside` declares.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        let result = inside(self);
        self.variables.truncate(outer);
        result
    }

    fn declare(&mut self, name: &'a str, is_mutable: bool, value: Value) {
        let variable = if is_mutable {
            let leaves = value.ty.leaves(name).into_iter().zip(value.leaves);
            let wires = leaves.map(|((name, ty), initial)| {
                let wire = self.module.add_leaf(&name, &ty, Role::Named);
                self.assignments.write(wire, initial.resize(ty.width()));
                wire
            });
            Variable::Mutable(value.ty, wires.collect())
        } else {
            Variable::Fixed(self.named(name, Role::Named, value))
        };
        self.variables.push((name, variable));
    }

    /// `value`, with a wire for each of its leaves that is not one already.
    fn named(&mut self, name: &str, role: Role, value: Value) -> Value {
        if let (Role::Named, [leaf]) = (role, &value.leaves[..])
            && let Some(wire) = leaf.wire().filter(|&it| {
                self.module[it].role == Role::Interim && self.module[it].name == branches::CHOICE
            })
        {
            (self.module[wire].name, self.module[wire].role) = (name.into(), role);
            self.module.give_type(wire, &value.ty);
        }
        if value.leaves.iter().all(Expr::is_plain) {
            return value;
        }
        let leaves = value.ty.leaves(name).into_iter().zip(value.leaves);
        let leaves = leaves.map(|((name, ty), leaf)| {
            if leaf.is_plain() {
                return leaf;
            }
            let defined = (self.module).define(&name, leaf.width, role, Steps::set(leaf));
            (defined.wire().into_iter()).for_each(|wire| self.module.give_type(wire, &ty));
            defined
        });
        Value {
            leaves: leaves.collect(),
            ty: value.ty,
        }
    }

    /// `bits`, ready to be used more than once.
    fn shared(&mut self, name: &str, bits: Expr) -> Expr {
        match bits.is_wiring() {
            true => bits,
            false => (self.module).define(name, bits.width, Role::Interim, Steps::set(bits)),
        }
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
}
