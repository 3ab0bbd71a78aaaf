//! The course's blinker, which is nearly all one counter.

use icecade::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Blinky {
    clock: Signal<In, Clock>,
    lamp_red: Signal<Out, Bit>,
    half_second: Divider,
    lit: Reg<Bit>,
}

impl Blinky {
    pub fn new(clock_hz: u32) -> Self {
        Self {
            half_second: Divider::new(clock_hz / 2),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Blinky {
    fn update(&mut self) {
        self.half_second.run.next = true;
        if self.half_second.strobe.val() {
            self.lit.next = !self.lit.val();
        }
        self.lamp_red.next = self.lit.val();
    }
}
