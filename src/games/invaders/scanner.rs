//! Visits the 64 cells, line by line, in any of four directions.

use icecade::prelude::*;

const CELLS: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Way {
    Down,
    Up,
    Right,
    Left,
}

/// A cell is read in one cycle and written back in the next, so a scan takes 65 cycles.
#[derive(LogicBlock, Default)]
pub(crate) struct Scanner {
    pub(crate) clock: Signal<In, Clock>,
    /// Scans for as long as this is high. Change it, and `way`, only with `done`.
    pub(crate) run: Signal<In, Bit>,
    pub(crate) way: Signal<In, Way>,
    pub(crate) read_address: Signal<Out, Bits<6>>,
    /// The cell that was read a cycle ago is at hand, and is at `address`.
    pub(crate) visiting: Signal<Out, Bit>,
    pub(crate) address: Reg<Bits<6>, Out>,
    /// That cell is the last of its line, or of the scan.
    pub(crate) line_ends: Signal<Out, Bit>,
    pub(crate) done: Signal<Out, Bit>,
    /// How many cells have been read.
    count: Reg<Bits<7>>,
}

#[kernel]
impl Logic for Scanner {
    fn update(&mut self) {
        let count = self.count.val();
        let (line, along) = (count[3..6], count[0..3]);
        // Inverting three bits counts them from the far edge.
        let read_address = match self.way.val() {
            Way::Down => cat!(along, line),
            Way::Up => cat!(!along, line),
            Way::Right => cat!(line, along),
            Way::Left => cat!(line, !along),
        };
        let done = count >= CELLS;

        if self.run.val() {
            self.address.next = read_address;
            self.count.next = if done { 0 } else { count + 1 };
        }
        self.read_address.next = read_address;
        self.visiting.next = count != 0;
        self.line_ends.next = along == 0;
        self.done.next = done;
    }
}
