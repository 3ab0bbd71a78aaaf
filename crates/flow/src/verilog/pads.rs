//! The lines of `top` that drive its pins.

use textwrap::indent;

use super::INDENT;
use crate::board::Chip;
use crate::peripherals::kit::pin::{Direction, Pin, Pull};

/// The module through which `top` meets each pin that it can let go of.
pub const TWO_WAY_PAD: &str = "two_way_pad";

/// The LED driver's least current: one step, in the mode that halves the steps.
const HALF_STEPS: &str = "\"0b1\"";
const ONE_STEP: &str = "\"0b000001\"";

/// What the chip does with a pin. The texts are Verilog.
pub(super) enum Drive {
    Always(String),
    While { enable: String, level: String },
}

impl Drive {
    pub(super) fn low_while(enable: String) -> Self {
        Self::While {
            enable,
            level: "1'b0".into(),
        }
    }

    pub(super) fn direction(&self) -> Direction {
        match self {
            Self::Always(_) => Direction::Out,
            Self::While { .. } => Direction::Both,
        }
    }
}

/// The wire with the level at a pin that is driven at times.
pub(super) fn sensed(pin: &Pin) -> String {
    format!("{}_sensed", pin.port)
}

pub(super) fn lines(chip: Chip, drives: &[(&Pin, Drive)]) -> String {
    let (mut lines, mut leds) = (String::new(), Vec::new());
    for (pin, drive) in drives {
        let port = &pin.port;
        match (drive, chip.led_channel(pin)) {
            (Drive::Always(level), Some(channel)) => leds.push((channel, port, level)),
            (Drive::Always(level), None) => lines += &format!("assign {port} = {level};\n"),
            (Drive::While { enable, level }, _) => {
                // nextpnr takes the pin file's pull-up only for a pad that it makes itself.
                let pull = match chip.is_ice40() && pin.pull == Pull::Up {
                    true => "#(.PULL_UP(1'b1)) ",
                    false => "",
                };
                lines += &format!(
                    "{TWO_WAY_PAD} {pull}{port}_pad (.pin({port}), .drives({enable}), .level({level}), .sensed({}));\n",
                    sensed(pin)
                );
            }
        }
    }
    indent(&(lines + &led_driver(&leds)), INDENT)
}

/// Each LED is its channel, its port and the level that a plain pad would give it.
fn led_driver(leds: &[(usize, &String, &String)]) -> String {
    if leds.is_empty() {
        return String::new();
    }
    let (mut currents, mut channels, mut stand_ins) = (String::new(), String::new(), String::new());
    for (channel, port, level) in leds {
        let is_low = (level.strip_prefix('~')).map_or_else(|| format!("~{level}"), String::from);
        currents += &format!(", .RGB{channel}_CURRENT({ONE_STEP})");
        channels += &format!(",\n{INDENT}.RGB{channel}PWM({is_low}), .RGB{channel}({port})");
        stand_ins += &format!("assign {port} = {level};\n");
    }
    format!(
        "// The chip's LED driver sinks 2 mA from each of these pins, so their LEDs need no resistors.
`ifdef SYNTHESIS
SB_RGBA_DRV #(
    .CURRENT_MODE({HALF_STEPS}){currents}
) led_driver (
    .CURREN(1'b1), .RGBLEDEN(1'b1){channels}
);
`else
{stand_ins}`endif\n"
    )
}

/// The modules that `lines` needs.
pub(super) fn modules(chip: Chip, drives: &[(&Pin, Drive)]) -> String {
    if (drives.iter()).all(|(_, drive)| drive.direction() == Direction::Out) {
        return String::new();
    }
    let inferred = "assign pin = drives ? level : 1'bz;\nassign sensed = pin;\n";
    let ice40_body = format!(
        "`ifdef SYNTHESIS
// Left to infer this cell, yosys would read a constant from a pin that is never driven.
SB_IO #(.PIN_TYPE(6'b1010_01), .PULLUP(PULL_UP)) pad (
    .PACKAGE_PIN(pin), .OUTPUT_ENABLE(drives), .D_OUT_0(level), .D_IN_0(sensed)
);
`else
{inferred}generate if (PULL_UP) begin : pulled pullup (pin); end endgenerate
`endif\n"
    );
    let (parameter, body) = match chip.is_ice40() {
        true => ("#(parameter PULL_UP = 1'b0) ", &*ice40_body),
        false => ("", inferred),
    };
    format!(
        "
// A pin that is driven at times, and else let go.
module {TWO_WAY_PAD} {parameter}(
    inout  wire pin,
    input  wire drives,
    input  wire level,
    output wire sensed
);
{}endmodule\n",
        indent(body, INDENT)
    )
}
