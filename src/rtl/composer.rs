//! Writes out a game's panel and serial lines, a character at a time.

use icecade_hdl::prelude::*;

use super::address;
use super::colour::Colour;
use super::op::{JUMP_STEP_BITS, Op, OpKind, PLACE_AT, STYLE_AT, Style};
use super::parts::score::NO_RECORD;
use crate::hdl::parts::memory::Rom;

const SPACE: u64 = b' ' as u64;
const ZERO: u64 = b'0' as u64;
const DASH: u64 = b'-' as u64;
const LAST_CELL: u64 = address::TEXT - 1;
const BLANK_LEADING_ZERO: u64 = Style::BlankLeadingZero as u64;
const DIGIT: u64 = Style::Digit as u64;
const CHARACTER: u64 = Style::Character as u64;

/// One cycle of the composer's output. Every display driver picks what it needs from these.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Stroke {
    /// A sweep of the whole panel begins. The game holds still until it has ended.
    pub(crate) sweep_begins: bool,
    /// `data` is the panel's cell or character at `address`.
    pub(crate) draws: bool,
    pub(crate) sweep_ends: bool,
    /// A serial line may follow.
    pub(crate) line_begins: bool,
    /// `data` is that line's next character.
    pub(crate) prints: bool,
    pub(crate) address: Bits<8>,
    pub(crate) data: Bits<7>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Job {
    Idle,
    /// Finding the page's program.
    LookUp,
    CopyGrid,
    RunProgram,
}

/// Fills in the templates of a game's look with the game's values.
///
/// It is a tiny processor, whose program is the templates. It alone reads the game, so the decimal formatting
/// exists once however many displays there are.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Composer {
    pub(crate) clock: Signal<In, Clock>,
    /// Asks for a sweep, which begins when `may_read` is high.
    pub(crate) refresh: Signal<In, Bit>,
    /// As if `refresh` had been high in the cycle before. Only the `rust` engine decides so late.
    pub(crate) refresh_at_once: Signal<In, Bit>,
    /// The game is between two ticks' work.
    pub(crate) may_read: Signal<In, Bit>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) page: Signal<In, Bits<4>>,
    pub(crate) value_address: Signal<Out, Bits<4>>,
    pub(crate) value: Signal<In, Bits<16>>,
    pub(crate) cell_address: Signal<Out, Bits<6>>,
    pub(crate) colour: Signal<In, Colour>,
    /// Every driver starts from this register, so that their logic does not add to the composer's.
    pub(crate) stroke: Reg<Stroke, Out>,
    /// There is work in hand or waiting.
    pub(crate) busy: Signal<Out, Bit>,

    job: Reg<Job>,
    sweep_wanted: Reg<Bit>,
    /// The job is a serial line, and not a sweep.
    printing: Reg<Bit>,
    /// The page whose serial line was last sent. It starts as one that no design has, so the first page counts as new.
    #[default(Reg::new(7))]
    known_look: Reg<Bits<3>>,
    known_page: Reg<Bits<4>>,
    ops: Rom<Op, 12>,
    /// The program counter. The ROM is given its next value, so that the ROM's output is the instruction here.
    op_address: Reg<Bits<12>>,
    /// The address in the panel that is written next.
    cursor: Reg<Bits<8>>,
    /// A read of the game takes two cycles, and this is the second. A cell may come from block RAM, and a
    /// value has a long way through the game, which `fetched` ends.
    answered: Reg<Bit>,
    fetched: Reg<Bits<7>>,
    /// The number being written has had a digit other than 0.
    significant: Reg<Bit>,
}

