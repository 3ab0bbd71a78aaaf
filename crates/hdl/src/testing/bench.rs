//! A testbench for one block.

use std::ops::{Deref, DerefMut};

use super::twin::SUMMON;
use super::{Follower, or_fail, visit_signals};
use crate::circuit::check_crossings;
use crate::ports::Changed;
use crate::prelude::*;
use crate::stepping::{Pass, settle, watch};
use crate::types::name_of;
use crate::{PortWords, Root, try_out};

type ClockPort<B> = fn(&mut B) -> &mut Signal<In, Clock>;

/// Steps a block by hand, one clock cycle at a time.
///
/// It dereferences to the block: set an input with `bench.input.next = ..`, call [`step`] or
/// [`settle`], and read an output with `bench.output.val()`.
///
/// The circuit that is printed for the chip runs beside the Rust, and the test fails if their outputs
/// differ. A test that fails for any reason leaves a waveform of its last cycles, and prints its path.
///
/// [`step`]: Self::step
/// [`settle`]: Self::settle
pub struct Bench<B> {
    block: B,
    clock: Option<ClockPort<B>>,
    ports: PortWords,
    /// If it has a clock that `clock` does not pick: the place of each in `ports`, and its last level.
    all_clocks: Vec<(usize, u64)>,
    /// It has one clock, and only the rising edge moves anything.
    is_plain: bool,
    /// The test may have set a signal since the block last settled.
    is_touched: bool,
    /// It is plain, and our derives reach every clock in it.
    can_be_struck: bool,
    /// The printed circuit, and within `with_netlist` what yosys makes of that.
    followers: Vec<Follower>,
    /// It is a fault only once the clocks move apart. Until then, the block's owner may mean to join them.
    crossing: Option<anyhow::Error>,
}

impl<B: Block> Bench<B> {
    /// Powers `block` up. `clock` picks out its clock port: `|block| &mut block.clock`.
    ///
    /// # Panics
    ///
    /// If the chip would run it differently, with the line and the cure.
    #[track_caller]
    pub fn new(block: B, clock: fn(&mut B) -> &mut Signal<In, Clock>) -> Self {
        Self::with(block, Some(clock))
    }

    /// Takes a block that has no clock, or whose clocks the test sets by hand.
    #[track_caller]
    pub fn unclocked(block: B) -> Self {
        Self::with(block, None)
    }

    #[track_caller]
    fn with(mut block: B, clock: Option<ClockPort<B>>) -> Self {
        let root = or_fail(try_out(&mut block));
        Self::beside(block, root.as_ref(), clock)
    }

    /// `block` is powered up, and `root` is what has been printed of it.
    #[track_caller]
    pub(super) fn beside(mut block: B, root: Option<&Root>, clock: Option<ClockPort<B>>) -> Self {
        let mut ports = PortWords::of(&mut block);
        ports.read(&mut block);
        let clocks = ports.leaves.iter();
        let clocks = clocks.filter(|it| it.is_clock && it.kind == AtomKind::InputParameter);
        let places = clocks.map(|clock| clock.place.start);
        let mut all_clocks = Vec::from_iter(places.map(|place| (place, ports.words()[place])));
        if all_clocks.len() == usize::from(clock.is_some()) {
            all_clocks.clear();
        }
        let is_plain = all_clocks.is_empty() && root.is_some_and(|it| it.inversion.is_none());
        let printed = or_fail(Follower::printed(&mut block, root, name_of::<B>()));
        let synthesized = SUMMON.get().map(|summon| summon(&mut block)).transpose();
        let followers = printed
            .into_iter()
            .chain(or_fail(synthesized).into_iter().flatten())
            .collect();
        Self {
            is_plain,
            can_be_struck: is_plain && strikes_every_clock(&mut block, &mut ports),
            followers,
            crossing: root.and_then(|root| check_crossings(root).err()),
            block,
            clock,
            ports,
            all_clocks,
            is_touched: false,
        }
    }

    /// Lets the inputs reach the outputs. A clock that was set by hand moves after the other inputs.
    #[track_caller]
    pub fn settle(&mut self) {
        self.settle_with_the_clocks_held();
        self.settle_and_compare(Pass::Reporting, true);
    }

