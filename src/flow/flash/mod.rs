//! Putting a bitstream on a board: which USB device, and through which programmer.

mod programmer;
#[cfg(test)]
mod tests;
pub(crate) mod usb;

use anyhow::{Result, bail, ensure};

use super::board::Board;
pub(crate) use programmer::Programmer;
use usb::Device;

/// The one of `attached` that a bitstream for the board called `product` may be written to.
///
/// `force` accepts a board by another name. Nothing settles a doubt between several.
pub(crate) fn choose<'a>(attached: &'a [Device], product: &str, force: bool) -> Result<&'a Device> {
    let known = Board::built_in()?;
    let those = |wanted: &dyn Fn(&Device) -> bool| {
        attached
            .iter()
            .filter(|device| wanted(device))
            .collect::<Vec<_>>()
    };
    let best_first = [
        those(&|device| device.product == product),
        those(&|device| !board_options(&known, device).is_empty()),
        those(&|_| true),
    ];
    let Some(candidates) = best_first.iter().find(|candidates| !candidates.is_empty()) else {
        bail!("no {product} is on USB\n{}", usb::CHECKLIST);
    };
    let device = candidates[0];
    // openFPGALoader reads bus 0, which macOS has, as "take the first that you find".
    let doubt = candidates.len() > 1 || (device.bus == 0 && attached.len() > 1);
    ensure!(
        !doubt,
        "several boards could be meant: unplug all but one of them\n{}",
        attached
            .iter()
            .map(|device| format!("  {device}"))
            .collect::<Vec<_>>()
            .join("\n")
    );
    if device.product == product || force {
        return Ok(device);
    }
    match board_options(&known, device).as_str() {
        "" => bail!(
            "{device} is no {product}, and may be any board with an FT2232H chip. If you know it \
             to be one, add --force"
        ),
        options => bail!(
            "this bitstream is for the {product}, but {device} has other pins. Use {options}, or \
             --force to write it all the same"
        ),
    }
}

/// Such as "--board cu-io or --board cu". Empty if none of `boards` is this device.
pub(crate) fn board_options(boards: &[Board], device: &Device) -> String {
    let fitting = boards
        .iter()
        .filter(|board| board.usb_product.as_ref() == Some(&device.product));
    fitting
        .map(|board| format!("--board {}", board.name))
        .collect::<Vec<_>>()
        .join(" or ")
}
