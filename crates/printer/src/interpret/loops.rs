//! `for`, of which each pass becomes logic of its own.

use anyhow::{Context, Result, ensure};
use num_bigint::BigInt;

use super::Interpreter;
use crate::module::Role;
use crate::tree::{Adapter, Node, Over, Passes, Pattern};
use crate::types::Type;
use crate::value::Value;

/// More passes than this would be a slip, and would take the printer hours.
const MAX_LOOP_PASSES: usize = 65_536;

/// Evenly spaced numbers.
struct Series {
    first: BigInt,
    step: BigInt,
    count: BigInt,
    /// The `first` and the `step` that it had at each `enumerate`.
    numberings: Vec<(BigInt, BigInt)>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn for_loop(
        &mut self,
        pattern: &'a Pattern,
        Passes { over, adapters }: &'a Passes,
        body: &'a Node,
    ) -> Result<Value> {
        let (ty, start, end, array) = match over {
            Over::Range(start, end, is_inclusive) => {
                let ((ty, start), (_, end)) = (self.known(start)?, self.known(end)?);
                (ty, start, end + u8::from(*is_inclusive), None)
            }
            Over::Array(array) => {
                let array = self.value(array)?;
                let array = self.named("elements", Role::Interim, array);
                let length = array.ty.length().into();
                (Type::NUMBER, BigInt::ZERO, length, Some(array))
            }
        };
        let mut series = Series {
            count: (end - &start).max(BigInt::ZERO),
            first: start,
            step: 1.into(),
            numberings: Vec::new(),
        };
        for adapter in adapters {
            self.adapt(&mut series, adapter)?;
        }
        let passes = usize::try_from(&series.count).unwrap_or(usize::MAX);
        ensure!(
            passes <= MAX_LOOP_PASSES,
            "each pass of a loop becomes logic of its own, and this one has over {MAX_LOOP_PASSES}: count in a register"
        );
        for pass in 0..passes {
            let number = &series.first + &series.step * pass;
            let mut item = match &array {
                Some(array) => array.field(&number.to_string())?,
                None => Value::number(&ty, &number),
            };
            for (first, step) in &series.numberings {
                let place = Value::number(&Type::LITERAL, &((&number - first) / step));
                item = Value::tuple(&[place, item]);
            }
            self.scoped(|this| {
                this.bind(pattern, &item)?;
                this.value(body)
            })?;
        }
        Ok(Value::unit())
    }

    fn adapt(&mut self, series: &mut Series, adapter: &'a Adapter) -> Result<()> {
        match adapter {
            Adapter::Rev => {
                series.first += &series.step * (&series.count - 1);
                series.step *= -1;
            }
            Adapter::Enumerate => {
                (series.numberings).push((series.first.clone(), series.step.clone()))
            }
            Adapter::StepBy(stride) => {
                let (_, stride) = self.known(stride)?;
                ensure!(
                    stride > BigInt::ZERO,
                    "a loop cannot step by 0: step by 1 or more"
                );
                series.count = (&series.count + &stride - 1) / &stride;
                series.step *= stride;
            }
        }
        Ok(())
    }

    fn known(&mut self, node: &'a Node) -> Result<(Type, BigInt)> {
        let value = self.value(node)?;
        let number = value.known().context(
            "a signal cannot bound a loop: loop to its largest value, with an `if` inside",
        )?;
        Ok((value.ty, number))
    }
}
