//! Blinks the red lamp once a second.
//!
//! `cargo run --example blinky -- flash` puts it on a board, and docs/course/1-blinky.md builds it in steps.

use std::process::ExitCode;

use icecade::prelude::*;

fn main() -> ExitCode {
    icecade::main_with_circuit("blinky", Blinky::new)
}

#[derive(LogicBlock, Default)]
struct Blinky {
    clock: Signal<In, Clock>,
    lamp_red: Reg<Bit, Out>,
    half_second: Divider,
}

impl Blinky {
    fn new(clock_hz: u32) -> Self {
        Self {
            half_second: Divider::new(clock_hz / 2),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Blinky {
    fn update(&mut self) {
        if self.half_second.tick() {
            self.lamp_red.next = !self.lamp_red.val();
        }
    }
}

#[cfg(test)]
mod tests {
    use icecade::testing::{Bench, netlist_tests};

    use super::Blinky;

    #[test]
    fn the_lamp_changes_every_half_second() {
        // With a clock of 10 Hz, half a second is five cycles.
        let mut blinky = Bench::new(Blinky::new(10), |block| &mut block.clock);
        let mut seen = String::new();
        for _ in 0..20 {
            blinky.step();
            seen.push(if blinky.lamp_red.val() { '-' } else { '_' });
        }
        assert_eq!(seen, "_____-----_____-----");
    }

    netlist_tests!(the_lamp_changes_every_half_second);
}
