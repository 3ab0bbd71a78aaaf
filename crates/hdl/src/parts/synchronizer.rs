//! Brings pins into the clock's domain.

use crate::prelude::*;

/// Two registers in a row: if the first catches a pin in mid-change, it has a cycle to settle.
#[derive(LogicBlock, Default)]
pub struct Synchronizer<T: Synth> {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// They may change at any moment.
    pub pins: Signal<In, T>,
    /// The same, two cycles later and safe to use. Each bit crosses by itself.
    pub levels: Signal<Out, T>,
    first: DFF<T>,
    second: DFF<T>,
}

impl<T: Synth> Logic for Synchronizer<T> {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, first, second);
        self.first.d.next = self.pins.val();
        self.second.d.next = self.first.q.val();
        self.levels.next = self.second.q.val();
    }
}
