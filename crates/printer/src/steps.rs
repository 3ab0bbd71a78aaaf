//! What gives a wire its value: assignments under conditions, of which the last to apply wins.

use std::collections::{BTreeMap, HashMap};

use super::expr::{Expr, Operator};

/// Those of one wire. Only the first can be a `Set`, as that hides all before it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Steps(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Set(Expr),
    If(Expr, Steps, Steps),
    /// The last arm takes all that the others leave. If it has labels, they list all that can be.
    Case(Expr, Vec<Arm>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arm {
    pub labels: Vec<Expr>,
    pub steps: Steps,
}

impl Step {
    pub fn branches(&self) -> Vec<&Steps> {
        match self {
            Self::Set(_) => Vec::new(),
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Case(_, arms) => arms.iter().map(|arm| &arm.steps).collect(),
        }
    }
}

impl Steps {
    pub fn set(value: Expr) -> Self {
        Self(vec![Step::Set(value)])
    }

    /// The value, if it is given under no condition.
    pub fn expr(&self) -> Option<&Expr> {
        match self.0.as_slice() {
            [Step::Set(value)] => Some(value),
            _ => None,
        }
    }

    /// There is a value on every path.
    pub fn is_complete(&self) -> bool {
        // A complete step drops those before it, so it is always the first.
        self.0
            .first()
            .is_some_and(|first| first.branches().into_iter().all(Self::is_complete))
    }

    pub fn append(&mut self, later: Self) {
        if !self.0.is_empty() && later.is_complete() {
            self.0.clear();
        }
        self.0.extend(later.0);
    }

    pub fn when(condition: &Expr, then: Self, otherwise: Self) -> Self {
        match then.0.as_slice() {
            _ if condition.is_zero() => otherwise,
            _ if condition.is_all_ones() || then == otherwise => then,
            [] => Self::when(&condition.not(), otherwise, then),
            [Step::If(inner, steps, rest)] if otherwise.0.is_empty() && rest.0.is_empty() => {
                Self::when(&condition.and(inner), steps.clone(), otherwise)
            }
            _ => Self(vec![Step::If(condition.clone(), then, otherwise)]),
        }
    }

    pub fn case(subject: &Expr, mut arms: Vec<Arm>) -> Self {
        let Some(mut last) = arms.pop() else {
            return Self::default();
        };
        if let Some(value) = subject.value() {
            let takes = |arm: &Arm| arm.labels.iter().any(|label| label.value() == Some(value));
            return arms.into_iter().find(takes).unwrap_or(last).steps;
        }
        // If the last arm can be written out, one that does nothing makes the better default.
        if let Some(idle) = arms
            .iter_mut()
            .find(|arm| arm.steps.0.is_empty() && !last.labels.is_empty())
        {
            std::mem::swap(idle, &mut last);
            arms.sort_by_key(|arm| arm.labels[0].value().cloned());
        }
        let mut places = HashMap::new();
        let place = |(number, arm)| *places.entry(arm).or_insert(number);
        let firsts = Vec::from_iter(arms.iter().map(|arm| &arm.steps).enumerate().map(place));
        let mut distinct = BTreeMap::<usize, Arm>::new();
        for (arm, first) in arms.into_iter().zip(firsts) {
            match distinct.get_mut(&first) {
                _ if arm.steps == last.steps && last.labels.is_empty() => {}
                _ if arm.steps == last.steps => last.labels.extend(arm.labels),
                Some(alike) => alike.labels.extend(arm.labels),
                None => _ = distinct.insert(first, arm),
            }
        }
        let mut distinct = Vec::from_iter(distinct.into_values());
        match distinct.as_slice() {
            [] => last.steps,
            [Arm { labels, steps }] if labels.len() == 1 => Self::when(
                &subject.binary(Operator::Equal, &labels[0]),
                steps.clone(),
                last.steps,
            ),
            _ => {
                distinct.push(last);
                Self(vec![Step::Case(subject.clone(), distinct)])
            }
        }
    }

    /// The most values that any one `case` tells apart.
    pub(crate) fn longest_case(&self) -> usize {
        let of_step = |step: &Step| {
            let own = match step {
                Step::Case(_, arms) => arms.iter().map(|arm| arm.labels.len().max(1)).sum(),
                _ => 0,
            };
            let within = step.branches().into_iter().map(Self::longest_case);
            within.fold(own, usize::max)
        };
        self.0.iter().map(of_step).max().unwrap_or(0)
    }

    /// Calls `visit` with every value, condition and subject.
    pub fn each_expr(&self, visit: &mut dyn FnMut(&Expr)) {
        for step in &self.0 {
            let (Step::Set(expr) | Step::If(expr, ..) | Step::Case(expr, _)) = step;
            visit(expr);
            step.branches()
                .into_iter()
                .for_each(|branch| branch.each_expr(visit));
        }
    }

    /// Puts `set(value)` for each assignment, and `test(condition)` for each condition and subject.
    pub fn map(&self, set: &dyn Fn(&Expr) -> Self, test: &dyn Fn(&Expr) -> Expr) -> Self {
        let mut mapped = Self::default();
        for step in &self.0 {
            mapped.append(match step {
                Step::Set(value) => set(value),
                Step::If(condition, then, otherwise) => Self::when(
                    &test(condition),
                    then.map(set, test),
                    otherwise.map(set, test),
                ),
                Step::Case(subject, arms) => {
                    let arm = |arm: &Arm| Arm {
                        labels: arm.labels.clone(),
                        steps: arm.steps.map(set, test),
                    };
                    Self::case(&test(subject), arms.iter().map(arm).collect())
                }
            });
        }
        mapped
    }
}
