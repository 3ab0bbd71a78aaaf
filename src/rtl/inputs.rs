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
    phase: DFF<Bits<3>>,
    buttons: [BounceFilter; BUTTONS],
    last_sample: DFF<Bits<SWITCHES>>,
    settled: DFF<Bits<SWITCHES>>,
    measured: DFF<Bits<2>>,
}

#[kernel]
impl Logic for Inputs {
    fn update(&mut self) {
        dff_setup!(self, clock, phase, last_sample, settled, measured);
        if self.tick.val() {
            self.phase.d.next = self.phase.q.val() + 1;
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
            self.buttons[button].clock.next = self.clock.val();
            self.buttons[button].tick.next = self.tick.val();
            self.buttons[button].fourth.next = self.phase.q.val().get_bits::<2>(0) == 0;
            self.buttons[button].contact.next = self.contacts.val().get_bit(button);
            held = held.replace_bit(button, self.buttons[button].held.val());
            pressed = pressed.replace_bit(button, self.buttons[button].pressed.val());
        }
        self.held.next = self.by_name(held);
        self.pressed.next = self.by_name(pressed);
        self.restart.next = held.get_bit(RESET);
    }

    fn by_name(&self, buttons: Bits<BUTTONS>) -> Buttons {
        Buttons {
            left: buttons.get_bit(0),
            up: buttons.get_bit(1),
            down: buttons.get_bit(2),
            right: buttons.get_bit(3),
            select: buttons.get_bit(SELECT),
            pads: buttons.get_bits::<PADS>(0),
        }
    }

    /// A switch moves when two samples agree. They are 8 ms apart, so 12 ms of bounce cannot produce a pair that
    /// says on and then a pair that says off.
    fn survey_the_switches(&mut self) {
        let survey = self.tick.val() && self.phase.q.val() == 0;
        let settled = self.settled.q.val();
        if survey {
            let sample = self.switch_contacts.val();
            let disagree = sample ^ self.last_sample.q.val();
            self.settled.d.next = (sample & !disagree) | (settled & disagree);
            self.last_sample.d.next = sample;
            self.measured.d.next = self.potentiometer.val();
        }
        let knob_less_one = if settled.get_bit(KNOB_SOURCE_SWITCH) {
            self.measured.q.val()
        } else {
            settled.get_bits::<2>(KNOB_SWITCH)
        };
        self.survey.next = survey;
        self.switches.next = settled.get_bits::<GAME_SWITCHES>(0);
        self.knob.next = bit_cast::<3, 2>(knob_less_one) + 1;
    }
}
