//! Dims the status lamp.

use icecade_hdl::prelude::*;

const FULL: u64 = 255;

/// The eye wants a duty of about the brightness squared. One PWM inside another gives that with no multiplier.
#[derive(LogicBlock, Default)]
pub(crate) struct StatusLamp {
    pub(crate) clock: Signal<In, Clock>,
    /// The brightness.
    pub(crate) status: Signal<In, Bits<8>>,
    pub(crate) pin: Signal<Out, Bit>,
    count: DFF<Bits<16>>,
    lit: DFF<Bit>,
}

#[kernel]
impl Logic for StatusLamp {
    fn update(&mut self) {
        clock!(self, clock, count, lit);
        let count = self.count.q.val();
        let brightness = self.status.val();
        let fast_pulse = count.get_bits::<8>(0) < brightness;
        let slow_pulse = count.get_bits::<8>(8) < brightness;
        self.count.d.next = count + 1;
        // Naming the dim case lets synthesis drop the whole PWM from a game that only switches the lamp.
        let is_dim = brightness != 0 && brightness != FULL;
        self.lit.d.next = (is_dim && fast_pulse && slow_pulse) || brightness == FULL;
        self.pin.next = self.lit.q.val();
    }
}
