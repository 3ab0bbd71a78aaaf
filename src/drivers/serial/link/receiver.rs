//! The host's controls.

use icecade_hdl::prelude::*;

use super::checksum::Checksum;
use super::{CONTROLS_START, START_MARK};
use crate::hdl::parts::timer::Timer;
use crate::rtl::controls::{BUTTONS, HostControls};

const CONTROLS_KIND: u64 = b'W' as u64;
/// A host that is silent for this long has gone, and lets go of everything.
const SILENCE_MS: u64 = 400;
/// The last byte of the controls has three switches, then the knob, and then two bits that must be 0.
const KNOB_AT: usize = 3;
const SPARE_AT: usize = 5;

/// The byte that is due next.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Due {
    Start,
    Kind,
    Buttons,
    LowSwitches,
    HighSwitches,
    Checksum,
}

/// Collects a frame out of sight, and lets it count only when all of it has proved right.
#[derive(LogicBlock, Default)]
pub(crate) struct LinkReceiver {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) received: Signal<In, Bit>,
    pub(crate) data: Signal<In, Bits<8>>,
    pub(crate) controls: Signal<Out, HostControls>,
    due: DFF<Due>,
    collected: DFF<HostControls>,
    accepted: DFF<HostControls>,
    checksum: Checksum,
    silence: Timer,
}

#[kernel]
impl Logic for LinkReceiver {
    fn update(&mut self) {
        dff_setup!(self, clock, due, collected, accepted);
        clock!(self, clock, checksum, silence);
        self.controls.next = self.accepted.q.val();

        let payload = bit_cast::<7, 8>(self.data.val());
        let is_marked = self.data.val().get_bit(START_MARK);
        self.checksum.data.next = payload;
        self.checksum.add.next = self.received.val();
        self.checksum.clear.next = self.received.val() && is_marked;
        self.silence.tick.next = self.tick.val();
        self.silence.limit.next = SILENCE_MS.into();
        self.silence.restart.next = false;

        if self.silence.expired.val() {
            self.accepted.d.next = HostControls::default();
        }
        if self.received.val() {
            // Whatever is not expected ends the frame.
            self.due.d.next = Due::Start;
            if self.data.val() == CONTROLS_START {
                self.due.d.next = Due::Kind;
            } else if !is_marked {
                self.take(payload);
            }
        }
    }
}

#[kernel]
impl LinkReceiver {
    fn take(&mut self, payload: Bits<7>) {
        match self.due.q.val() {
            Due::Kind if payload == CONTROLS_KIND => self.due.d.next = Due::Buttons,
            Due::Buttons if !payload.get_bit(BUTTONS) => {
                self.collected.d.next.buttons = payload.get_bits::<BUTTONS>(0);
                self.due.d.next = Due::LowSwitches;
            }
            Due::LowSwitches => {
                self.collected.d.next.low_switches = payload;
                self.due.d.next = Due::HighSwitches;
            }
            Due::HighSwitches if payload.get_bits::<2>(SPARE_AT) == 0 => {
                self.collected.d.next.high_switches = payload.get_bits::<3>(0);
                self.collected.d.next.knob = payload.get_bits::<2>(KNOB_AT);
                self.due.d.next = Due::Checksum;
            }
            Due::Checksum if payload == self.checksum.value.val() => {
                self.accepted.d.next = self.collected.q.val();
                self.accepted.d.next.linked = true;
                self.silence.restart.next = true;
            }
            Due::Start | Due::Kind | Due::Buttons | Due::HighSwitches | Due::Checksum => {}
        }
    }
}
