//! Conversions: those that are implied, and `into` and `from`, which on an enum or a struct may be the user's own code.

use anyhow::{Result, ensure};

use super::Interpreter;
use crate::describe::{Hole, Trials};
use crate::module::Role;
use crate::steps::{Arm, Steps};
use crate::support::number_methods::narrower;
use crate::tree::{Conversion, HoleId, Node, Unary};
use crate::types::Type;
use crate::value::Value;

impl<'a> Interpreter<'a> {
    pub(super) fn converted(&mut self, how: Conversion, value: &Value, ty: &Type) -> Result<Value> {
        match how {
            _ if value.ty == *ty => {}
            Conversion::Fit => self.watch_fit(value, ty),
            Conversion::Implied => self.check_implied(value, ty)?,
            Conversion::ZeroExtend | Conversion::SignExtend => ensure!(
                value.ty.width() <= ty.width(),
                narrower(value.ty.width(), ty.width())
            ),
            Conversion::Pad | Conversion::Extend => {}
        }
        value.convert(how, ty)
    }

    /// `number` is on its way to `ty`, which is of another kind.
    pub(super) fn check_overflow(&self, number: &Value, ty: &Type) -> Result<()> {
        let is_bare = number.ty.width() == Type::LITERAL.width() && number.known().is_some();
        ensure!(
            !(self.has_wrapped && is_bare && is_wider_than_a_number(ty)),
            "this number has overflowed its 64 bits, and {ty} has more: give it a type, as in `1_u128`"
        );
        ensure!(
            !(self.has_overflowed && number.ty == Type::FALLBACK),
            "this number is an `i32`, and one of those has overflowed on the way here: give it a type, as in `1_u64`"
        );
        Ok(())
    }

    /// Where nothing is written, no bit may be lost.
    fn check_implied(&self, number: &Value, ty: &Type) -> Result<()> {
        self.check_overflow(number, ty)?;
        let room = ty.width() - usize::from(ty.is_signed());
        let own_room = number.ty.width() - usize::from(number.ty.is_signed());
        let always_fits = self.module.most(&number.bits()).bits() <= room.min(own_room) as u64
            || ty.is_signed() && own_room <= room;
        ensure!(
            always_fits || number.known().is_some(),
            "this number may not fit in {ty}: write `as {}` to keep its low bits",
            ty.to_string().trim_matches('`')
        );
        Ok(())
    }

    pub(super) fn tried(&mut self, operand: &'a Node, trials: HoleId) -> Result<Value> {
        let value = self.value(operand)?;
        let Hole::Trials(trials) = self.hole(trials)? else {
            unreachable!("the tree asks for trials where its maker put them");
        };
        let Trials { ty, results, .. } = trials;
        check_complement(operand, &value, ty)?;
        self.watch_fit(&value, ty);
        let keeps_the_number = results.iter().all(|(from, to)| from.known() == to.known());
        match value.ty {
            Type::Enum { .. } if !results.is_empty() && keeps_the_number => {
                value.convert(Conversion::Pad, ty)
            }
            Type::Enum { .. } if !results.is_empty() => Ok(self.looked_up(&value, trials)),
            Type::Enum { .. } | Type::Struct { .. } => {
                // Rust allows no second conversion to the `Bits` that the derive converts to.
                ensure!(
                    keeps_the_number && !trials.is_bool,
                    "the printer cannot see into this conversion of {}: write it as a `#[kernel]` function",
                    value.ty
                );
                value.convert(Conversion::Fit, ty)
            }
            _ => value.convert(Conversion::Fit, ty),
        }
    }

    /// The result for `variant`, from those of all the variants.
    fn looked_up(&mut self, variant: &Value, Trials { ty, results, .. }: &Trials) -> Value {
        let leaves = ty.leaves("converted").into_iter().enumerate();
        let leaves = leaves.map(|(leaf, (name, ty))| {
            let arms = results.iter().map(|(from, to)| Arm {
                labels: vec![from.bits()],
                steps: Steps::set(to.leaves[leaf].resize(ty.width())),
            });
            let steps = Steps::case(&variant.bits(), arms.collect());
            match steps.expr() {
                Some(only) => only.clone(),
                None => self.module.define(&name, ty.width(), Role::Interim, steps),
            }
        });
        Value {
            leaves: leaves.collect(),
            ty: ty.clone(),
        }
    }
}

/// In plain Rust `!1` is a `u64`, so beside more bits than that it would clear the rest.
pub(super) fn check_complement(node: &Node, value: &Value, beside: &Type) -> Result<()> {
    let is_complement = matches!(node, Node::Unary(Unary::Not, _)) && value.ty == Type::LITERAL;
    ensure!(
        !(is_complement || is_a_complemented_mask(node)) || !is_wider_than_a_number(beside),
        "the `!` of a number has 64 bits, and {beside} has more: write `!bits::<{}>(..)`",
        beside.width()
    );
    Ok(())
}

fn is_wider_than_a_number(ty: &Type) -> bool {
    !ty.is_integer() && ty.width() > Type::LITERAL.width()
}

/// Whether it is made of numbers that have taken the type of their place.
pub(super) fn is_a_mask(node: &Node) -> bool {
    match node {
        Node::Convert(Conversion::Implied, ..) => true,
        Node::Unary(Unary::Not, inner) => is_a_mask(inner),
        Node::Binary(a, operator, b) => is_a_mask(a) && (operator.shifts() || is_a_mask(b)),
        _ => false,
    }
}

fn is_a_complemented_mask(node: &Node) -> bool {
    match node {
        Node::Unary(Unary::Not, inner) => is_a_mask(inner),
        Node::Binary(a, _, b) => {
            is_a_mask(node) && [a, b].iter().any(|it| is_a_complemented_mask(it))
        }
        _ => false,
    }
}
