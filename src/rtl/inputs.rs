//! From bouncing contacts to a game's clean controls.

use icecade_hdl::prelude::*;

use super::buttons::Buttons;
use super::controls::{
    BUTTONS, GAME_SWITCHES, KNOB_SOURCE_SWITCH, KNOB_SWITCH, PADS, RESET, SELECT, SWITCHES,
};
use crate::hdl::parts::bounce_filter::BounceFilter;

/// Debounces the buttons and the switches. Its outputs change only on a tick.
#[derive(LogicBlock, Default)]
pub(crate) struct Inputs {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Both are laid out as `controls` says.
    pub(crate) contacts: Signal<In, Bits<BUTTONS>>,
    pub(crate) switch_contacts: Signal<In, Bits<SWITCHES>>,
    /// Its level less one, as measured since the last `survey`.
    pub(crate) potentiometer: Signal<In, Bits<2>>,
    /// High with every eighth tick, when the switches are sampled.
    pub(crate) survey: Signal<Out, Bit>,
    pub(crate) held: Signal<Out, Buttons>,
    pub(crate) pressed: Signal<Out, Buttons>,
    pub(crate) restart: Signal<Out, Bit>,
    pub(crate) switches: Signal<Out, Bits<GAME_SWITCHES>>,
    pub(crate) knob: Signal<Out, Bits<3>>,
    /// Counts the ticks from one survey to the next.
    phase: Reg<Bits<3>>,
    buttons: [BounceFilter; BUTTONS],
    last_sample: Reg<Bits<SWITCHES>>,
    settled: Reg<Bits<SWITCHES>>,
    measured: Reg<Bits<2>>,
}

#[kernel]
impl Logic for Inputs {
    fn update(&mut self) {
        if self.tick.val() {
            self.phase.next += 1;
        }
        self.debounce_the_buttons();
        self.survey_the_switches();
    }
}

#[kernel]
impl Inputs {
    fn debounce_the_buttons(&mut self) {
        let mut held = bits::<BUTTONS>(0);
        let mut pressed = bits::<BUTTONS>(0);
        for button in 0..BUTTONS {
            self.buttons[button].tick.next = self.tick.val();
            self.buttons[button].fourth.next = self.phase.val()[0..2] == 0;
            self.buttons[button].contact.next = self.contacts.val()[button];
            held[button] = self.buttons[button].held.val();
            pressed[button] = self.buttons[button].pressed.val();
        }
        self.held.next = by_name(held);
        self.pressed.next = by_name(pressed);
        self.restart.next = held[RESET];
    }

    /// A switch moves when two samples agree. They are 8 ms apart, so 12 ms of bounce cannot produce a pair that
    /// says on and then a pair that says off.
    fn survey_the_switches(&mut self) {
        let survey = self.tick.val() && self.phase.val() == 0;
        let settled = self.settled.val();
        if survey {
            let sample = self.switch_contacts.val();
            let disagree = sample ^ self.last_sample.val();
            self.settled.next = (sample & !disagree) | (settled & disagree);
            self.last_sample.next = sample;
            self.measured.next = self.potentiometer.val();
        }
        let knob_less_one = if settled[KNOB_SOURCE_SWITCH] {
            self.measured.val()
        } else {
            settled[KNOB_SWITCH..KNOB_SWITCH + 2]
        };
        self.survey.next = survey;
        self.switches.next = settled[0..GAME_SWITCHES];
        self.knob.next = knob_less_one as Bits<3> + 1;
    }
}

#[kernel]
fn by_name(buttons: Bits<BUTTONS>) -> Buttons {
    Buttons {
        left: buttons[0],
        up: buttons[1],
        down: buttons[2],
        right: buttons[3],
        select: buttons[SELECT],
        pads: buttons[0..PADS],
    }
}
