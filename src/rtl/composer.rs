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
/// The program opens with a table of jumps, whose address is the look, then this bit for a serial line, and
/// then the page.
const SERIAL_LINE_BIT: usize = 4;
const LOOK_AT: u64 = 5;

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
    pub(crate) stroke: Signal<Out, Stroke>,
    /// There is work in hand or waiting.
    pub(crate) busy: Signal<Out, Bit>,

    job: DFF<Job>,
    sweep_wanted: DFF<Bit>,
    /// The job is a serial line, and not a sweep.
    printing: DFF<Bit>,
    /// The page whose serial line was last sent. It starts as one that no design has, so the first page counts as new.
    #[default(DFFWithInit::new(Bits::mask()))]
    known_look: DFFWithInit<Bits<3>>,
    known_page: DFF<Bits<4>>,
    ops: Rom<Op, 12>,
    /// The program counter. The ROM is given its next value, so that the ROM's output is the instruction here.
    op_address: DFF<Bits<12>>,
    /// The address in the panel that is written next.
    cursor: DFF<Bits<8>>,
    /// A read of the game takes two cycles, and this is the second. A cell may come from block RAM, and a
    /// value has a long way through the game, which `fetched` ends.
    answered: DFF<Bit>,
    fetched: DFF<Bits<7>>,
    /// The number being written has had a digit other than 0.
    significant: DFF<Bit>,
    /// Every driver starts from this register, so that their logic does not add to the composer's.
    out: DFF<Stroke>,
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
        dff_setup!(self, clock, job, sweep_wanted, printing);
        dff_setup!(self, clock, known_look, known_page, op_address);
        dff_setup!(self, clock, cursor, answered, fetched, significant, out);
        clock!(self, clock, ops);

        self.answered.d.next = false;
        self.out.d.next = Stroke {
            address: self.cursor.q.val(),
            data: SPACE.into(),
            ..Stroke::default()
        };
        let page_changed = self.look.val() != self.known_look.q.val()
            || self.page.val() != self.known_page.q.val();
        let has_work = page_changed || self.sweep_wanted.q.val() || self.refresh_at_once.val();
        match self.job.q.val() {
            Job::Idle => {
                self.cursor.d.next = address::GRID.into();
                if has_work && self.may_read.val() {
                    // A new page's serial line comes first, and the sweep that waits follows it.
                    self.known_look.d.next = self.look.val();
                    self.known_page.d.next = self.page.val();
                    self.printing.d.next = page_changed;
                    self.job.d.next = Job::LookUp;
                }
            }
            Job::LookUp => self.look_up(),
            Job::CopyGrid => self.copy_grid(),
            Job::RunProgram => self.obey(self.ops.data.val()),
        }
        if self.refresh.val() || self.refresh_at_once.val() {
            self.sweep_wanted.d.next = true;
        }

        self.fetch(self.ops.data.val());
        self.ops.address.next = self.op_address.d.val();
        self.cell_address.next = bit_cast::<6, 8>(self.cursor.q.val());
        self.stroke.next = self.out.q.val();
        self.busy.next = has_work || self.job.q.val() != Job::Idle;
    }
}

#[kernel]
impl Composer {
    fn look_up(&mut self) {
        let look = bit_cast::<12, 3>(self.known_look.q.val());
        let page = bit_cast::<12, 4>(self.known_page.q.val());
        let printing = self.printing.q.val();
        self.op_address.d.next = (look << LOOK_AT | page).replace_bit(SERIAL_LINE_BIT, printing);
        if printing {
            self.out.d.next.line_begins = true;
            self.job.d.next = Job::RunProgram;
        } else {
            self.out.d.next.sweep_begins = true;
            self.sweep_wanted.d.next = false;
            self.job.d.next = Job::CopyGrid;
        }
    }

    fn copy_grid(&mut self) {
        self.answered.d.next = !self.answered.q.val();
        self.out.d.next.data = bit_cast::<7, 3>(self.colour.val().into());
        if self.answered.q.val() {
            self.emit();
            if self.cell_address.val() == LAST_CELL {
                self.job.d.next = Job::RunProgram;
            }
        }
    }

    fn obey(&mut self, op: Op) {
        let following = self.op_address.q.val() + 1;
        match op.kind {
            OpKind::Jump => {
                self.op_address.d.next = bit_cast::<12, 9>(op.operand) << JUMP_STEP_BITS;
                if op.operand == 0 {
                    self.out.d.next.sweep_ends = !self.printing.q.val();
                    self.job.d.next = Job::Idle;
                }
            }
            OpKind::Character => {
                self.out.d.next.data = bit_cast::<7, 9>(op.operand);
                self.emit();
                self.op_address.d.next = following;
            }
            OpKind::PadTo => {
                if self.cursor.q.val() == bit_cast::<8, 9>(op.operand) {
                    self.op_address.d.next = following;
                } else {
                    self.emit();
                }
            }
            OpKind::Value => {
                self.answered.d.next = !self.answered.q.val();
                if self.answered.q.val() {
                    self.write_value(op.operand.get_bits::<2>(STYLE_AT));
                    self.op_address.d.next = following;
                }
            }
        }
    }

    /// Asks the game for the value that `op` would want. It does so whatever `op` is, as a read changes nothing.
    fn fetch(&mut self, op: Op) {
        self.value_address.next = bit_cast::<4, 9>(op.operand);
        let value = self.value.val();
        let digit = match op.operand.get_bits::<2>(PLACE_AT).index() {
            0 => value.get_bits::<4>(0),
            1 => value.get_bits::<4>(4),
            2 => value.get_bits::<4>(8),
            _ => value.get_bits::<4>(12),
        };
        // A character is digit 0 with the three bits above it, which a numeral ignores.
        let above = bit_cast::<7, 3>(value.get_bits::<3>(4));
        self.fetched.d.next = above << 4 | bit_cast::<7, 4>(digit);
    }

    fn write_value(&mut self, style: Bits<2>) {
        let numeral = bit_cast::<4, 7>(self.fetched.q.val());
        let is_leading_zero = numeral == 0 && !self.significant.q.val() && style != DIGIT;
        if style == CHARACTER {
            self.out.d.next.data = self.fetched.q.val();
            self.emit();
        } else if !is_leading_zero {
            self.out.d.next.data = if numeral == NO_RECORD {
                DASH.into()
            } else {
                bit_cast::<7, 4>(numeral) | ZERO
            };
            self.emit();
            // A number's last digit has this style, and the next number starts afresh.
            self.significant.d.next = style != DIGIT;
        } else if style == BLANK_LEADING_ZERO {
            self.emit();
        }
    }

    /// Lets the stroke's data count, at the cursor or on the serial line.
    fn emit(&mut self) {
        self.out.d.next.draws = !self.printing.q.val();
        self.out.d.next.prints = self.printing.q.val();
        self.cursor.d.next = self.cursor.q.val() + 1;
    }
}
