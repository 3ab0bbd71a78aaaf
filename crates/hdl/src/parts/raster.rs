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
/// Each stretch is a flag that is set and cleared at its ends, which takes less logic than two comparisons.
#[derive(LogicBlock, Default)]
pub struct Raster {
    pub clock: Signal<In, Clock>,
    /// The picture is x = 144 to 783, and y = 48 to 527.
    pub x: Signal<Out, Bits<10>>,
    pub y: Signal<Out, Bits<10>>,
    /// Both are active high here.
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub visible_line: Signal<Out, Bit>,
    pub visible: Signal<Out, Bit>,
    pub last_in_line: Signal<Out, Bit>,
    pub last_in_frame: Signal<Out, Bit>,
    column: DFF<Bits<10>>,
    line: DFF<Bits<10>>,
    in_hsync: DFF<Bit>,
    in_vsync: DFF<Bit>,
    in_visible_line: DFF<Bit>,
    in_picture: DFF<Bit>,
}

#[kernel]
impl Logic for Raster {
    fn update(&mut self) {
        dff_setup!(self, clock, column, line, in_hsync, in_vsync);
        dff_setup!(self, clock, in_visible_line, in_picture);
        let column = self.column.q.val();
        let line = self.line.q.val();

        self.column.d.next = column + 1;
        if column == HSYNC_ENDS {
            self.in_hsync.d.next = false;
        }
        if column == BACK_PORCH_ENDS {
            self.in_picture.d.next = self.in_visible_line.q.val();
        } else if column == PICTURE_ENDS {
            self.in_picture.d.next = false;
        }
        if column == LINE_ENDS {
            self.column.d.next = 0.into();
            self.in_hsync.d.next = true;
            self.end_line(line);
        }

        self.x.next = column;
        self.y.next = line;
        self.hsync.next = self.in_hsync.q.val();
        self.vsync.next = self.in_vsync.q.val();
        self.visible_line.next = self.in_visible_line.q.val();
        self.visible.next = self.in_picture.q.val();
        self.last_in_line.next = column == LINE_ENDS;
        self.last_in_frame.next = column == LINE_ENDS && line == FRAME_ENDS;
    }
}

#[kernel]
impl Raster {
    fn end_line(&mut self, line: Bits<10>) {
        self.line.d.next = line + 1;
        if line == FRONT_PORCH_ENDS {
            self.in_vsync.d.next = true;
        } else if line == VSYNC_ENDS {
            self.in_vsync.d.next = false;
        }
        if line == BLANKING_ENDS {
            self.in_visible_line.d.next = true;
        } else if line == FRAME_ENDS {
            self.in_visible_line.d.next = false;
            self.line.d.next = FIRST_LINE.into();
        }
    }
}
