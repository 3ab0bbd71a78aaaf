//! A testbench for one block.

use std::ops::{Deref, DerefMut};

use rust_hdl::prelude::*;

use super::comparison::Comparison;
use super::or_fail;
use crate::hdl::check_fitness;
use crate::rtl::stepping::settle;

type ClockPort<B> = fn(&mut B) -> &mut Signal<In, Clock>;

/// Steps a block by hand, one clock cycle at a time.
///
/// It dereferences to the block: set an input with `bench.input.next = ..`, call [`step`] or
/// [`settle`], and read an output with `bench.output.val()`.
///
/// [`step`]: Self::step
/// [`settle`]: Self::settle
pub struct Bench<B> {
    block: B,
    clock: Option<ClockPort<B>>,
    comparison: Option<Comparison>,
}

impl<B: Block> Bench<B> {
    /// Powers `block` up. `clock` picks out its clock port: `|block| &mut block.clock`.
    #[track_caller]
    pub fn new(block: B, clock: fn(&mut B) -> &mut Signal<In, Clock>) -> Self {
        Self {
            clock: Some(clock),
            ..Self::unclocked(block)
        }
    }

    /// Takes a block that has no clock.
    #[track_caller]
    pub fn unclocked(mut block: B) -> Self {
        block.connect_all();
        or_fail(check_fitness(&block));
        let comparison = or_fail(Comparison::if_wanted(&mut block));
        Self {
            block,
            clock: None,
            comparison,
        }
    }

    /// Lets the inputs reach the outputs, with no clock edge.
    #[track_caller]
    pub fn settle(&mut self) {
        self.settle_and_compare(false);
    }

    /// Runs one clock cycle. The outputs are then those after the rising edge.
    #[track_caller]
    pub fn step(&mut self) {
        let clock = self
            .clock
            .expect("a block with no clock cannot step: call `settle`");
        for high in [false, true] {
            clock(&mut self.block).next = high.into();
            self.settle_and_compare(high);
        }
    }

    /// Runs `cycles` clock cycles.
    #[track_caller]
    pub fn steps(&mut self, cycles: usize) {
        for _ in 0..cycles {
            self.step();
        }
    }

    #[track_caller]
    fn settle_and_compare(&mut self, clock_rose: bool) {
        or_fail(settle(&mut self.block));
        if let Some(comparison) = &mut self.comparison {
            or_fail(comparison.follow(&self.block, clock_rose));
        }
    }
}

impl<B> Deref for Bench<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.block
    }
}

impl<B> DerefMut for Bench<B> {
    fn deref_mut(&mut self) -> &mut B {
        &mut self.block
    }
}
