//! The UltraPlus's LED driver in an unpacked bitstream, which `icebox_vlog` leaves out.

use anyhow::{Context, Result, ensure};

use super::icestorm_text::{net_at, port_of, section, with_port};
use crate::board::Board;

/// Its entry in IceStorm's database, which says where each of its inputs and settings is.
const CELL: &str = ".extra_cell 0 30 0 RGBA_DRV";
const TILE_BITS: &str = ".ipcon_tile_bits 54 16";
/// Each bit of a channel's setting adds this much, or half of it in the half-current mode.
const STEP_MA: u32 = 4;
const STEPS: usize = 6;
/// What a small LED bears without end.
const MOST_MA: u32 = 8;

/// `netlist` with a port for each of the board's LEDs that is on the driver.
pub(super) fn add(
    netlist: &str,
    configuration: &str,
    database: &str,
    board: &Board,
) -> Result<String> {
    let driver = Driver {
        netlist,
        configuration,
        database,
    };
    let mut whole = netlist.to_owned();
    for pin in &board.pins {
        let Some(channel) = board.chip.led_channel(pin) else {
            continue;
        };
        let (name, port) = (&pin.port, port_of(pin));
        let milliamps = (driver.milliamps(channel))
            .context("IceStorm's database lacks the UltraPlus's LED driver")?;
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

struct Driver<'a> {
    netlist: &'a str,
    configuration: &'a str,
    database: &'a str,
}

impl Driver<'_> {
    /// The tile's column and row, and the wire or the bit there.
    fn place(&self, name: &str) -> Option<[&str; 3]> {
        let mut entries = section(self.database, CELL);
        let place = entries.find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))?;
        Vec::from_iter(place.split(' ')).try_into().ok()
    }

    /// An input that is not routed reads 0.
    fn input(&self, name: &str) -> &str {
        let net = self
            .place(name)
            .and_then(|place| net_at(self.netlist, place));
        net.unwrap_or("1'b0")
    }

    fn is_set(&self, name: &str) -> Option<bool> {
        let [x, y, bit] = self.place(name)?;
        let entry = format!("IpConfig.{bit} B");
        let place = section(self.database, TILE_BITS).find_map(|line| line.strip_prefix(&entry))?;
        let (row, column) = place.strip_suffix(']')?.split_once('[')?;
        let mut rows = section(self.configuration, &format!(".ipcon_tile {x} {y}"));
        let bits = rows.nth(row.parse().ok()?)?.as_bytes();
        Some(*bits.get(column.parse::<usize>().ok()?)? == b'1')
    }

    fn milliamps(&self, channel: usize) -> Option<u32> {
        let step = |step| self.is_set(&format!("RGB{channel}_CURRENT_{step}"));
        let steps: u32 = (0..STEPS)
            .map(|n| step(n).map(u32::from))
            .sum::<Option<_>>()?;
        let full = u32::from(self.is_set("RGBA_DRV_EN")?) * steps * STEP_MA;
        Some(full >> u32::from(self.is_set("CURRENT_MODE")?))
    }
}
