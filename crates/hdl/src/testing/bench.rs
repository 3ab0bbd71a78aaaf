//! A testbench for one block.

use std::ops::{Deref, DerefMut};

use super::judge::{Judge, SUMMON};
use super::or_fail;
use crate::prelude::*;
use crate::stepping::{Pass, settle, watch};
use crate::try_out;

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
    has_a_falling_edge: bool,
    comparison: Option<Box<dyn Judge>>,
}

impl<B: Block> Bench<B> {
    /// Powers `block` up. `clock` picks out its clock port: `|block| &mut block.clock`.
    ///
    /// # Panics
    ///
    /// If the chip would run it differently, with the line and the cure.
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
        let root = or_fail(try_out(&mut block));
        let comparison = or_fail(SUMMON.get().map(|summon| summon(&mut block)).transpose());
        Self {
            block,
            clock: None,
            has_a_falling_edge: root.is_none_or(|root| root.inversion.is_some()),
            comparison,
        }
    }

    /// Lets the inputs reach the outputs, with no clock edge.
    #[track_caller]
    pub fn settle(&mut self) {
        // A clock that was set by hand moves after the other inputs, as in `step`.
        if let Some(clock) = self.clock {
            let clock = clock(&mut self.block);
            let (level, before) = (clock.next, clock.val());
            clock.next = before;
            self.settle_the_inputs();
            self.set_clock(level.clk);
        }
        self.settle_and_compare(false, Pass::Reporting);
    }

    /// Runs one clock cycle: the clock falls if it was high, and then it rises. The outputs are those after that.
    #[track_caller]
    pub fn step(&mut self) {
        if self.has_a_falling_edge {
            self.settle_the_inputs();
        }
        for (high, pass) in [(false, Pass::Reporting), (true, Pass::Settled)] {
            self.set_clock(high);
            self.settle_and_compare(high, pass);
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
    fn set_clock(&mut self, high: bool) {
        let clock = self
            .clock
            .expect("a block with no clock cannot step: call `settle`");
        clock(&mut self.block).next = high.into();
    }

    /// An edge must not overtake them.
    #[track_caller]
    fn settle_the_inputs(&mut self) {
        or_fail(settle(&mut self.block));
    }

    #[track_caller]
    fn settle_and_compare(&mut self, clock_rose: bool, pass: Pass) {
        or_fail(settle(&mut self.block));
        watch(&mut self.block, pass);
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
