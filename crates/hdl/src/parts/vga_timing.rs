//! VGA timing for a plain circuit, with the picture's corner at 0, 0.

use std::ops::RangeInclusive;

use super::raster::{BACK_PORCH_ENDS, BLANKING_ENDS, Raster};
use crate::Flaw;
use crate::parts::clock_rate::default_clock_hz;
use crate::prelude::*;

/// Within 1 % of the nominal 25.175 MHz.
pub const PIXEL_CLOCK_HZ: RangeInclusive<u32> = 24_920_000..=25_430_000;

const FIRST_COLUMN: u64 = BACK_PORCH_ENDS + 1;
const FIRST_ROW: u64 = BLANKING_ENDS + 1;

/// Makes the syncs of a 640×480 picture at 60 Hz, and says where the beam is. It needs a clock of 25 MHz,
/// which every built-in board with VGA has, and is refused on a board with any other.
///
/// The colours must be dark while `visible` is low, since a monitor takes its black from there.
#[derive(LogicBlock, SmartDefault)]
pub struct VgaTiming {
    /// The circuit's clock. Each cycle is one pixel.
    pub clock: Signal<In, Clock>,
    /// 0 to 639 from the left, while `visible`.
    pub x: Signal<Out, Bits<10>>,
    /// 0 to 479 from the top, while `visible`.
    pub y: Signal<Out, Bits<10>>,
    /// The beam is inside the picture.
    pub visible: Signal<Out, Bit>,
    /// For the board's `vga_hsync`.
    pub hsync: Signal<Out, Bit>,
    /// For the board's `vga_vsync`.
    pub vsync: Signal<Out, Bit>,
    /// High for one cycle after each picture, which is the moment to move things.
    pub frame_ends: Signal<Out, Bit>,
    raster: Raster,
    #[default(flaw_at(default_clock_hz()))]
    flaw: Flaw,
}

fn flaw_at(clock_hz: u32) -> Flaw {
    let cause = format!(
        "`VgaTiming` needs a clock of 25 MHz, and the board's is {clock_hz} Hz: \
         choose a board that has VGA, or change the clock in the board file"
    );
    Flaw::unless(PIXEL_CLOCK_HZ.contains(&clock_hz), cause)
}

#[kernel]
impl Logic for VgaTiming {
    fn update(&mut self) {
        self.x.next = self.raster.x.val() - FIRST_COLUMN;
        self.y.next = self.raster.y.val() - FIRST_ROW;
        self.visible.next = self.raster.visible.val();
        self.hsync.next = self.raster.hsync.val();
        self.vsync.next = self.raster.vsync.val();
        self.frame_ends.next = self.raster.last_in_frame.val();
    }
}
