//! What does not work yet when an iCE40 has just been loaded: its block RAM and its PLL.

use crate::board::Board;
use crate::board::clock::Source;
use crate::hdl::import::ORIGINALS;
use crate::payload::Mounted;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::pin::Pull;
use crate::verilog::{Hold, IDEAL_PLL};

/// As users of Project IceStorm have measured it.
const BLOCK_RAM_READS_ZERO_US: u64 = 3;
/// The data sheet's longest time to lock.
const PLL_LOCK_US: u64 = 50;

pub(super) const PLL_MODULE: &str = include_str!("unsteady_pll.v");

fn cycles_in(microseconds: u64, hz: u32) -> u64 {
    (u64::from(hz) * microseconds).div_ceil(1_000_000)
}

/// The socket's lines for the wires that the chip looks up at: `clock_has_risen` and `block_ram_is_ready`.
pub(super) fn socket_lines(board: &Board) -> String {
    let cycles = match board.chip.is_ice40() && board.chip.has_block_ram() {
        true => cycles_in(BLOCK_RAM_READS_ZERO_US, board.clock.oscillator_hz),
        false => 0,
    };
    format!(
        "reg clock_rose = 0;
always @(posedge clock) clock_rose <= 1;
wire clock_has_risen = clock | clock_rose;
reg [15:0] block_ram_age = 0;
wire block_ram_is_ready = block_ram_age == {cycles};
always @(posedge clock) if (!block_ram_is_ready) block_ram_age <= block_ram_age + 1;\n"
    )
}

/// An instance of `PLL_MODULE` between these wires.
pub(super) fn pll(hz: u32, reference: &str, clock: &str, locked: &str) -> String {
    format!(
        "unsteady_pll #({}) pll (.reference({reference}), .clock({clock}), .locked({locked}));",
        cycles_in(PLL_LOCK_US, hz)
    )
}

/// Emitted Verilog, whose memories and PLL are ready at once, with those of the real chip.
pub(super) fn with_hazards(verilog: &str, board: &Board) -> String {
    let hazardous = |line: &str| {
        if line.ends_with(IDEAL_PLL) {
            return pll(board.clock.hz, "reference", "multiplied", "is_locked");
        }
        match line.split_once(" <= ") {
            Some((register, word))
                if register.contains("always @(") && word.contains("memory[") =>
            {
                let word = word.trim_end_matches(';');
                format!("{register} <= socket.block_ram_is_ready ? ({word}) : 0;")
            }
            _ => line.into(),
        }
    };
    let (ours, originals) = verilog.split_once(ORIGINALS).unwrap_or((verilog, ""));
    let lines = ours.lines().map(hazardous).map(deaf_at_first);
    // The users' files are read as the build reads them.
    Vec::from_iter(lines).join("\n")
        + PLL_MODULE
        + "`define SYNTHESIS\n"
        + originals
        + "`default_nettype wire\n"
}

/// Verilator starts every wire at 0, so it would take an inverted clock's first level for a rising edge.
fn deaf_at_first(line: String) -> String {
    match line.split_once(") ") {
        Some((event, action)) if event.trim_start().starts_with("always @(posedge ") => {
            format!("{event}) if (socket.clock_has_risen) {action}")
        }
        _ => line,
    }
}

/// A simulator has no oscillator and cannot multiply a clock, and a divider would take most of its time. So the engine
/// gives the rate that they would. Of a PLL, only its time to lock is left. The bitstream has them all.
pub(super) fn clocked_by_the_engine(board: &Board) -> Board {
    let mut direct = board.clocked_directly();
    if let Source::Pll(_) = board.clock.source {
        direct.clock.source = board.clock.source;
    }
    direct
}

/// They are no part of the Verilog or the netlist, so they are taken from the board file.
pub(super) fn pull_ups(board: &Board) -> Levels {
    Levels::of_pins(&board.pins, |pin| pin.pull == Pull::Up)
}

/// The cycles of the engine's clock from power-up to the end of the hold.
///
/// A plain circuit's time starts when they are over, with its own first cycle. A game's starts at power-up.
pub(super) struct HeldCycles {
    pub(super) before_time_starts: u64,
    pub(super) afterwards: u64,
}

impl HeldCycles {
    pub(super) fn of(design: &Mounted, board: &Board) -> Self {
        let clock = board.clock;
        let cycles = Hold::of(board, &design.circuit).map_or(0, |hold| match clock.source {
            Source::Pin => hold.cycles() * u64::from(clock.oscillator_hz / clock.hz),
            Source::Pll(_) => cycles_in(PLL_LOCK_US, clock.hz) + hold.cycles(),
            Source::Inner => hold.cycles(),
        });
        let before_time_starts = if board.has_circuit() { cycles } else { 0 };
        Self {
            before_time_starts,
            afterwards: cycles - before_time_starts,
        }
    }
}
