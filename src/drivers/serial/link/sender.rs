//! The panel, for the host.

use icecade_hdl::prelude::*;

use super::checksum::checksum;
use super::{PANEL_END, PANEL_START, START_MARK};
use crate::rtl::composer::Stroke;
use crate::rtl::note::Note;

/// What the sweep lacks, such as the lamps, rides above the colours of its first cells.
const COLOUR_BITS: u64 = 3;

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
    pub(crate) write: Reg<Bit, Out>,
    /// When no frame is being written, this is the stroke's character, a cycle late.
    pub(crate) data: Reg<Bits<8>, Out>,
    framing: Reg<Bit>,
    /// The frame's checksum is being written, and its end mark follows.
    closing: Reg<Bit>,
    sum: Reg<Bits<7>>,
}

#[kernel]
impl Logic for LinkSender {
    fn update(&mut self) {
        if self.data.val()[START_MARK] {
            self.sum.next = 0;
        } else if self.write.val() {
            self.sum.next = checksum(self.sum.val(), self.data.val()[0..7]);
        }

        let stroke = self.stroke.val();
        let framing = self.framing.val();
        self.write.next = false;
        self.closing.next = stroke.sweep_ends && framing;
        self.data.next = stroke.data.zero_extend();
        if stroke.sweep_begins {
            self.framing.next = self.wanted.val();
            self.write.next = self.wanted.val();
            self.data.next = PANEL_START;
        } else if stroke.sweep_ends {
            self.write.next = framing;
            self.data.next = self.sum.val().zero_extend();
        } else if self.closing.val() {
            self.write.next = true;
            self.data.next = PANEL_END;
        } else if stroke.draws {
            self.write.next = framing;
            self.data.next = self.byte_of(stroke);
        }
    }
}

#[kernel]
impl LinkSender {
    fn byte_of(&self, stroke: Stroke) -> Bits<8> {
        let rider: Bits<4> = match stroke.address {
            0 => self.lamps.val(),
            1 => self.note.val().into(),
            2 => self.status.val()[0..4],
            3 => self.status.val()[4..8],
            4 => cat!(self.asleep.val(), self.look.val()),
            _ => 0,
        };
        cat!(false, (rider as Bits<7>) << COLOUR_BITS | stroke.data)
    }
}
