//! Shows eight switches as two hexadecimal digits on a seven-segment display.
//!
//! `cargo run --example decoder -- flash` puts it on a board, and docs/course/3-decoder.md builds it in steps.

use std::process::ExitCode;

use icecade::prelude::*;

fn main() -> ExitCode {
    icecade::main_with_circuit("decoder", HexDisplay::new)
}

/// The segments that draw each number, in the order gfe_dcba.
#[rustfmt::skip]
const SHAPES: [u8; 16] = [
    0b011_1111, 0b000_0110, 0b101_1011, 0b100_1111, 0b110_0110, 0b110_1101, 0b111_1101, 0b000_0111,
    0b111_1111, 0b110_1111, 0b111_0111, 0b111_1100, 0b011_1001, 0b101_1110, 0b111_1001, 0b111_0001,
];

#[kernel]
fn seven_segments(number: Bits<4>) -> Bits<7> {
    SHAPES[number]
}

#[derive(LogicBlock, Default)]
struct HexDisplay {
    clock: Signal<In, Clock>,
    switch: Signal<In, Bits<8>>,
    segment: Signal<Out, Bits<7>>,
    digit: Signal<Out, Bits<2>>,
    switches: Synchronizer<Bits<8>>,
    scanner: DigitScanner<2>,
}

impl HexDisplay {
    fn new(clock_hz: u32) -> Self {
        Self {
            scanner: DigitScanner::new(clock_hz),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for HexDisplay {
    fn update(&mut self) {
        let byte = self.switches.sample(self.switch.val());
        let is_right = self.scanner.place.val() == 0;
        let number = if is_right { byte[0..4] } else { byte[4..8] };
        self.scanner.pattern.next = seven_segments(number);
        self.segment.next = self.scanner.segments.val();
        self.digit.next = self.scanner.selects.val();
    }
}

#[cfg(test)]
mod tests {
    use icecade::prelude::*;
    use icecade::testing::{Bench, netlist_tests};

    use super::{HexDisplay, seven_segments};

    #[test]
    fn no_two_numbers_look_alike() {
        let mut seen = Vec::new();
        for number in 0..16 {
            let shape = seven_segments(bits(number));
            assert!(!seen.contains(&shape), "{number:X}");
            seen.push(shape);
        }
    }

    #[test]
    fn each_digit_shows_its_half_of_the_switches() {
        const CYCLES_PER_TURN: usize = 80;
        let mut display = Bench::new(HexDisplay::new(80_000), |block| &mut block.clock);
        display.switch.next = 0x71.into();
        display.steps(CYCLES_PER_TURN / 2);
        for (digit, segments) in [(0b01, 0b000_0110), (0b10, 0b000_0111)] {
            assert_eq!(display.digit.val(), digit);
            assert_eq!(display.segment.val(), segments);
            display.steps(CYCLES_PER_TURN);
        }
    }

    netlist_tests!(each_digit_shows_its_half_of_the_switches);
}
