//! What becomes of an output of the board that a circuit does not meet.

use crate::board::clock::Source;
use crate::board::{Board, extra};
use crate::peripherals::kit::pin::{Direction, Pad, Pin};
use crate::peripherals::{digits, lamps, status_lamp, vga};

/// The parts that are LEDs.
const LIGHTS: [&str; 3] = [lamps::NAME, status_lamp::NAME, digits::NAME];

pub(super) enum Fate {
    /// Driven to its idle level, as the part on it is known to be there.
    HeldOff,
    /// Undriven, and without the pull-up of an unused pin, which would make an LED glow.
    Unpulled,
    /// Undriven, as anything may be plugged in there.
    Unused,
}

/// `is_part_used` says that the circuit meets other pins of this pin's part, and `is_part_displaced` that it
/// takes one of the part's balls for something else.
pub(super) fn fate(pin: &Pin, board: &Board, is_part_used: bool, is_part_displaced: bool) -> Fate {
    // Under `[extra]`, only `direction = "out"` makes an output, and asks for this.
    let is_asked_for = pin.owner == extra::KEY;
    // One lamp says nothing of the other three.
    let is_there = (is_part_used && pin.owner != lamps::NAME) || !is_on_a_connector(pin, board);
    let is_pll_pad = matches!(board.clock.source, Source::Pll(_))
        && board.chip.pll_pads().contains(&pin.ball.as_str());
    if board.chip.led_channel(pin).is_some() {
        // It has no pull-up, and is dark by itself.
        Fate::Unused
    } else if is_asked_for || (is_there && !is_part_displaced) {
        Fate::HeldOff
    } else if LIGHTS.contains(&pin.owner) && !pin.active_low && !is_pll_pad {
        Fate::Unpulled
    } else {
        Fate::Unused
    }
}

/// All that the file does not call `fitted` is wired by the user. So is a fitted part in a socket that the file
/// also offers for other uses. Beyond a `header`, only lights count as the board's own, as the Io's do.
fn is_on_a_connector(pin: &Pin, board: &Board) -> bool {
    let is_offered = |other: &Pin| {
        other.ball == pin.ball
            && other.fitted.is_none()
            && other.role.pad == Pad::Plain(Direction::Both)
    };
    pin.fitted.is_none()
        || board.extra.pins().any(is_offered)
        || pin.owner == vga::NAME
        || (pin.header.is_some() && !LIGHTS.contains(&pin.owner))
}
