//! Whether a value meets a pattern, and the names that the pattern gives its parts.

use anyhow::{Result, bail};
use num_bigint::BigInt;

use super::Interpreter;
use crate::expr::{Expr, Operator};
use crate::module::Role;
use crate::tree::{Node, Pattern, Test};
use crate::types::Type;
use crate::value::Value;

impl<'a> Interpreter<'a> {
    /// A `let`.
    pub(super) fn declaration(
        &mut self,
        pattern: &'a Pattern,
        value: &'a Node,
        otherwise: Option<&'a Node>,
    ) -> Result<Value> {
        let value = self.value(value)?;
        if let Some(otherwise) = otherwise {
            let meets = self.meets(pattern, &value)?;
            self.either(&meets, &mut |_| Ok(Value::unit()), &mut |this| {
                this.value(otherwise)
            })?;
        }
        self.bind(pattern, &value)?;
        Ok(Value::unit())
    }

    /// Declares the names in `pattern`.
    pub(super) fn bind(&mut self, pattern: &'a Pattern, value: &Value) -> Result<()> {
        if let Pattern::Bind(name, is_mutable, inner) = pattern {
            self.declare(name, *is_mutable, value.clone());
            return self.bind(inner, value);
        }
        (parts(pattern, value)?.iter()).try_for_each(|(pattern, part)| self.bind(pattern, part))
    }

    /// The value of `node`, in which the names of `test` stand for `subject` or its parts.
    pub(super) fn bound(
        &mut self,
        subject: &Value,
        test: &'a Test,
        node: &'a Node,
    ) -> Result<Value> {
        self.scoped(|this| {
            this.bind(&test.0, subject)?;
            this.value(node)
        })
    }

    pub(super) fn guard(&mut self, subject: &Value, test: &'a Test) -> Result<Expr> {
        match &test.1 {
            Some(guard) => Ok(self.bound(subject, test, guard)?.bits()),
            None => Ok(Expr::bit(true)),
        }
    }

    /// Whether `subject` meets the test's pattern and its guard.
    pub(super) fn passes(&mut self, subject: &Value, test: &'a Test) -> Result<Expr> {
        let meets = self.meets(&test.0, subject)?;
        let guarded = &mut |this: &mut Self| Ok(Value::bit(this.guard(subject, test)?));
        let fails = &mut |_: &mut Self| Ok(Value::bit(Expr::bit(false)));
        Ok(self.either(&meets, guarded, fails)?.bits())
    }

