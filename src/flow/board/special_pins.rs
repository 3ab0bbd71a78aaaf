//! The pins that cannot do all that the others can.

use super::Chip;
use crate::peripherals::kit::pin::{Direction, Pad, Pin, Pull};

/// A warning for each pin of which the file asks too much.
pub(super) fn warnings<'a>(chip: Chip, pins: impl Iterator<Item = &'a Pin>) -> Vec<String> {
    let warning = |pin: &Pin| {
        let trouble = trouble(chip, pin)?;
        Some(format!(
            "`{}` is on ball {} of the {chip}, {trouble}",
            pin.port, pin.ball
        ))
    };
    pins.filter_map(warning).collect()
}

fn trouble(chip: Chip, pin: &Pin) -> Option<&'static str> {
    if chip.only_pulls_low(&pin.ball) {
        // Whatever hangs from the supply lifts the pin by itself.
        let only_sinks =
            pin.active_low && matches!(pin.role.pad, Pad::Output(_) | Pad::Dark | Pad::Plain(_));
        if pin.direction() == Direction::Out && !only_sinks {
            return Some(
                "which can only pull low: move it, or hang an LED from 3.3 V and write `active = \"low\"`",
            );
        }
        if pin.direction() == Direction::Out && pin.role.usually_low {
            return Some("which can only pull low: move it, or give it a resistor to 3.3 V");
        }
        if pin.pull == Pull::Up {
            return Some("which has no pull-up: move it, or give it a resistor to 3.3 V");
        }
    }
    // What the board's maker has fitted there is known to get along with the flash.
    (chip.loads_through(&pin.ball) && pin.fitted.is_none()).then_some(
        "through which the chip loads its bitstream: a part there may keep it from starting",
    )
}
