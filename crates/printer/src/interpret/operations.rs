//! The nodes that only compute.

use anyhow::{Context, Result, ensure};
use num_bigint::BigInt;

use super::Interpreter;
use super::conversions::{check_complement, is_a_mask};
use crate::expr::{Expr, Operator};
use crate::module::Role;
use crate::support::widths::other_width;
use crate::tree::{Conversion, Node};
use crate::types::Type;
use crate::value::Value;

impl<'a> Interpreter<'a> {
    pub(super) fn operation(&mut self, node: &'a Node) -> Result<Value> {
        Ok(match node {
            Node::Bool(level) => Value::bit(Expr::bit(*level)),
            Node::Constant(hole, spelling) => self.hole(*hole)?.constant()?.spelled(spelling),
            Node::Within(whole, segment) => {
                let (whole, key) = (self.value(whole)?, self.key(segment)?);
                self.within(whole, &key)?
            }
            Node::Struct(ty, fields, rest) => {
                self.struct_literal(self.type_in(*ty)?, fields, rest.as_deref())?
            }
            Node::Tuple(parts) => Value::tuple(&self.values(parts)?),
            Node::Array(ty, elements) => {
                let (ty, elements) = (self.type_in(*ty)?, self.values(elements)?);
                let elements = match &elements[..] {
                    [only] => vec![self.named("element", Role::Interim, only.clone()); ty.length()],
                    _ => elements,
                };
                Value::compound(ty.clone(), &elements)
            }
            Node::Cat(pieces, ty) => {
                let (pieces, ty) = (self.values(pieces)?, self.type_in(*ty)?);
                let whole = Expr::concat(pieces.iter().map(Value::all_bits));
                ensure!(
                    whole.width == ty.width(),
                    other_width(whole.width, ty.width())
                );
                Value::scalar(ty.clone(), whole)
            }
            Node::Unary(operator, value) => self.value(value)?.unary(*operator)?,
            Node::Binary(left, operator, right) => self.binary(left, *operator, right)?,
            Node::Product(left, right, ty) => {
                let (a, b, ty) = (self.value(left)?, self.value(right)?, self.type_in(*ty)?);
                self.product(&a, &b, ty)?
            }
            Node::Method(method, values) => {
                let values = self.values(values)?;
                self.builtin(*method, &values)?
            }
            Node::Convert(how, value, ty) => {
                let (value, ty) = (self.value(value)?, self.type_in(*ty)?);
                self.converted(*how, &value, ty)?
            }
            Node::Matched(subject) => self.value(subject)?.matched()?,
            Node::Tried(value, trials) => self.tried(value, *trials)?,
            Node::GetBit(value, index) => {
                let (value, index) = (self.value(value)?, self.value(index)?);
                self.bit_of(&value, &index)?
            }
            Node::GetBits(value, offset, ty) => {
                let (value, offset) = (self.value(value)?, self.value(offset)?);
                let (offset, ty) = (self.position(&offset, &value.ty, 0)?, self.type_in(*ty)?);
                let shifted = value.bits().binary(Operator::ShiftRight, &offset);
                Value::scalar(ty.clone(), shifted.resize(ty.width()))
            }
            Node::ReplaceBit(value, index, level) => {
                let (value, index) = (self.value(value)?, self.value(index)?);
                let index = self.position(&index, &value.ty, 1)?;
                let replaced = value.bits().with_bits(&index, &self.value(level)?.bits());
                Value::scalar(value.ty, replaced)
            }
            _ => unreachable!("`value` takes the other nodes"),
        })
    }

    fn binary(&mut self, left: &'a Node, operator: Operator, right: &'a Node) -> Result<Value> {
        let (a, b) = (self.value(left)?, self.value(right)?);
        if !operator.shifts() {
            if !is_a_mask(left) || !is_a_mask(right) {
                check_complement(left, &a, &b.ty)?;
                check_complement(right, &b, &a.ty)?;
            }
            if a.ty != b.ty {
                self.check_overflow(&a, &b.ty)?;
                self.check_overflow(&b, &a.ty)?;
            }
        }
        let result = self.calculate(&a, operator, &b)?;
        if operator == Operator::ShiftLeft && matches!(left, Node::Convert(Conversion::Implied, ..))
        {
            check_nothing_is_lost(&a, &b, &result)?;
        }
        // The bits of a mask that are past the top have nothing to keep.
        if !operator.shifts() && operator != Operator::And {
            self.watch_fit(&a, &b.ty);
            self.watch_fit(&b, &a.ty);
        }
        Ok(result)
    }

