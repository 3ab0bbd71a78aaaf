//! Writes expressions, and gathers the constants that they name.

use num_bigint::BigUint;

use super::Writer;
use crate::expr::{Expr, Kind, Operator, Spelling};

/// A larger number is easier to read in hex.
const LONGEST_DECIMAL_BITS: u64 = 27;

impl Writer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> String {
        match &*expr.kind {
            Kind::Constant(value, Spelling::Named(name)) => self.parameter(name, expr.width, value),
            Kind::Constant(value, spelling) => literal(value, expr.width, spelling),
            Kind::Wire(wire) => self.wires[wire.0].clone(),
            Kind::Slice(whole, low) => {
                format!("{}{}", self.expr(whole), selection(*low, expr.width))
            }
            Kind::Pick(whole, index) => format!("{}[{}]", self.expr(whole), self.expr(index)),
            Kind::Concat(parts) => {
                let parts: Vec<String> = parts.iter().map(|part| self.expr(part)).collect();
                format!("{{{}}}", parts.join(", "))
            }
            Kind::Repeat(bit) => format!("{{{}{{{}}}}}", expr.width, self.expr(bit)),
            Kind::Not(inner) if expr.width == 1 => {
                format!("!{}", self.enclosed(inner, is_primary(inner)))
            }
            Kind::Not(inner) => format!("~{}", self.enclosed(inner, is_primary(inner))),
            Kind::Reduce(operator, inner) => format!(
                "{}{}",
                sign(*operator),
                self.enclosed(inner, is_primary(inner))
            ),
            // The bits are the same either way, but only so does yosys see how narrow the factors are.
            Kind::Binary(a, Operator::Multiply, b)
                if self.is_sign_extended(a) || self.is_sign_extended(b) =>
            {
                format!(
                    "$unsigned($signed({}) * $signed({}))",
                    self.expr(a),
                    self.expr(b)
                )
            }
            Kind::Binary(left, operator, right) => self.binary(left, *operator, right),
            Kind::Choice(condition, then, otherwise) => {
                let is_choice = |expr: &Expr| matches!(*expr.kind, Kind::Choice(..));
                let [condition, then] =
                    [condition, then].map(|part| self.enclosed(part, !is_choice(part)));
                format!("{condition} ? {then} : {}", self.expr(otherwise))
            }
        }
    }

    /// Parentheses go wherever a reader would otherwise need Verilog's table of precedence.
    fn binary(&mut self, left: &Expr, operator: Operator, right: &Expr) -> String {
        let is_logical = left.width == 1 && matches!(operator, Operator::And | Operator::Or);
        let is_sum = |operator| matches!(operator, Operator::Add | Operator::Subtract);
        let stands_bare = |operand: &Expr, is_left: bool| match &*operand.kind {
            Kind::Binary(_, inner, _) if inner.compares() => is_logical,
            Kind::Binary(_, inner, _) if is_sum(*inner) => {
                is_left && is_sum(operator) || operator.compares()
            }
            Kind::Binary(_, inner, _) => *inner == operator && operator.is_bitwise(),
            Kind::Reduce(..) | Kind::Choice(..) => false,
            _ => true,
        };
        let left = self.enclosed(left, stands_bare(left, true));
        let right = match right.amount() {
            Some(amount)
                if operator.shifts()
                    && matches!(*right.kind, Kind::Constant(_, Spelling::Decimal)) =>
            {
                amount.to_string()
            }
            _ => self.enclosed(right, stands_bare(right, false)),
        };
        format!(
            "{left} {} {right}",
            sign(operator).repeat(if is_logical { 2 } else { 1 })
        )
    }

    fn is_sign_extended(&self, factor: &Expr) -> bool {
        match &*factor.kind {
            Kind::Concat(parts) => matches!(*parts[0].kind, Kind::Repeat(_)),
            Kind::Wire(wire) => {
                (self.module[*wire].steps.expr()).is_some_and(|it| self.is_sign_extended(it))
            }
            _ => false,
        }
    }

    fn enclosed(&mut self, expr: &Expr, stands_bare: bool) -> String {
        let text = self.expr(expr);
        if stands_bare {
            text
        } else {
            format!("({text})")
        }
    }

    /// The `localparam` for a constant. One that is used at two widths gets two.
    fn parameter(&mut self, wanted: &str, width: usize, value: &BigUint) -> String {
        let key = (wanted.to_owned(), width, value.clone());
        if !self.parameters.contains_key(&key) {
            let name = match self.names.is_free(wanted) {
                true => self.names.add(wanted),
                false => self.names.add(&format!("{wanted}_IN_{width}_BITS")),
            };
            self.parameters.insert(key.clone(), name);
        }
        self.parameters[&key].clone()
    }
}

fn is_primary(expr: &Expr) -> bool {
    !matches!(
        *expr.kind,
        Kind::Not(_) | Kind::Reduce(..) | Kind::Binary(..) | Kind::Choice(..)
    )
}

pub(super) fn literal(value: &BigUint, width: usize, spelling: &Spelling) -> String {
    match spelling {
        _ if width == 1 => format!("1'b{value}"),
        Spelling::Decimal | Spelling::Named(_) if value.bits() <= LONGEST_DECIMAL_BITS => {
            format!("{width}'d{value}")
        }
        _ => format!("{width}'h{value:0digits$x}", digits = width.div_ceil(4)),
    }
}

pub(super) fn selection(low: usize, width: usize) -> String {
    match width {
        1 => format!("[{low}]"),
        _ => format!("[{}:{low}]", low + width - 1),
    }
}

/// What stands between `wire` and a name.
pub(super) fn range(width: usize) -> String {
    match width {
        1 => String::new(),
        _ => format!("[{}:0] ", width - 1),
    }
}

fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::And => "&",
        Operator::Or => "|",
        Operator::Xor => "^",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::Equal => "==",
        Operator::Unequal => "!=",
        Operator::Less => "<",
        Operator::AtMost => "<=",
        Operator::Greater => ">",
        Operator::AtLeast => ">=",
    }
}
