//! What `LogicBlock` does for a block's fields in Rust: it hands on the clock and the reset, and turns commands off.

use std::ops::BitXor;

use rust_hdl_core::prelude::*;
use rust_hdl_widgets::prelude::*;

use super::claim::Claim;
use super::reach::Field;
use crate::marks::Mark;
pub use crate::marks::Reset;
use crate::memory::word_of;

/// A block's clock input.
pub type ClockPort<'a> = Option<&'a mut Signal<In, Clock>>;

/// A block's clock, as one pass of the simulator sees it.
#[derive(Clone, Copy, Default)]
pub struct Beat {
    /// None if the block has no clock.
    level: Option<bool>,
    has_moved: bool,
}

impl Beat {
    /// That of `clock`.
    #[inline(always)]
    pub fn of(clock: ClockPort) -> Self {
        match clock {
            Some(clock) => Self {
                level: Some(clock.val().clk),
                has_moved: clock.changed,
            },
            None => Self::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn has_an_edge_to(self, level: bool) -> bool {
        self.has_moved && matches!(self.level, Some(now) if now == level)
    }

    /// Gives a part's `clock` the level.
    #[inline(always)]
    pub fn hand_to(self, clock: ClockPort) {
        if let (Some(level), Some(clock)) = (self.level, clock) {
            clock.next.clk = level;
        }
    }
}

/// What a field is told before the circuit runs.
#[derive(Clone, Copy, Default)]
pub struct Introduction {
    /// Its block has one clock.
    pub has_a_clock: bool,
    /// It has `#[falling]`.
    pub is_falling: bool,
    /// It has `#[no_reset]`.
    pub is_spared: bool,
}

impl Introduction {
    /// Marks a part's `clock`.
    pub fn hand_to(self, clock: ClockPort) {
        let Some(clock) = clock else { return };
        if self.has_a_clock {
            mark(clock, Mark::HandedClock);
            Claim(&mut *clock).signal();
        }
        if self.is_spared {
            mark(clock, Mark::Spared);
        }
    }
}

fn mark<D: Direction, T: Synth>(signal: &mut Signal<D, T>, mark: Mark) {
    if !Mark::all_on(signal).contains(&mark) {
        signal.add_constraint(mark.constraint());
    }
}

/// Marks a block's own `clock`, and tells whether it has one.
pub fn declare_clock(clock: ClockPort) -> bool {
    clock.map(|clock| mark(clock, Mark::OwnClock)).is_some()
}

/// The only one of `clocks` that is there.
#[inline]
pub fn sole<const N: usize>(clocks: [ClockPort; N]) -> ClockPort {
    let mut present = clocks.into_iter().flatten();
    present.next().filter(|_| present.next().is_none())
}

/// The resets that are on their way to a register, with a bit for this pass and for each that follows.
///
/// A clock takes a pass for each block on its way. A reset is held back as long, so that it cannot overtake an edge.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Resets {
    at_an_edge: u64,
    at_once: u64,
}

impl Resets {
    /// Unlike any that a register meets, so that it says that it has changed.
    pub(crate) const UNKNOWN: Self = Self {
        at_an_edge: u64::MAX,
        at_once: u64::MAX,
    };

    /// What a reset at this `level` asks of its own block's registers, if anything.
    #[inline]
    pub fn of(level: bool, reset: Reset) -> Option<Self> {
        (level != reset.is_active_low).then_some(Self {
            at_an_edge: (!reset.is_asynchronous).into(),
            at_once: reset.is_asynchronous.into(),
        })
    }

    /// As they reach the registers of a part.
    #[inline]
    pub fn deeper(self) -> Self {
        Self {
            at_an_edge: self.at_an_edge << 1,
            at_once: self.at_once << 1,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        self.at_an_edge |= other.at_an_edge;
        self.at_once |= other.at_once;
    }

    /// Those of this pass, leaving those of the next.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Self {
        let now = *self;
        (self.at_an_edge, self.at_once) = (now.at_an_edge >> 1, now.at_once >> 1);
        now
    }

    #[inline(always)]
    pub(crate) fn acts_now(self, is_an_edge: bool) -> bool {
        self.at_once & 1 == 1 || is_an_edge && self.at_an_edge & 1 == 1
    }
}

/// A field that `#[reset]` can stand above.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` cannot be a reset: use a `Signal<In, Bit>`, a `Signal<Local, Bit>` or a `Reg<Bit>`"
)]
pub trait ResetSource {
    /// Marks it.
    fn declare(&mut self, reset: Reset);

    /// As its block's kernel has left it.
    fn level(&self) -> bool;
}

macro_rules! reset_sources {
    ($($direction:ty),*) => {$(
        impl ResetSource for Signal<$direction, bool> {
            fn declare(&mut self, reset: Reset) {
                mark(self, Mark::Reset(reset));
            }

            #[inline]
            fn level(&self) -> bool {
                self.val()
            }
        }
    )*};
}
reset_sources!(In, Local);