    /// Runs one clock cycle: the clock falls if it was high, and then it rises. The outputs are those after that.
    #[track_caller]
    pub fn step(&mut self) {
        let port = (self.clock).expect("a block with no clock cannot step: call `settle`");
        let clock = port(&mut self.block);
        // A clock that only rises need not be seen to fall.
        let stays_high = self.can_be_struck && clock.val().clk && clock.next.clk;
        if !self.is_plain {
            self.settle_with_the_clocks_held();
        }
        port(&mut self.block).next = stays_high.into();
        let is_touched = std::mem::take(&mut self.is_touched);
        if !self.is_plain || is_touched && self.first_pass() != Changed::Nothing {
            self.settle_and_compare(Pass::Reporting, !self.is_plain);
        } else {
            watch(&mut self.block, Pass::Reporting);
            self.followers.iter_mut().for_each(|it| it.edge(false));
            if !stays_high {
                // The falling edge moves nothing, so it need only lead the rising one by a pass.
                Pass::Rippling.during(|| self.block.update_all());
            }
        }
        match stays_high {
            true => _ = self.ports.strike(&mut self.block),
            false => port(&mut self.block).next = true.into(),
        }
        self.settle_and_compare(Pass::Settled, true);
    }

    /// Runs `cycles` clock cycles.
    #[track_caller]
    pub fn steps(&mut self, cycles: usize) {
        for _ in 0..cycles {
            self.step();
        }
    }

    /// Runs one cycle of another clock, as `step` does of the first: `bench.step_clock(|block| &mut block.sck)`.
    ///
    /// # Panics
    ///
    /// If a signal passes between the block's clocks unprotected, with its path.
    #[track_caller]
    pub fn step_clock(&mut self, clock: fn(&mut B) -> &mut Signal<In, Clock>) {
        or_fail(self.crossing.as_ref().map_or(Ok(()), Err));
        for level in [false, true] {
            clock(self).next = level.into();
            self.settle();
        }
    }

    /// An edge must not overtake the other inputs.
    #[track_caller]
    fn settle_with_the_clocks_held(&mut self) {
        if !std::mem::take(&mut self.is_touched) {
            return;
        }
        let own_level = self.clock.map(|port| {
            let clock = port(&mut self.block);
            let before = clock.val();
            std::mem::replace(&mut clock.next, before)
        });
        self.swap_clocks();
        self.first_pass();
        or_fail(settle(&mut self.block));
        self.swap_clocks();
        if let Some((port, level)) = self.clock.zip(own_level) {
            port(&mut self.block).next = level;
        }
    }

    /// Exchanges the clocks' coming levels with those in `all_clocks`.
    fn swap_clocks(&mut self) {
        if self.all_clocks.is_empty() || self.ports.out_of_reach.is_some() {
            return;
        }
        self.ports.read(&mut self.block);
        for (place, level) in &mut self.all_clocks {
            std::mem::swap(&mut self.ports.words_mut()[*place], level);
        }
        self.ports.write(&mut self.block);
    }

    /// The inputs take their new values in it, and no kernel sees those yet. So whatever else changes was set by the test.
    fn first_pass(&mut self) -> Changed {
        Pass::Rippling.during(|| self.block.update_all());
        if self.followers.is_empty() {
            return Changed::Inputs;
        }
        if let Some(port) = self.clock {
            port(&mut self.block).changed = false;
        }
        let changed = self.ports.changed(&mut self.block);
        if changed == Changed::Within {
            (self.followers.iter_mut()).for_each(|it| it.override_from(&self.block));
        }
        changed
    }

    #[track_caller]
    #[inline]
    fn settle_and_compare(&mut self, pass: Pass, may_be_high: bool) {
        or_fail(settle(&mut self.block));
        if !self.all_clocks.is_empty() {
            self.ports.read(&mut self.block);
            (self.all_clocks.iter_mut())
                .for_each(|(place, level)| *level = self.ports.words()[*place]);
        }
        // The waveform of a kernel's panic must end with its cause, and a difference may only be its effect.
        let mut followers = self.followers.iter_mut();
        let verdict = followers.try_for_each(|it| it.follow_with(&mut self.block, may_be_high));
        watch(&mut self.block, pass);
        or_fail(verdict);
    }
}

/// The trial is itself a strike, so it is made only while every clock is low.
fn strikes_every_clock(block: &mut dyn Block, ports: &mut PortWords) -> bool {
    let (mut clocks, mut are_low, clock) = (0, true, Clock::descriptor().name);
    visit_signals(block, |_, signal| {
        if signal.kind() == AtomKind::InputParameter && signal.descriptor().name == clock {
            clocks += 1;
            are_low &= signal.vcd() == false.into();
        }
    });
    are_low && ports.out_of_reach.is_none() && ports.strike(block) == clocks
}

impl<B> Deref for Bench<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.block
    }
}

impl<B> DerefMut for Bench<B> {
    fn deref_mut(&mut self) -> &mut B {
        self.is_touched = true;
        &mut self.block
    }
}
