//! The ports of `top`, a single bit for each pin, and the cells behind them.

use super::Chip;
use super::top::Drive;
use crate::board;
use crate::hdl::wiring::{Net, Wiring};
use crate::peripherals::kit::pin::{Pin, Pull};

/// The module through which `top` meets each pin that it can let go of.
pub const TWO_WAY_PAD: &str = "two_way_pad";

/// The LED driver's least current: one step, in the mode that halves the steps.
const HALF_STEPS: &str = "\"0b1\"";
const ONE_STEP: &str = "\"0b000001\"";

/// The instance of that module on a port.
pub fn pad_name(port: &str) -> String {
    format!("{port}_pad")
}

pub(super) struct Pads {
    chip: board::Chip,
    has_two_way_pad: bool,
    leds: Vec<Led>,
}

/// A pin of the UltraPlus's LED driver.
struct Led {
    channel: usize,
    is_lit: Net,
    pin: Net,
}

impl Pads {
    pub(super) fn new(chip: board::Chip) -> Self {
        Self {
            chip,
            has_two_way_pad: false,
            leds: Vec::new(),
        }
    }

    /// Gives the level at the pin, unless it is always driven.
    pub(super) fn add(&mut self, wiring: &mut Wiring, pin: &Pin, drive: Drive) -> Option<Net> {
        let port = &pin.port;
        match (drive, self.chip.led_channel(pin)) {
            (Drive::Never, _) => return Some(wiring.input(port, 1)),
            (Drive::Always(level), None) => wiring.output(port, &level),
            (Drive::Always(level), Some(channel)) => {
                let pin = wiring.part_output(&format!("led_driver_{channel}"), 1);
                wiring.output(port, &pin);
                let is_lit = !&level;
                self.leds.push(Led {
                    channel,
                    is_lit,
                    pin,
                });
            }
            (Drive::While { enable, level }, _) => {
                self.has_two_way_pad = true;
                // nextpnr takes the pin file's pull-up only for a pad that it makes itself.
                let module = match self.chip.is_ice40() && pin.pull == Pull::Up {
                    true => &format!("{TWO_WAY_PAD} #(.PULL_UP(1'b1))"),
                    false => TWO_WAY_PAD,
                };
                let (pin, sensed) = (
                    wiring.inout(port),
                    wiring.part_output(&format!("{port}_sensed"), 1),
                );
                let inputs = [("pin", &pin), ("drives", &enable), ("level", &level)];
                wiring.cell(&pad_name(port), module, &inputs, &[("sensed", &sensed)]);
                return Some(sensed);
            }
        }
        None
    }

    pub(super) fn finish(self, chip: &mut Chip) {
        if self.has_two_way_pad {
            add_two_way_pad(chip, self.chip.is_ice40());
        }
        if !self.leds.is_empty() {
            add_led_driver(chip, &self.leds);
        }
    }
}

fn add_two_way_pad(chip: &mut Chip, is_ice40: bool) {
    let parameter = if is_ice40 {
        "#(parameter PULL_UP = 1'b0) "
    } else {
        ""
    };
    let head = format!(
        "// A pin that is driven at times, and else let go.
module {TWO_WAY_PAD} {parameter}(inout wire pin, input wire drives, input wire level, output wire sensed);"
    );
    let inferred = "assign pin = drives ? level : 1'bz;\nassign sensed = pin;\n";
    if !is_ice40 {
        return chip.add_module(&head, inferred);
    }
    chip.add_cell(
        &head,
        "// Left to infer this cell, yosys would read a constant from a pin that is never driven.
SB_IO #(.PIN_TYPE(6'b1010_01), .PULLUP(PULL_UP)) pad (
    .PACKAGE_PIN(pin), .OUTPUT_ENABLE(drives), .D_OUT_0(level), .D_IN_0(sensed)
);",
        &format!("{inferred}generate if (PULL_UP) begin : pulled pullup (pin); end endgenerate"),
    );
}

fn add_led_driver(chip: &mut Chip, leds: &[Led]) {
    let each = |text: fn(usize) -> String| Vec::from_iter(leds.iter().map(|led| text(led.channel)));
    let (lit, pins) = (
        each(|n| format!("is_lit_{n}")),
        each(|n| format!("pin_{n}")),
    );
    let inputs = Vec::from_iter(
        lit.iter()
            .zip(leds)
            .map(|(port, led)| (&**port, &led.is_lit)),
    );
    let outputs = Vec::from_iter(pins.iter().zip(leds).map(|(port, led)| (&**port, &led.pin)));
    chip.wiring
        .cell("led_driver", "led_sinks", &inputs, &outputs);

    let head = format!(
        "// The chip's LED driver sinks 2 mA from each of these pins, so their LEDs need no resistors.
module led_sinks (input wire {}, output wire {});",
        lit.join(", "),
        pins.join(", ")
    );
    let cell = format!(
        "SB_RGBA_DRV #(\n    .CURRENT_MODE({HALF_STEPS}), {}\n) driver (\n    .CURREN(1'b1), .RGBLEDEN(1'b1),\n    {}\n);",
        each(|n| format!(".RGB{n}_CURRENT({ONE_STEP})")).join(", "),
        each(|n| format!(".RGB{n}PWM(is_lit_{n}), .RGB{n}(pin_{n})")).join(",\n    ")
    );
    chip.add_cell(
        &head,
        &cell,
        &each(|n| format!("assign pin_{n} = !is_lit_{n};")).join("\n"),
    );
}
