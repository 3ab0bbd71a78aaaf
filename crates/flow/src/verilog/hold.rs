//! The lines of `top` that withhold the clock until block RAM and the PLL are ready.
//!
//! Every register has its first value from the bitstream, so a design that gets no edge needs no reset.

use textwrap::indent;

use super::INDENT;
use super::clock::{CONSOLE_CLOCK, FREE_CLOCK, PLL_LOCKED, kept_wire, source};
use crate::board::Board;
use crate::board::clock::Source;
use crate::hdl::Root;

/// Block RAM reads zero for some 3 µs after the chip is loaded, and no data sheet gives a limit.
const SHORTEST_HOLD_US: u64 = 15;
/// The PLL's `LOCK` knows no clock, so it passes this many registers.
const LOCK_REGISTERS: u64 = 2;
/// The register that rises when the hold ends.
pub(super) const IS_OVER: &str = "hold_is_over";
const BUFFER: &str = "SB_GB clock_buffer";

/// The clock's source, and its hold if it has one.
pub(super) fn clock_lines(board: &Board, hold: Option<Hold>) -> String {
    let lines = match hold {
        Some(hold) => format!("{}\n\n{}\n", source(board, FREE_CLOCK), hold.lines()),
        None => source(board, CONSOLE_CLOCK) + "\n",
    };
    indent(&lines, INDENT)
}

#[derive(Clone, Copy)]
pub struct Hold {
    /// It ends when this bit of a counter rises, which takes fewer cells than a comparison.
    last_bit: u32,
    waits_for_pll: bool,
}

impl Hold {
    /// None if these blocks have neither to wait for.
    pub(super) fn of(board: &Board, roots: &[Root]) -> Option<Self> {
        let waits_for_memory = board.chip.is_ice40()
            && board.chip.has_block_ram()
            && roots.iter().any(|root| root.may_take_block_ram);
        let waits_for_pll = matches!(board.clock.source, Source::Pll(_));
        let cycles = (u64::from(board.clock.fastest_hz()) * SHORTEST_HOLD_US).div_ceil(1_000_000);
        (waits_for_memory || waits_for_pll).then_some(Self {
            last_bit: cycles.next_power_of_two().ilog2(),
            waits_for_pll,
        })
    }

    /// Whether this Verilog has one.
    pub fn is_in(verilog: &str) -> bool {
        verilog.contains(BUFFER)
    }

    /// How long it lasts, from power-up or from the PLL's lock.
    pub fn cycles(self) -> u64 {
        (1 << self.last_bit) + u64::from(self.waits_for_pll) * LOCK_REGISTERS
    }

    fn lines(self) -> String {
        let (last, bits) = (self.last_bit, self.last_bit + 1);
        let counting = format!("hold_count + {bits}'d1");
        let (cause, lock, count) = match self.waits_for_pll {
            true => (
                "the PLL has locked and block RAM can be read",
                format!(
                    "reg [1:0] hold_locked = 2'd0;
always @(posedge {FREE_CLOCK}) hold_locked <= {{hold_locked[0], {PLL_LOCKED}}};\n"
                ),
                format!("hold_locked[1] ? {counting} : {bits}'d0"),
            ),
            false => ("block RAM can be read", String::new(), counting),
        };
        let gate = format!("{FREE_CLOCK} & {IS_OVER}");
        format!(
            "// The clock rests low until {cause}. It is let through while it is low, so no pulse is cut.
{lock}reg [{last}:0] hold_count = {bits}'d0;
always @(posedge {FREE_CLOCK}) hold_count <= {count};
reg {IS_OVER} = 1'b0;
always @(negedge {FREE_CLOCK}) {IS_OVER} <= {IS_OVER} | hold_count[{last}];
{}
`ifdef SYNTHESIS
{BUFFER} (.USER_SIGNAL_TO_GLOBAL_BUFFER({gate}), .GLOBAL_BUFFER_OUTPUT({CONSOLE_CLOCK}));
`else
assign {CONSOLE_CLOCK} = {gate};
`endif",
            kept_wire(CONSOLE_CLOCK)
        )
    }
}
