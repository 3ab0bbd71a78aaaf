//! The methods of Rust's integers and of `Option`, as logic.

use anyhow::Result;
use num_bigint::{BigInt, BigUint};

use super::Interpreter;
use crate::expr::{Expr, Operator, Spelling, ones};
use crate::module::Role;
use crate::steps::Steps;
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
            Min => Value::either(&other.binary(Operator::Less, own)?.bits(), other, own),
            Max => Value::either(&other.binary(Operator::Greater, own)?.bits(), other, own),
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

    fn wrapping_shift(&mut self, own: &Value, operator: Operator, by: &Value) -> Result<Value> {
        let (_, distance) = self.long_division(as_u32(by), &own.ty.width().into());
        own.binary(operator, &Value::scalar(Type::COUNT, distance))
    }

    fn saturating(&mut self, a: &Value, operator: Operator, b: &Value) -> Value {
        let width = a.ty.width();
        let exact_width = match operator {
            Operator::Multiply => 2 * width,
            _ => width + 1,
        };
        let exact = (a.extended(exact_width)).binary(operator, &b.extended(exact_width));
        let exact = self.shared("exact", exact);
        let magnitude = width - usize::from(a.ty.is_signed());
        let top = exact.slice(magnitude, exact_width - magnitude);
        let (any, largest) = (
            top.reduce(Operator::Or),
            Expr::spelled(ones(magnitude), width, Spelling::Hex),
        );
        let (overflows, limit) = match operator {
            _ if a.ty.is_signed() => (
                any.and(&top.reduce(Operator::And).not()),
                (exact.slice(exact_width - 1, 1)).choose(&largest.not(), &largest),
            ),
            Operator::Subtract => (any, Expr::zero(width)),
            _ => (any, largest),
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
