//! A VGA monitor, at 640×480.

mod ladder;
pub mod model;

use anyhow::{Context, Result, ensure};

use super::kit::history::History;
use super::kit::hookup::{Hookup, Model, Wired};
use super::kit::levels::{Levels, Pads};
use super::kit::listing::Listing;
use super::kit::model::Nanos;
use super::kit::pin::{Pad, Pin, Role, Tap};
use super::kit::wire::{Device, Part, Wire};
use super::kit::{Peripheral, Rate};
use crate::panel::picture::{Picture, Pixel};
use icecade_hdl::parts::vga_timing::PIXEL_CLOCK_HZ;
use ladder::Ladder;
use model::{Cable, Monitor};

pub const NAME: &str = "vga";
const SIGNALS: [&str; 5] = ["vga_red", "vga_green", "vga_blue", "vga_hsync", "vga_vsync"];
/// What a video converter such as the ADV7123 needs as well. The colours are dark in blanking anyway, and the
/// syncs have wires of their own, so its blanking and its sync on green both stay off.
const CONVERTER: [&str; 3] = ["vga_clock", "vga_blank", "vga_sync"];

const SOCKET: Device = Device {
    name: "VGA socket",
    notes: &["Pins 5 to 8 and 10 go to ground."],
};
const VIDEO_DAC: Device = Device {
    name: "video converter",
    notes: &[],
};
/// A monitor may pull its syncs up to 5 V.
const SYNC_OHMS: u32 = 100;

#[derive(Debug)]
pub struct Screen {
    pins_per_colour: [usize; 3],
}

impl Peripheral for Screen {
    fn roles() -> Vec<Role> {
        let [red, green, blue, hsync, vsync] = SIGNALS;
        let colour = |name, bit| Role::new(name, Pad::Output(Tap::bit("rgb", bit))).several();
        let sync = |name, port| Role::new(name, Pad::Output(Tap::of(port))).usually_low();
        vec![
            colour(red, 0),
            colour(green, 1),
            colour(blue, 2),
            sync(hsync, "hsync"),
            sync(vsync, "vsync"),
            Role::new(CONVERTER[0], Pad::ClockOut),
            Role::new(CONVERTER[1], Pad::Dark).usually_low(),
            Role::new(CONVERTER[2], Pad::Dark),
        ]
    }

    fn read(listing: &Listing) -> Result<Self> {
        let converter = CONVERTER.into_iter().filter(|signal| listing.has(signal));
        listing.all_or_none(&SIGNALS.into_iter().chain(converter).collect::<Vec<_>>())?;
        Ok(Self {
            pins_per_colour: std::array::from_fn(|colour| listing.count(SIGNALS[colour])),
        })
    }

    fn check_clock(&self, rate: Rate) -> Result<()> {
        rate.is_exact_for("VGA")?;
        ensure!(
            PIXEL_CLOCK_HZ.contains(&rate.hz),
            "VGA needs a clock of 25 MHz"
        );
        Ok(())
    }

    fn wire(&self, pin: &Pin) -> Wire {
        let (ohms, socket_pin) = match SIGNALS.iter().position(|signal| pin.is(signal)) {
            Some(colour @ 0..3) => {
                let bit = pin.port.rsplit('_').next().and_then(|bit| bit.parse().ok());
                (
                    ladder::ohms(self.pins_per_colour[colour], bit.unwrap_or(0)),
                    colour + 1,
                )
            }
            Some(3) => (SYNC_OHMS, 13),
            Some(_) => (SYNC_OHMS, 14),
            None => return Wire::new([], VIDEO_DAC.pin(pin.role.name.trim_start_matches("vga_"))),
        };
        Wire::new(
            [Part::Resistor(ohms)],
            SOCKET.pin(format!("pin {socket_pin}")),
        )
    }

    fn model(&self, hookup: &Hookup) -> Result<Box<dyn Model>> {
        let [red, green, blue, hsync, vsync] = SIGNALS.map(|signal| hookup.of(signal));
        Ok(Box::new(Wired {
            model: Monitor::default(),
            pins: Socket {
                ladders: [red, green, blue].map(Ladder::of),
                colours: red | green | blue,
                hsync,
                vsync,
                blank: hookup.of(CONVERTER[1]),
            },
        }))
    }
}

struct Socket {
    ladders: [Ladder; 3],
    colours: Levels,
    hsync: Levels,
    vsync: Levels,
    blank: Levels,
}

impl Socket {
    #[inline]
    fn colour(&self, pads: Pads) -> Pixel {
        let [red, green, blue] = self.ladders.each_ref().map(|ladder| ladder.level(pads.on));
        Pixel::from_le_bytes([red, green, blue, 0])
    }

    /// A converter blanks while that pin is low.
    fn blanks(&self, pads: Pads) -> bool {
        (!pads.high).has(self.blank)
    }
}

impl Model for Wired<Monitor, Socket> {
    fn see(&mut self, now: Nanos, pads: Pads, _: &mut Levels) -> Result<()> {
        let socket = &self.pins;
        let cable = Cable {
            colour: if socket.blanks(pads) {
                0
            } else {
                socket.colour(pads)
            },
            // A monitor wants its syncs active low, whatever the board file says.
            hsync: pads.high.has(socket.hsync),
            vsync: pads.high.has(socket.vsync),
        };
        self.model.see(now, cable).context("the VGA monitor")
    }

    fn follow(
        &mut self,
        mut history: History,
        pins: Levels,
        inputs: &mut Levels,
    ) -> Result<(), (Nanos, anyhow::Error)> {
        let others = pins & !self.pins.colours;
        while let Some((now, first)) = history.iter().next() {
            self.see(now, first, inputs).map_err(|fault| (now, fault))?;
            history.changes = &history.changes[1..];
            if !self.pins.blanks(first) {
                let only_colours = history.iter().map_while(|(now, pads)| {
                    (!(pads.on ^ first.on).has(others)).then(|| (now, self.pins.colour(pads)))
                });
                history.changes = &history.changes[self.model.paint_along(only_colours)..];
            }
        }
        Ok(())
    }

    fn picture(&self) -> Option<Result<Picture>> {
        Some(self.model.picture())
    }

    fn frames(&self) -> Option<u64> {
        self.model.frames()
    }
}
