//! The panel, for the host.

use icecade_hdl::prelude::*;

use super::checksum::Checksum;
use super::{PANEL_END, PANEL_START, START_MARK};
use crate::rtl::composer::Stroke;
use crate::rtl::note::Note;

/// What the sweep lacks, such as the lamps, rides above the colours of its first cells.
const COLOUR_BITS: u64 = 3;
const ASLEEP_BIT: usize = 3;

/// Frames one sweep of the composer as it goes by, so a frame is never half of one field and half of another.
#[derive(LogicBlock, Default)]
pub(crate) struct LinkSender {
    pub(crate) clock: Signal<In, Clock>,
    /// The next sweep is to be sent.
    pub(crate) wanted: Signal<In, Bit>,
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
    /// The frame's checksum is being written, and its end mark follows.
    closing: DFF<Bit>,
    writing: DFF<Bit>,
    octet: DFF<Bits<8>>,
    checksum: Checksum,
}

#[kernel]
impl Logic for LinkSender {
    fn update(&mut self) {
        dff_setup!(self, clock, framing, closing, writing, octet);
        clock!(self, clock, checksum);
        self.write.next = self.writing.q.val();
        self.data.next = self.octet.q.val();
        self.checksum.clear.next = self.octet.q.val().get_bit(START_MARK);
        self.checksum.add.next = self.writing.q.val();
        self.checksum.data.next = bit_cast::<7, 8>(self.octet.q.val());

        let stroke = self.stroke.val();
        let framing = self.framing.q.val();
        self.writing.d.next = false;
        self.closing.d.next = stroke.sweep_ends && framing;
        self.octet.d.next = bit_cast::<8, 7>(stroke.data);
        if stroke.sweep_begins {
            self.framing.d.next = self.wanted.val();
            self.writing.d.next = self.wanted.val();
            self.octet.d.next = PANEL_START.into();
        } else if stroke.sweep_ends {
            self.writing.d.next = framing;
            self.octet.d.next = bit_cast::<8, 7>(self.checksum.value.val());
        } else if self.closing.q.val() {
            self.writing.d.next = true;
            self.octet.d.next = PANEL_END.into();
        } else if stroke.draws {
            self.writing.d.next = framing;
            self.octet.d.next = self.byte_of(stroke);
        }
    }
}

#[kernel]
impl LinkSender {
    fn byte_of(&self, stroke: Stroke) -> Bits<8> {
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
