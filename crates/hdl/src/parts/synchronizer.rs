//! Brings pins, or the registers of another clock, into the clock's domain.

use crate::prelude::*;

/// Two registers in a row: if the first catches a pin in mid-change, it has a cycle to settle.
#[derive(LogicBlock, SmartDefault)]
pub struct Synchronizer<T: Synth> {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// They may change at any moment.
    #[default(crate::support::crossing())]
    pub pins: Signal<In, T>,
    /// The same, two cycles later and safe to use. Each bit crosses by itself.
    #[default(Reg::new(T::default()))]
    pub levels: Reg<T, Out>,
    #[default(Reg::new(T::default()))]
    first: Reg<T>,
}

#[kernel]
impl<T: Synth> Logic for Synchronizer<T> {
    fn update(&mut self) {
        self.first.next = self.pins.val();
        self.levels.next = self.first.val();
    }
}

#[kernel]
impl<T: Synth> Synchronizer<T> {
    /// Takes the `pins`, and gives the `levels`.
    pub fn sample(&mut self, pins: T) -> T {
        self.pins.next = pins;
        self.levels.val()
    }
}
