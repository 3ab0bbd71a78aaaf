//! `if` and `match`: every branch that can be taken is followed, and their results are joined.

use std::collections::HashMap;

use anyhow::Result;

use super::Interpreter;
use super::assignments::Branch;
use super::watches::Turn;
use crate::expr::{Expr, Operator};
use crate::module::Role;
use crate::steps::{Arm, Steps};
use crate::tree::{Node, Pattern, Test};
use crate::types::Type;
use crate::value::Value;

type Continuation<'r, 'a> = &'r mut dyn FnMut(&mut Interpreter<'a>) -> Result<Value>;

type MatchArm = (Test, Node);
type Tester<'a> = fn(&mut Interpreter<'a>, &Value, &'a Test) -> Result<Expr>;

/// Some values of a `match`'s subject, and the arms that may take them, up to the first with no guard.
struct Group<'a> {
    labels: Vec<Expr>,
    arms: Vec<&'a MatchArm>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn either(
        &mut self,
        condition: &Expr,
        then: Continuation<'_, 'a>,
        otherwise: Continuation<'_, 'a>,
    ) -> Result<Value> {
        if condition.value().is_some() {
            return if condition.is_zero() {
                otherwise(self)
            } else {
                then(self)
            };
        }
        let (first, a) = self.branch(Turn::If(condition.clone(), true), then)?;
        let (second, b) = self.branch(Turn::If(condition.clone(), false), otherwise)?;
        self.assignments.merge(vec![first, second], &|steps| {
            let [then, otherwise] = steps.try_into().expect("an `if` has two branches");
            Steps::when(condition, then, otherwise)
        });
        let leaves = a.leaves.iter().zip(&b.leaves).map(|(a, b)| {
            let width = a.width.max(b.width);
            condition.choose(&a.resize(width), &b.resize(width))
        });
        Ok(Value {
            leaves: leaves.collect(),
            ty: a.ty,
        })
    }

    fn branch(&mut self, turn: Turn, inside: Continuation<'_, 'a>) -> Result<(Branch, Value)> {
        self.assignments.enter();
        self.turns.push(turn);
        let value = inside(self)?;
        self.turns.pop();
        Ok((self.assignments.leave(), value))
    }

    pub(super) fn match_arms(&mut self, subject: &Value, arms: &'a [MatchArm]) -> Result<Value> {
        let mut patterns = arms.iter().flat_map(|(Test(patterns, ..), _)| patterns);
        if subject.known().is_some()
            || patterns.any(|pattern| matches!(pattern, Pattern::Range(..)))
        {
            let arms: Vec<&MatchArm> = arms.iter().collect();
            return self.chain(subject, &arms, Self::passes);
        }
        let groups = self.groups(subject, arms)?;
        self.case(subject, groups)
    }

    /// Tries the arms in turn. Rust has checked that they cover every value, so the last needs no test.
    fn chain(&mut self, subject: &Value, arms: &[&'a MatchArm], test: Tester<'a>) -> Result<Value> {
        match arms {
            [] => Ok(Value::unit()),
            [(last, body)] => self.bound(subject, last, body),
            [(first, body), rest @ ..] => {
                let passes = test(self, subject, first)?;
                self.either(
                    &passes,
                    &mut |this| this.bound(subject, first, body),
                    &mut |this| this.chain(subject, rest, test),
                )
            }
        }
    }

    /// Sorts the subject's values by the arms that may take them. The values that have no name come last.
    fn groups(&mut self, subject: &Value, arms: &'a [MatchArm]) -> Result<Vec<Group<'a>>> {
        let width = subject.bits().width;
        let mut labels_of_arms = Vec::new();
        for (Test(patterns, ..), _) in arms {
            labels_of_arms.push(self.labels(subject, patterns)?);
        }
        let named = labels_of_arms.iter().flatten().flatten().cloned();
        let (mut labels, mut places) = (Vec::new(), HashMap::new());
        for label in named.chain(variants(&subject.ty)) {
            places.entry(label.value().cloned()).or_insert_with(|| {
                labels.push(Some(label));
                labels.len() - 1
            });
        }
        let names_all = matches!(subject.ty, Type::Enum { .. })
            || 1_usize.checked_shl(width as u32) == Some(labels.len());
        labels.extend((!names_all).then_some(None));

        let mut takers = vec![Vec::new(); labels.len()];
        for (arm, own) in labels_of_arms.iter().enumerate() {
            let place = |label: &Expr| places[&label.value().cloned()];
            let taken: Vec<usize> = match own {
                Some(own) => own.iter().map(place).collect(),
                None => (0..labels.len()).collect(),
            };
            for place in taken {
                let is_closed = |&last: &usize| last == arm || arms[last].0.2.is_none();
                if !takers[place].last().is_some_and(is_closed) {
                    takers[place].push(arm);
                }
            }
        }

        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        // An arm is missing if the rest cannot be, as when a `u8` is matched in full.
        for (label, takers) in labels
            .into_iter()
            .zip(&takers)
            .filter(|it| !it.1.is_empty())
        {
            let place = *places.entry((label.is_some(), takers)).or_insert_with(|| {
                groups.push(Group {
                    labels: Vec::new(),
                    arms: takers.iter().map(|&arm| &arms[arm]).collect(),
                });
                groups.len() - 1
            });
            groups[place].labels.extend(label);
        }
        Ok(groups)
    }

    /// The values in `patterns` that the subject can have, or `None` if they take any.
    fn labels(&mut self, subject: &Value, patterns: &'a [Pattern]) -> Result<Option<Vec<Expr>>> {
        let (width, mut labels) = (subject.bits().width, Vec::new());
        for pattern in patterns {
            let Pattern::Equal(node) = pattern else {
                return Ok(None);
            };
            let value = self.value(node)?;
            let label = value.extended(width);
            if Value::scalar(subject.ty.clone(), label.clone()).known() == value.known() {
                labels.push(label);
            }
        }
        Ok(Some(labels))
    }

    fn case(&mut self, subject: &Value, groups: Vec<Group<'a>>) -> Result<Value> {
        let selector = subject.bits();
        let (mut labels, mut branches, mut values) =
            (Vec::<Vec<Expr>>::new(), Vec::new(), Vec::new());
        for group in groups {
            let turn = match group.labels.is_empty() {
                true => Turn::Among(selector.clone(), labels.concat(), false),
                false => Turn::Among(selector.clone(), group.labels.clone(), true),
            };
            let (branch, value) = self.branch(turn, &mut |this| {
                this.chain(subject, &group.arms, Self::guard)
            })?;
            labels.push(group.labels);
            branches.push(branch);
            values.push(value);
        }

        let combine = |steps: Vec<Steps>| {
            let arms = labels
                .iter()
                .cloned()
                .zip(steps)
                .map(|(labels, steps)| Arm { labels, steps });
            Steps::case(&selector, arms.collect())
        };
        self.assignments.merge(branches, &combine);
        let mut result = values.first().cloned().unwrap_or_else(Value::unit);
        for (leaf, chosen) in result.leaves.iter_mut().enumerate() {
            let choices = || values.iter().map(|value| &value.leaves[leaf]);
            let width = choices()
                .map(|choice| choice.width)
                .max()
                .unwrap_or_default();
            let steps = combine(
                choices()
                    .map(|choice| Steps::set(choice.resize(width)))
                    .collect(),
            );
            *chosen = match steps.expr() {
                Some(only) => only.clone(),
                None => self.module.define("choice", width, Role::Interim, steps),
            };
        }
        Ok(result)
    }

    fn guard(&mut self, subject: &Value, test: &'a Test) -> Result<Expr> {
        match &test.2 {
            Some(guard) => Ok(self.bound(subject, test, guard)?.bits()),
            None => Ok(Expr::bit(true)),
        }
    }

    /// The value of `node`, in which the name that `test` binds stands for `subject`.
    fn bound(
        &mut self,
        subject: &Value,
        Test(_, binding, _): &'a Test,
        node: &'a Node,
    ) -> Result<Value> {
        self.scoped(|this| {
            if let Some(name) = binding {
                this.declare(name, false, subject.clone());
            }
            this.value(node)
        })
    }

    /// Whether `subject` meets the test's pattern and its guard.
    pub(super) fn passes(&mut self, subject: &Value, test: &'a Test) -> Result<Expr> {
        let mut meets = Expr::bit(false);
        for pattern in &test.0 {
            meets = meets.or(&match pattern {
                Pattern::Any => Expr::bit(true),
                Pattern::Equal(value) => self.compare(subject, Operator::Equal, Some(value))?,
                Pattern::Range(low, high, is_inclusive) => {
                    let below = if *is_inclusive {
                        Operator::AtMost
                    } else {
                        Operator::Less
                    };
                    let above_low = self.compare(subject, Operator::AtLeast, low.as_ref())?;
                    above_low.and(&self.compare(subject, below, high.as_ref())?)
                }
            });
        }
        let guarded = &mut |this: &mut Self| Ok(Value::bit(this.guard(subject, test)?));
        Ok(self
            .either(&meets, guarded, &mut |_| Ok(Value::bit(Expr::bit(false))))?
            .bits())
    }

    /// True where a range has no end.
    fn compare(
        &mut self,
        subject: &Value,
        operator: Operator,
        other: Option<&'a Node>,
    ) -> Result<Expr> {
        let Some(other) = other else {
            return Ok(Expr::bit(true));
        };
        let mut other = self.value(other)?;
        if other.ty != subject.ty {
            other = Value::scalar(subject.ty.clone(), other.extended(subject.ty.width()));
        }
        Ok(subject.binary(operator, &other)?.bits())
    }
}

/// Every value of an enum, so that the Verilog can name those that a `_` stands for.
fn variants(ty: &Type) -> Vec<Expr> {
    let Type::Enum { variants, .. } = ty else {
        return Vec::new();
    };
    (0..variants.len())
        .map(|number| Value::number(ty, &number.into()).bits())
        .collect()
}
