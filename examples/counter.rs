//! Counts the presses of the up button, in binary on four LEDs.
//!
//! `cargo run --example counter -- flash` puts it on a board, and docs/course/2-counter.md builds it in steps.

use std::process::ExitCode;

use icecade::prelude::*;

fn main() -> ExitCode {
    icecade::main_with_circuit("counter", Counter::new)
}

#[derive(LogicBlock, Default)]
struct Counter {
    clock: Signal<In, Clock>,
    button_up: Signal<In, Bit>,
    led: Reg<Bits<4>, Out>,
    up: Debouncer,
}

impl Counter {
    fn new(clock_hz: u32) -> Self {
        Self {
            up: Debouncer::new(clock_hz),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Counter {
    fn update(&mut self) {
        if self.up.is_pressed(self.button_up.val()) {
            self.led.next += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use icecade::testing::{Bench, netlist_tests};

    use super::Counter;

    const CYCLES_PER_MS: usize = 4;

    /// Closes and opens the contact in turn, for so many milliseconds each.
    fn work_the_button(counter: &mut Bench<Counter>, spells_ms: &[usize]) {
        for (spell, ms) in spells_ms.iter().enumerate() {
            counter.button_up.next = spell % 2 == 0;
            counter.steps(ms * CYCLES_PER_MS);
        }
    }

    #[test]
    fn a_press_counts_once_however_it_bounces() {
        let mut counter = Bench::new(Counter::new(4_000), |block| &mut block.clock);
        for presses in 1..=17 {
            work_the_button(&mut counter, &[3, 1, 2, 1, 50, 2, 3, 50]);
            assert_eq!(counter.led.val(), presses % 16);
        }
    }

    netlist_tests!(a_press_counts_once_however_it_bounces);
}
