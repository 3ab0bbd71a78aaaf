//! Sweeps a fixed panel past the games' own drivers for the matrix and the LCD.

use icecade_hdl::prelude::*;

use super::filler::Filler;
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
    pub(crate) stroke: Signal<Out, Stroke>,
    sweeping: DFF<Bit>,
    cursor: DFF<Bits<7>>,
    /// The table and the filler take a cycle each, which keeps the path short on a slow chip.
    fetched: DFF<Stroke>,
    filled: DFF<Stroke>,
    panel: Table<Bits<7>, 7>,
    filler: Filler,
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

impl Logic for Painter {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, sweeping, cursor, fetched, filled);
        let cursor = self.cursor.q.val();
        let is_past_the_text = cursor == address::DIGITS;
        if self.tick.val() || is_past_the_text {
            self.sweeping.d.next = self.tick.val();
            self.cursor.d.next = 0.into();
        } else if self.sweeping.q.val() {
            self.cursor.d.next = cursor + 1;
        }

        self.panel.address.next = cursor;
        self.fetched.d.next = Stroke {
            sweep_begins: self.tick.val(),
            draws: self.sweeping.q.val() && !is_past_the_text,
            sweep_ends: is_past_the_text,
            address: bit_cast::<8, 7>(cursor),
            data: self.panel.data.val(),
            ..Stroke::default()
        };

        let fetched = self.fetched.q.val();
        self.filler.code.next = fetched.data;
        self.filler.value.next = bit_cast::<16, 12>(self.rise.val());
        self.filled.d.next = fetched;
        if fetched.address >= address::TEXT {
            self.filled.d.next.data = self.filler.character.val();
        }
        self.stroke.next = self.filled.q.val();
    }
}
