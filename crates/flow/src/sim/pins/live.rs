//! What `play` sees of a running board, beyond its panel.

use anyhow::Result;

use super::PinEngine;
use crate::board::Board;
use crate::hdl::waveform::{Reading, WaveformFile};
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::lamps::leds::Leds;
use crate::peripherals::serial::Computer;

impl PinEngine {
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn cycles(&self) -> u64 {
        self.chip.time().cycles
    }

    /// Of a pin in `Setup::leds`, as the eye sees it.
    pub fn brightness(&mut self, pin: usize) -> u8 {
        (self.parts.model::<Leds>()).map_or(0, |leds| leds.brightness(pin))
    }

    pub fn is_lit(&self, pin: usize) -> bool {
        let pads = self.parts.last_pads();
        (pads.on & pads.driven).has(Levels::of_number(pin))
    }

    /// The lit segments of each digit, from the left.
    pub fn shapes(&self) -> Option<Vec<u8>> {
        self.parts.models().find_map(|model| model.shapes())
    }

    /// How many the monitor has finished, if it shows one.
    pub fn frames(&self) -> Option<u64> {
        self.parts.models().find_map(|model| model.frames())
    }

    /// The bytes that the chip has sent since the last call. It needs `Setup::raw_uart`.
    pub fn uart_take(&mut self) -> Vec<u8> {
        let computer = self.parts.model::<Computer>();
        computer.map_or(Vec::new(), |computer| {
            std::mem::take(&mut computer.raw_bytes)
        })
    }

    pub fn readings(&mut self) -> Vec<Reading> {
        self.chip.readings()
    }

    pub fn keep_the_past(&mut self) {
        self.chip.keep_the_past();
    }

    pub fn write_the_past(&self, file: WaveformFile) -> Result<()> {
        self.chip.write_the_past(file)
    }
}
