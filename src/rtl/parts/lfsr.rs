//! Pseudo-random bits.

use rust_hdl::prelude::*;

use super::fixed::Fixed;

/// 16 bits with a period of 65,535, and two fresh bits a step.
pub(crate) type Lfsr16 = Lfsr<16, 0xD008, 2>;

/// x²³ + x¹⁴ + 1, with nine fresh bits a step. The taps are nine apart, so that no one step's bits
/// decide a bit of another's.
pub(crate) type Lfsr23 = Lfsr<23, 0x40_2000, 9>;

/// A linear-feedback shift register that takes in `FRESH` new low bits on each step.
///
/// The feedback is inverted, so the one state outside its cycle is all ones and not the all zeros that
/// it powers up in. `FRESH` must share no factor with the period.
#[derive(LogicBlock, Default)]
pub(crate) struct Lfsr<const WIDTH: usize, const TAPS: u64, const FRESH: usize> {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    /// Takes `seed`. It wins over `step`.
    pub(crate) load: Signal<In, Bit>,
    pub(crate) seed: Signal<In, Bits<WIDTH>>,
    pub(crate) value: Signal<Out, Bits<WIDTH>>,
    register: DFF<Bits<WIDTH>>,
    shifted: Signal<Local, Bits<WIDTH>>,
    feedback: Signal<Local, Bit>,
    taps: Fixed<WIDTH, TAPS>,
}

impl<const WIDTH: usize, const TAPS: u64, const FRESH: usize> Logic for Lfsr<WIDTH, TAPS, FRESH> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, register);
        self.value.next = self.register.q.val();

        self.shifted.next = self.register.q.val();
        self.feedback.next = false;
        if self.load.val() {
            self.register.d.next = self.seed.val();
        } else if self.step.val() {
            for _shift in 0..FRESH {
                self.feedback.next = !(self.shifted.val() & self.taps.val()).xor();
                self.shifted.next = (self.shifted.val() << 1).replace_bit(0, self.feedback.val());
            }
            self.register.d.next = self.shifted.val();
        }
    }
}
