//! The part of the circuit that every board has: a game, its time and its controls.

use icecade_hdl::prelude::*;

use super::composer::Stroke;
use super::controls::{BUTTONS, HostControls, KNOB_SWITCH, PADS, SWITCHES};
use super::machine::Machine;
use super::note::Note;
use super::step_rate::StepRate;
use crate::hdl::parts::divider::Divider;
use crate::hdl::parts::synchronizer::Synchronizer;

/// Makes the tick: a strobe in each millisecond.
pub(crate) fn ticker(clock_hz: u32) -> Divider {
    Divider::new((clock_hz + 500) / 1000)
}

/// It knows no driver. A driver takes what it needs by having a port of the same name, and
/// `assembly` joins the two. An input that nothing feeds is 0.
#[derive(LogicBlock, Default)]
pub(crate) struct Console {
    pub(crate) clock: Signal<In, Clock>,
    /// The contacts, straight from their pins, and 1 while closed.
    pub(crate) buttons: Signal<In, Bits<BUTTONS>>,
    pub(crate) switches: Signal<In, Bits<SWITCHES>>,
    /// Those that a driver presses, in step with the clock.
    pub(crate) more_buttons: Signal<In, Bits<BUTTONS>>,
    pub(crate) host: Signal<In, HostControls>,
    /// The potentiometer's level less one, as measured since the last `survey`.
    pub(crate) reading: Signal<In, Bits<2>>,

    /// The four pads' contacts, synchronized and still bouncing.
    pub(crate) pads_closed: Signal<Out, Bits<PADS>>,
    /// Each is high for one cycle: in every millisecond, every `StepRate` step, and every eighth millisecond.
    pub(crate) tick: Signal<Out, Bit>,
    pub(crate) step: Signal<Out, Bit>,
    pub(crate) survey: Signal<Out, Bit>,
    /// The panel, a character at a time.
    pub(crate) stroke: Signal<Out, Stroke>,
    /// The game's outputs, as in `Ports`.
    pub(crate) lamps: Signal<Out, Bits<4>>,
    pub(crate) status: Signal<Out, Bits<8>>,
    pub(crate) note: Signal<Out, Note>,
    pub(crate) asleep: Signal<Out, Bit>,
    pub(crate) first_four: Signal<Out, Bit>,
    pub(crate) look: Signal<Out, Bits<3>>,

    ticker: Divider,
    stepper: Divider,
    button_sync: Synchronizer<Bits<BUTTONS>>,
    switch_sync: Synchronizer<Bits<SWITCHES>>,
    machine: Machine,
}

impl Console {
    pub(crate) fn new(machine: Machine, clock_hz: u32) -> Self {
        Self {
            ticker: ticker(clock_hz),
            stepper: Divider::new(StepRate::new(clock_hz).cycles_per_step()),
            machine,
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Console {
    fn update(&mut self) {
        self.keep_time();
        self.gather_the_controls();

        self.survey.next = self.machine.survey.val();
        self.stroke.next = self.machine.stroke.val();
        self.lamps.next = self.machine.lamps.val();
        self.status.next = self.machine.status.val();
        self.note.next = self.machine.note.val();
        self.asleep.next = self.machine.asleep.val();
        self.first_four.next = self.machine.first_four.val();
        self.look.next = self.machine.look.val();
    }
}

#[kernel]
impl Console {
    fn keep_time(&mut self) {
        let tick = self.ticker.tick();
        self.step.next = self.stepper.tick();
        self.tick.next = tick;
        self.machine.tick.next = tick;
        self.machine.refresh.next = tick;
        self.machine.refresh_at_once.next = false;
    }

    /// A host's controls join the board's ahead of the debouncers. Its knob counts once it is turned up.
    fn gather_the_controls(&mut self) {
        let (host, buttons) = (self.host.val(), self.button_sync.sample(self.buttons.val()));
        self.pads_closed.next = buttons[0..PADS];
        self.machine.contacts.next = buttons | self.more_buttons.val() | host.buttons;

        let mut switches = self.switch_sync.sample(self.switches.val());
        if host.knob != 0 {
            switches = cat!(host.knob, switches[0..KNOB_SWITCH]).zero_extend();
        }
        let of_the_host = cat!(host.high_switches, host.low_switches);
        self.machine.switch_contacts.next = switches | of_the_host as Bits<SWITCHES>;
        self.machine.potentiometer.next = self.reading.val();
    }
}
