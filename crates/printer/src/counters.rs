//! Finds the registers that never pass a number which they are compared with, and spares them the logic for the rest.
//!
//! Synthesis keeps every bit of `if count == LAST { 0 } else { count + 1 }`, since it cannot tell that the top ones stay low.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use super::bounds::most;
use super::expr::{Expr, Kind, Operator, WireId, ones};
use super::module::{Module, Register};
use super::steps::{Step, Steps};

/// A proof gives up after so many choices, so that the time for a module grows only with its size.
const MOST_CHOICES: usize = 400;
/// It looks through so many wires in a row.
const DEEPEST_LOOK: usize = 3;
/// It looks through no wire with more operators and operands than this.
const LARGEST_DEFINITION: usize = 24;
/// Only the largest of the numbers that a register is compared with are tried.
const CANDIDATES: usize = 3;

/// Sets `most` for each such register, and uses it.
pub(super) fn narrow(module: &mut Module) {
    let mut compared = BTreeMap::<WireId, BTreeSet<BigUint>>::new();
    module.each_expr(&mut |expr| note_comparisons(expr, &mut compared));
    let mut tops = BTreeMap::new();
    // An enum's tests read best as they are written.
    for register in (module.registers.iter()).filter(|it| module[it.wire].variants.is_empty()) {
        let numbers = compared.get(&register.wire).into_iter().flatten();
        let candidates = numbers.rev().take(CANDIDATES);
        let top = candidates.filter(|top| never_passes(module, register, top));
        tops.extend(top.min().map(|top| (register.wire, top.clone())));
    }
    if tops.is_empty() {
        return;
    }
    let test = |expr: &Expr| by_its_ones(expr, &tops);
    let rewritten = |steps: &Steps| steps.map(&|value| Steps::set(test(value)), &test);
    for wire in module.logic.clone() {
        module[wire].steps = rewritten(&module[wire].steps);
    }
    for register in &mut module.registers {
        register.next = rewritten(&register.next);
        if let Some(top) = tops.get(&register.wire) {
            let low_bits = |value: &Expr| match value.wire() == Some(register.wire) {
                true => Steps::set(value.clone()),
                false => Steps::set(value.resize(top.bits() as usize).resize(value.width)),
            };
            register.next = register.next.map(&low_bits, &Expr::clone);
        }
    }
    for (wire, top) in tops {
        module[wire].most = Some(top);
    }
}

/// The wire and the constant that `expr` compares, and how.
fn comparison(expr: &Expr) -> Option<(WireId, Operator, &Expr)> {
    let Kind::Binary(a, operator, b) = &*expr.kind else {
        return None;
    };
    let wire = a.without_zeros().wire()?;
    (operator.compares() && b.value().is_some()).then_some((wire, *operator, b))
}

fn note_comparisons(expr: &Expr, compared: &mut BTreeMap<WireId, BTreeSet<BigUint>>) {
    if let Some((wire, _, number)) = comparison(expr) {
        compared
            .entry(wire)
            .or_default()
            .extend(number.value().cloned());
    }
    (expr.operands().into_iter()).for_each(|operand| note_comparisons(operand, compared));
}

/// No number below a counter's top has all of the top's ones, so its zeros need no test.
fn by_its_ones(expr: &Expr, tops: &BTreeMap<WireId, BigUint>) -> Expr {
    use Operator::*;
    match (comparison(expr), &*expr.kind) {
        (
            Some((wire, operator @ (Equal | Unequal | AtLeast | Less), top)),
            Kind::Binary(count, ..),
        ) if tops.get(&wire) == top.value() => {
            let is_at_the_top = count.and(top).binary(Equal, top);
            match operator {
                Equal | AtLeast => is_at_the_top,
                _ => is_at_the_top.not(),
            }
        }
        _ => expr.map(&mut |operand| by_its_ones(operand, tops)),
    }
}

/// By induction: it starts at no more than `top`, and gets no more from `top` or from any number below.
fn never_passes(module: &Module, register: &Register, top: &BigUint) -> bool {
    let width = module[register.wire].width;
    let starts = register.clear.iter().map(|clear| &clear.value);
    let holds_from = |value: Option<Expr>, at_most: BigUint| {
        let mut proof = Proof {
            module,
            counter: register.wire,
            top,
            value,
            at_most,
            facts: Vec::new(),
            choices_left: MOST_CHOICES,
        };
        proof.holds(&[&register.next.0])
    };
    *top < ones(width)
        && (starts.chain([&register.initial])).all(|start| module.most(start) <= *top)
        && holds_from(Some(Expr::constant(top.clone(), width)), top.clone())
        && (*top == BigUint::ZERO || holds_from(None, top - 1_u8))
}

