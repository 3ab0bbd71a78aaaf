//! The panel, for the host.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::checksum::Checksum;
use super::{FRAME_START, START_MARK, WHOLE_FRAME_END, WHOLE_FRAME_START};
use crate::rtl::address;
use crate::rtl::composer::Stroke;
use crate::rtl::note::Note;

/// In a short frame these take the caption's place.
const LAMPS: usize = address::CAPTION as usize;
const NOTE: usize = LAMPS + 1;
const LOW_STATUS: usize = LAMPS + 2;
const HIGH_STATUS: usize = LAMPS + 3;
/// A whole frame leaves the sweep as it is. They ride above the colours of its first cells.
const COLOUR_BITS: u64 = 3;
const ASLEEP_BIT: usize = 3;

/// Frames one sweep of the composer as it goes by, so a frame is never half of one field and half of another.
#[derive(LogicBlock, Default)]
pub(crate) struct LinkSender {
    pub(crate) clock: Signal<In, Clock>,
    /// The next sweep is to be sent.
    pub(crate) wanted: Signal<In, Bit>,
    /// It is to go as a whole frame, with the caption and the readouts.
    pub(crate) wants_whole: Signal<In, Bit>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) lamps: Signal<In, Bits<4>>,
    pub(crate) note: Signal<In, Note>,
    pub(crate) status: Signal<In, Bits<8>>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) asleep: Signal<In, Bit>,
    pub(crate) write: Signal<Out, Bit>,
    /// When no frame is being written, this is the stroke's character, a cycle late.
    pub(crate) data: Signal<Out, Bits<8>>,
    framing: DFF<Bit>,
    whole: DFF<Bit>,
    /// A whole frame's checksum is being written, and its end mark follows.
    closing: DFF<Bit>,
    writing: DFF<Bit>,
    octet: DFF<Bits<8>>,
    checksum: Checksum,
}

#[kernel]
impl Logic for LinkSender {
    fn update(&mut self) {
        dff_setup!(self, clock, framing, whole, closing, writing, octet);
        clock!(self, clock, checksum);
        self.write.next = self.writing.q.val();
        self.data.next = self.octet.q.val();
        self.checksum.clear.next = self.octet.q.val().get_bit(START_MARK);
        self.checksum.add.next = self.writing.q.val();
        self.checksum.data.next = bit_cast::<7, 8>(self.octet.q.val());

        let stroke = self.stroke.val();
        let framing = self.framing.q.val();
        let whole = self.whole.q.val();
        self.writing.d.next = false;
        self.closing.d.next = stroke.sweep_ends && framing && whole;
        self.octet.d.next = bit_cast::<8, 7>(stroke.data);
        if stroke.sweep_begins {
            self.begin_a_frame();
        } else if stroke.sweep_ends {
            self.writing.d.next = framing;
            self.octet.d.next = bit_cast::<8, 7>(self.checksum.value.val());
        } else if self.closing.q.val() {
            self.writing.d.next = true;
            self.octet.d.next = WHOLE_FRAME_END.into();
        } else if stroke.draws && whole {
            self.writing.d.next = framing;
            self.octet.d.next = self.whole_frames_byte(stroke);
        } else if stroke.draws {
            self.writing.d.next = framing && stroke.address < address::READOUTS;
            self.octet.d.next = self.short_frames_byte(stroke);
        }
    }
}

#[kernel]
impl LinkSender {
    fn begin_a_frame(&mut self) {
        self.framing.d.next = self.wanted.val();
        self.writing.d.next = self.wanted.val();
        self.whole.d.next = self.wants_whole.val();
        self.octet.d.next = if self.wants_whole.val() {
            WHOLE_FRAME_START.into()
        } else {
            FRAME_START.into()
        };
    }

    fn short_frames_byte(&self, stroke: Stroke) -> Bits<8> {
        match stroke.address.index() {
            LAMPS => bit_cast::<8, 4>(self.lamps.val()),
            NOTE => bit_cast::<8, 4>(self.note.val().into()),
            LOW_STATUS => bit_cast::<8, 4>(self.status.val().get_bits::<4>(0)),
            HIGH_STATUS => bit_cast::<8, 4>(self.status.val().get_bits::<4>(4)),
            _ => bit_cast::<8, 7>(stroke.data),
        }
    }

    fn whole_frames_byte(&self, stroke: Stroke) -> Bits<8> {
        let rider: Bits<4> = match stroke.address.index() {
            0 => self.lamps.val(),
            1 => self.note.val().into(),
            2 => self.status.val().get_bits::<4>(0),
            3 => self.status.val().get_bits::<4>(4),
            4 => bit_cast::<4, 3>(self.look.val()).replace_bit(ASLEEP_BIT, self.asleep.val()),
            _ => 0.into(),
        };
        bit_cast::<8, 4>(rider) << COLOUR_BITS | bit_cast::<8, 7>(stroke.data)
    }
}
