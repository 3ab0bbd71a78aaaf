//! Colour bars on a VGA monitor, and a square that slides across them.
//!
//! `cargo run --example pattern -- flash` puts it on a board, and docs/course/5-pattern.md builds it in steps.

use std::process::ExitCode;

use icecade::prelude::*;

const SQUARE_SIZE: u64 = 64;
const SQUARE_TOP: u64 = 208;
const LAST_LEFT: u64 = 640 - SQUARE_SIZE;
const PIXELS_PER_FRAME: u64 = 8;

fn main() -> ExitCode {
    icecade::main_with_circuit("pattern", Pattern::default)
}

#[derive(LogicBlock, Default)]
struct Pattern {
    clock: Signal<In, Clock>,
    vga_red: Signal<Out, Bit>,
    vga_green: Signal<Out, Bit>,
    vga_blue: Signal<Out, Bit>,
    vga_hsync: Signal<Out, Bit>,
    vga_vsync: Signal<Out, Bit>,
    beam: VgaTiming,
    /// The square's left edge.
    left: Reg<Bits<10>>,
}

#[kernel]
impl Logic for Pattern {
    fn update(&mut self) {
        let left = self.left.val();
        if self.beam.frame_ends.val() {
            self.left.next = if left == LAST_LEFT {
                0
            } else {
                left + PIXELS_PER_FRAME
            };
        }

        let colour = self.colour_at(self.beam.x.val(), self.beam.y.val());
        let visible = self.beam.visible.val();
        self.vga_red.next = visible && colour[0];
        self.vga_green.next = visible && colour[1];
        self.vga_blue.next = visible && colour[2];
        self.vga_hsync.next = self.beam.hsync.val();
        self.vga_vsync.next = self.beam.vsync.val();
    }
}

#[kernel]
impl Pattern {
    fn colour_at(&self, x: Bits<10>, y: Bits<10>) -> Bits<3> {
        // Bits 6 to 8 of x count bars of 64 pixels.
        let bar = x[6..9];
        // Left of the square and above it, the differences wrap round to large numbers.
        let is_in_square = x - self.left.val() < SQUARE_SIZE && y - SQUARE_TOP < SQUARE_SIZE;
        if is_in_square { !bar } else { bar }
    }
}

#[cfg(test)]
mod tests {
    use icecade::testing::{Bench, netlist_tests};

    use super::Pattern;

    const CYCLES_PER_LINE: usize = 800;

    #[test]
    fn a_line_has_one_sync_pulse_and_five_red_bars() {
        let mut pattern = Bench::new(Pattern::default(), |block| &mut block.clock);
        // The picture starts after 45 dark lines.
        pattern.steps(50 * CYCLES_PER_LINE);
        let (mut sync_cycles, mut red_pixels) = (0, 0);
        for _ in 0..CYCLES_PER_LINE {
            pattern.step();
            sync_cycles += u32::from(pattern.vga_hsync.val());
            red_pixels += u32::from(pattern.vga_red.val());
        }
        assert_eq!((sync_cycles, red_pixels), (96, 5 * 64));
    }

    netlist_tests!(a_line_has_one_sync_pulse_and_five_red_bars);
}
