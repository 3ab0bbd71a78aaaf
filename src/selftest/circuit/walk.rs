//! Works the lamps, the segments, the digits and the buzzer, one after another.

use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::memory::Table;
use crate::hdl::parts::timer::Timer;
use crate::rtl::controls::{BUTTONS, PADS};
use crate::rtl::glyphs::GLYPHS;
use crate::rtl::note::Note;
use crate::selftest::plan::{CONTACTS, Step};

pub(crate) const STEP_BITS: usize = 5;
const STEP_MS: u64 = 500;
/// The walk waits for so many steps' time after a contact has closed.
const ECHO_STEPS: u64 = 4;
const PAD_NOTES: [Note; PADS] = [Note::E4, Note::B4, Note::E5, Note::B5];
const EIGHT: u64 = 0x7F;

/// What is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Cue {
    pub(crate) lamps: Bits<4>,
    pub(crate) status: bool,
    pub(crate) note: Note,
    /// Segment a in bit 0, and the decimal point in bit 7.
    pub(crate) shape: Bits<8>,
    /// Those that show it, with the rightmost in bit 0.
    pub(crate) digits: Bits<6>,
}

impl Cue {
    /// The digits stay selected, so that a segment which is stuck on shows in every step.
    fn dark() -> Self {
        Self {
            digits: Bits::mask(),
            ..Self::default()
        }
    }

    fn of_step(step: Step) -> Self {
        let mut cue = Self::dark();
        match step {
            Step::Lamp(lamp) => cue.lamps = bits(1 << lamp),
            Step::Status => cue.status = true,
            Step::Segment(segment) => cue.shape = bits(1 << segment),
            Step::Digit(digit) => (cue.shape, cue.digits) = (bits(EIGHT), bits(1 << digit)),
            Step::Tone(note) => cue.note = note,
            Step::Dark => {}
        }
        cue
    }

    /// A pad has its own lamp and note. Any other contact has all lamps, and a switch its number in hex.
    fn of_contact(contact: usize) -> Self {
        let segments = contact
            .checked_sub(BUTTONS)
            .map_or("", |switch| GLYPHS[switch].1);
        Self {
            lamps: bits(if contact < PADS { 1 << contact } else { 0xF }),
            status: true,
            note: PAD_NOTES.get(contact).copied().unwrap_or(Note::C6),
            shape: bits(segments.bytes().map(|name| 1 << (name - b'a')).sum()),
            ..Self::dark()
        }
    }
}

/// Goes round a table of cues by itself, so that it needs no button.
///
/// A contact that closes is echoed instead, which is all that a board without a serial port can say of it. That
/// lasts two seconds at most, so a contact that is stuck does not stop the walk.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Walk {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) closed: Signal<In, Bits<CONTACTS>>,
    /// Shows `held_step` and nothing else.
    #[command]
    pub(crate) hold: Signal<In, Bit>,
    #[command]
    pub(crate) held_step: Signal<In, Bits<STEP_BITS>>,
    pub(crate) cue: Reg<Cue, Out>,
    /// High for one cycle.
    pub(crate) lap_ends: Signal<Out, Bit>,
    beat: Timer,
    step: Reg<Bits<STEP_BITS>>,
    was_closed: Reg<Bits<CONTACTS>>,
    /// The contact that closed last.
    echoed: Reg<Bits<5>>,
    echo_steps_left: Reg<Bits<3>>,
    step_cues: Table<Cue, STEP_BITS>,
    contact_cues: Table<Cue, 5>,
    #[default(constant(0_u64))]
    last_step: Constant<Bits<STEP_BITS>>,
}

impl Walk {
    pub(crate) fn new(steps: &[Step]) -> Self {
        Self {
            step_cues: Table::new(steps.iter().copied().map(Cue::of_step)),
            contact_cues: Table::new((0..CONTACTS).map(Cue::of_contact)),
            last_step: constant(steps.len() as u64 - 1),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Walk {
    fn update(&mut self) {
        let step_ends = self.beat.run(self.tick.val(), STEP_MS);
        let of_the_step = self.step_cues.read(self.step.val());
        let of_the_contact = self.contact_cues.read(self.echoed.val());

        let is_echoing = self.echo_steps_left.val() != 0;
        self.lap_ends.next = false;
        if self.hold.val() {
            self.step.next = self.held_step.val();
        } else if step_ends && is_echoing {
            self.echo_steps_left.next -= 1;
        } else if step_ends {
            self.move_on(self.step.val());
        }
        self.listen();

        self.cue.next = if !is_echoing {
            of_the_step
        } else if self.closed.val()[self.echoed.val()] {
            of_the_contact
        } else {
            Cue::default()
        };
    }
}

#[kernel]
impl Walk {
    fn move_on(&mut self, step: Bits<STEP_BITS>) {
        let is_last = step >= self.last_step.val();
        self.step.next = if is_last { 0 } else { step + 1 };
        self.lap_ends.next = is_last;
    }

    fn listen(&mut self) {
        let just_closed = self.closed.val() & !self.was_closed.val();
        self.was_closed.next = self.closed.val();
        for contact in 0..CONTACTS {
            if just_closed[contact] {
                self.echoed.next = contact;
            }
        }
        if self.hold.val() {
            self.echo_steps_left.next = 0;
        } else if just_closed.any() {
            self.echo_steps_left.next = ECHO_STEPS;
        }
    }
}
