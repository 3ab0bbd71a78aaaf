//! A button, from its pin to clean presses.

use super::bounce_filter::BounceFilter;
use super::clock_rate::default_clock_hz;
use super::divider::Divider;
use super::synchronizer::Synchronizer;
use crate::prelude::*;

const SAMPLES_PER_SECOND: u32 = 1_000;

/// Cleans up a button for a plain circuit, in the same way as a game's buttons are cleaned up.
///
/// It reads the contact once a millisecond. A press counts within 3 ms, and the button is up again 13 to
/// 16 ms after its last bounce.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// // With a clock of 1 kHz, a cycle is a millisecond.
/// let mut button = Bench::new(Debouncer::new(1_000), |block| &mut block.clock);
/// button.contact.next = true;
/// button.steps(10);
/// assert!(button.held.val());
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct Debouncer {
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Straight from the pin, and high while the button is closed.
    pub contact: Signal<In, Bit>,
    /// High while the button is down.
    pub held: Signal<Out, Bit>,
    /// High for one cycle at each press.
    pub pressed: Signal<Out, Bit>,
    synchronizer: Synchronizer<Bit>,
    #[default(Divider::at_rate(SAMPLES_PER_SECOND, default_clock_hz()))]
    millisecond: Divider,
    /// Counts the milliseconds in fours.
    phase: Reg<Bits<2>>,
    filter: BounceFilter,
}

impl Debouncer {
    /// For a clock of 1 kHz or more. `default` is for the board's clock, and for 25 MHz in a test.
    pub fn new(clock_hz: u32) -> Self {
        Self {
            millisecond: Divider::at_rate(SAMPLES_PER_SECOND, clock_hz),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Debouncer {
    fn update(&mut self) {
        let tick = self.millisecond.tick();
        if tick {
            self.phase.next += 1;
        }
        self.filter.contact.next = self.synchronizer.sample(self.contact.val());
        self.filter.tick.next = tick;
        self.filter.fourth.next = self.phase.val() == 0;
        self.held.next = self.filter.held.val();
        self.pressed.next = self.filter.pressed.val() && tick;
    }
}

#[kernel]
impl Debouncer {
    /// Takes the `contact`, and gives `pressed`.
    pub fn is_pressed(&mut self, contact: Bit) -> Bit {
        self.contact.next = contact;
        self.pressed.val()
    }
}
