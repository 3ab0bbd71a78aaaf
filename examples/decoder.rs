//! Shows eight switches as two hexadecimal digits on a seven-segment display.
//!
//! `cargo run --example decoder -- flash` puts it on a board, and docs/course/3-decoder.md builds it in steps.

use std::process::ExitCode;

use icecade::prelude::*;

fn main() -> ExitCode {
    icecade::main_with_circuit("decoder", HexDisplay::new)
}

/// From a number to the segments that draw it, with segment a in bit 0.
#[derive(LogicBlock, Default)]
struct SevenSegments {
    number: Signal<In, Bits<4>>,
    pattern: Signal<Out, Bits<7>>,
}

impl Logic for SevenSegments {
    #[kernel]
    fn update(&mut self) {
        self.pattern.next = match self.number.val().index() {
            //          gfe_dcba
            0x0 => bits(0b011_1111),
            0x1 => bits(0b000_0110),
            0x2 => bits(0b101_1011),
            0x3 => bits(0b100_1111),
            0x4 => bits(0b110_0110),
            0x5 => bits(0b110_1101),
            0x6 => bits(0b111_1101),
            0x7 => bits(0b000_0111),
            0x8 => bits(0b111_1111),
            0x9 => bits(0b110_1111),
            0xA => bits(0b111_0111),
            0xB => bits(0b111_1100),
            0xC => bits(0b011_1001),
            0xD => bits(0b101_1110),
            0xE => bits(0b111_1001),
            _ => bits(0b111_0001),
        };
    }
}

#[derive(LogicBlock, Default)]
struct HexDisplay {
    clock: Signal<In, Clock>,
    switch: Signal<In, Bits<8>>,
    segment: Signal<Out, Bits<7>>,
    digit: Signal<Out, Bits<2>>,
    switches: Synchronizer<Bits<8>>,
    decoder: SevenSegments,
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

impl Logic for HexDisplay {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, switches, scanner);
        self.switches.pins.next = self.switch.val();

        let byte = self.switches.levels.val();
        self.decoder.number.next = if self.scanner.place.val() == 0 {
            byte.get_bits::<4>(0)
        } else {
            byte.get_bits::<4>(4)
        };
        self.scanner.pattern.next = self.decoder.pattern.val();
        self.segment.next = self.scanner.segments.val();
        self.digit.next = self.scanner.selects.val();
    }
}

#[cfg(test)]
mod tests {
    use icecade::testing::{Bench, netlist_tests};

    use super::{HexDisplay, SevenSegments};

    #[test]
    fn no_two_numbers_look_alike() {
        let mut decoder = Bench::unclocked(SevenSegments::default());
        let mut seen = Vec::new();
        for number in 0..16 {
            decoder.number.next = number.into();
            decoder.settle();
            assert!(!seen.contains(&decoder.pattern.val()), "{number:X}");
            seen.push(decoder.pattern.val());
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

    netlist_tests!(
        no_two_numbers_look_alike,
        each_digit_shows_its_half_of_the_switches
    );
}
