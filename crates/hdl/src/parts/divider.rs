//! Makes a slow enable from the clock.

use super::constant::constant;
use crate::Flaw;
use crate::prelude::*;

const NO_PERIOD: &str = "this `Divider` was given no period: make it with `Divider::new(cycles)`, \
    or write `#[default(Divider::new(cycles))]` above its field and derive `SmartDefault`";
const ZERO_PERIOD: &str =
    "this `Divider` has a period of 0 cycles: give it 1 or more, or use a faster clock";

/// Raises `strobe` for one cycle in every `period`, the first time `period` cycles after `run` rises.
///
/// Use the strobe as an enable, and never as a clock. The `default` has no period, so a circuit that
/// keeps it is refused. It is there for `..Self::default()`.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut divider = Bench::new(Divider::new(5), |block| &mut block.clock);
/// divider.run.next = true;
/// divider.steps(5);
/// assert!(divider.strobe.val());
/// ```
#[doc(alias = "Pulser")]
#[derive(LogicBlock, SmartDefault)]
pub struct Divider {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// While it is low, the count stays at its start.
    pub run: Signal<In, Bit>,
    /// High in the last cycle of each period.
    pub strobe: Reg<Bit, Out>,
    count: Reg<Bits<32>>,
    #[default(constant(0_u64))]
    last: Constant<Bits<32>>,
    #[default(Flaw::unless(false, NO_PERIOD))]
    flaw: Flaw,
}

impl Divider {
    /// `period` is in clock cycles, and is 1 or more.
    pub fn new(period: u32) -> Self {
        Self {
            last: constant(period.saturating_sub(1)),
            flaw: Flaw::unless(period > 0, ZERO_PERIOD),
            ..Self::default()
        }
    }

    /// For a part whose pace need not be exact.
    pub(super) fn at_rate(strobe_hz: u32, clock_hz: u32) -> Self {
        let cause =
            format!("a clock of {clock_hz} Hz is too slow: use one of {strobe_hz} Hz or more");
        Self {
            flaw: Flaw::unless(clock_hz >= strobe_hz, cause),
            ..Self::new(clock_hz / strobe_hz)
        }
    }
}

#[kernel]
impl Logic for Divider {
    fn update(&mut self) {
        let is_last = self.count.val() == self.last.val();
        self.strobe.next = self.run.val() && is_last;
        self.count.next += 1;
        if is_last || !self.run.val() {
            self.count.next = 0;
        }
    }
}

#[kernel]
impl Divider {
    /// Lets it `run`, and gives the `strobe`.
    pub fn tick(&mut self) -> Bit {
        self.run.next = true;
        self.strobe.val()
    }
}
