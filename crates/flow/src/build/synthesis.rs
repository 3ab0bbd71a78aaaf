//! The scripts for yosys.

use crate::board::Board;
use crate::hdl::import::{ORIGINALS, SYSTEM_VERILOG};
use crate::hdl::memory::SINGLE_PORT;
use crate::verilog::Hold;

/// Without them, the check would take their outputs for undriven.
pub const VENDOR_CELLS: &str = "read_verilog -lib +/ice40/cells_sim.v";
/// Gives a value to all that a user's Verilog leaves undefined. A choice between a value and `x` is that value, as block RAM
/// needs it to be, and all else is 0. The simulator's netlist comes through the same steps.
///
/// A memory takes in the registers of its read ports first, since it could not once they have a first value.
pub(crate) const DEFINE: &str = "attrmap -remove parallel_case; proc; tribuf; opt_expr -mux_undef; opt_clean; memory_collect; \
    techmap -max_iter 1 -map in_range.v t:$mem_v2; opt_expr -fine; opt_clean; memory_dff; chtype -map $shiftx $shift; \
    delete t:$print t:$check t:$assert t:$assume t:$cover; setundef -zero -undriven -init a:single_port %m %n; \
    setundef -zero -params t:$mem_v2 a:single_port %d a:ram_style=huge %d";
/// The name and the text of a file that must lie where yosys runs those steps.
pub(crate) const IN_RANGE: (&str, &str) = ("in_range.v", include_str!("in_range.v"));
/// The eight cells of a tile share one enable, so rare enables go into logic: a full chip then places.
pub const SYNTHESIZE: &str = "synth_ice40 -top top -dffe_min_ce_use 4";
/// A carry chain takes cells at its ends, and keeps the logic around it from merging. So these make plain logic
/// of each comparison of up to 16 bits, and of each sum of up to 10.
const PLAIN_COMPARISONS: &str =
    "wreduce; techmap t:$lt t:$le t:$gt t:$ge %u %u %u r:A_WIDTH<=16 %i r:B_WIDTH<=16 %i";
const PLAIN_SUMS: &str = "techmap t:$alu r:Y_WIDTH<=10 %i; techmap t:$lcu";
/// A register for each state, which yosys prefers, is faster but takes more cells.
const KEEP_STATE_CODES: &str = "setattr -set fsm_encoding \"none\" w:*";
/// A tile shares one reset as it does one enable, so rare resets go into logic too. The list is the chip's flip-flops.
const RARE_RESETS: &str = "dfflegalize -cell $_DFF_?_ 01 -cell $_DFFE_?P_ 01 -cell $_DFF_?P?_ 01 -cell $_DFFE_?P?P_ 01 \
    -cell $_SDFF_?P?_ 01 -cell $_SDFFE_?P?P_ 01 -cell $_SDFFCE_?P?P_ 01 -minsrst 4";
/// A recent yosys would map with `abc9`, which takes some 4 % more cells.
const MAP_TO_CELLS: &str = "abc -dress -lut 4";
/// A faster clock may need the speed of those chains.
const SPARES_CARRIES_UP_TO_HZ: u32 = 30_000_000;
/// So slow a clock has time for any depth of logic, so ABC need count only the cells.
const IGNORES_DEPTH_UP_TO_HZ: u32 = 2_000_000;
/// Gives each product of factors with five bits or more to the DSP blocks. `synth_ice40 -dsp` would also move
/// registers and sums into them, which no simulator of ours could check.
pub const TO_DSP_BLOCKS: &str = "opt_expr; wreduce t:$mul; techmap -map +/mul2dsp.v -map +/ice40/dsp_map.v \
    -D DSP_A_MAXWIDTH=16 -D DSP_B_MAXWIDTH=16 -D DSP_A_MINWIDTH=5 -D DSP_B_MINWIDTH=5 -D DSP_Y_MINWIDTH=11 \
    -D DSP_NAME=$__MUL16X16 t:$mul; chtype -set $mul t:$__soft_mul";
/// The design as it was before synthesis took its names.
pub(super) const UNMAPPED: &str = "unmapped";
const WITH_DELAYS: &str = "scratchpad -copy abc9.script.flow3 abc9.script";

