//! The UltraPlus's LED driver in an unpacked bitstream, which `icebox_vlog` leaves out.

use anyhow::{Context, Result, ensure};

use super::icestorm_text::{ExtraCell, Unpacked, port_of, with_port};
use crate::board::Board;

/// Each bit of a channel's setting adds this much, or half of it in the half-current mode.
const STEP_MA: u32 = 4;
const STEPS: usize = 6;
/// What a small LED bears without end.
const MOST_MA: u32 = 8;

/// The netlist with a port for each of the board's LEDs that is on the driver.
pub(super) fn add(unpacked: Unpacked, board: &Board) -> Result<String> {
    const UNKNOWN: &str = "IceStorm's database lacks the UltraPlus's LED driver";
    let mut whole = unpacked.netlist.to_owned();
    for pin in &board.pins {
        let Some(channel) = board.chip.led_channel(pin) else {
            continue;
        };
        let (name, port) = (&pin.port, port_of(pin));
        let driver = unpacked.extra_cells("RGBA_DRV").next().context(UNKNOWN)?;
        let milliamps = milliamps(&driver, channel).context(UNKNOWN)?;
        ensure!(
            (1..=MOST_MA).contains(&milliamps),
            "the LED on {name} may have no resistor, so the LED driver must give it 1 to {MOST_MA} mA, and gives {milliamps}"
        );
        let inputs = ["CURREN", "RGBLEDEN", &format!("RGB{channel}PWM")];
        let is_lit = inputs.map(|input| driver.input(input)).join(" & ");
        whole = with_port(&whole, "output", &port).replacen(
            "endmodule",
            &format!("assign {port} = !({is_lit});\nendmodule"),
            1,
        );
    }
    Ok(whole)
}

fn milliamps(driver: &ExtraCell, channel: usize) -> Option<u32> {
    let step = |step| driver.is_set(&format!("RGB{channel}_CURRENT_{step}"));
    let steps: u32 = (0..STEPS)
        .map(|n| step(n).map(u32::from))
        .sum::<Option<_>>()?;
    let full = u32::from(driver.is_set("RGBA_DRV_EN")?) * steps * STEP_MA;
    Some(full >> u32::from(driver.is_set("CURRENT_MODE")?))
}