/// That `counter` gets no more than `top` at the next edge.
struct Proof<'a> {
    module: &'a Module,
    counter: WireId,
    top: &'a BigUint,
    /// The counter's, if just one is assumed.
    value: Option<Expr>,
    at_most: BigUint,
    /// The conditions that are true on the way to here.
    facts: Vec<Expr>,
    choices_left: usize,
}

impl<'a> Proof<'a> {
    /// The last of `steps` that applies decides. If none does, the counter keeps its value.
    fn holds(&mut self, steps: &[&'a [Step]]) -> bool {
        let Some((innermost, outer)) = steps.split_last() else {
            return true;
        };
        let Some((last, earlier)) = innermost.split_last() else {
            return self.holds(outer);
        };
        let within = |this: &mut Self, branch: &'a Steps| {
            this.holds(&[outer, &[earlier, &branch.0]].concat())
        };
        match last {
            Step::Set(value) => self.fits(value),
            Step::If(condition, then, otherwise) => self.either(condition, &|this, is_true| {
                within(this, if is_true { then } else { otherwise })
            }),
            Step::Case(_, arms) => {
                (arms.iter()).all(|arm| self.may_go_on() && within(self, &arm.steps))
            }
        }
    }

    fn fits(&mut self, value: &'a Expr) -> bool {
        match &*value.kind {
            Kind::Choice(condition, then, otherwise) => self.either(condition, &|this, is_true| {
                this.fits(if is_true { then } else { otherwise })
            }),
            Kind::Wire(wire) if self.module[*wire].steps.is_complete() => {
                self.may_go_on() && self.holds(&[&self.module[*wire].steps.0])
            }
            _ => {
                let known = |wire: &Expr| match wire.wire()? {
                    wire if wire == self.counter => Some(self.at_most.clone()),
                    wire => self.module[wire].most.clone(),
                };
                most(&self.resolved(value, DEEPEST_LOOK), &known) <= *self.top
            }
        }
    }

    /// Whether `inside` holds for each level that `condition` can have.
    fn either(&mut self, condition: &Expr, inside: &dyn Fn(&mut Self, bool) -> bool) -> bool {
        let condition = self.resolved(condition, DEEPEST_LOOK);
        [(condition.clone(), true), (condition.not(), false)]
            .into_iter()
            .filter(|(fact, _)| !fact.is_zero())
            .all(|(fact, level)| {
                let known = self.facts.len();
                self.assume(fact);
                let holds = self.may_go_on() && inside(self, level);
                self.facts.truncate(known);
                holds
            })
    }

    fn may_go_on(&mut self) -> bool {
        self.choices_left = self.choices_left.saturating_sub(1);
        self.choices_left > 0
    }

    fn assume(&mut self, fact: Expr) {
        let both = match (&*fact.kind, &*fact.not().kind) {
            (Kind::Binary(a, Operator::And, b), _) => [a.clone(), b.clone()],
            (_, Kind::Binary(a, Operator::Or, b)) => [a.not(), b.not()],
            _ => return self.facts.push(fact),
        };
        both.into_iter().for_each(|fact| self.assume(fact));
    }

    /// `expr`, with all that is assumed put in.
    fn resolved(&self, expr: &Expr, depth: usize) -> Expr {
        let expr = match expr.wire() {
            Some(wire) if wire == self.counter => self.value.as_ref().unwrap_or(expr).clone(),
            Some(wire) => match self.module[wire].steps.expr() {
                Some(definition) if depth > 0 && definition.size() <= LARGEST_DEFINITION => {
                    self.resolved(definition, depth - 1)
                }
                _ => expr.clone(),
            },
            None => expr.map(&mut |operand| self.resolved(operand, depth)),
        };
        match expr.width {
            1 if self.facts.contains(&expr) => Expr::bit(true),
            1 if self.facts.contains(&expr.not()) => Expr::bit(false),
            _ => expr,
        }
    }
}
