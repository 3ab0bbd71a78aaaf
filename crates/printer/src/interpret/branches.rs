//! `if` and `match`: every branch that can be taken is followed, and their results are joined.

use std::collections::HashMap;

use anyhow::Result;

use super::Interpreter;
use super::assignments::Branch;
use super::jumps::Jumped;
use super::watches::Turn;
use crate::expr::Expr;
use crate::module::Role;
use crate::steps::{Arm, Steps};
use crate::tree::{Node, Pattern, Test};
use crate::types::Type;
use crate::value::Value;

/// The wire that has the value of an `if` or a `match`, until a `let` names it.
pub(super) const CHOICE: &str = "choice";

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
        let first = self.branch(Turn::If(condition.clone(), true), then)?;
        let second = self.branch(Turn::If(condition.clone(), false), otherwise)?;
        match (first, second) {
            (Some((first, a)), Some((second, b))) => {
                (self.assignments).append_either(condition, [first, second], self.module);
                Ok(Value::either(condition, &a, &b))
            }
            (first, second) => {
                let (only, value) = first.or(second).ok_or(Jumped)?;
                self.assignments.append(only);
                Ok(value)
            }
        }
    }

    /// `None` if it jumps on every path.
    fn branch(
        &mut self,
        turn: Turn,
        inside: Continuation<'_, 'a>,
    ) -> Result<Option<(Branch, Value)>> {
        self.assignments.enter();
        self.turns.push(turn);
        let value = self.unless_it_jumps(inside)?;
        self.turns.pop();
        let assigned = self.assignments.leave();
        Ok(value.map(|value| (assigned, value)))
    }

    pub(super) fn match_arms(&mut self, subject: &Value, arms: &'a [MatchArm]) -> Result<Value> {
        // Such an arm would otherwise be copied into each of the others.
        if let [(first @ Test(pattern, Some(_)), body), rest @ ..] = arms
            && matches!(values_in(pattern), Some(None))
        {
            let passes = self.guard(subject, first)?;
            return self.either(
                &passes,
                &mut |this| this.bound(subject, first, body),
                &mut |this| this.match_arms(subject, rest),
            );
        }
        let listed: Option<Vec<_>> = arms.iter().map(|(test, _)| values_in(&test.0)).collect();
        match listed.filter(|_| !subject.ty.is_compound() && subject.known().is_none()) {
            Some(listed) => {
                let groups = self.groups(subject, arms, &listed)?;
                self.case(subject, groups)
            }
            None => self.chain(subject, &Vec::from_iter(arms), Self::passes),
        }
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
    fn groups(
        &mut self,
        subject: &Value,
        arms: &'a [MatchArm],
        listed: &[Listed<'a>],
    ) -> Result<Vec<Group<'a>>> {
        let width = subject.bits().width;
        let mut labels_of_arms = Vec::new();
        for values in listed {
            labels_of_arms.push(
                values
                    .as_ref()
                    .map(|it| self.labels(subject, it))
                    .transpose()?,
            );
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
                let is_closed = |&last: &usize| last == arm || arms[last].0.1.is_none();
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

    /// Those of `values` that the subject can have.
    fn labels(&mut self, subject: &Value, values: &[&'a Node]) -> Result<Vec<Expr>> {
        let (width, mut labels) = (subject.bits().width, Vec::new());
        for node in values {
            let value = self.value(node)?;
            let label = value.extended(width);
            if Value::scalar(subject.ty.clone(), label.clone()).known() == value.known() {
                labels.push(label);
            }
        }
        Ok(labels)
    }

    fn case(&mut self, subject: &Value, groups: Vec<Group<'a>>) -> Result<Value> {
        let selector = subject.bits();
        let named = Vec::from_iter(groups.iter().flat_map(|group| group.labels.clone()));
        let (mut labels, mut branches, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for group in groups {
            let turn = match group.labels.is_empty() {
                true => Turn::Among(selector.clone(), named.clone(), false),
                false => Turn::Among(selector.clone(), group.labels.clone(), true),
            };
            let inside = &mut |this: &mut Self| this.chain(subject, &group.arms, Self::guard);
            if let Some((branch, value)) = self.branch(turn, inside)? {
                labels.push(group.labels);
                branches.push(branch);
                values.push(value);
            }
        }
        let mut result = values.first().cloned().ok_or(Jumped)?;

        let combine = |steps: Vec<Steps>| {
            let arms = labels
                .iter()
                .cloned()
                .zip(steps)
                .map(|(labels, steps)| Arm { labels, steps });
            Steps::case(&selector, arms.collect())
        };
        self.assignments.append(Branch::merged(branches, &combine));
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
                None => self.module.define(CHOICE, width, Role::Interim, steps),
            };
        }
        Ok(result)
    }
}

/// The values that a pattern lists, or `None` if it takes any.
type Listed<'a> = Option<Vec<&'a Node>>;

/// `None` if it is more than a list.
fn values_in(pattern: &Pattern) -> Option<Listed<'_>> {
    match pattern {
        Pattern::Any => Some(None),
        Pattern::Bind(.., inner) => values_in(inner),
        Pattern::Equal(value) => Some(Some(vec![value])),
        Pattern::Or(cases) => {
            let each: Vec<Listed> = cases.iter().map(values_in).collect::<Option<_>>()?;
            Some(Option::<Vec<_>>::from_iter(each).map(|each| each.concat()))
        }
        Pattern::None | Pattern::Range(..) | Pattern::Fields(_) | Pattern::Row(..) => None,
    }
}

/// Every value of an enum, so that the Verilog can name those that a `_` stands for.
fn variants(ty: &Type) -> Vec<Expr> {
    let value = |(code, _): &(u64, String)| Value::number(ty, &(*code).into()).bits();
    ty.variants().iter().map(value).collect()
}
