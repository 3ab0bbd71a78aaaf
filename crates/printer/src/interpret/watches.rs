//! What the simulator must do beside the logic: a kernel's assertions and prints, and the faults at which its Rust panics.
//!
//! None of it may change the circuit, or have it refused.

use std::rc::Rc;

use anyhow::Result;
use num_bigint::{BigInt, BigUint};

use super::Interpreter;
use super::jumps::goes_on;
use crate::describe::Hole;
use crate::expr::{Expr, Operator};
use crate::module::{Purpose, Watch};
use crate::support::numbers::SHORT_BITS;
use crate::support::watch::{misfit, missing_bit, missing_element};
use crate::tree::{HoleId, Node};
use crate::types::Type;
use crate::value::Value;

/// One of the choices that lead to the statement in hand.
pub(super) enum Turn {
    If(Expr, bool),
    /// A `match`'s subject, some values, and whether it is among them.
    Among(Expr, Vec<Expr>, bool),
}

impl Turn {
    pub(super) fn is_taken(&self) -> Expr {
        let (condition, level) = match self {
            Self::If(condition, level) => (condition.clone(), level),
            Self::Among(subject, labels, level) => {
                let tests = labels.iter().map(|it| subject.binary(Operator::Equal, it));
                (Expr::concat(tests).reduce(Operator::Or), level)
            }
        };
        if *level { condition } else { condition.not() }
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn watch(
        &mut self,
        hole: HoleId,
        purpose: Purpose,
        holds: Option<&'a Node>,
        values: &'a [Node],
    ) {
        let Hole::Watch(Some(say)) = &self.frame.method.holes[hole] else {
            return self.needs_rust("names a value whose type is a parameter");
        };
        let values = values.iter().map(|value| self.aside(value));
        let Ok(values) = values.collect::<Result<Vec<Expr>>>() else {
            return self.needs_rust("reads what a kernel could not read there");
        };
        let holds = holds.and_then(|holds| self.aside(holds).ok());
        let purpose = match (purpose, &holds) {
            (Purpose::Print, _) => purpose,
            (_, None) => Purpose::InRust,
            (Purpose::Assumption, _) if !self.frame.part.is_empty() => Purpose::Obligation,
            _ => purpose,
        };
        let speaks = holds.map_or(Expr::bit(true), |holds| holds.not());
        self.add_watch(&speaks, values, purpose, say.0.clone());
    }

    pub(super) fn needs_rust(&mut self, cause: &str) {
        let place = self.frame.source.as_ref().map(ToString::to_string);
        let reason = format!(
            "{}: an assertion or a print {cause}",
            place.unwrap_or_default()
        );
        if !self.module.needs_rust.contains(&reason) {
            self.module.needs_rust.push(reason);
        }
    }

    /// The bits of `node`. Working them out leaves no trace in the logic, even if it fails halfway.
    fn aside(&mut self, node: &'a Node) -> Result<Expr> {
        let (depth, frame) = (self.assignments.depth(), self.frame.clone());
        let (turns, scopes) = (self.turns.len(), self.scopes.len());
        let was_aside = std::mem::replace(&mut self.is_aside, true);
        let value = self.value(node);
        (self.is_aside, self.frame) = (was_aside, frame);
        self.assignments.unwind(depth);
        self.turns.truncate(turns);
        self.scopes.truncate(scopes);
        Ok(value?.bits())
    }

    /// A value of `whole` bits must have `width` of them from `position` up.
    pub(super) fn watch_position(&mut self, position: &Expr, whole: usize, width: usize) {
        let is_past = self.reaches(position, (whole + 1).saturating_sub(width));
        self.watch_fault(&is_past, position, move |start| {
            missing_bit(whole, start + width.max(1) - 1_u8)
        });
    }

    pub(super) fn watch_element(&mut self, number: &Expr, length: usize) {
        let is_past = self.reaches(number, length);
        self.watch_fault(&is_past, number, move |it| missing_element(length, it));
    }

    fn reaches(&self, number: &Expr, limit: usize) -> Expr {
        match self.module.most(number) < limit.into() {
            true => Expr::bit(false),
            false => number.binary(Operator::AtLeast, &Expr::constant(limit, number.width)),
        }
    }

    /// One of Rust's integers must fit the number that it meets. This is `support::numbers::fits`, as logic.
    pub(super) fn watch_fit(&mut self, number: &Value, target: &Type) {
        let Type::Integer { bits, is_signed } = number.ty else {
            return;
        };
        if number.ty == *target || !target.is_number() {
            return;
        }
        let (whole, width) = (number.all_bits(), target.width());
        let room = (width - usize::from(target.is_signed())).min(bits - usize::from(is_signed));
        let top = whole.slice(room, bits - room);
        let (any, not_all) = (top.reduce(Operator::Or), top.reduce(Operator::And).not());
        let is_too_large = match (is_signed, target.is_signed(), bits) {
            (true, true, _) => any.and(&not_all),
            (false, false, ..=64) if width > SHORT_BITS => return,
            // `!1` means all bits but the lowest, at any width.
            (false, false, 64) => any.and(&not_all),
            _ => any,
        };
        self.watch_fault(&is_too_large, &whole, move |number| {
            let is_negative = is_signed && number.bit(bits as u64 - 1);
            misfit(
                BigInt::from(number.clone()) - (BigInt::from(is_negative) << bits),
                width,
            )
        });
    }

    pub(super) fn watch_fault(
        &mut self,
        when: &Expr,
        value: &Expr,
        cause: impl Fn(&BigUint) -> String + 'static,
    ) {
        if let Some(source) = self.frame.source.as_ref().map(ToString::to_string) {
            let say = move |values: &[BigUint]| panic!("{source}: {}", cause(&values[0]));
            self.add_watch(when, vec![value.clone()], Purpose::Fault, Rc::new(say));
        }
    }

    fn add_watch(
        &mut self,
        when: &Expr,
        values: Vec<Expr>,
        purpose: Purpose,
        say: crate::module::Say,
    ) {
        if when.is_zero() {
            return;
        }
        let [when, reached] = [when, &Expr::bit(true)].map(|last| {
            let turns = self.turns.iter().map(Turn::is_taken);
            turns.rfold(goes_on(&self.scopes).and(last), |rest, turn| {
                turn.and(&rest)
            })
        });
        self.module.watches.push(Watch {
            when,
            reached,
            values,
            purpose,
            source: self.frame.source.clone(),
            say,
        });
    }
}
