//! How a block with our derive shows its ports to code that does not know its type.
//!
//! `Block` has no room for another method. So the asker leaves an [`Errand`] on its thread and calls
//! `connect_all`, which runs that in place of its usual work.

use std::cell::Cell;
use std::ops::BitXor;

use rust_hdl_core::prelude::*;
use rust_hdl_widgets::prelude::{DFF, DFFWithInit};

use super::words::Words;

/// What is done at each port.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Task {
    /// Adds its id to the words.
    #[default]
    Identify,
    /// Copies its value to its place in the words.
    Read,
    /// Gives an input the value at its place in the words.
    Write,
    /// Makes an input forget that it has just changed.
    Calm,
    /// Makes each clock that is high, at any depth, look as if it had just risen.
    Strike,
}

/// One visit to a block's ports.
#[derive(Default)]
pub struct Errand {
    task: Task,
    pub words: Vec<u64>,
    /// In the words. After a strike, the number of clocks that it reached.
    pub position: usize,
    is_done: bool,
    /// Some input had just changed.
    pub has_calmed: bool,
}

thread_local! {
    static WAITING: Cell<Option<Box<Errand>>> = const { Cell::new(None) };
}

impl Errand {
    /// If `block` lacks our derive it is connected, and the first of its parts that has it runs the errand.
    #[inline]
    pub fn send(mut self: Box<Self>, task: Task, block: &mut dyn Block) -> Box<Self> {
        (self.task, self.position, self.is_done, self.has_calmed) = (task, 0, false, false);
        WAITING.replace(Some(self));
        block.connect_all();
        WAITING.take().expect("an errand is put back")
    }

    /// Hands the errand to `run` if one is waiting, and tells whether one was.
    #[inline]
    pub fn take(run: impl FnOnce(&mut Self)) -> bool {
        let Some(mut errand) = WAITING.take() else {
            return false;
        };
        if !std::mem::replace(&mut errand.is_done, true) {
            run(&mut errand);
        }
        WAITING.replace(Some(errand));
        true
    }

    /// Whether it is for [`Clocked`], and not for [`Reach`].
    #[inline]
    pub fn is_a_strike(&self) -> bool {
        self.task == Task::Strike
    }

    /// Runs it at a port, and changes nothing there.
    #[inline]
    pub(crate) fn visit_output(&mut self, id: usize, value: impl Words) {
        match self.task {
            Task::Identify => self.words.push(id as u64),
            Task::Read => value.pack(&mut |word, _| *self.next_word() = word),
            Task::Write => value.pack(&mut |_, _| self.position += 1),
            Task::Calm | Task::Strike => {}
        }
    }

    #[inline]
    fn next_word(&mut self) -> &mut u64 {
        self.position += 1;
        &mut self.words[self.position - 1]
    }
}

/// A signal whose bits are known, or a bundle of such.
pub trait Reach {
    /// Runs `errand` at each port.
    fn reach(&mut self, errand: &mut Errand);
}

impl<D: Direction, T: Synth + Words> Reach for Signal<D, T> {
    #[inline]
    fn reach(&mut self, errand: &mut Errand) {
        let is_input = D::KIND == AtomKind::InputParameter;
        match errand.task {
            _ if !D::KIND.is_parameter() => {}
            Task::Write if is_input => self.next = T::unpack(&mut |_| *errand.next_word()),
            Task::Calm => errand.has_calmed |= is_input && std::mem::take(&mut self.changed),
            _ => errand.visit_output(self.id(), self.next),
        }
    }
}

impl<T: Reach, const N: usize> Reach for [T; N] {
    #[inline]
    fn reach(&mut self, errand: &mut Errand) {
        self.iter_mut().for_each(|each| each.reach(errand));
    }
}

impl<T: Reach> Reach for Vec<T> {
    #[inline]
    fn reach(&mut self, errand: &mut Errand) {
        self.iter_mut().for_each(|each| each.reach(errand));
    }
}

/// A clock input, or a block or an interface whose clock inputs are known.
///
/// A clock takes a pass of the simulator for each block on its way, when it falls and again when it
/// rises. A strike gives every register its edge in none.
pub trait Clocked {
    /// Strikes each of them.
    fn strike(&mut self, errand: &mut Errand);
}

impl Clocked for Signal<In, Clock> {
    #[inline]
    fn strike(&mut self, errand: &mut Errand) {
        self.changed = self.val().clk;
        errand.position += 1;
    }
}

impl<T: Synth> Clocked for DFF<T> {
    #[inline]
    fn strike(&mut self, errand: &mut Errand) {
        self.clock.strike(errand);
    }
}

impl<T: Synth + BitXor<Output = T>> Clocked for DFFWithInit<T> {
    #[inline]
    fn strike(&mut self, errand: &mut Errand) {
        self.clock.strike(errand);
        self.dff.strike(errand);
    }
}

impl<T: Clocked, const N: usize> Clocked for [T; N] {
    #[inline]
    fn strike(&mut self, errand: &mut Errand) {
        self.iter_mut().for_each(|each| each.strike(errand));
    }
}

impl<T: Clocked> Clocked for Vec<T> {
    #[inline]
    fn strike(&mut self, errand: &mut Errand) {
        self.iter_mut().for_each(|each| each.strike(errand));
    }
}

/// A field of a block or of an interface.
pub struct Field<'a, T>(pub &'a mut T);

impl<T: Reach> Field<'_, T> {
    /// Rust prefers this to the trait's method, where it applies.
    #[inline]
    pub fn reach(self, errand: &mut Errand) {
        self.0.reach(errand);
    }
}

impl<T: Clocked> Field<'_, T> {
    /// Rust prefers this too.
    #[inline]
    pub fn strike(self, errand: &mut Errand) {
        self.0.strike(errand);
    }
}

/// For every other field. The asker learns by a probe whether a port or a clock was passed by.
pub trait PassedBy: Sized {
    /// Does nothing.
    #[inline]
    fn reach(self, _: &mut Errand) {}

    /// Does nothing.
    #[inline]
    fn strike(self, _: &mut Errand) {}
}

impl<T> PassedBy for Field<'_, T> {}
