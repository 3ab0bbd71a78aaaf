//! Putting a bitstream on a board: which USB device, and through which programmer.

mod programmer;
#[cfg(test)]
mod tests;
pub mod usb;

use anyhow::{Context, Result, bail, ensure};

use super::board::Board;
use crate::system::System;
pub use programmer::Programmer;
use usb::{Device, Place};

/// How well a device suits a bitstream, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// It has the board's own name.
    Named,
    /// It has an FTDI chip's factory name, as this board may.
    Nameless,
    /// It is a built-in board with the same chip, and other pins.
    Sibling,
    Unknown,
    /// It is a built-in board with another chip.
    OtherChip,
}

fn likeness(device: &Device, board: &Board, known: &[Board]) -> Likeness {
    let answers = |board: &&Board| board.usb.answers_to(device.id, &device.product);
    let known_as = known
        .iter()
        .find(answers)
        .filter(|_| device.names_one_board());
    match known_as {
        _ if answers(&board) && device.is_nameless() => Likeness::Nameless,
        _ if answers(&board) => Likeness::Named,
        Some(other) if other.chip != board.chip => Likeness::OtherChip,
        Some(_) => Likeness::Sibling,
        None => Likeness::Unknown,
    }
}

/// The one of `attached` that a bitstream for `board` may be written to.
///
/// The board file's own word on its name comes first. `force` accepts a board by another name, but never one that is
/// known to have another chip. Only `place`
/// settles a doubt between several.
pub fn choose<'a>(
    attached: &'a [Device],
    board: &Board,
    place: Option<Place>,
    force: bool,
) -> Result<&'a Device> {
    let known = Board::built_in()?;
    let product = board
        .usb
        .products
        .first()
        .map_or("board", |name| name.trim_end_matches('*'));
    let listing: String = attached
        .iter()
        .map(|device| format!("\n  {device}"))
        .collect();
    ensure!(
        !attached.is_empty(),
        "no {product} is on USB\n{}",
        usb::checklist(System::HOST)
    );

    let is_in_place = |device: &&Device| place.is_none_or(|place| place == device.place);
    let mut candidates: Vec<_> = (attached.iter().filter(is_in_place))
        .map(|device| (likeness(device, board, &known), device))
        .collect();
    candidates.sort_by_key(|(likeness, _)| *likeness);
    let &(likeness, device) = (candidates.first())
        .with_context(|| format!("`--usb` names none of the boards on USB:{listing}"))?;
    let options = board_options(&known, device);
    ensure!(
        likeness != Likeness::OtherChip,
        "this bitstream is for the {}, and {device} has another chip. Use {options}, or plug in the {product}",
        board.chip
    );
    ensure!(
        candidates.get(1).is_none_or(|(next, _)| *next != likeness),
        "several boards could be meant: pick one with --usb BUS:DEVICE, or unplug all but one of them{listing}"
    );
    ensure!(
        device.place.can_be_named() || attached.len() == 1,
        "on this computer the programmer cannot tell several boards apart: unplug all but one of them{listing}"
    );
    match likeness {
        Likeness::Sibling if !force => bail!(
            "this bitstream is for the {product}, but {device} has other pins. Use {options}, or \
             --force to write it all the same"
        ),
        Likeness::Unknown if !force => bail!(
            "{device} is no {product}, and may be any board with an FTDI chip. If you know it \
             to be one, add --force"
        ),
        _ => Ok(device),
    }
}

/// Such as "--board cu-io or --board cu". Empty if none of `boards` may be this device.
pub fn board_options(boards: &[Board], device: &Device) -> String {
    (boards.iter())
        .filter(|board| board.usb.answers_to(device.id, &device.product))
        .map(|board| format!("--board {}", board.name))
        .collect::<Vec<_>>()
        .join(" or ")
}
