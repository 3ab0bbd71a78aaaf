//! What the rest of the console would give a driver: time, and the composer's strokes.

use rust_hdl::prelude::*;

use crate::peripherals::kit::model::{Drive, Nanos, SECOND};
use crate::rtl::address;
use crate::rtl::composer::Stroke;
use crate::rtl::picture::Picture;
use crate::rtl::step_rate::StepRate;

/// The grid, the text lines, the digits and caption, the name, and three readouts.
const PANEL_BYTES: usize = 176;

/// Counts cycles, and tells the time.
pub(super) struct Stopwatch {
    clock_hz: u32,
    cycles: u64,
}

impl Stopwatch {
    pub(super) fn new(clock_hz: u32) -> Self {
        Self {
            clock_hz,
            cycles: 0,
        }
    }

    pub(super) fn now(&self) -> Nanos {
        self.cycles * SECOND / u64::from(self.clock_hz)
    }

    /// Passes one cycle.
    pub(super) fn cycle(&mut self) -> Nanos {
        self.cycles += 1;
        self.now()
    }

    /// Passes the cycles of one of the slow drivers' steps.
    pub(super) fn step(&mut self) -> Nanos {
        self.cycles += u64::from(StepRate::new(self.clock_hz).cycles_per_step());
        self.now()
    }
}

/// A panel. What a test does not set is `#`, which shows if a driver picks the wrong address.
#[derive(Clone)]
pub(super) struct Sweep([u8; PANEL_BYTES]);

impl Sweep {
    pub(super) fn new() -> Self {
        Self([b'#'; PANEL_BYTES])
    }

    pub(super) fn text(mut self, from: u64, text: &str) -> Self {
        self.0[from as usize..][..text.len()].copy_from_slice(text.as_bytes());
        self
    }

    pub(super) fn grid(mut self, picture: &[&str; 8]) -> Self {
        for (cell, colour) in self.0[address::GRID as usize..]
            .iter_mut()
            .zip(Picture::new(*picture).cells())
        {
            *cell = colour as u8;
        }
        self
    }

    /// One for each cycle, and last an empty one.
    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let none = Stroke::default();
        let draw = |(address, data): (usize, &u8)| Stroke {
            draws: true,
            address: address.to_bits(),
            data: data.to_bits(),
            ..none
        };
        let mut strokes = vec![Stroke {
            sweep_begins: true,
            ..none
        }];
        strokes.extend(self.0.iter().enumerate().map(draw));
        strokes.extend([
            none,
            Stroke {
                sweep_ends: true,
                ..none
            },
            none,
        ]);
        strokes
    }
}

/// The strokes of a serial line, and last an empty one.
pub(super) fn line_strokes(text: &str) -> Vec<Stroke> {
    let none = Stroke::default();
    let print = |data: u8| Stroke {
        prints: true,
        data: data.to_bits(),
        ..none
    };
    let mut strokes = vec![
        Stroke {
            line_begins: true,
            ..none
        },
        none,
    ];
    strokes.extend(text.bytes().chain(*b"\r\n").map(print));
    strokes.push(none);
    strokes
}

pub(super) fn open_drain(is_pulled_low: bool) -> Drive {
    if is_pulled_low {
        Drive::Low
    } else {
        Drive::Released
    }
}
