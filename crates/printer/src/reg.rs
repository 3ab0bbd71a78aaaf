//! The register that needs no setting up.

use std::fmt;
use std::marker::PhantomData;

use num_bigint::BigUint;
use rust_hdl_core::direction::Direction;
use rust_hdl_core::prelude::*;
use rust_hdl_core::signal::get_signal_id;

use crate::describe::Describe;
use crate::marks::{Mark, Reset, Storage};
use crate::support::reach::{Errand, Reach};
use crate::support::{Beat, Claim, Introduction, Member, ResetSource, Resets, Storable, Words};
use crate::types::Type;

/// A register. It gets its block's clock, and keeps its value unless a kernel assigns its `next`.
///
/// It holds anything [`Storable`]. A `Reg<T, Out>` is an output of its block as well.
///
/// | above its field | it |
/// |---|---|
/// | `#[default(Reg::new(start))]` | starts at `start`, and a reset takes it back there. The block derives `SmartDefault` |
/// | `#[falling]` | moves on the falling edge |
/// | `#[no_reset]` | is left alone by a reset |
#[derive(Clone)]
pub struct Reg<T, D: Visibility = Local> {
    /// What it takes at the coming edge of the clock. Only a kernel assigns it.
    pub next: T,
    value: T,
    start: T,
    /// Its edge is in this pass of the simulator.
    is_due: bool,
    has_changed: bool,
    resets: Resets,
    /// Those of the last pass. While they differ, a reset is on its way.
    last_resets: Resets,
    introduction: Introduction,
    reset: Option<Reset>,
    is_claimed: bool,
    id: usize,
    ty: fn() -> Type,
    bits: fn(T) -> BigUint,
    visibility: PhantomData<D>,
}

/// Whether `signal` is a [`Reg`].
pub fn is_a_reg(signal: &dyn Atom) -> bool {
    Mark::all_on(signal).iter().any(|it| it.storage().is_some())
}

/// `Local` or `Out`.
#[diagnostic::on_unimplemented(
    message = "a register is its block's own or an output: write `Reg<T>` or `Reg<T, Out>`"
)]
pub trait Visibility: Direction {}

impl Visibility for Local {}
impl Visibility for Out {}

/// What [`Reg::new`] takes for a `T`: a `T`, and a number too if that is `Bits` or `Signed`.
pub trait Start<T> {
    #[doc(hidden)]
    fn start(self) -> T;
}

impl<T> Start<T> for T {
    fn start(self) -> T {
        self
    }
}

impl<const N: usize> Start<Bits<N>> for u64 {
    #[track_caller]
    fn start(self) -> Bits<N> {
        crate::support::fitted(u128::from(self))
    }
}

impl<const N: usize> Start<Signed<N>> for i64 {
    #[track_caller]
    fn start(self) -> Signed<N> {
        crate::support::fitted(self)
    }
}

impl<T: Copy, D: Visibility> Reg<T, D> {
    /// It has `start` at power-up, and after a reset.
    ///
    /// # Panics
    ///
    /// If `start` is a number that does not fit.
    #[track_caller]
    pub fn new<Kind>(start: impl Start<T>) -> Self
    where
        T: Describe<Kind>,
    {
        Self::holding(start.start(), T::unchecked_type, T::packed)
    }

    fn holding(start: T, ty: fn() -> Type, bits: fn(T) -> BigUint) -> Self {
        Self {
            next: start,
            value: start,
            start,
            is_due: false,
            has_changed: false,
            resets: Resets::default(),
            last_resets: Resets::default(),
            introduction: Introduction::default(),
            reset: None,
            is_claimed: false,
            id: get_signal_id(),
            ty,
            bits,
            visibility: PhantomData,
        }
    }

    /// What it holds in this cycle.
    #[inline(always)]
    pub fn val(&self) -> T {
        self.value
    }

    /// Gives it a value from outside the circuit, for a test that would take too long to get there.
    pub fn set(&mut self, value: impl Start<T>) {
        self.value = value.start();
        self.last_resets = Resets::UNKNOWN;
    }
}

impl<T: Storable, D: Visibility> Default for Reg<T, D> {
    fn default() -> Self {
        Self::holding(
            T::blank_value(),
            T::stored_type,
            crate::support::words::bits_of,
        )
    }
}

impl<T: fmt::Debug, D: Visibility> fmt::Debug for Reg<T, D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Reg").field(&self.value).finish()
    }
}

impl<T, D: Visibility> Logic for Reg<T, D> {
    fn update(&mut self) {}
}

impl<T: Copy + PartialEq, D: Visibility> Block for Reg<T, D> {
    fn connect_all(&mut self) {}

    #[inline]
    fn update_all(&mut self) {
        let (before, resets) = (self.value, self.resets.take());
        if resets.acts_now(self.is_due) {
            self.value = self.start;
        } else if self.is_due {
            self.value = self.next;
        }
        self.has_changed = resets != self.last_resets || self.is_due && self.value != before;
        (self.is_due, self.last_resets) = (false, resets);
    }

    #[inline(always)]
    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        probe.visit_atom(name, self);
    }
}

impl<T: Copy, D: Visibility> Member for Reg<T, D> {
    fn introduce(&mut self, introduction: Introduction) {
        self.introduction = introduction;
    }

    #[inline(always)]
    fn prepare(&mut self, beat: Beat) {
        self.next = self.value;
        self.is_due = beat.has_an_edge_to(!self.introduction.is_falling);
    }

    #[inline]
    fn reset(&mut self, resets: Resets) {
        self.resets.add(resets);
    }
}

impl<D: Visibility> ResetSource for Reg<bool, D> {
    fn declare(&mut self, reset: Reset) {
        self.reset = Some(reset);
    }

    #[inline]
    fn level(&self) -> bool {
        self.value
    }
}

impl<T, D: Visibility> Claim<'_, Reg<T, D>> {
    /// It is assigned.
    pub fn signal(self) {
        self.0.is_claimed = true;
    }
}

impl<T: Words> Reach for Reg<T, Out> {
    #[inline]
    fn reach(&mut self, errand: &mut Errand) {
        errand.visit_output(self.id, self.value);
    }
}

impl<T: Copy, D: Visibility> Atom for Reg<T, D> {
    fn bits(&self) -> usize {
        (self.ty)().width()
    }

    fn connected(&self) -> bool {
        self.is_claimed
    }

    fn changed(&self) -> bool {
        self.has_changed
    }

    fn kind(&self) -> AtomKind {
        D::KIND
    }

    fn descriptor(&self) -> TypeDescriptor {
        (self.ty)().descriptor()
    }

    fn vcd(&self) -> VCDValue {
        (self.ty)().vcd(&(self.bits)(self.value))
    }

    fn id(&self) -> usize {
        self.id
    }

    /// rust-hdl has no literal of any width, so `literal::number_on` reads a wider value from the mark.
    fn verilog(&self) -> VerilogLiteral {
        u128::try_from((self.bits)(self.value))
            .unwrap_or_default()
            .into()
    }

    fn constraints(&self) -> Vec<PinConstraint> {
        let storage = Mark::Register(Storage {
            start: (self.bits)(self.start),
            now: (self.bits)(self.value),
            has_a_clock: self.introduction.has_a_clock,
            is_falling: self.introduction.is_falling,
        });
        let spared = self.introduction.is_spared.then_some(Mark::Spared);
        let marks = [Some(storage), spared, self.reset.map(Mark::Reset)];
        marks.iter().flatten().map(Mark::constraint).collect()
    }
}
