//! Sweeps a fixed panel past the games' own drivers for the matrix and the LCD.

use icecade_hdl::prelude::*;

use super::filler::fill_in;
use crate::hdl::parts::memory::Table;
use crate::rtl::address;
use crate::rtl::composer::Stroke;
use crate::rtl::picture::Picture;
use crate::selftest::plan::{LCD_TITLE, PATTERN};

/// The LCD's second line, with a potentiometer and without.
const RISE_TEMPLATE: &str = "knob \x02.\x01\x00 ms    ";
const RULER: &str = "0123456789ABCDEF";

/// The grid, and then both lines of text, once after every tick.
#[derive(LogicBlock, Default)]
pub(crate) struct Painter {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// As in a `Measurement`.
    pub(crate) rise: Signal<In, Bits<12>>,
    pub(crate) stroke: Reg<Stroke, Out>,
    sweeping: Reg<Bit>,
    cursor: Reg<Bits<7>>,
    /// The table and the filler take a cycle each, which keeps the path short on a slow chip.
    fetched: Reg<Stroke>,
    panel: Table<Bits<7>, 7>,
}

impl Painter {
    pub(crate) fn new(has_knob: bool) -> Self {
        let cells = Picture::new(PATTERN).cells().map(|colour| colour as u8);
        let text = [LCD_TITLE, if has_knob { RISE_TEMPLATE } else { RULER }].concat();
        Self {
            panel: Table::new(cells.chain(text.bytes()).map(|code| code.to_bits())),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Painter {
    fn update(&mut self) {
        let cursor = self.cursor.val();
        let is_past_the_text = cursor == address::DIGITS;
        if self.tick.val() || is_past_the_text {
            self.sweeping.next = self.tick.val();
            self.cursor.next = 0;
        } else if self.sweeping.val() {
            self.cursor.next += 1;
        }

        self.fetched.next = Stroke {
            sweep_begins: self.tick.val(),
            draws: self.sweeping.val() && !is_past_the_text,
            sweep_ends: is_past_the_text,
            address: cursor.zero_extend(),
            data: self.panel.read(cursor),
            ..Stroke::default()
        };

        let fetched = self.fetched.val();
        self.stroke.next = fetched;
        if fetched.address >= address::TEXT {
            self.stroke.next.data = fill_in(fetched.data, self.rise.val().zero_extend());
        }
    }
}
