//! The circuits between the console and the pins, one for each peripheral that needs one.
//!
//! `assembly` joins each of a driver's ports to the console's port of that name, or else to the pins that tap it.

pub(crate) mod buzzer;
pub(crate) mod charlieplex;
pub(crate) mod contacts;
pub(crate) mod digits;
pub(crate) mod lcd;
pub(crate) mod matrix;
pub(crate) mod potentiometer;
pub(crate) mod serial;
pub(crate) mod status_lamp;
pub(crate) mod vga;

use anyhow::Result;
use icecade_hdl::prelude::Block;

use crate::flow::board::Fitted;
use crate::peripherals::buzzer::Piezo;
use crate::peripherals::charlieplex::Nodes;
use crate::peripherals::contacts::Contacts;
use crate::peripherals::digits::Digits;
use crate::peripherals::lcd::TextDisplay;
use crate::peripherals::matrix::LedPanel;
use crate::peripherals::potentiometer::Knob;
use crate::peripherals::serial::SerialPort;
use crate::peripherals::status_lamp::StatusLed;
use crate::peripherals::vga::Screen;
use crate::rtl::look::{Look, tiles};
use crate::rtl::step_rate::StepRate;

/// The part's driver, unless it meets the console directly.
pub(crate) fn driver(
    part: &Fitted,
    clock_hz: u32,
    looks: &[Look],
) -> Result<Option<Box<dyn Block>>> {
    let rate = StepRate::new(clock_hz);
    Ok(Some(if has_four_buttons(part) {
        Box::new(contacts::FourButtons::new(looks))
    } else if part.as_a::<StatusLed>().is_some() {
        Box::new(status_lamp::StatusLamp::default())
    } else if let Some(wiring) = part.as_a::<Digits>() {
        match *wiring {
            Digits::Steady(count) => Box::new(digits::SteadyDigits::new(count, looks)),
            wiring => Box::new(digits::ScannedDigits::new(wiring, looks, rate)),
        }
    } else if part.as_a::<Screen>().is_some() {
        Box::new(vga::Vga::new(&tiles::compile(looks)?))
    } else if part.as_a::<Piezo>().is_some() {
        Box::new(buzzer::Buzzer::new(rate))
    } else if part.as_a::<Nodes>().is_some() {
        Box::new(charlieplex::Charlieplex::new(rate))
    } else if let Some(LedPanel(layout)) = part.as_a() {
        Box::new(matrix::Matrix::new(clock_hz, *layout)?)
    } else if let Some(TextDisplay { address }) = part.as_a() {
        Box::new(lcd::Lcd::new(*address))
    } else if part.as_a::<Knob>().is_some() {
        Box::new(potentiometer::Potentiometer::new(rate))
    } else if part.as_a::<SerialPort>().is_some() {
        Box::new(serial::Serial::new(clock_hz))
    } else {
        return Ok(None);
    }))
}

/// What a player must know of the part for this design, which no wire shows.
pub(crate) fn advice(part: &Fitted, looks: &[Look]) -> Option<String> {
    let doubling = |look: &Look| {
        Some(format!(
            "`{}` in {}",
            contacts::select_pad(look)?.name(),
            look.name
        ))
    };
    let doublings: Vec<String> = looks.iter().filter_map(doubling).collect();
    let select = match doublings.is_empty() {
        true => String::new(),
        false => format!(", and `select` is {}", doublings.join(", ")),
    };
    has_four_buttons(part).then(|| format!("all four buttons together are reset{select}"))
}

fn has_four_buttons(part: &Fitted) -> bool {
    (part.as_a::<Contacts>()).is_some_and(|contacts| contacts.four_buttons)
}
