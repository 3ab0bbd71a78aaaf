//! `/` and `%` by a constant, as long division.
//!
//! Verilog's own would subtract at the dividend's full width in every step. Here a step is as wide as the divisor.

use anyhow::{Context, Result, ensure};
use num_bigint::{BigInt, BigUint, Sign};

use super::Interpreter;
use crate::expr::{Expr, Operator};
use crate::value::Value;

impl Interpreter<'_> {
    /// The quotient and the remainder, of two values of one type.
    pub(super) fn divide(&mut self, dividend: &Value, divisor: &Value) -> Result<(Value, Value)> {
        let (ty, width) = (&dividend.ty, dividend.ty.width());
        dividend.check_arithmetic()?;
        let divisor = divisor.known().context(
            "a kernel divides only by a constant: subtract and shift, with one step in each clock cycle",
        )?;
        ensure!(
            divisor != BigInt::ZERO,
            "a number is divided by 0: put an `if` around the division"
        );
        if let Some(known) = dividend.known() {
            let [quotient, remainder] = [&known / &divisor, &known % &divisor];
            return Ok((Value::number(ty, &quotient), Value::number(ty, &remainder)));
        }
        let bits = self.shared("dividend", dividend.all_bits());
        let is_negative = match ty.is_signed() && self.module.most(&bits).bits() == width as u64 {
            true => bits.slice(width - 1, 1),
            false => Expr::bit(false),
        };
        let magnitude = self.negated_if(&is_negative, bits);
        let (quotient, remainder) = self.long_division(magnitude, divisor.magnitude());
        let signs_differ = match divisor.sign() {
            Sign::Minus => is_negative.not(),
            _ => is_negative.clone(),
        };
        let quotient = self.negated_if(&signs_differ, quotient.resize(width));
        let remainder = self.negated_if(&is_negative, remainder.resize(width));
        Ok((
            Value::scalar(ty.clone(), quotient),
            Value::scalar(ty.clone(), remainder),
        ))
    }

    pub(super) fn negated_if(&mut self, condition: &Expr, bits: Expr) -> Expr {
        if condition.is_zero() {
            return bits;
        }
        let bits = self.shared("magnitude", bits);
        let negated = Expr::zero(bits.width).binary(Operator::Subtract, &bits);
        condition.choose(&negated, &bits)
    }

    /// Of unsigned numbers.
    pub(super) fn long_division(&mut self, dividend: Expr, divisor: &BigUint) -> (Expr, Expr) {
        let dividend = self.module.trimmed(&dividend);
        let dividend = self.shared("dividend", dividend);
        // The divisor's factors of two take no logic.
        let twos = divisor.trailing_zeros().unwrap_or(0) as usize;
        let (low, odd) = (dividend.resize(twos), divisor >> twos);
        let high = dividend.slice(twos, dividend.width.saturating_sub(twos));
        let width = odd.bits() as usize;
        if width == 1 {
            return (high, low);
        }
        let steps = high.width.saturating_sub(width - 1);
        let (mut quotient, mut remainder) = (Vec::new(), high.slice(steps, width));
        let subtrahend = Expr::constant(odd.clone(), width + 1);
        for bit in (0..steps).rev() {
            let partial = Expr::concat([remainder, high.slice(bit, 1)]);
            let goes_in = self.shared("goes_in", partial.binary(Operator::AtLeast, &subtrahend));
            let rest = goes_in.choose(&partial.binary(Operator::Subtract, &subtrahend), &partial);
            remainder = self.shared("remainder", rest.resize(width));
            quotient.push(goes_in);
        }
        (Expr::concat(quotient), Expr::concat([remainder, low]))
    }
}
