//! The methods of Rust's integers and of `Option`, as logic.

use anyhow::Result;
use num_bigint::{BigInt, BigUint};

use super::Interpreter;
use crate::expr::{Expr, Operator, Spelling, ones};
use crate::module::Role;
use crate::steps::Steps;
use crate::support::number_methods::CROSSED_BOUNDS;
use crate::tree::{Builtin, Unary};
use crate::types::Type;
use crate::value::Value;

impl Interpreter<'_> {
    pub(super) fn builtin(&mut self, method: Builtin, values: &[Value]) -> Result<Value> {
        use Builtin::*;
        let shared = |value: &Value| self.named("operand", Role::Interim, value.clone());
        let values = Vec::from_iter(values.iter().map(shared));
        let (own, other) = (&values[0], &values[values.len() - 1]);
        let zero = || Value::number(&own.ty, &BigInt::ZERO);
        let same_type = |bits| Value::scalar(own.ty.clone(), bits);
        let count = |bits| Value::scalar(Type::COUNT, bits);
        Ok(match method {
            WrappingAdd => own.binary(Operator::Add, other)?,
            WrappingSub => own.binary(Operator::Subtract, other)?,
            WrappingMul => own.binary(Operator::Multiply, other)?,
            WrappingNeg => own.unary(Unary::Negate)?,
            WrappingAbs => same_type(self.negated_if(&own.sign(), own.all_bits())),
            WrappingShl => self.wrapping_shift(own, Operator::ShiftLeft, other)?,
            WrappingShr => self.wrapping_shift(own, Operator::ShiftRight, other)?,
            SaturatingAdd => self.saturating(own, Operator::Add, other),
            SaturatingSub => self.saturating(own, Operator::Subtract, other),
            SaturatingMul => self.saturating(own, Operator::Multiply, other),
            SaturatingNeg => self.saturating(&zero(), Operator::Subtract, own),
            SaturatingAbs => {
                let negated = self.saturating(&zero(), Operator::Subtract, own);
                Value::either(&own.sign(), &negated, own)
            }
            OverflowingAdd | OverflowingSub => {
                let is_a_sum = matches!(method, OverflowingAdd);
                let operator = if is_a_sum {
                    Operator::Add
                } else {
                    Operator::Subtract
                };
                let (exact, overflows) = self.exact(own, operator, other);
                Value::tuple(&[
                    same_type(exact.resize(own.ty.width())),
                    Value::bit(overflows),
                ])
            }
            Min => Value::either(&other.binary(Operator::Less, own)?.bits(), other, own),
            Max => Value::either(&other.binary(Operator::Greater, own)?.bits(), other, own),
            Clamp => self.clamp(own, &values[1], other)?,
            CountOnes => count(sum_of_bits(&own.all_bits())),
            CountZeros => count(sum_of_bits(&own.all_bits().not())),
            LeadingZeros => count(self.zeros_below(&reversed(&own.all_bits()))),
            LeadingOnes => count(self.zeros_below(&reversed(&own.all_bits()).not())),
            TrailingZeros => count(self.zeros_below(&own.all_bits())),
            TrailingOnes => count(self.zeros_below(&own.all_bits().not())),
            RotateLeft => same_type(self.rotated(own.all_bits(), true, other)),
            RotateRight => same_type(self.rotated(own.all_bits(), false, other)),
            ReverseBits => same_type(reversed(&own.all_bits())),
            Len => Value::number(&Type::LITERAL, &own.ty.length().into()),
            Some => Value::some(own),
            ThenSome => {
                let some = Value::some(other);
                Value::either(&own.bits(), &some, &Value::number(&some.ty, &BigInt::ZERO))
            }
            IsSome => own.field("is_some")?,
            IsNone => own.field("is_some")?.unary(Unary::Not)?,
            UnwrapOr => Value::either(&own.field("is_some")?.bits(), &own.field("value")?, other),
        })
    }

    fn clamp(&mut self, own: &Value, least: &Value, most: &Value) -> Result<Value> {
        let is_above = |a: &Value, b| a.binary(Operator::Greater, b).map(|it| it.bits());
        let are_crossed = is_above(least, most)?;
        self.watch_fault(&are_crossed, &are_crossed, |_| CROSSED_BOUNDS.into());
        let raised = Value::either(&is_above(least, own)?, least, own);
        Ok(Value::either(&is_above(own, most)?, most, &raised))
    }

    fn wrapping_shift(&mut self, own: &Value, operator: Operator, by: &Value) -> Result<Value> {
        let (_, distance) = self.long_division(as_u32(by), &own.ty.width().into());
        own.binary(operator, &Value::scalar(Type::COUNT, distance))
    }

    /// The result with all of its bits, and whether it is too large or too small for the operands' type.
    fn exact(&mut self, a: &Value, operator: Operator, b: &Value) -> (Expr, Expr) {
        let width = match operator {
            Operator::Multiply => 2 * a.ty.width(),
            _ => a.ty.width() + 1,
        };
        let exact = self.shared(
            "exact",
            a.extended(width).binary(operator, &b.extended(width)),
        );
        let top = exact.slice(magnitude(&a.ty), width - magnitude(&a.ty));
        let overflows = match a.ty.is_signed() {
            true => (top.reduce(Operator::Or)).and(&top.reduce(Operator::And).not()),
            false => top.reduce(Operator::Or),
        };
        (exact, overflows)
    }

    fn saturating(&mut self, a: &Value, operator: Operator, b: &Value) -> Value {
        let ((exact, overflows), width) = (self.exact(a, operator, b), a.ty.width());
        let largest = Expr::spelled(ones(magnitude(&a.ty)), width, Spelling::Hex);
        let limit = match operator {
            _ if a.ty.is_signed() => {
                (exact.slice(exact.width - 1, 1)).choose(&largest.not(), &largest)
            }
            Operator::Subtract => Expr::zero(width),
            _ => largest,
        };
        Value::scalar(a.ty.clone(), overflows.choose(&limit, &exact.resize(width)))
    }

    /// The number of zeros below the lowest one.
    fn zeros_below(&mut self, bits: &Expr) -> Expr {
        let width = BigUint::from(bits.width).bits() as usize;
        let mut steps = Steps::set(Expr::constant(bits.width, width));
        for bit in (0..bits.width).rev() {
            let count = Steps::set(Expr::constant(bit, width));
            steps.append(Steps::when(&bits.slice(bit, 1), count, Steps::default()));
        }
        match steps.expr() {
            Some(known) => known.clone(),
            None => self.module.define("zeros", width, Role::Interim, steps),
        }
    }

    /// Each bit of the distance turns it by its own weight.
    fn rotated(&mut self, mut bits: Expr, is_left: bool, distance: &Value) -> Expr {
        let (distance, width) = (self.module.trimmed(&as_u32(distance)), bits.width);
        for stage in 0..distance.width {
            let left = ((1_u64 << stage) % width as u64) as usize;
            let kept = if is_left { width - left } else { left };
            let turned = Expr::concat([bits.resize(kept), bits.slice(kept, width - kept)]);
            bits = self.shared("rotated", distance.slice(stage, 1).choose(&turned, &bits));
        }
        bits
    }
}

/// Its bits without the sign.
fn magnitude(ty: &Type) -> usize {
    ty.width() - usize::from(ty.is_signed())
}

fn as_u32(value: &Value) -> Expr {
    value.extended(Type::COUNT.width())
}

fn reversed(bits: &Expr) -> Expr {
    Expr::concat((0..bits.width).map(|bit| bits.slice(bit, 1)))
}

fn sum_of_bits(bits: &Expr) -> Expr {
    fn sum(bits: &Expr, width: usize) -> Expr {
        let half = bits.width / 2;
        if half == 0 {
            return bits.resize(width);
        }
        let high = sum(&bits.slice(half, bits.width - half), width);
        sum(&bits.resize(half), width).binary(Operator::Add, &high)
    }
    sum(bits, BigUint::from(bits.width).bits() as usize)
}
