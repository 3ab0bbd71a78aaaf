//! The host's controls.

use icecade_hdl::prelude::*;

use super::checksum::checksum;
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
    pub(crate) controls: Reg<HostControls, Out>,
    due: Reg<Due>,
    collected: Reg<HostControls>,
    sum: Reg<Bits<7>>,
    silence: Timer,
}

#[kernel]
impl Logic for LinkReceiver {
    fn update(&mut self) {
        if self.silence.run(self.tick.val(), SILENCE_MS) {
            self.controls.next = HostControls::default();
        }
        if self.received.val() {
            let byte = self.data.val();
            // Whatever is not expected ends the frame.
            self.due.next = if byte == CONTROLS_START {
                Due::Kind
            } else {
                Due::Start
            };
            self.sum.next = 0;
            if !byte[START_MARK] {
                self.sum.next = checksum(self.sum.val(), byte[0..7]);
                self.take(byte[0..7]);
            }
        }
    }
}

#[kernel]
impl LinkReceiver {
    fn take(&mut self, payload: Bits<7>) {
        match self.due.val() {
            Due::Kind if payload == CONTROLS_KIND => self.due.next = Due::Buttons,
            Due::Buttons if !payload[BUTTONS] => {
                self.collected.next.buttons = payload[0..BUTTONS];
                self.due.next = Due::LowSwitches;
            }
            Due::LowSwitches => {
                self.collected.next.low_switches = payload;
                self.due.next = Due::HighSwitches;
            }
            Due::HighSwitches if payload[SPARE_AT..7] == 0 => {
                self.collected.next.high_switches = payload[0..3];
                self.collected.next.knob = payload[KNOB_AT..SPARE_AT];
                self.due.next = Due::Checksum;
            }
            Due::Checksum if payload == self.sum.val() => {
                self.controls.next = self.collected.val();
                self.controls.next.linked = true;
                self.silence.restart();
            }
            _ => {}
        }
    }
}
