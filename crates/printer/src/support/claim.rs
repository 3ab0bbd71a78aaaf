//! Marks a signal as driven, which rust-hdl checks before it simulates.
//!
//! It also lets the signal take the value that it was given, and forget that it has just changed. At power-up
//! that keeps an inverted clock, on its way to its first level, from being taken for an edge.

use std::ops::BitXor;

use rust_hdl_core::prelude::*;
use rust_hdl_widgets::prelude::{DFF, DFFWithInit};

/// A field that a kernel drives.
pub struct Claim<'a, T>(pub &'a mut T);

impl<D: Direction, T: Synth> Claim<'_, Signal<D, T>> {
    /// It is assigned.
    pub fn signal(self) {
        self.0.connect();
        self.0.update_all();
        self.0.changed = false;
    }
}

impl<T: Synth> Claim<'_, DFF<T>> {
    /// It gets a clock, and shows a probe the start value that it was given.
    pub fn clocked(self) {
        self.0.q.update_all();
    }
}

impl<T: Synth + BitXor<Output = T>> Claim<'_, DFFWithInit<T>> {
    /// It gets a clock, which it hands on where no kernel sees it.
    pub fn clocked(self) {
        self.0.dff.clock.changed = false;
    }
}

/// In `self.part.next.next`, `part` might have been the signal, and is not.
pub trait NoSignal: Sized {
    /// There is nothing to mark.
    fn signal(self) {}

    /// Nor in most parts that get a clock.
    fn clocked(self) {}
}

impl<T> NoSignal for Claim<'_, T> {}

impl<T: LogicLink + Block> Claim<'_, T> {
    /// It is the outer end of a `link`.
    pub fn link_source(self) {
        self.0.link_connect_source();
    }

    /// It is the inner end of a `link`.
    pub fn link_target(self) {
        self.0.link_connect_dest();
        self.0.update_all();
    }
}

impl<T: LogicJoin> Claim<'_, T> {
    /// It is an end of a `join`.
    pub fn joined(self) {
        self.0.join_connect();
    }
}