    fn meets(&mut self, pattern: &'a Pattern, subject: &Value) -> Result<Expr> {
        Ok(match pattern {
            Pattern::Bind(.., inner) => self.meets(inner, subject)?,
            Pattern::Equal(value) => self.compare(subject, Operator::Equal, Some(value))?,
            Pattern::None => match subject.ty.variants().iter().find(|it| it.1 == "None") {
                Some((code, _)) => {
                    let variant = Value::number(&subject.ty, &(*code).into());
                    subject.binary(Operator::Equal, &variant)?.bits()
                }
                None => subject.field("is_some")?.bits().not(),
            },
            Pattern::Range(low, high, is_inclusive) => {
                let below = match is_inclusive {
                    true => Operator::AtMost,
                    false => Operator::Less,
                };
                let above_low = self.compare(subject, Operator::AtLeast, low.as_ref())?;
                above_low.and(&self.compare(subject, below, high.as_ref())?)
            }
            Pattern::Or(cases) => cases.iter().try_fold(Expr::bit(false), |any, case| {
                self.meets(case, subject).map(|meets| any.or(&meets))
            })?,
            Pattern::Any | Pattern::Fields(_) | Pattern::Row(..) => (parts(pattern, subject)?
                .iter())
            .try_fold(Expr::bit(true), |all, (pattern, part)| {
                self.meets(pattern, part).map(|meets| all.and(&meets))
            })?,
        })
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

    /// A `match` whose subject is worked out once, however many arms look at it.
    pub(super) fn match_on(
        &mut self,
        subject: &'a Node,
        arms: &'a [(Test, Node)],
        is_unchecked: bool,
    ) -> Result<Value> {
        let subject = match subject {
            Node::Matched(inner) => {
                let own = self.value(inner)?;
                if is_unchecked {
                    self.check_coverage(&own, arms)?;
                }
                own.matched()?
            }
            other => self.value(other)?,
        };
        let subject = match subject.ty.is_compound() {
            true => self.named("subject", Role::Interim, subject),
            false => subject,
        };
        self.match_arms(&subject, arms)
    }

    /// Rust sees a `u64` where the subject has fewer bits, and so cannot tell whether the arms take every value.
    fn check_coverage(&mut self, subject: &Value, arms: &'a [(Test, Node)]) -> Result<()> {
        let (mut missing, last) = match (&subject.ty, subject.known()) {
            (Type::Integer { .. }, Some(known)) => (known.clone(), known),
            (ty, _) if ty.is_signed() => {
                let limit = BigInt::from(1) << (ty.width() - 1);
                (-&limit, limit - 1)
            }
            (Type::Integer { .. }, _) => (BigInt::ZERO, self.module.most(&subject.bits()).into()),
            (ty, _) => (BigInt::ZERO, (BigInt::from(1) << ty.width()) - 1),
        };
        let mut spans = Vec::new();
        for (Test(pattern, _), _) in arms.iter().filter(|(test, _)| test.1.is_none()) {
            self.add_spans(pattern, [&missing, &last], &mut spans)?;
        }
        spans.sort();
        for (low, high) in spans {
            if low <= missing {
                missing = missing.max(high + 1);
            }
        }
        if missing <= last {
            bail!("no arm of this `match` takes {missing}: add one, or end with `_ =>`");
        }
        Ok(())
    }

    /// Adds the first and the last number of each run that `pattern` takes.
    fn add_spans(
        &mut self,
        pattern: &'a Pattern,
        [least, last]: [&BigInt; 2],
        spans: &mut Vec<(BigInt, BigInt)>,
    ) -> Result<()> {
        let mut number = |node: Option<&'a Node>| -> Result<Option<BigInt>> {
            Ok((node.map(|node| self.value(node)).transpose()?).and_then(|it| it.known()))
        };
        let (low, high) = match pattern {
            Pattern::Bind(.., inner) => return self.add_spans(inner, [least, last], spans),
            Pattern::Or(cases) => {
                return (cases.iter()).try_for_each(|it| self.add_spans(it, [least, last], spans));
            }
            Pattern::Equal(only) => (number(Some(only))?, number(Some(only))?),
            Pattern::Range(low, high, is_inclusive) => (
                number(low.as_ref())?,
                number(high.as_ref())?.map(|high| high - u8::from(!is_inclusive)),
            ),
            _ => (None, None),
        };
        spans.push((low.unwrap_or(least.clone()), high.unwrap_or(last.clone())));
        Ok(())
    }
}

/// The patterns within `pattern`, each with its part of `value`.
fn parts<'a>(pattern: &'a Pattern, value: &Value) -> Result<Vec<(&'a Pattern, Value)>> {
    let named: Vec<(String, &Pattern)> = match pattern {
        Pattern::Fields(fields) => fields.iter().map(|(name, it)| (name.clone(), it)).collect(),
        Pattern::Row(front, back) => {
            let back = (value.ty.length().saturating_sub(back.len())..).zip(back);
            let numbered = (0..).zip(front).chain(back);
            Vec::from_iter(numbered.map(|(number, it): (usize, _)| (number.to_string(), it)))
        }
        _ => Vec::new(),
    };
    let part = |(name, pattern): (String, &'a Pattern)| Ok((pattern, value.field(&name)?));
    named.into_iter().map(part).collect()
}
