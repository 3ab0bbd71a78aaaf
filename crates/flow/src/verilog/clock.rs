//! The source of the circuit's clock.

use super::Chip;
use crate::board::Board;
use crate::board::clock::{self, INNER_OSCILLATOR_HZ, megahertz};
use crate::board::pll::Pll;
use crate::hdl::circuit::CLOCK;
use crate::hdl::wiring::Net;

/// The wire in `top` that the circuit runs on.
pub const CONSOLE_CLOCK: &str = "console_clock";
/// In a `top` that has a hold, the same clock ahead of it.
pub const FREE_CLOCK: &str = "free_clock";
pub(super) const DIVIDER: &str = "divider";

/// What a simulator gets in place of the PLL.
pub const IDEAL_PLL: &str = "assign multiplied = reference, is_locked = 1'b1;";

pub(super) struct Source {
    pub(super) clock: Net,
    /// If it is a PLL.
    pub(super) is_locked: Option<Net>,
}

/// Makes the clock, on a wire of this name.
pub(super) fn source(chip: &mut Chip, board: &Board, name: &str) -> Source {
    let clock::Clock {
        source,
        oscillator_hz,
        hz,
    } = board.clock;
    let rates = format!(
        "From {} MHz to {} MHz.",
        megahertz(oscillator_hz),
        megahertz(hz)
    );
    let wiring = &mut chip.wiring;
    let mut is_locked = None;
    let clock = match source {
        clock::Source::Pin if hz == oscillator_hz => {
            let pin = wiring.clock_input(CLOCK);
            let clock = wiring.wire(name, &pin);
            return Source { clock, is_locked };
        }
        clock::Source::Pin => {
            let (pin, width) = (
                wiring.clock_input(CLOCK),
                (oscillator_hz / hz).ilog2() as usize,
            );
            let divider = wiring.register(DIVIDER, width, &pin, |count| count.plus(1));
            wiring.explain(&divider, &rates);
            wiring.wire(name, &divider.bit(width - 1))
        }
        clock::Source::Pll(settings) => {
            let pin = wiring.clock_input(CLOCK);
            let clock = wiring.part_output(name, 1);
            let lock = is_locked.insert(wiring.part_output("pll_locked", 1));
            let outputs = [("multiplied", &clock), ("is_locked", lock)];
            wiring.cell("pll", "phase_locked_loop", &[("reference", &pin)], &outputs);
            add_pll(chip, settings, &rates);
            clock
        }
        clock::Source::Inner => {
            let clock = wiring.part_output(name, 1);
            wiring.cell("oscillator", "inner_oscillator", &[], &[(CLOCK, &clock)]);
            add_oscillator(chip, hz);
            clock
        }
    };
    // The pin file gives this clock's rate by its name.
    chip.wiring.keep(&clock);
    Source { clock, is_locked }
}

fn add_pll(chip: &mut Chip, settings: Pll, rates: &str) {
    let Pll {
        divr,
        divf,
        divq,
        filter_range,
        on_pad,
    } = settings;
    let (cell, reference) = match on_pad {
        true => ("SB_PLL40_PAD", "PACKAGEPIN"),
        false => ("SB_PLL40_CORE", "REFERENCECLK"),
    };
    let head = format!(
        "// {rates} A simulator has no PLL: feed `clock` at the second rate there.
module phase_locked_loop (input wire reference, output wire multiplied, output wire is_locked);"
    );
    let cell = format!(
        "{cell} #(
    .FEEDBACK_PATH(\"SIMPLE\"), .DIVR(4'd{divr}), .DIVF(7'd{divf}), .DIVQ(3'd{divq}), .FILTER_RANGE(3'd{filter_range})
) pll (
    .{reference}(reference), .PLLOUTGLOBAL(multiplied), .LOCK(is_locked), .RESETB(1'b1), .BYPASS(1'b0)
);"
    );
    chip.add_cell(&head, &cell, IDEAL_PLL);
}

fn add_oscillator(chip: &mut Chip, hz: u32) {
    let head = format!(
        "// The chip's own oscillator, at {} MHz. In a simulator, toggle `level` from the testbench.
module inner_oscillator (output wire clock);",
        megahertz(hz)
    );
    let cell = format!(
        "SB_HFOSC #(.CLKHF_DIV(\"0b{:02b}\")) oscillator (.CLKHFPU(1'b1), .CLKHFEN(1'b1), .CLKHF(clock));",
        (INNER_OSCILLATOR_HZ / hz).ilog2()
    );
    chip.add_cell(&head, &cell, "reg level = 1'b0;\nassign clock = level;");
}
