//! What the simulator must do beside the logic: a kernel's assertions and prints, and the faults at which its Rust panics.
//!
//! None of it may change the circuit, or have it refused.

use std::rc::Rc;

use anyhow::Result;
use num_bigint::{BigInt, BigUint};

use super::Interpreter;
use crate::describe::Hole;
use crate::expr::{Expr, Operator};
use crate::module::Watch;
use crate::support::arithmetic::WORD_BITS;
use crate::support::watch::{misfit, missing_bit};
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
    fn is_taken(&self) -> Expr {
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
        is_print: bool,
        holds: Option<&'a Node>,
        values: &'a [Node],
    ) {
        let Hole::Watch(Some(say)) = &self.method.holes[hole] else {
            return self.needs_rust("names a value whose type is a parameter");
        };
        let values = values.iter().map(|value| self.aside(value));
        let Ok(values) = values.collect::<Result<Vec<Expr>>>() else {
            return self.needs_rust("reads what a kernel could not read there");
        };
        let holds = holds.and_then(|holds| self.aside(holds).ok());
        let speaks = holds.map_or(Expr::bit(true), |holds| holds.not());
        self.add_watch(&speaks, values, is_print, say.0.clone());
    }

    pub(super) fn needs_rust(&mut self, cause: &str) {
        let place = self.source.as_ref().map(ToString::to_string);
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
        let (depth, turns, source) = (
            self.assignments.depth(),
            self.turns.len(),
            self.source.clone(),
        );
        self.is_aside = true;
        let value = self.value(node);
        (self.is_aside, self.source) = (false, source);
        self.assignments.unwind(depth);
        self.turns.truncate(turns);
        Ok(value?.bits())
    }

    /// `position` must be one of the bits of `value`, or of the `beyond` after them.
    pub(super) fn watch_position(&mut self, position: &Expr, value: &Value, beyond: usize) {
        let width = value.ty.width();
        let limit = BigUint::from(width + beyond);
        if limit.bits() <= position.width as u64 {
            let is_past =
                position.binary(Operator::AtLeast, &Expr::constant(limit, position.width));
            self.watch_fault(&is_past, position, move |bit| missing_bit(width, bit));
        }
    }

    /// One of Rust's integers must fit the `Bits` or the `Signed` that it meets.
    pub(super) fn watch_fit(&mut self, number: &Value, target: &Type) {
        let (Type::Integer { bits, is_signed }, Type::Bits(width) | Type::Signed(width)) =
            (&number.ty, target)
        else {
            return;
        };
        let (bits, is_signed, width) = (*bits, *is_signed, *width);
        let low = width - usize::from(is_signed);
        let top = number
            .bits()
            .slice(low, number.bits().width.saturating_sub(low));
        let (any, not_all) = (top.reduce(Operator::Or), top.reduce(Operator::And).not());
        let is_too_large = match bits {
            _ if is_signed => any.and(&not_all),
            ..=64 if width > WORD_BITS => return,
            // `!1` means all bits but the lowest, at any width.
            64 if number.bits().width == bits => any.and(&not_all),
            _ => any,
        };
        self.watch_fault(&is_too_large, &number.bits(), move |number| {
            let is_negative = is_signed && number.bit(bits as u64 - 1);
            misfit(
                BigInt::from(number.clone()) - (BigInt::from(is_negative) << bits),
                width,
            )
        });
    }

    fn watch_fault(
        &mut self,
        when: &Expr,
        value: &Expr,
        cause: impl Fn(&BigUint) -> String + 'static,
    ) {
        if let Some(source) = self.source.as_ref().map(ToString::to_string) {
            let say = move |values: &[BigUint]| panic!("{source}: {}", cause(&values[0]));
            self.add_watch(when, vec![value.clone()], false, Rc::new(say));
        }
    }

    fn add_watch(
        &mut self,
        when: &Expr,
        values: Vec<Expr>,
        is_print: bool,
        say: crate::module::Say,
    ) {
        if when.is_zero() {
            return;
        }
        let turns = self.turns.iter().map(Turn::is_taken);
        let when = turns.rfold(when.clone(), |when, turn| turn.and(&when));
        self.module.watches.push(Watch {
            when,
            values,
            is_print,
            say,
        });
    }
}
