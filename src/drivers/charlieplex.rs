//! Lights a lamp, sounds the piezo and reads three buttons, on three pins in turn.
//!
//! ```text
//! tone   ------------____________------------____________
//! pins   | lamp's row | scan| low | lamp's row | scan| low |
//! ```
//!
//! A scan drives all three nodes high, lets go, and reads them: a pressed one is low. All high is as
//! silent as all low, so a scan in a tone's rest is not heard.

use icecade_hdl::prelude::*;

use crate::drivers::buzzer::Buzzer;
use crate::rtl::controls::BUTTONS;
use crate::rtl::note::Note;
use crate::rtl::step_rate::StepRate;

/// The nodes, as bits of the ports.
const A: u64 = 1;
const B: u64 = 2;
const C: u64 = 4;
const ALL: u64 = A | B | C;
/// The bits of a colour's lamp and of its pad.
const RED: usize = 0;
const GREEN: usize = 2;
const BLUE: usize = 3;
/// A scan's 64 steps take 200 µs or more. Beside a pressed node, the piezo needs that long to charge,
/// and until then its other node reads as pressed too.
const FIRST_RELEASED_STEP: u64 = 62;

#[derive(LogicBlock, Default)]
pub(crate) struct Charlieplex {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    /// Starts a scan while there is no tone to do it.
    pub(crate) survey: Signal<In, Bit>,
    pub(crate) lamps: Signal<In, Bits<4>>,
    pub(crate) note: Signal<In, Note>,
    pub(crate) levels: Signal<In, Bits<3>>,
    pub(crate) drives: Signal<Out, Bits<3>>,
    pub(crate) high: Signal<Out, Bits<3>>,
    /// For the console's synchronizer, as if from their own pins.
    pub(crate) buttons: Signal<Out, Bits<BUTTONS>>,
    tone: Buzzer,
    tone_was_high: Reg<Bit>,
    /// It rests at 0 between two scans.
    scan_step: Reg<Bits<6>>,
    pressed: Reg<Bits<3>>,
}

impl Charlieplex {
    pub(crate) fn new(rate: StepRate) -> Self {
        Self {
            tone: Buzzer::new(rate),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Charlieplex {
    fn update(&mut self) {
        self.tone.step.next = self.step.val();
        self.tone.note.next = self.note.val();
        self.scan();
        self.drive();

        self.buttons.next = 0;
        for (pad, node) in [(RED, B), (GREEN, A), (BLUE, C)] {
            self.buttons.next[pad] = self.pressed.val() & node != 0;
        }
    }
}

#[kernel]
impl Charlieplex {
    fn scan(&mut self) {
        self.tone_was_high.next = self.tone.pin.val();
        let rest_begins = self.tone_was_high.val() && !self.tone.pin.val();
        // A silent lamp's row charges the piezo, which a scan would make click. So the buttons wait.
        let is_quiet = self.note.val() == Note::Rest && !self.lamps.val().any();
        let scan_step = self.scan_step.val();
        let moves_on = if scan_step.any() {
            self.step.val()
        } else {
            rest_begins || is_quiet && self.survey.val()
        };
        if moves_on {
            self.scan_step.next += 1;
        }
        if scan_step.all() {
            self.pressed.next = !self.levels.val();
        }
    }

    fn drive(&mut self) {
        let is_silent = self.note.val() == Note::Rest;
        let lamps = self.lamps.val();
        // In each row B and C differ, so the piezo sounds with every lamp. Only one lamp can be lit.
        let row = if lamps[RED] {
            A | C
        } else if lamps[GREEN] {
            C
        } else if lamps[BLUE] {
            A | B
        } else {
            // Yellow, or the piezo alone.
            B
        };

        let scan_step = self.scan_step.val();
        if scan_step.any() {
            self.high.next = ALL;
            self.drives.next = if scan_step < FIRST_RELEASED_STEP {
                ALL
            } else {
                0
            };
        } else {
            self.high.next = if is_silent || self.tone.pin.val() {
                row
            } else {
                0
            };
            // With nothing to do they are let go, so that the piezo keeps its charge from scan to scan.
            self.drives.next = match lamps.any() {
                true => ALL,
                false if is_silent => 0,
                false => B | C,
            };
        }
    }
}