impl Composer {
    pub(crate) fn new(program: &[Op]) -> Self {
        Self {
            ops: Rom::new(program.iter().copied()),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Composer {
    fn update(&mut self) {
        self.answered.next = false;
        self.stroke.next = Stroke {
            address: self.cursor.val(),
            data: SPACE,
            ..Stroke::default()
        };
        let page_changed =
            self.look.val() != self.known_look.val() || self.page.val() != self.known_page.val();
        let has_work = page_changed || self.sweep_wanted.val() || self.refresh_at_once.val();
        match self.job.val() {
            Job::Idle => {
                self.cursor.next = address::GRID;
                if has_work && self.may_read.val() {
                    // A new page's serial line comes first, and the sweep that waits follows it.
                    self.known_look.next = self.look.val();
                    self.known_page.next = self.page.val();
                    self.printing.next = page_changed;
                    self.job.next = Job::LookUp;
                }
            }
            Job::LookUp => self.look_up(),
            Job::CopyGrid => self.copy_grid(),
            Job::RunProgram => self.obey(self.ops.data.val()),
        }
        if self.refresh.val() || self.refresh_at_once.val() {
            self.sweep_wanted.next = true;
        }

        self.fetch(self.ops.data.val());
        self.ops.address.next = self.op_address.next;
        self.cell_address.next = self.cursor.val()[0..6];
        self.busy.next = has_work || self.job.val() != Job::Idle;
    }
}

#[kernel]
impl Composer {
    fn look_up(&mut self) {
        let printing = self.printing.val();
        // The program opens with a table of jumps, which has this order.
        self.op_address.next =
            cat!(self.known_look.val(), printing, self.known_page.val()).zero_extend();
        if printing {
            self.stroke.next.line_begins = true;
            self.job.next = Job::RunProgram;
        } else {
            self.stroke.next.sweep_begins = true;
            self.sweep_wanted.next = false;
            self.job.next = Job::CopyGrid;
        }
    }

    fn copy_grid(&mut self) {
        self.answered.next = !self.answered.val();
        self.stroke.next.data = self.colour.val() as Bits<7>;
        if self.answered.val() {
            self.emit();
            if self.cell_address.val() == LAST_CELL {
                self.job.next = Job::RunProgram;
            }
        }
    }

    fn obey(&mut self, op: Op) {
        match op.kind {
            OpKind::Jump => {
                self.op_address.next = (op.operand as Bits<12>) << JUMP_STEP_BITS;
                if op.operand == 0 {
                    self.stroke.next.sweep_ends = !self.printing.val();
                    self.job.next = Job::Idle;
                }
            }
            OpKind::Character => {
                self.stroke.next.data = op.operand[0..7];
                self.emit();
                self.op_address.next += 1;
            }
            OpKind::PadTo => {
                if self.cursor.val() == op.operand[0..8] {
                    self.op_address.next += 1;
                } else {
                    self.emit();
                }
            }
            OpKind::Value => {
                self.answered.next = !self.answered.val();
                if self.answered.val() {
                    self.write_value(op.operand[STYLE_AT..STYLE_AT + 2]);
                    self.op_address.next += 1;
                }
            }
        }
    }

    /// Asks the game for the value that `op` would want. It does so whatever `op` is, as a read changes nothing.
    fn fetch(&mut self, op: Op) {
        self.value_address.next = op.operand[0..4];
        let value = self.value.val();
        let digits = [value[0..4], value[4..8], value[8..12], value[12..16]];
        // A character is digit 0 with the three bits above it, which a numeral ignores.
        self.fetched.next = cat!(value[4..7], digits[op.operand[PLACE_AT..PLACE_AT + 2]]);
    }

    fn write_value(&mut self, style: Bits<2>) {
        let numeral = self.fetched.val()[0..4];
        let is_leading_zero = numeral == 0 && !self.significant.val() && style != DIGIT;
        if style == CHARACTER {
            self.stroke.next.data = self.fetched.val();
            self.emit();
        } else if !is_leading_zero {
            self.stroke.next.data = if numeral == NO_RECORD {
                DASH
            } else {
                numeral as Bits<7> | ZERO
            };
            self.emit();
            // A number's last digit has this style, and the next number starts afresh.
            self.significant.next = style != DIGIT;
        } else if style == BLANK_LEADING_ZERO {
            self.emit();
        }
    }

    /// Lets the stroke's data count, at the cursor or on the serial line.
    fn emit(&mut self) {
        self.stroke.next.draws = !self.printing.val();
        self.stroke.next.prints = self.printing.val();
        self.cursor.next += 1;
    }
}
