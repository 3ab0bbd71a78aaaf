//! Translates the tree of a sound widget into a kernel like those of `#[kernel]`.
//!
//! The tree has no trace of `.into()` or `.index()`. So a literal takes the type of what it meets, and a
//! loop's counter is a whole number. That is right for the widgets of the catalog, and need not be for others.

use anyhow::{Context, Result, bail};
use rust_hdl_core::prelude::ast::{VerilogExpression as Tree, *};

use crate::describe::{Hole, Method};
use crate::expr::{Operator, Spelling};
use crate::interpret::Signals;
use crate::literal::number_in;
use crate::tree::{Conversion, Function, HoleId, Node, Path, Pattern, Segment, Test, Unary};
use crate::types::{Type, plain_name};
use crate::value::Value;

/// Only a block that copies a widget's logic, and has other fields, can get this far and fail.
const NO_WIDGET: &str =
    "this is none of rust-hdl's widgets: write `#[kernel]` in place of `#[hdl_gen]`";

pub(crate) fn translate(tree: &[VerilogStatement], signals: &Signals) -> Result<Method> {
    let mut translator = Translator {
        signals,
        holes: Vec::new(),
        pass: None,
    };
    let function = Function::of(translator.block(tree)?);
    Ok(Method {
        source: None,
        function,
        holes: translator.holes,
    })
}

struct Translator<'a> {
    signals: &'a Signals,
    holes: Vec<Hole>,
    /// The value of `i`, which is every widget's counter. Loops are unrolled here, since an index is only text.
    pass: Option<usize>,
}

