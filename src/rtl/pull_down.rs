//! Pull-downs for a board that has none.

use icecade_hdl::prelude::*;

const DELAY_CYCLES: usize = 8;

/// The iCE40 has only pull-ups, and on the original Io an open switch floats at its last level. So
/// each pin is drained once a millisecond, just before it is sampled.
///
/// ```text
/// early_tick  _-__________
/// drain       __-_________    a closed switch draws 10 mA, for this one cycle
/// tick        _________-__    by now it is high again, and has passed the synchronizer
/// ```
#[derive(LogicBlock, Default)]
pub(crate) struct PullDown {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) early_tick: Signal<In, Bit>,
    pub(crate) drain: Signal<Out, Bit>,
    pub(crate) tick: Signal<Out, Bit>,
    /// A shift register, through which the pulse travels.
    delay: DFF<Bits<DELAY_CYCLES>>,
}

#[kernel]
impl Logic for PullDown {
    fn update(&mut self) {
        clock!(self, clock, delay);
        let delay = self.delay.q.val();
        self.delay.d.next = (delay << 1).replace_bit(0, self.early_tick.val());
        self.drain.next = delay.get_bit(0);
        self.tick.next = delay.get_bit(DELAY_CYCLES - 1);
    }
}
