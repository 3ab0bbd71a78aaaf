//! The beam's place on a 640×480 screen.

use crate::prelude::*;

/// In pixels and in lines: the sync pulse, the back porch, the picture and the front porch.
const H_SYNC: u64 = 96;
const H_BACK: u64 = 48;
const H_VISIBLE: u64 = 640;
const H_FRONT: u64 = 16;
const V_SYNC: u64 = 2;
const V_BACK: u64 = 33;
const V_VISIBLE: u64 = 480;
const V_FRONT: u64 = 10;

/// Lines are numbered from this, so that the picture starts on a multiple of 16.
const FIRST_LINE: u64 = 3;

/// The last count of each stretch.
const HSYNC_ENDS: u64 = H_SYNC - 1;
pub const BACK_PORCH_ENDS: u64 = HSYNC_ENDS + H_BACK;
const PICTURE_ENDS: u64 = BACK_PORCH_ENDS + H_VISIBLE;
const LINE_ENDS: u64 = PICTURE_ENDS + H_FRONT;
const FRONT_PORCH_ENDS: u64 = FIRST_LINE + V_FRONT - 1;
const VSYNC_ENDS: u64 = FRONT_PORCH_ENDS + V_SYNC;
pub const BLANKING_ENDS: u64 = VSYNC_ENDS + V_BACK;
const FRAME_ENDS: u64 = BLANKING_ENDS + V_VISIBLE;

/// A line starts with its sync pulse, and a frame with its front porch. So power-up is in blanking.
///
/// The syncs are registers, since a monitor would take a glitch for a pulse. So each comparison is made one count early.
#[derive(LogicBlock, Default)]
pub struct Raster {
    pub clock: Signal<In, Clock>,
    /// The picture is x = 144 to 783, and y = 48 to 527.
    pub x: Reg<Bits<10>, Out>,
    pub y: Reg<Bits<10>, Out>,
    /// Both are active high here.
    pub hsync: Reg<Bit, Out>,
    pub vsync: Reg<Bit, Out>,
    pub visible_line: Reg<Bit, Out>,
    pub visible: Reg<Bit, Out>,
    pub last_in_line: Signal<Out, Bit>,
    pub last_in_frame: Signal<Out, Bit>,
}

#[kernel]
impl Logic for Raster {
    fn update(&mut self) {
        let (x, y) = (self.x.val(), self.y.val());
        let line_ends = x == LINE_ENDS;
        self.last_in_line.next = line_ends;
        self.last_in_frame.next = line_ends && y == FRAME_ENDS;

        self.x.next = if line_ends { 0 } else { x + 1 };
        self.hsync.next = line_ends || x < HSYNC_ENDS;
        self.visible.next = self.visible_line.val() && matches!(x, BACK_PORCH_ENDS..PICTURE_ENDS);
        if line_ends {
            self.y.next = if y == FRAME_ENDS { FIRST_LINE } else { y + 1 };
            self.vsync.next = matches!(y, FRONT_PORCH_ENDS..VSYNC_ENDS);
            self.visible_line.next = matches!(y, BLANKING_ENDS..FRAME_ENDS);
        }
    }
}
