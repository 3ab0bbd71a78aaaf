//! The assignments under an `if` that are smaller without it.

use crate::expr::{Expr, Kind, Operator};
use crate::module::{Module, Role};

/// A choice between two values of up to this many bits is written whole.
pub(super) const WIDEST_WHOLE_VALUE: usize = 64;

/// What stands for `if condition { new } else { old }`, if that is better than a choice between the two.
pub(super) fn unconditional(
    module: &Module,
    condition: &Expr,
    old: &Expr,
    new: &Expr,
) -> Option<Expr> {
    masked_sum(module, condition, old, new).or_else(|| changed_bits(condition, old, new))
}

/// `if bit { count += 1 }` is `count + bit`, and synthesis makes one small tree of a row of those.
fn masked_sum(module: &Module, condition: &Expr, old: &Expr, new: &Expr) -> Option<Expr> {
    let Kind::Binary(base, operator @ (Operator::Add | Operator::Subtract), step) =
        &*new.without_zeros().kind
    else {
        return None;
    };
    // A register keeps its value for nothing.
    let is_held = old
        .wire()
        .is_some_and(|it| module[it].role == Role::Register);
    let masked = match step.amount() {
        Some(1) => condition.resize(step.width),
        _ => condition.choose(
            &module.trimmed(step),
            &Expr::zero(module.trimmed(step).width),
        ),
    };
    (!is_held && base.without_zeros() == old.without_zeros()).then(|| {
        base.binary(*operator, &masked.resize(base.width))
            .resize(new.width)
    })
}

/// A wide value that is changed a few bits at a time would otherwise take room by its width squared.
fn changed_bits(condition: &Expr, old: &Expr, new: &Expr) -> Option<Expr> {
    let width = old.width;
    if width <= WIDEST_WHOLE_VALUE {
        return None;
    }
    let counts = Vec::from_iter(1..=width);
    let low = counts.partition_point(|&bits| old.resize(bits) == new.resize(bits));
    let top = |value: &Expr, bits| value.slice(width - bits, bits);
    let high = counts[..width - low].partition_point(|&bits| top(old, bits) == top(new, bits));
    let middle = |value: &Expr| value.slice(low, width - low - high);
    let is_alike = old.resize(low) == new.resize(low) && top(old, high) == top(new, high);
    (is_alike && low + high > width / 2).then(|| {
        let chosen = condition.choose(&middle(new), &middle(old));
        Expr::concat([top(old, high), chosen, old.resize(low)])
    })
}
