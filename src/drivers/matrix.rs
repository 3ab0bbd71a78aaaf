//! An 8×8 panel of WS2812 LEDs.

use anyhow::Result;
use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::memory::{Ram, Table};
use crate::peripherals::matrix::layout::Layout;
use crate::peripherals::matrix::timing::BitTiming;
use crate::rtl::address;
use crate::rtl::composer::Stroke;

/// Of a lit channel's eight bits, those from this one on are ones.
const FIRST_LIT_BIT: u64 = 4;
const LAST_BIT: u64 = 7;
const LAST_CHANNEL: u64 = 2;
const LAST_LED: u64 = 63;

/// The cell of the grid that the LED at this place in the chain shows.
pub(crate) fn cell_of(led: u64, layout: Layout) -> u64 {
    let (line, mut along) = (led / 8, led % 8);
    if layout.zigzag && line % 2 == 1 {
        along = 7 - along;
    }
    let (row, column) = if layout.by_columns {
        (along, line)
    } else {
        (line, along)
    };
    let mirrored = |place: u64, mirror: bool| if mirror { 7 - place } else { place };
    8 * mirrored(row, layout.from_bottom) + mirrored(column, layout.from_right)
}

/// Sends a frame after every eighth sweep, from a copy of the grid that holds still meanwhile.
///
/// A lit channel is sent as 15 of 255. All 64 LEDs in white then take 290 mA, with 1 mA each at rest.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Matrix {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) pin: Reg<Bit, Out>,
    /// It is written only between two frames.
    #[default(Ram::skipping_collisions())]
    picture: Ram<Bits<3>, 6>,
    sweeps: Reg<Bits<3>>,
    sending: Reg<Bit>,
    cycle: Reg<Bits<7>>,
    /// From the highest of a channel's eight.
    bits_sent: Reg<Bits<3>>,
    channel: Reg<Bits<2>>,
    led: Reg<Bits<6>>,
    #[default(constant(0_u64))]
    last_cycle: Constant<Bits<7>>,
    #[default(constant(0_u64))]
    zero_high_cycles: Constant<Bits<7>>,
    #[default(constant(0_u64))]
    one_high_cycles: Constant<Bits<7>>,
    /// By LED, the cell that it shows, and by channel, the bit of that cell's colour.
    cells: Table<Bits<6>, 6>,
    colour_bits: Table<Bits<3>, 2>,
}

impl Matrix {
    pub(crate) fn new(clock_hz: u32, layout: Layout) -> Result<Self> {
        let BitTiming {
            period,
            zero_high,
            one_high,
        } = BitTiming::at(clock_hz)?;
        Ok(Self {
            last_cycle: constant(period - 1),
            zero_high_cycles: constant(zero_high),
            one_high_cycles: constant(one_high),
            cells: Table::new((0..64).map(|led| bits(cell_of(led, layout)))),
            colour_bits: Table::new(layout.colours.map(|colour| bits(1 << colour))),
            ..Self::default()
        })
    }
}

#[kernel]
impl Logic for Matrix {
    fn update(&mut self) {
        let stroke = self.stroke.val();
        let copies = stroke.draws && stroke.address < address::TEXT && !self.sending.val();
        self.picture
            .write_if(copies, stroke.address[0..6], stroke.data[0..3]);
        self.picture.read_address.next = self.cells.read(self.led.val());
        self.colour_bits.address.next = self.channel.val();

        if stroke.sweep_ends {
            self.sweeps.next += 1;
            self.sending.next |= self.sweeps.val() == 0;
        }
        if self.sending.val() {
            self.shape_the_bit();
        }
    }
}

#[kernel]
impl Matrix {
    /// Every bit starts high, and a zero falls sooner than a one. The RAM has answered by then.
    fn shape_the_bit(&mut self) {
        let cycle = self.cycle.val();
        let is_lit = self.picture.read_data.val() & self.colour_bits.data.val() != 0;
        if cycle == 0 {
            self.pin.next = true;
        } else if cycle == self.zero_high_cycles.val() {
            self.pin.next = is_lit && self.bits_sent.val() >= FIRST_LIT_BIT;
        } else if cycle == self.one_high_cycles.val() {
            self.pin.next = false;
        }
        self.cycle.next += 1;
        if cycle == self.last_cycle.val() {
            self.cycle.next = 0;
            self.end_the_bit();
        }
    }

    fn end_the_bit(&mut self) {
        self.bits_sent.next += 1;
        if self.bits_sent.val() == LAST_BIT {
            self.channel.next += 1;
            if self.channel.val() == LAST_CHANNEL {
                self.channel.next = 0;
                self.led.next += 1;
                self.sending.next = self.led.val() != LAST_LED;
            }
        }
    }
}