/// A field that `#[command]` can stand above.
#[diagnostic::on_unimplemented(message = "a `{Self}` cannot be a command: use a `Signal<In, _>`")]
pub trait Command {
    /// Marks it.
    fn declare(&mut self);

    /// Gives it its type's default.
    fn turn_off(&mut self);
}

impl<T: Synth> Command for Signal<In, T> {
    fn declare(&mut self) {
        mark(self, Mark::Command(word_of(&T::default())));
        self.connect();
    }

    #[inline(always)]
    fn turn_off(&mut self) {
        self.next = T::default();
    }
}

/// A field that its block's derive looks after.
pub trait Member {
    /// Itself if it is a clock input, or the only one in it if it is an interface.
    #[inline(always)]
    fn clock_port(&mut self) -> ClockPort<'_> {
        None
    }

    /// Comes before the circuit runs.
    fn introduce(&mut self, _: Introduction) {}

    /// Comes before each run of its block's kernel.
    #[inline(always)]
    fn prepare(&mut self, _: Beat) {}

    /// Comes after it, while a reset is active.
    #[inline(always)]
    fn reset(&mut self, _: Resets) {}
}

impl Member for Signal<In, Clock> {
    #[inline(always)]
    fn clock_port(&mut self) -> ClockPort<'_> {
        Some(self)
    }
}

macro_rules! rows {
    ($($row:ty $(where $length:ident)?),*) => {$(
        impl<T: Member $(, const $length: usize)?> Member for $row {
            fn introduce(&mut self, introduction: Introduction) {
                self.iter_mut().for_each(|each| each.introduce(introduction));
            }

            #[inline]
            fn prepare(&mut self, beat: Beat) {
                self.iter_mut().for_each(|each| each.prepare(beat));
            }

            #[inline]
            fn reset(&mut self, resets: Resets) {
                self.iter_mut().for_each(|each| each.reset(resets));
            }
        }
    )*};
}
rows!([T; N] where N, Vec<T>);

macro_rules! widgets {
    ($([$($parameters:tt)*] $widget:ty;)*) => {$(
        impl<$($parameters)*> Member for $widget {
            fn introduce(&mut self, introduction: Introduction) {
                #[allow(unused_imports)]
                use super::claim::NoSignal;
                introduction.hand_to(Some(&mut self.clock));
                if introduction.has_a_clock {
                    Claim(self).clocked();
                }
            }

            #[inline(always)]
            fn prepare(&mut self, beat: Beat) {
                beat.hand_to(Some(&mut self.clock));
            }
        }
    )*};
}
widgets! {
    [T: Synth] DFF<T>;
    [T: Synth + BitXor<Output = T>] DFFWithInit<T>;
    [] AutoReset;
    [] BitSynchronizer;
    [T: Synth, const N: usize, const W: usize] DelayLine<T, N, W>;
    [] EdgeDetector;
    [const N: usize, const W: usize] FIFOExpanderN<N, W>;
    [const W: usize, const N: usize, const REVERSE: bool] FIFOReducer<W, N, REVERSE>;
    [const W: usize, const N: usize] FIFOReducerN<W, N>;
    [] I2CTarget;
    [] LFSRSimple;
    [const N: usize] PulseWidthModulator<N>;
    [T: Synth] RegisterFIFO<T>;
    [const N: usize] SPIMaster<N>;
    [const N: usize] SPIMasterDynamicMode<N>;
    [const N: usize] SPISlave<N>;
    [const N: usize] Strobe<N>;
    [T: Synth, const N: usize] SyncROM<T, N>;
    [T: Synth] SyncReceiver<T>;
    [T: Synth] SyncSender<T>;
    [T: Synth, const N: usize, const M: usize, const BLOCK: u32] SynchronousFIFO<T, N, M, BLOCK>;
}

/// Rust prefers these to the methods of [`NoMember`], where they apply.
#[expect(missing_docs, reason = "each is that of `Member`")]
impl<'a, T: Member> Field<'a, T> {
    #[inline(always)]
    pub fn clock_port(self) -> ClockPort<'a> {
        self.0.clock_port()
    }

    pub fn introduce(self, introduction: Introduction) {
        self.0.introduce(introduction);
    }

    #[inline(always)]
    pub fn prepare(self, beat: Beat) {
        self.0.prepare(beat);
    }

    #[inline(always)]
    pub fn reset(self, resets: Resets) {
        self.0.reset(resets);
    }
}

/// For every other field. It gets no mark, so the printer does nothing for it either.
#[expect(missing_docs, reason = "each does nothing")]
pub trait NoMember: Sized {
    #[inline(always)]
    fn clock_port<'a>(self) -> ClockPort<'a> {
        None
    }

    fn introduce(self, _: Introduction) {}

    #[inline(always)]
    fn prepare(self, _: Beat) {}

    #[inline(always)]
    fn reset(self, _: Resets) {}
}

impl<T> NoMember for Field<'_, T> {}
