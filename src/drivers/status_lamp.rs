//! Dims the status lamp.

use icecade_hdl::prelude::*;

const FULL: u64 = 255;

/// The eye wants a duty of about the brightness squared. One PWM inside another gives that with no multiplier.
#[derive(LogicBlock, Default)]
pub(crate) struct StatusLamp {
    pub(crate) clock: Signal<In, Clock>,
    /// The brightness.
    pub(crate) status: Signal<In, Bits<8>>,
    pub(crate) pin: Reg<Bit, Out>,
    count: Reg<Bits<16>>,
}

#[kernel]
impl Logic for StatusLamp {
    fn update(&mut self) {
        let count = self.count.val();
        let brightness = self.status.val();
        let fast_pulse = count[0..8] < brightness;
        let slow_pulse = count[8..16] < brightness;
        self.count.next += 1;
        // Naming the dim case lets synthesis drop the whole PWM from a game that only switches the lamp.
        let is_dim = brightness != 0 && brightness != FULL;
        self.pin.next = (is_dim && fast_pulse && slow_pulse) || brightness == FULL;
    }
}
