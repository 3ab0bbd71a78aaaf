//! The course's blinker, which is nearly all one counter.

use icecade::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Blinky {
    clock: Signal<In, Clock>,
    lamp_red: Signal<Out, Bit>,
    half_second: Divider,
    lit: DFF<Bit>,
}

impl Blinky {
    pub fn new(clock_hz: u32) -> Self {
        Self {
            half_second: Divider::new(clock_hz / 2),
            ..Self::default()
        }
    }
}

impl Logic for Blinky {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, lit);
        clock!(self, clock, half_second);
        self.half_second.run.next = true;
        if self.half_second.strobe.val() {
            self.lit.d.next = !self.lit.q.val();
        }
        self.lamp_red.next = self.lit.q.val();
    }
}
