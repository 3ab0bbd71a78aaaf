//! A pattern on VGA whose colour changes at nearly every pixel, which is the most that a monitor can be given.

use icecade::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Plaid {
    clock: Signal<In, Clock>,
    vga_red: Signal<Out, Bit>,
    vga_green: Signal<Out, Bit>,
    vga_blue: Signal<Out, Bit>,
    vga_hsync: Signal<Out, Bit>,
    vga_vsync: Signal<Out, Bit>,
    beam: VgaTiming,
    frames: Reg<Bits<10>>,
}

#[kernel]
impl Logic for Plaid {
    fn update(&mut self) {
        if self.beam.frame_ends.val() {
            self.frames.next += 1;
        }
        let colour = (self.beam.x.val() + self.frames.val()) ^ self.beam.y.val();
        let visible = self.beam.visible.val();
        self.vga_red.next = visible && colour[0];
        self.vga_green.next = visible && colour[2];
        self.vga_blue.next = visible && colour[4];
        self.vga_hsync.next = self.beam.hsync.val();
        self.vga_vsync.next = self.beam.vsync.val();
    }
}
