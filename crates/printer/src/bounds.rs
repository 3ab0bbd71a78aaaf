//! The largest number that an expression can be, as far as its form tells.

use num_bigint::BigUint;

use super::expr::{Expr, Kind, Operator, ones};
use super::module::Module;
use super::steps::{Step, Steps};

impl Module {
    pub(crate) fn most(&self, expr: &Expr) -> BigUint {
        most(expr, &|wire| self[wire.wire()?].most.clone())
    }

    /// Of all that `steps` assign.
    pub(crate) fn most_of(&self, steps: &Steps) -> BigUint {
        let of_step = |step: &Step| match step {
            Step::Set(value) => self.most(value),
            _ => (step.branches().into_iter().map(|it| self.most_of(it)).max()).unwrap_or_default(),
        };
        steps.0.iter().map(of_step).max().unwrap_or_default()
    }

    /// `expr`, without the bits at its top that are always 0.
    pub(crate) fn trimmed(&self, expr: &Expr) -> Expr {
        expr.resize(self.most(expr).bits().max(1) as usize)
    }
}

/// `known` gives the bound of a wire, if it has one.
pub(crate) fn most(expr: &Expr, known: &dyn Fn(&Expr) -> Option<BigUint>) -> BigUint {
    let (all, of) = (ones(expr.width), |operand| most(operand, known));
    let bound = match &*expr.kind {
        Kind::Constant(value, _) => value.clone(),
        Kind::Wire(_) => return known(expr).unwrap_or(all),
        Kind::Slice(whole, low) => of(whole) >> low,
        Kind::Concat(parts) => {
            (parts.iter()).fold(BigUint::ZERO, |high, part| high << part.width | of(part))
        }
        Kind::Choice(_, then, otherwise) => of(then).max(of(otherwise)),
        Kind::Binary(a, operator, b) => match (operator, b.amount()) {
            (Operator::Add, _) => of(a) + of(b),
            (Operator::Multiply, _) => of(a) * of(b),
            (Operator::And, _) => of(a).min(of(b)),
            (Operator::Or | Operator::Xor, _) => ones(of(a).max(of(b)).bits() as usize),
            (Operator::ShiftRight, distance) => of(a) >> distance.unwrap_or(0),
            (Operator::ShiftLeft, _) => {
                of(a) << usize::try_from(of(b)).map_or(a.width, |it| it.min(a.width))
            }
            _ => return all,
        },
        Kind::Repeat(_) | Kind::Pick(..) | Kind::Not(_) | Kind::Reduce(..) => return all,
    };
    bound.min(all)
}
