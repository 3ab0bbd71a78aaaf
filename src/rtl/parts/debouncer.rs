//! Cleans up one button's contact.

use rust_hdl::prelude::*;

/// Quick to press and slow to release.
///
/// Two closed samples in a row are a press, so a glitch is none. The button is up again after 13 to
/// 16 ms without such a pair, which outlasts 12 ms of bounce.
#[derive(LogicBlock, Default)]
pub(crate) struct Debouncer {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// High during every fourth millisecond. Sharing it keeps each button's counter at two bits.
    pub(crate) fourth: Signal<In, Bit>,
    pub(crate) contact: Signal<In, Bit>,
    pub(crate) held: Signal<Out, Bit>,
    /// High for the first millisecond of `held`.
    pub(crate) pressed: Signal<Out, Bit>,
    last_sample: DFF<Bit>,
    open_fourths: DFF<Bits<2>>,
    down: DFF<Bit>,
    went_down: DFF<Bit>,
}

impl Logic for Debouncer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, last_sample, open_fourths, down, went_down);
        self.held.next = self.down.q.val();
        self.pressed.next = self.went_down.q.val();

        if self.tick.val() {
            self.last_sample.d.next = self.contact.val();
            self.went_down.d.next = false;
            if self.contact.val() && self.last_sample.q.val() {
                self.went_down.d.next = !self.down.q.val();
                self.down.d.next = true;
                self.open_fourths.d.next = 0.into();
            } else if self.fourth.val() {
                self.open_fourths.d.next = self.open_fourths.q.val() + 1;
                if self.open_fourths.q.val().all() {
                    self.down.d.next = false;
                }
            }
        }
    }
}
