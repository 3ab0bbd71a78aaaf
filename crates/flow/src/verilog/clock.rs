//! The lines of `top` that make the console's clock.

use crate::board::Board;
use crate::board::clock::{INNER_OSCILLATOR_HZ, Source, megahertz};
use crate::board::pll::Pll;

/// The wire in `top` that the games run on.
pub const CONSOLE_CLOCK: &str = "console_clock";

/// In a `top` that has a hold, the same clock ahead of it.
pub const FREE_CLOCK: &str = "free_clock";
pub const PLL_LOCKED: &str = "pll_locked";

pub(super) fn source(board: &Board, wire: &str) -> String {
    let clock = board.clock;
    let (from, to) = (megahertz(clock.oscillator_hz), megahertz(clock.hz));
    match clock.source {
        Source::Pin if clock.hz == clock.oscillator_hz => format!("wire {wire} = clock;"),
        Source::Pin => format!(
            "// From {from} MHz to {to} MHz.\n{}",
            divider(clock.oscillator_hz / clock.hz, wire)
        ),
        Source::Pll(pll) => format!(
            "// From {from} MHz to {to} MHz. A simulator has no PLL: feed `clock` at {to} MHz there.\n{}",
            phase_locked(pll, wire)
        ),
        Source::Inner => format!(
            "// The chip's own oscillator, at {to} MHz. In a simulator, toggle this clock from the testbench.\n{}",
            inner(clock.hz, wire)
        ),
    }
}

/// Without `keep`, yosys may drop the name by which the pin file gives this clock's rate.
pub(super) fn kept_wire(wire: &str) -> String {
    format!("(* keep *) wire {wire};")
}

/// What a simulator gets in place of the PLL.
fn ideal_pll(wire: &str) -> String {
    format!("assign {wire} = clock, {PLL_LOCKED} = 1'b1;")
}

/// The clock that this line of `top` makes, if it is the one that stands in for the PLL.
pub fn ideal_pll_clock(line: &str) -> Option<&'static str> {
    let line = line.trim_start();
    let is_made = |wire: &&str| line.starts_with("assign") && line == ideal_pll(wire);
    [FREE_CLOCK, CONSOLE_CLOCK].into_iter().find(is_made)
}

fn divider(by: u32, wire: &str) -> String {
    let bits = by.ilog2();
    let top_bit = bits - 1;
    format!(
        "reg [{top_bit}:0] divider = {bits}'d0;
always @(posedge clock) divider <= divider + {bits}'d1;
{}
assign {wire} = divider[{top_bit}];",
        kept_wire(wire)
    )
}

fn phase_locked(pll: Pll, wire: &str) -> String {
    let Pll {
        divr,
        divf,
        divq,
        filter_range,
        on_pad,
    } = pll;
    let (cell, reference) = if on_pad {
        ("SB_PLL40_PAD", "PACKAGEPIN")
    } else {
        ("SB_PLL40_CORE", "REFERENCECLK")
    };
    format!(
        "{}
wire {PLL_LOCKED};
`ifdef SYNTHESIS
{cell} #(
    .FEEDBACK_PATH(\"SIMPLE\"), .DIVR(4'd{divr}), .DIVF(7'd{divf}), .DIVQ(3'd{divq}), .FILTER_RANGE(3'd{filter_range})
) pll (
    .{reference}(clock), .PLLOUTGLOBAL({wire}), .LOCK({PLL_LOCKED}), .RESETB(1'b1), .BYPASS(1'b0)
);
`else
{}
`endif",
        kept_wire(wire),
        ideal_pll(wire)
    )
}

fn inner(hz: u32, wire: &str) -> String {
    let halvings = (INNER_OSCILLATOR_HZ / hz).ilog2();
    format!(
        "`ifdef SYNTHESIS
{}
SB_HFOSC #(.CLKHF_DIV(\"0b{halvings:02b}\")) oscillator (.CLKHFPU(1'b1), .CLKHFEN(1'b1), .CLKHF({wire}));
`else
reg {wire} = 1'b0;
`endif",
        kept_wire(wire)
    )
}