/// How much a script gives for speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effort {
    Plain,
    /// Maps with the delays of the UltraPlus's cells and carry chains in view.
    Timed,
    /// The same without carry chains, so that the optimizer sees each path whole, and without the slow wires to
    /// a tile's shared enable. Wide sums then take many cells.
    Utmost,
}

impl Effort {
    /// Each is tried only if those before it miss the clock. An UltraPlus is under half as fast as an HX.
    pub(super) fn all_for(board: &Board) -> &'static [Self] {
        match board.chip.is_ultra() {
            true => &[Self::Plain, Self::Timed, Self::Utmost],
            false => &[Self::Plain],
        }
    }
}

/// The option of `read_verilog` for this text.
pub fn dialect(verilog: &str) -> &'static str {
    if verilog.contains(SYSTEM_VERILOG) {
        " -sv"
    } else {
        ""
    }
}

/// Gathers each memory's words into one cell, and drops the thousands of wires that only rename
/// others. Every later pass walks over both, so this saves a third of yosys's time.
pub fn prepare(verilog: &str) -> String {
    let define = match verilog.contains(ORIGINALS) {
        true => DEFINE,
        false => "proc",
    };
    format!(
        "hierarchy -top top; {define}; memory_collect; opt_clean; flatten; check; design -save {UNMAPPED}; opt_clean -purge"
    )
}

/// The name and the text of the file that `prepare`'s steps read, if any.
pub fn side_file(verilog: &str) -> Option<(&'static str, &'static str)> {
    verilog.contains(ORIGINALS).then_some(IN_RANGE)
}

/// Puts each `SinglePortRam` into SPRAM.
pub fn to_spram() -> String {
    format!("setattr -set ram_style \"huge\" a:{SINGLE_PORT}")
}

/// Runs `synthesis` up to its step `map_luts`, in the way that saves the most cells.
pub fn to_few_gates(synthesis: &str) -> String {
    format!(
        "{PLAIN_COMPARISONS}; {KEEP_STATE_CODES}; {synthesis} -run :map_ram; {PLAIN_SUMS}; \
         {synthesis} -run map_ram:map_ffs; {RARE_RESETS}; {synthesis} -run map_ffs:map_luts"
    )
}

/// Has ABC map the logic to cells a second time, starting from its first result, which saves one or two in a hundred.
fn map_twice(clock_hz: u32) -> String {
    let aim = if clock_hz <= IGNORES_DEPTH_UP_TO_HZ {
        ",-a"
    } else {
        ""
    };
    let map = format!("strash;dch,-f;if{aim};mfs2;lutpack,-S,1");
    format!("scratchpad -set abc.script +strash;dc2;{map};{map}")
}

/// From the Verilog that has been read to the chip's cells.
pub(super) fn script(
    verilog: &str,
    board: &Board,
    effort: Effort,
    uses_dsp_blocks: bool,
) -> String {
    let (chip, hz) = (board.chip, board.clock.hz);
    let mut steps = vec![VENDOR_CELLS.into(), prepare(verilog)];
    steps.extend(chip.has_spram().then(to_spram));
    steps.extend(uses_dsp_blocks.then(|| TO_DSP_BLOCKS.into()));
    // Without a hold nothing would wait for block RAM, whatever a later yosys may want it for.
    let may_choose_block_ram =
        chip.has_block_ram() && (Hold::is_in(verilog) || board.other_clocks().next().is_some());
    let synthesis = format!(
        "{SYNTHESIZE}{}",
        if may_choose_block_ram { "" } else { " -nobram" }
    );
    steps.push(match effort {
        Effort::Plain if hz > SPARES_CARRIES_UP_TO_HZ => synthesis,
        Effort::Plain => format!(
            "{}; {}; {MAP_TO_CELLS}; {synthesis} -run map_luts:",
            map_twice(hz),
            to_few_gates(&synthesis)
        ),
        Effort::Timed => format!("{WITH_DELAYS}; {synthesis} -abc9 -device u"),
        Effort::Utmost => format!("{WITH_DELAYS}; {synthesis} -abc9 -device u -nocarry -nodffe"),
    });
    // A recent yosys leaves $scopeinfo cells, which an older nextpnr tries to place.
    steps.join("; ") + "; delete t:$scopeinfo"
}
