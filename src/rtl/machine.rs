//! The part of a design that knows no clock rate, and that the `rust` engine simulates.

use icecade_hdl::prelude::*;

use super::composer::{Composer, Stroke};
use super::controls::{BUTTONS, SWITCHES};
use super::inputs::Inputs;
use super::note::Note;
use super::op::Op;
use super::ports::{Game, Ports};
use super::slot::Slot;

/// How the path of each signal in the game starts.
pub(crate) const GAME: &str = "slot.game.";

/// Debouncers, game and composer. The ports are described where they lead: `Inputs`, `Ports` and `Composer`.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Machine {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) contacts: Signal<In, Bits<BUTTONS>>,
    pub(crate) switch_contacts: Signal<In, Bits<SWITCHES>>,
    pub(crate) potentiometer: Signal<In, Bits<2>>,
    pub(crate) refresh: Signal<In, Bit>,
    pub(crate) refresh_at_once: Signal<In, Bit>,
    pub(crate) survey: Signal<Out, Bit>,
    /// The game or the composer needs more cycles before the next tick.
    pub(crate) busy: Signal<Out, Bit>,
    pub(crate) asleep: Signal<Out, Bit>,
    pub(crate) lamps: Signal<Out, Bits<4>>,
    pub(crate) status: Signal<Out, Bits<8>>,
    pub(crate) note: Signal<Out, Note>,
    pub(crate) first_four: Signal<Out, Bit>,
    pub(crate) look: Signal<Out, Bits<3>>,
    pub(crate) stroke: Signal<Out, Stroke>,
    inputs: Inputs,
    #[default(Slot::new(Box::new(NoGame::default())))]
    pub(crate) slot: Slot,
    composer: Composer,
    /// There has been a tick or a refresh. The first page is not read before that.
    started: Reg<Bit>,
}

/// What the slot holds until a game is put in.
#[derive(LogicBlock, Default)]
struct NoGame {
    io: Ports,
}

impl Logic for NoGame {
    fn update(&mut self) {}
}

impl Game for NoGame {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Machine {
    pub(crate) fn new(game: Box<dyn Game>, program: &[Op]) -> Self {
        Self {
            slot: Slot::new(game),
            composer: Composer::new(program),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Machine {
    fn update(&mut self) {
        self.inputs.tick.next = self.tick.val();
        self.inputs.contacts.next = self.contacts.val();
        self.inputs.switch_contacts.next = self.switch_contacts.val();
        self.inputs.potentiometer.next = self.potentiometer.val();
        self.survey.next = self.inputs.survey.val();

        self.slot.io.clock.next = self.clock.val();
        self.slot.io.tick.next = self.tick.val();
        self.slot.io.restart.next = self.inputs.restart.val();
        self.slot.io.held.next = self.inputs.held.val();
        self.slot.io.pressed.next = self.inputs.pressed.val();
        self.slot.io.switches.next = self.inputs.switches.val();
        self.slot.io.knob.next = self.inputs.knob.val();
        self.slot.io.value_address.next = self.composer.value_address.val();
        self.slot.io.cell_address.next = self.composer.cell_address.val();

        self.started.next |= self.tick.val() || self.refresh.val();
        self.composer.refresh.next = self.refresh.val();
        self.composer.refresh_at_once.next = self.refresh_at_once.val();
        self.composer.may_read.next = self.started.val() && !self.slot.io.busy.val();
        self.composer.look.next = self.slot.io.look.val();
        self.composer.page.next = self.slot.io.page.val();
        self.composer.value.next = self.slot.io.value.val();
        self.composer.colour.next = self.slot.io.cell.val();

        self.busy.next = self.slot.io.busy.val() || self.composer.busy.val();
        self.asleep.next = self.slot.io.asleep.val();
        self.lamps.next = self.slot.io.lamps.val();
        self.status.next = self.slot.io.status.val();
        self.note.next = self.slot.io.note.val();
        self.first_four.next = self.slot.io.first_four.val();
        self.look.next = self.slot.io.look.val();
        self.stroke.next = self.composer.stroke.val();
    }
}
