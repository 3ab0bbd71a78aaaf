//! Pseudo-random bits.

use crate::prelude::*;

/// An [`Lfsr`] of 16 bits, with a period of 65,535 steps and two fresh bits a step.
pub type Lfsr16 = Lfsr<16, 0xD008, 2>;

/// An [`Lfsr`] of 23 bits, with a period of 8,388,607 steps and nine fresh bits a step.
///
/// Its two taps are nine apart, so that no one step's bits decide a bit of another's.
pub type Lfsr23 = Lfsr<23, 0x40_2000, 9>;

/// Pseudo-random bits: a linear-feedback shift register that takes in `FRESH` new low bits on each step.
///
/// Step it on every tick, and the moment of the player's press decides what is read. [`Lfsr16`] and
/// [`Lfsr23`] are ready to use. For another, `TAPS` has a one for each bit that is fed back, and `FRESH`
/// must share no factor with the period. The feedback is inverted, so the one state outside its cycle is
/// all ones and not the all zeros that it powers up in.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut dice = Bench::new(Lfsr16::default(), |block| &mut block.clock);
/// dice.step.next = true;
/// let mut rolls = [0; 4];
/// for _ in 0..4000 {
///     dice.step();
///     rolls[dice.value.val().index() % 4] += 1;
/// }
/// assert!(rolls.iter().all(|count| (900..1100).contains(count)));
/// ```
#[derive(LogicBlock, Default)]
pub struct Lfsr<const WIDTH: usize, const TAPS: u64, const FRESH: usize> {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// Moves on.
    #[command]
    pub step: Signal<In, Bit>,
    /// Takes `seed`. It wins over `step`.
    #[command]
    pub load: Signal<In, Bit>,
    /// Anything but all ones.
    #[command]
    pub seed: Signal<In, Bits<WIDTH>>,
    /// The register. Take a draw from its low `FRESH` bits.
    pub value: Reg<Bits<WIDTH>, Out>,
}

#[kernel]
impl<const WIDTH: usize, const TAPS: u64, const FRESH: usize> Logic for Lfsr<WIDTH, TAPS, FRESH> {
    fn update(&mut self) {
        if self.load.val() {
            self.value.next = self.seed.val();
        } else if self.step.val() {
            for _ in 0..FRESH {
                let feedback = !(self.value.next & TAPS).xor();
                self.value.next <<= 1;
                self.value.next[0] = feedback;
            }
        }
    }
}

#[kernel]
impl<const WIDTH: usize, const TAPS: u64, const FRESH: usize> Lfsr<WIDTH, TAPS, FRESH> {
    /// Takes a `step`.
    pub fn advance(&mut self) {
        self.step.next = true;
    }

    /// Takes `seed`. It wins over `advance`.
    pub fn load(&mut self, seed: Bits<WIDTH>) {
        self.load.next = true;
        self.seed.next = seed;
    }
}