    pub(super) fn calculate(&mut self, a: &Value, operator: Operator, b: &Value) -> Result<Value> {
        let (a, b) = a.aligned(operator, b)?;
        let result = match operator {
            Operator::Divide => self.divide(&a, &b)?.0,
            Operator::Remainder => self.divide(&a, &b)?.1,
            Operator::ShiftRight if a.ty.is_signed() => {
                let a = self.named("shifted", Role::Interim, a.clone());
                a.binary(operator, &b)?
            }
            _ => a.binary(operator, &b)?,
        };
        self.has_overflowed |= a.ty == Type::FALLBACK && overflows(&a, operator, &b, &result);
        let may_be_bare = a.ty.is_integer() && a.ty.width() == Type::LITERAL.width();
        self.has_wrapped |= may_be_bare && overflows(&a, operator, &b, &result);
        Ok(result)
    }

    fn product(&mut self, a: &Value, b: &Value, ty: &Type) -> Result<Value> {
        if a.ty.is_integer() && b.ty.is_integer() {
            let product = self.calculate(a, Operator::Multiply, b)?;
            return self.converted(Conversion::Implied, &product, ty);
        }
        if ty.is_integer() {
            let bits = [a, b].map(|factor| self.bits_as_a_factor(factor, ty.is_signed()));
            ensure!(
                matches!(bits, [Some(a), Some(b)] if a + b <= ty.width()),
                "this product may not fit in {ty}: give it a place, as in `let product: Bits<N> = a * b;`"
            );
        }
        let [a, b] = [a, b].map(|factor| factor.extended(ty.width()));
        Ok(Value::scalar(ty.clone(), a.binary(Operator::Multiply, &b)))
    }

    /// How many bits it adds to a product. `None` if it may be negative, and the product cannot.
    fn bits_as_a_factor(&self, factor: &Value, has_a_sign: bool) -> Option<usize> {
        let (bits, width) = (
            self.module.most(&factor.bits()).bits() as usize,
            factor.ty.width(),
        );
        match factor.known() {
            _ if !factor.ty.is_signed() || bits < width => Some(bits + usize::from(has_a_sign)),
            Some(negative) => has_a_sign.then(|| negative.bits() as usize + 1),
            None => has_a_sign.then_some(width),
        }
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
            whole.leaves.splice(leaves, value.whole_leaves());
        }
        Ok(whole)
    }
}

/// Whether the constant `result` is not the true one, or a shift leaves nothing.
fn overflows(a: &Value, operator: Operator, b: &Value, result: &Value) -> bool {
    let exact = match (a.known(), operator, b.known(), b.distance().amount()) {
        (_, Operator::ShiftLeft, _, Some(distance)) if distance >= a.ty.width() => return true,
        (Some(a), Operator::ShiftLeft, _, Some(distance)) => a << distance,
        (Some(a), Operator::Add, Some(b), _) => a + b,
        (Some(a), Operator::Subtract, Some(b), _) => a - b,
        (Some(a), Operator::Multiply, Some(b), _) => a * b,
        _ => return false,
    };
    result.known() != Some(exact)
}

/// `1 << 8` is a number too, and must fit its place.
fn check_nothing_is_lost(number: &Value, distance: &Value, result: &Value) -> Result<()> {
    if let (Some(a), Some(b), false) = (number.known(), distance.known(), number.ty.is_integer()) {
        ensure!(
            a == BigInt::ZERO || !overflows(number, Operator::ShiftLeft, distance, result),
            "{a} << {b} does not fit in {}: use a smaller number, or a wider signal",
            number.ty
        );
    }
    Ok(())
}