impl Translator<'_> {
    fn block(&mut self, statements: &[VerilogStatement]) -> Result<Node> {
        let nodes = statements.iter().map(|statement| self.statement(statement));
        Ok(Node::Block(nodes.collect::<Result<_>>()?, None))
    }

    fn statement(&mut self, statement: &VerilogStatement) -> Result<Node> {
        match statement {
            VerilogStatement::Assignment(Tree::Signal(target), value) => {
                let target = self.name(target);
                let signal = self.signals.get(target.trim_end_matches(".next"));
                let value = self.typed(value, signal.context(NO_WIDGET)?.ty())?;
                Ok(Node::Drive(path(&target), value))
            }
            VerilogStatement::If(choice) => self.conditional(choice),
            VerilogStatement::Match(choice) => self.match_arms(choice),
            VerilogStatement::Loop(each) => {
                let mut passes = Vec::new();
                for number in each.from.as_usize()..each.to.as_usize() {
                    self.pass = Some(number);
                    passes.push(self.block(&each.block)?);
                }
                self.pass = None;
                Ok(Node::Block(passes, None))
            }
            VerilogStatement::Macro(statements) => self.block(statements),
            _ => bail!(NO_WIDGET),
        }
    }

    fn conditional(&mut self, choice: &VerilogConditional) -> Result<Node> {
        let otherwise = match &choice.otherwise {
            VerilogBlockOrConditional::Block(block) => self.block(block)?,
            VerilogBlockOrConditional::Conditional(next) => self.statement(next)?,
            VerilogBlockOrConditional::None => self.block(&[])?,
        };
        Ok(Node::If(
            self.typed(&choice.test, &Type::BIT)?,
            Box::new(self.block(&choice.then)?),
            Box::new(otherwise),
        ))
    }

    fn match_arms(&mut self, VerilogMatch { test, cases }: &VerilogMatch) -> Result<Node> {
        let ty = self.type_of(test).context(NO_WIDGET)?;
        let mut arms = Vec::new();
        for VerilogCase { condition, block } in cases {
            let pattern = match condition.as_str() {
                "default" => Pattern::Any,
                name => Pattern::Equal(self.constant(variant(name, &ty)?)),
            };
            arms.push((Test(pattern, None), self.block(block)?));
        }
        Ok(Node::Match(self.alone(test)?, arms, false))
    }

    /// `None` for a literal or a variant, which takes the type of what it meets.
    fn type_of(&self, tree: &Tree) -> Option<Type> {
        match tree {
            Tree::Signal(text) if self.counter(text).is_some() => Some(Type::NUMBER),
            Tree::Signal(text) => Some(self.signals.get(&self.name(text))?.ty().clone()),
            Tree::Cast(_, width) | Tree::Slice(_, width, _) => Some(Type::Bits(*width)),
            Tree::Paren(inner)
            | Tree::IndexReplace(inner, ..)
            | Tree::Unary(VerilogOpUnary::Not, inner) => self.type_of(inner),
            Tree::Unary(..) | Tree::Index(..) => Some(Type::BIT),
            Tree::Binary(left, op, right) => match operator(op) {
                operator if operator.compares() => Some(Type::BIT),
                operator if operator.shifts() => self.type_of(left),
                _ => self.shared_type(left, right),
            },
            Tree::Literal(_) | Tree::Signed(_) | Tree::Unsigned(_) => None,
        }
    }

    /// Two types differ only where one side has been through `.index()`.
    fn shared_type(&self, left: &Tree, right: &Tree) -> Option<Type> {
        match (self.type_of(left), self.type_of(right)) {
            (Some(left), Some(right)) if left != right => Some(Type::NUMBER),
            (left, right) => left.or(right),
        }
    }

    fn alone(&mut self, tree: &Tree) -> Result<Box<Node>> {
        self.typed(tree, &self.type_of(tree).unwrap_or(Type::NUMBER))
    }

    fn typed(&mut self, tree: &Tree, wanted: &Type) -> Result<Box<Node>> {
        let node = self.node(tree, &self.type_of(tree).unwrap_or(wanted.clone()))?;
        Ok(Box::new(self.converted(Box::new(node), wanted)))
    }

    fn converted(&mut self, node: Box<Node>, ty: &Type) -> Node {
        Node::Convert(Conversion::Pad, node, self.hole(Hole::Type(ty.clone())))
    }

    /// `ty` is its own type, or the one that it is to take.
    fn node(&mut self, tree: &Tree, ty: &Type) -> Result<Node> {
        Ok(match tree {
            Tree::Signal(text) => match (self.counter(text), self.name(text)) {
                (Some(number), _) => self.constant(Value::number(ty, &number.into())),
                (None, name) if self.signals.contains_key(&name) => Node::Read(path(&name)),
                (None, name) => self.constant(variant(&name, ty)?),
            },
            Tree::Literal(literal) => self.constant(Value::number(ty, &number_in(literal))),
            Tree::Paren(inner) => self.node(inner, ty)?,
            Tree::Cast(inner, _) => *self.typed(inner, ty)?,
            Tree::Unary(VerilogOpUnary::Not, inner) => Node::Unary(Unary::Not, self.alone(inner)?),
            Tree::Unary(VerilogOpUnary::All, inner) => Node::Unary(Unary::All, self.alone(inner)?),
            Tree::Unary(VerilogOpUnary::Any, inner) => Node::Unary(Unary::Any, self.alone(inner)?),
            Tree::Index(whole, index) => Node::GetBit(self.alone(whole)?, self.position(index)?),
            Tree::IndexReplace(whole, index, level) => Node::ReplaceBit(
                self.alone(whole)?,
                self.position(index)?,
                self.alone(level)?,
            ),
            Tree::Slice(whole, _, offset) => Node::GetBits(
                self.alone(whole)?,
                self.position(offset)?,
                self.hole(Hole::Type(ty.clone())),
            ),
            Tree::Binary(left, op, right) => self.binary(left, operator(op), right, ty)?,
            Tree::Unary(..) | Tree::Signed(_) | Tree::Unsigned(_) => bail!(NO_WIDGET),
        })
    }

    fn binary(&mut self, left: &Tree, operator: Operator, right: &Tree, ty: &Type) -> Result<Node> {
        let operands = match operator.compares() {
            true => self.shared_type(left, right).context(NO_WIDGET)?,
            false => ty.clone(),
        };
        let right = match operator.shifts() {
            true => self.alone(right)?,
            false => self.typed(right, &operands)?,
        };
        Ok(Node::Binary(self.typed(left, &operands)?, operator, right))
    }

    fn position(&mut self, tree: &Tree) -> Result<Box<Node>> {
        self.typed(tree, &Type::NUMBER)
    }

    fn counter(&self, name: &str) -> Option<usize> {
        self.pass.filter(|_| name == "i")
    }

    /// From `line[i - 1]$q` to `line.3.q`.
    fn name(&self, text: &str) -> String {
        let name = plain_name(&text.split_whitespace().collect::<String>());
        match self.pass {
            Some(pass) => name
                .replace("[i]", &format!(".{pass}"))
                .replace("[i-1]", &format!(".{}", pass.saturating_sub(1))),
            None => name.replace("[0]", ".0"),
        }
    }

    fn hole(&mut self, hole: Hole) -> HoleId {
        self.holes.push(hole);
        self.holes.len() - 1
    }

    fn constant(&mut self, value: Value) -> Node {
        Node::Constant(self.hole(Hole::Value(value)), Spelling::Decimal)
    }
}

/// The value of `State$Idle`.
fn variant(name: &str, ty: &Type) -> Result<Value> {
    let Type::Enum { variants, .. } = ty else {
        bail!(NO_WIDGET);
    };
    let last = name.rsplit(['$', '.']).next();
    let variant = variants.iter().find(|(_, known)| Some(&**known) == last);
    Ok(Value::number(ty, &variant.context(NO_WIDGET)?.0.into()))
}

fn path(name: &str) -> Path {
    name.split('.')
        .map(|field| Segment::Field(field.into()))
        .collect()
}

fn operator(op: &VerilogOp) -> Operator {
    match op {
        VerilogOp::Add => Operator::Add,
        VerilogOp::Sub => Operator::Subtract,
        VerilogOp::Mul => Operator::Multiply,
        VerilogOp::LogicalAnd | VerilogOp::BitAnd => Operator::And,
        VerilogOp::LogicalOr | VerilogOp::BitOr => Operator::Or,
        VerilogOp::BitXor => Operator::Xor,
        VerilogOp::Shl => Operator::ShiftLeft,
        VerilogOp::Shr => Operator::ShiftRight,
        VerilogOp::Eq => Operator::Equal,
        VerilogOp::Ne => Operator::Unequal,
        VerilogOp::Lt => Operator::Less,
        VerilogOp::Le => Operator::AtMost,
        VerilogOp::Gt => Operator::Greater,
        VerilogOp::Ge => Operator::AtLeast,
    }
}
