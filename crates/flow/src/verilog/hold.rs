//! Withholds the clock until block RAM and the PLL are ready.
//!
//! Every register has its first value from the bitstream, so a design that gets no edge needs no reset.

use super::Chip;
use super::clock::{CONSOLE_CLOCK, Source};
use crate::board::{Board, clock};
use crate::hdl::Root;
use crate::hdl::circuit::is_clock;
use crate::hdl::wiring::Net;

/// Block RAM reads zero for some 3 µs after the chip is loaded, and no data sheet gives a limit.
const SHORTEST_HOLD_US: u64 = 15;
/// The PLL's `LOCK` knows no clock, so it passes this many registers.
const LOCK_REGISTERS: u64 = 2;
/// The register that rises when the hold ends.
pub(super) const IS_OVER: &str = "hold_is_over";
const BUFFER: &str = "// Puts a clock on one of the chip's global nets.
module global_buffer (input wire gated, output wire buffered);";

#[derive(Clone, Copy)]
pub struct Hold {
    /// It ends when this bit of a counter rises, which takes fewer cells than a comparison.
    last_bit: usize,
    waits_for_pll: bool,
}

impl Hold {
    /// None if the circuit has neither to wait for, or has no clock.
    pub fn of(board: &Board, circuit: &Root) -> Option<Self> {
        let waits_for_memory =
            board.chip.is_ice40() && board.chip.has_block_ram() && circuit.may_take_block_ram;
        let waits_for_pll = matches!(board.clock.source, clock::Source::Pll(_));
        let cycles = (u64::from(board.clock.fastest_hz()) * SHORTEST_HOLD_US).div_ceil(1_000_000);
        (circuit.ports.iter().any(is_clock) && (waits_for_memory || waits_for_pll)).then_some(
            Self {
                last_bit: cycles.next_power_of_two().ilog2() as usize,
                waits_for_pll,
            },
        )
    }

    /// Whether this Verilog has one.
    pub fn is_in(verilog: &str) -> bool {
        verilog.contains(BUFFER)
    }

    /// How long it lasts, from power-up or from the PLL's lock.
    pub fn cycles(self) -> u64 {
        (1 << self.last_bit) + u64::from(self.waits_for_pll) * LOCK_REGISTERS
    }

    /// Gives the circuit's clock, and the register that rises when the hold ends.
    pub(super) fn build(self, chip: &mut Chip, source: &Source) -> (Net, Net) {
        let (wiring, free, width) = (&mut chip.wiring, &source.clock, self.last_bit + 1);
        let (may_count, cause) = match &source.is_locked {
            Some(lock) => {
                let shifted = |locked: &Net| Net::joined([lock.clone(), locked.bit(0)]);
                let locked = wiring.register("hold_locked", LOCK_REGISTERS as usize, free, shifted);
                (
                    locked.bit(1),
                    "the PLL has locked and block RAM can be read",
                )
            }
            None => (Net::level(true), "block RAM can be read"),
        };
        let count = wiring.register("hold_count", width, free, |count| {
            may_count.choose(&count.plus(1), &Net::number(0, width))
        });
        wiring.explain(
            &count,
            &format!("The circuit's clock rests low until {cause}."),
        );
        let is_over = wiring.register(IS_OVER, 1, &!free, |was| was | &count.bit(self.last_bit));
        wiring.explain(
            &is_over,
            "It is let through while it is low, so no pulse is cut.",
        );

        let (gated, clock) = (free & &is_over, wiring.part_output(CONSOLE_CLOCK, 1));
        wiring.keep(&clock);
        wiring.cell(
            "clock_buffer",
            "global_buffer",
            &[("gated", &gated)],
            &[("buffered", &clock)],
        );
        chip.add_cell(
            BUFFER,
            "SB_GB buffer (.USER_SIGNAL_TO_GLOBAL_BUFFER(gated), .GLOBAL_BUFFER_OUTPUT(buffered));",
            "assign buffered = gated;",
        );
        (clock, is_over)
    }
}
