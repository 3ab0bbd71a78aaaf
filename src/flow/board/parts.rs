//! Which drivers a board's pins call for. A part is listed whole or not at all.

use anyhow::Result;

use super::fields::Table;
use super::{Direction, Pin, Pull, Role};
use crate::rtl::hardware::{Hardware, LcdAddress, MatrixOrder};

const MATRIX_ORDERS: [(&str, MatrixOrder); 2] = [
    ("straight", MatrixOrder::Straight),
    ("zigzag", MatrixOrder::Zigzag),
];
const SMALL_DISPLAY_DIGITS: usize = 4;

pub(super) fn hardware(
    file: &Table,
    signals: &Table,
    pins: &[Pin],
    clock_hz: u32,
) -> Result<Hardware> {
    let has = |role| pins.iter().any(|pin| pin.role == role);
    signals.require("clock")?;
    if pins.iter().all(|pin| pin.role.direction() == Direction::In) {
        return Err(signals.error("the board has no output: add a lamp, a display or `uart_tx`"));
    }

    let large_display = (SMALL_DISPLAY_DIGITS..Role::DIGITS).any(|digit| has(Role::Digit(digit)));
    let digits = if large_display {
        Role::DIGITS
    } else {
        SMALL_DISPLAY_DIGITS
    };
    let display: Vec<Role> = (0..digits)
        .map(Role::Digit)
        .chain((0..Role::SEGMENTS.len()).map(Role::Segment))
        .filter(|&role| role != Role::DECIMAL_POINT || has(role))
        .collect();
    if has(Role::UartRx) {
        is_listed(signals, &[Role::UartRx, Role::UartTx])?;
    }
    let matrix_order = file.choice_or("matrix_order", &MATRIX_ORDERS, MatrixOrder::Straight)?;

    Ok(Hardware {
        clock_hz,
        pull_downs: pins.iter().any(|pin| pin.pull == Pull::EmulatedDown),
        digits: if is_listed(signals, &display)? {
            digits
        } else {
            0
        },
        status_lamp: has(Role::Status),
        vga: is_listed(signals, &Role::VGA)?,
        buzzer: has(Role::Buzzer),
        matrix: has(Role::Matrix).then_some(matrix_order),
        lcd: is_listed(signals, &[Role::LcdSda, Role::LcdScl])?.then_some(lcd_address(file)?),
        potentiometer: has(Role::Potentiometer),
        uart_tx: has(Role::UartTx),
        uart_rx: has(Role::UartRx),
    })
}

/// Whether the board has the part with these signals. Half a part is an error.
fn is_listed(signals: &Table, part: &[Role]) -> Result<bool> {
    let names = || part.iter().map(|role| role.name());
    let present = names().find_map(|name| Some((signals.get(&name)?, name)));
    let missing = names().find(|name| signals.get(name).is_none());
    match (present, missing) {
        (Some((field, name)), Some(missing)) => {
            Err(field.error(format!("`{name}` needs `{missing}` as well")))
        }
        (present, _) => Ok(present.is_some()),
    }
}

fn lcd_address(file: &Table) -> Result<LcdAddress> {
    let Some(field) = file.get("lcd_address") else {
        return Ok(LcdAddress::Search);
    };
    let is_backpack = |address| matches!(address, 0x20..=0x27 | 0x38..=0x3F);
    let address = field.number("from 0x20 to 0x27 or from 0x38 to 0x3F", is_backpack)?;
    Ok(LcdAddress::Fixed(address as u8))
}
